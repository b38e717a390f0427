"""The engine's run, kept in step with the real game by the mod's commands alone."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import combinations
from typing import Any, Final, NamedTuple, TypeAlias

from rulesets.spire.actions import (
    CHOOSE,
    DISCARD_POTION,
    DONE,
    END_TURN,
    NONE,
    PLAY,
    USE_POTION,
    Move,
    move,
)
from rulesets.spire.cards.pools import pool
from rulesets.spire.fight.terms import DRAW_TOP, OFFER
from rulesets.spire.fight_view import Card
from rulesets.spire.luck.profile import PORTAL
from rulesets.spire.relics.run_base import RESTOCKS
from rulesets.spire.run.deck import is_colorless
from rulesets.spire.run.ending import end_run
from rulesets.spire.run.fights import abandon_fight
from rulesets.spire.run.flow import legal_moves, settle, take
from rulesets.spire.run.state import Run
from rulesets.spire.run.travel import leave_room
from rulesets.spire.view import SKIPPED_ROW, View
from tourney.games.spire.realgame.checking.fields import (
    Fields,
    our_card,
    our_cards,
    our_fight,
    our_hero,
    real_card,
    real_fight,
    real_hero,
)
from tourney.games.spire.realgame.checking.screens import (
    FINISHED,
    PICK_SCREENS,
    is_passing,
    our_goods,
    our_rewards,
    our_screen,
    real_goods,
    real_reward,
    real_screen,
)
from tourney.games.spire.realgame.link import Json, Message
from tourney.games.spire.realgame.position import BACK, FORWARD
from tourney.games.spire.realgame.screens.fights import is_present
from tourney.results.real_checks import Cause

# Commands that make no move. The mod takes `start` only at the main menu.
IDLE: Final = ("", "state", "wait", "start")
_LEFT_BY_WALKING_ON: Final = ("rewards", "shop", "chest", "boss relic", "rest")
# With these, the game gets from one of our states to the next in several steps of HP or gold.
_GRADUAL: Final = ("Cursed Tome", "CeramicFish", "Darkstone Periapt")


_Copy: TypeAlias = tuple[int, str]


def _copy(card: Card) -> _Copy:
    """Cards on offer have no uid yet, and differ in their ids."""
    return card.uid, card.id


class Mismatch(NamedTuple):
    field: str
    real: Any
    ours: Any


class CommandError(Exception):
    """Our engine has no move for the command. It says what the engine has instead."""


class BeyondSeedError(Exception):
    """The command leads where the seed does not decide, or our rules do not go."""

    def __init__(self, cause: Cause, explanation: str) -> None:
        super().__init__(explanation)
        self.cause: Cause = cause


class Follower:
    """It stays in a finished room for as long as the game does, so their states can be compared."""

    def __init__(self, run: Run, is_curse_late: bool = False) -> None:
        """Neow's curse takes some seconds to reach the deck, and a quick pick gets there first."""
        self.run = run
        self._is_curse_late = is_curse_late
        self._shown: Message | None = None  # the screen to which the next command is given
        self._opened: int | None = None  # the group of the card reward that is open
        self._selected: tuple[_Copy, ...] = ()  # a pick's cards that are not yet confirmed
        self._before_pick: Run | None = None  # to go back to, if the game lets it be cancelled
        self._restocked: frozenset[int] = frozenset()  # the shop's places with a card of the clock
        self._earlier: tuple[Fields, ...] = ()  # states with which the game may yet be busy
        self._deck_shown = frozenset(card.uid for card in run.hero.deck)
        settle(run, stay=True)

    def clone(self) -> "Follower":
        twin = copy(self)
        twin.run = self.run.clone()
        return twin

    # Commands.

    def play(self, command: str, reply: Message) -> None:
        """Of the `reply`, only its screen and floor are read, to know what the button was for."""
        verb, *words = command.lower().split() or [""]
        shown, run = self._shown, self.run
        place = (run.act, run.floor)
        if verb not in IDLE:
            if shown is None or verb not in _verbs(shown):
                raise CommandError("a screen that does not take it")
            self._earlier += (our_hero(run),)
            self._obey(verb, words, shown, reply)
        if (self.run.act, self.run.floor) != place:
            self._restocked = frozenset()
            self._earlier = self._earlier if shown and shown.screen == "EVENT" else ()
        while (reply.state["act"], reply.state["floor"]) > (self.run.act, self.run.floor):
            if not (_walk_on(self.run) or self._step_through_portal()):
                break
            self._earlier = ()

    def _step_through_portal(self) -> bool:
        """Our rules show a map on the way, with only the boss to go to."""
        view = self.run.view()
        has_portal = view.screen == "map" and view.history[-1].name == PORTAL
        if is_through := has_portal and view.path[-1] == SKIPPED_ROW:
            self._apply(move(CHOOSE, 0))
        return is_through

    def _obey(self, verb: str, words: list[str], shown: Message, reply: Message) -> None:
        if verb == "play":
            self._aim(PLAY, (int(words[0]) or 10) - 1, words[1:], shown)
        elif verb == "end":
            self._apply(END_TURN)
        elif verb == "potion":
            kind = {"use": USE_POTION, "discard": DISCARD_POTION}[words[0]]
            self._aim(kind, int(words[1]), words[2:], shown)
        elif verb == "choose":
            self._choose(_choice(" ".join(words), shown), shown, reply)
        elif shown.screen in PICK_SCREENS and not is_passing(shown):
            self._confirm() if verb in FORWARD else self._cancel(reply)
        elif _declines_rewards(shown, reply):
            self._apply(DONE)

    def _apply(self, action: Move) -> None:
        run = self.run
        # Potions can be used in a finished room too, and on a page that we lack.
        between = run.fight is None and action.kind in (USE_POTION, DISCARD_POTION)
        if not (between and run.hero.potions[action.index]) and action not in _legal(run):
            raise CommandError([each.text for each in _legal(run)])
        is_neows_offer = run.room == "neow" and run.view().screen == "rewards"
        take(run, action)
        settle(run, stay=True)
        if is_neows_offer and self._is_curse_late:
            run.hero.deck.sort(key=lambda card: card.id in pool("curse"))

    def _aim(self, kind: str, index: int, words: list[str], shown: Message) -> None:
        """The game counts dead monsters too, and ignores a target that is not needed."""
        target = NONE
        if words and self.run.fight and move(kind, index) not in _legal(self.run):
            monsters = shown.state["combat_state"]["monsters"]
            present = [place for place, data in enumerate(monsters) if is_present(data)]
            if int(words[0]) not in present:
                raise CommandError("no monster in that place")
            target = present.index(int(words[0]))
        self._apply(move(kind, index, target))

    def _choose(self, index: int, shown: Message, reply: Message) -> None:
        if shown.screen == "MAP":
            _walk_on(self.run)
        view, before = self.run.view(), self.run.clone()
        enabled = [at for at, option in enumerate(view.options) if option.enabled]
        match shown.screen:
            case "EVENT" if is_passing(shown):
                if view.screen == "event" and len(view.options) == 1:
                    self._apply(move(CHOOSE, 0))
            case "EVENT" | "MAP" | "BOSS_REWARD":
                self._apply(move(CHOOSE, enabled[index]))
            case "CHEST" if view.screen == "chest":
                self._apply(move(CHOOSE, 0))
            case "REST":
                id = shown.shown["rest_options"][index].lower()
                self._apply(move(CHOOSE, [option.id for option in view.options].index(id)))
            case "COMBAT_REWARD":
                self._take_reward(view, [real_reward(r) for r in shown.shown["rewards"]], index)
            case "CARD_REWARD":
                offered = [at for at in enabled if self._opened in (None, view.options[at].group)]
                self._apply(move(CHOOSE, offered[index]))
            case "SHOP_SCREEN":
                self._buy(view, [n for n, price in real_goods(shown) if price <= view.gold], index)
            case "GRID" | "HAND_SELECT":
                self._select(_card_chosen(self.run, self._selected, shown, index), reply)
                return
        self._before_pick = before if self.run.screens and self.run.screens[-1].pick else None

    def _take_reward(self, view: View, listed: list[str], index: int) -> None:
        at = _counterpart(listed, index, our_rewards(view))
        if listed[index] == "card":
            self._opened = view.options[at].group
        else:
            self._apply(move(CHOOSE, at))

    def _buy(self, view: View, listed: list[str], index: int) -> None:
        affordable = [
            (name, at) for name, at in our_goods(view) if view.options[at].price <= view.gold
        ]
        if index < len(affordable) and affordable[index][1] in self._restocked:
            raise BeyondSeedError("clock", "no seed decides the card that The Courier restocks")
        at = _counterpart(listed, index, affordable)
        card = view.options[at].card
        if card and not is_colorless(card) and self.run.has(RESTOCKS):
            self._restocked |= {at}
        self._apply(move(CHOOSE, at))

    def _select(self, card: _Copy, reply: Message) -> None:
        """The game makes its picks all at once, at the last card or at `confirm`."""
        was_selected = card in self._selected
        others = tuple(each for each in self._selected if each != card)
        self._selected = others if was_selected else (*others, card)
        waits = any(reply.shown.get(key) for key in ("confirm_up", "selected_cards", "selected"))
        if not was_selected and not (reply.screen in PICK_SCREENS and waits):
            self._confirm()

    def _confirm(self) -> None:
        pick, cards = self.run.view().pick, len(self.run.view().options)
        selected, self._selected, self._before_pick = self._selected, (), None
        for card in selected:
            listed = [option.card and _copy(option.card) for option in self.run.view().options]
            self._apply(move(CHOOSE, listed.index(card)))
        if pick is None or len(selected) < min(pick.most, cards):
            self._apply(DONE)

    def _cancel(self, reply: Message) -> None:
        self._selected = ()
        if reply.screen not in PICK_SCREENS:
            if self._before_pick is None:
                raise CommandError("a pick that cannot be cancelled")
            self.run, self._earlier = self._before_pick.clone(), ()

    # States.

    def compare(self, message: Message, may_lag: bool = False) -> Mismatch | None:
        """The first field that differs. With `may_lag`, the hero may still be as before."""
        run = self._run_as_shown(message)
        view = run.view()
        hero, screen = real_hero(message.state), {}
        if not message.is_covered:
            screen = real_screen(message, view)
        is_under_way = message.screen == "GRID" or is_passing(message)
        is_under_way |= message.screen in ("REST", "CHEST") and screen.get("screen") == FINISHED
        may_lag = may_lag or (is_under_way and "combat_state" not in message.state)
        ours, our_offers = our_hero(run), our_screen(view, self._opened, len(self._selected))
        mismatches = [
            *_differences(hero, ours, self._hero_excuse(run, ours, may_lag)),
            *_differences(screen, our_offers, self._screen_excuse(view)),
            *self._fight_differences(message),
        ]
        if mismatches:
            return min(mismatches, key=_rank)
        if not message.is_covered:
            self._shown = message
            self._opened = self._opened if message.screen == "CARD_REWARD" else None
        if hero["deck"] == ours["deck"]:
            self._deck_shown = frozenset(card.uid for card in run.hero.deck)
        if all(value == ours[name] for name, value in hero.items()):
            self._earlier = ()
        return None

    def _run_as_shown(self, message: Message) -> Run:
        """The map can be opened from a room and closed again, so only a copy goes there."""
        is_abandoned = message.screen == "GAME_OVER" and not message.shown["victory"]
        is_abandoned = is_abandoned and message.state["current_hp"] > 0 and not self.run.result
        if not is_abandoned and (message.screen != "MAP" or message.is_covered):
            return self.run
        run = self.run.clone()
        if is_abandoned:
            abandon_fight(run)
            end_run(run, "resigned")
        elif run.room not in ("boss", "boss chest"):
            _walk_on(run)
        return run

    def _hero_excuse(self, run: Run, ours: Fields, may_lag: bool) -> Callable[[str, Any], bool]:
        states = (*self._earlier, ours) if may_lag else (ours,)
        is_gradual = any(each in (run.room_name, *run.hero.relics) for each in _GRADUAL)
        deck = run.hero.deck
        # A card that is not picked from an offer flies to the deck, and may be reported late.
        was_picked = self._shown is not None and self._shown.screen == "SHOP_SCREEN"
        was_picked = was_picked or run.room in ("monster", "elite", "boss")
        late = [] if was_picked else [card for card in deck if card.uid not in self._deck_shown]

        def excuse(name: str, real: Any) -> bool:
            values = [state[name] for state in states]
            if name == "deck" and real in _without_some(deck, late):
                return True
            if name in ("HP", "max HP", "gold") and is_gradual and (may_lag or late):
                values += [state[name] for state in self._earlier]
                return bool(min(values) <= real <= max(values))
            return real in values

        return excuse

    def _screen_excuse(self, view: View) -> Callable[[str, Any], bool]:
        def excuse(name: str, real: Any) -> bool:
            goods = our_goods(view)
            if name != "shop" or len(real) != len(goods):
                return False
            return all(
                at in self._restocked or entry == f"{ours} for {view.options[at].price}"
                for entry, (ours, at) in zip(real, goods, strict=True)
            )

        return excuse

    def _fight_differences(self, message: Message) -> Iterator[Mismatch]:
        combat, fight = message.state.get("combat_state"), self.run.fight
        if combat is None or fight is None or is_passing(message):
            return
        real = real_fight(combat, message.screen == "NONE" and not message.is_covered)
        if message.screen == "HAND_SELECT" and fight.asking is not None:
            # The game takes the selected cards out of the hand, and may those that do not qualify.
            left = [card for card in fight.asking.cards if _copy(card) not in self._selected]
            unselected = [card for card in fight.hand if _copy(card) not in self._selected]
            if real["hand"] in (our_cards(left), our_cards(unselected)):
                del real["hand"]
        yield from _differences(real, our_fight(fight), lambda name, value: False)


