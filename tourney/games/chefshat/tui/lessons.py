"""The guided game: its start, and what is explained at each moment.

A lesson depends on the view alone, so an undo or a game that was left picks up where it is.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from rulesets.chefshat import RULESET
from rulesets.chefshat.cards import CHEF, DISHWASHER, JOKER, POINTS_BY_PLACE, ROLE_NAMES, SOUS_CHEF
from rulesets.chefshat.moves import PASS, Move
from rulesets.chefshat.view import EXCHANGE, PLAY, Event, View
from tourney.core.start import Start
from tourney.games.chefshat.tui.wording import set_in_words
from tourney.tui.play.practice import TUTORIAL
from tourney.util.text import counted, ordinal

# The first match teaches the play, and the second the exchange. On this seed the person opens with
# a good hand that has a joker, and nobody can cancel the exchange.
GUIDED: Final = Start(
    RULESET.name,
    RULESET.settle_options({"matches": 2}),
    seed=5279,
    rivals=("apprentice",) * 3,
    name="Learning Chef's Hat",
    source=TUTORIAL,
)


class Lesson(NamedTuple):
    title: str
    text: str  # markup, of six lines at most on the smallest screen


AIM: Final = Lesson(
    "The aim",
    "Be the first to get rid of all your cards, which are shown below. [b]Low numbers are rare"
    " and strong:[/] the deck has one 1, two 2s and so on, up to eleven 11s.",
)
LAST: Final = Lesson(
    "Over to you",
    "One rule is left: whoever is dealt [b]both jokers[/] may upset the exchange, and the table"
    " then says how. Now play this match alone. [b]?[/] has all the rules.",
)
_OPENING: Final = Lesson(
    "The golden 11",
    "You hold it, so you open the match with 11s. Cards of one number are a [b]set[/], and go"
    " down together. [b]↑ ↓[/] raise more or fewer, and [b]Enter[/] plays them.",
)
_LEADING: Final = Lesson(
    "Leading",
    "The pizza is empty, so you may play [b]any set[/], but may not pass. High numbers beat"
    " almost nothing, so this is the time to shed them. [b]← →[/] choose a number.",
)
_JOKERS: Final = Lesson(
    "Jokers",
    "A joker (J) joins any set and makes it [b]one card larger[/]. Press [b]j[/] to add it."
    " Alone it counts as a 12, the weakest card, so do not keep it till last.",
)
_HOLDING_BACK: Final = Lesson(
    "Holding back",
    "With no cards raised, Enter [b]passes[/], even when you could play. That keeps your low cards"
    " for later, but you sit out the rest of this pizza.",
)
_GOING_ON: Final = Lesson(
    "Keeping the lead",
    "If nobody beats your set, you lead again. [b]A large set[/] is hard to beat, and so is"
    " [b]a low number[/].",
)
_PASSING: Final = Lesson(
    "Passing",
    "A player who cannot beat the set, or would rather not, [b]passes[/], and then sits out"
    " until this pizza is finished. If you cannot beat it, the table passes for you.",
)


def for_decision(view: View, moves: Sequence[Move]) -> Lesson | None:
    if view.phase == EXCHANGE:
        return Lesson(
            "Choosing a gift",
            "[b]← →[/] move between your cards, and [b]Enter[/] chooses one. [b]↓[/] takes it"
            " back. You see what you get only after you have given.",
        )
    if view.match > 1 or view.phase != PLAY:
        return None
    if view.opening:
        return _OPENING
    # What came before each of the person's sets: a new pizza, or another player's turn.
    after = [before.kind for before, event in pairwise(view.history) if _is_own_set(event, view)]
    if not view.board:
        if "pizza" not in after:
            return _LEADING
        return _JOKERS if JOKER in view.hand and after.count("pizza") % 2 else _GOING_ON
    if all(move.jokers for move in moves if move is not PASS):
        return _JOKERS
    return _beating(view) if set(after) <= {"start", "pizza"} else _HOLDING_BACK


def _is_own_set(event: Event, view: View) -> bool:
    return (event.kind, event.seat) == ("play", view.seat)


def _beating(view: View) -> Lesson:
    return Lesson(
        "Beating a set",
        f"Play [b]a lower number[/], and [b]at least as many[/] cards. Here that is"
        f" {len(view.board)} or more of one number below {view.board_value}. [b]↑[/] raises such a"
        " set, and [b]← →[/] move to another. Dashed cards cannot do it.",
    )


def after_move(view: View, events: Mapping[str, Event]) -> Lesson | None:
    """Each rule the first time that it shows. `events` are the move's, by their kind."""
    if view.match > 1 or "match over" in events:
        return None
    kinds = [event.kind for event in view.history]
    if (out := events.get("out")) and (out.seat == view.seat or kinds.count("out") == 1):
        return _going_out(view, out.seat == view.seat)
    if (pizza := events.get("pizza")) and kinds.count("pizza") == 1:
        who = "That was you!" if pizza.seat == view.seat else "So it pays to play last."
        return Lesson(
            "A finished pizza",
            "All but one have passed, so the cards are cleared away and everyone is back in."
            f" [b]Whoever played last leads the next pizza.[/] {who}",
        )
    if "pass" in events and kinds.count("pass") == 1:
        return _PASSING
    if (play := events.get("play")) and kinds.count("play") == 2 and play.seat != view.seat:
        return Lesson(
            "A pizza",
            f"Turns go clockwise, and the sets pile up on the [b]pizza[/]. Each must beat the"
            f" last, as {set_in_words(play.cards)} just did: [b]a lower number[/], and [b]at least"
            " as many[/] cards.",
        )
    return None


def _going_out(view: View, is_own: bool) -> Lesson:
    place = len(view.finished) - 1
    points = counted(POINTS_BY_PLACE[place], "point")
    rest = "[b]Space[/] skips the rest." if is_own else "Play on for the next place."
    return Lesson(
        "Going out",
        f"{'You are' if is_own else 'A rival is'} out of cards, in [b]{ordinal(place + 1)}"
        f" place[/], which is worth {points}. The match goes on until three players are out."
        f" {rest}",
    )


def after_match(view: View) -> Lesson | None:
    if view.match > 1:
        return None
    role = view.finished.index(view.seat)
    cards = "two lowest cards" if role in (CHEF, DISHWASHER) else "lowest card"
    partner = ROLE_NAMES[DISHWASHER - role]
    duty = f"get the {partner}'s" if role in (CHEF, SOUS_CHEF) else f"give the {partner} your"
    return Lesson(
        "Roles",
        "The most points over all matches win. Your place also makes you the"
        f" [b]{ROLE_NAMES[role]}[/]: after the next deal, you {duty} {cards} in an"
        " [b]exchange[/].",
    )