def _differences(
    real: Fields, ours: Fields, excuse: Callable[[str, Any], bool]
) -> Iterator[Mismatch]:
    for name, value in real.items():
        if value != ours.get(name) and not excuse(name, value):
            yield Mismatch(name, value, ours.get(name))


def _rank(mismatch: Mismatch) -> int:
    """Where the two stand explains more than what follows from it."""
    first = ("act", "floor", "room", "event", "screen", "monsters")
    return first.index(mismatch.field) if mismatch.field in first else len(first)


def _without_some(deck: Sequence[Card], late: Sequence[Card]) -> Iterator[list[str]]:
    for count in range(len(late), 0, -1):
        for missing in combinations(late, count):
            yield our_cards(card for card in deck if card not in missing)


def _verbs(message: Message) -> tuple[str, ...]:
    """Each of the two buttons answers to all its names."""
    buttons = [name for names in (FORWARD, BACK) if message.button(*names) for name in names]
    return (*[verb for verb in message.commands if verb not in ("key", "click")], *buttons)


def _declines_rewards(shown: Message, reply: Message) -> bool:
    """Not by going back to their list, or to the map, since they can still be taken from there."""
    if shown.screen == "CARD_REWARD":
        return reply.screen != "COMBAT_REWARD"
    return shown.screen == "COMBAT_REWARD" and shown.shown["rewards"] and reply.screen != "MAP"


def _choice(argument: str, shown: Message) -> int:
    names = [name.lower() for name in shown.choices]
    if argument in names:
        return names.index(argument)
    if not argument.isdecimal() or int(argument) >= len(names):
        raise CommandError("no such choice")
    return int(argument)


def _legal(run: Run) -> tuple[Move, ...]:
    return legal_moves(run) if run.screens else ()


def _walk_on(run: Run) -> bool:
    """Leave the room, with whatever is still on offer in it. Returns whether that was possible."""
    while run.screens and run.screens[-1].name in _LEFT_BY_WALKING_ON and DONE in _legal(run):
        take(run, DONE)
        settle(run, stay=True)
    if run.screens or run.result:
        return False
    leave_room(run)
    settle(run, stay=True)
    return True


def _counterpart(listed: list[str], index: int, ours: Sequence[tuple[str, int]]) -> int:
    """The place of our option for that entry of the game's list, where names may repeat."""
    name = listed[index]
    return [at for each, at in ours if each == name][listed[:index].count(name)]


def _card_chosen(run: Run, selected: tuple[_Copy, ...], shown: Message, index: int) -> _Copy:
    """Our copy is the same one, by count, among the like cards of its pile."""
    view = run.view()
    listed: list[Json] = shown.shown["cards" if shown.screen == "GRID" else "hand"]
    chosen, pile = listed[index], [option.card for option in view.options if option.card]
    if shown.screen == "HAND_SELECT":
        pile = [card for card in pile if _copy(card) not in selected]
    elif view.pick is not None and view.pick.source not in (OFFER, DRAW_TOP):
        source = view.pick.source
        if source == "deck":
            listed, pile = shown.state["deck"], run.hero.deck
        else:
            listed = shown.state["combat_state"][f"{source}_pile"]
            pile = getattr(run.fight, source)
        index = [data["uuid"] for data in listed].index(chosen["uuid"])
    name = real_card(chosen)
    nth = [real_card(data) for data in listed[:index]].count(name)
    return _copy([card for card in pile if our_card(card) == name][nth])
