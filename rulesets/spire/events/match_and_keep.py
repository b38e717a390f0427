"""Match and Keep, the memory game.

The page counts the attempts made. The ids are, by place, the cards seen so far, with "" for one
never turned. The numbers are the places that cannot be turned: the matched pairs, and last the
one card that is face up during an attempt.
"""

from typing import Final

from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.cards.pools import pool
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.events.base import EVERY_ACT, SHRINE, Outcomes, event, turn_to
from rulesets.spire.luck.draws import CARD, MISC
from rulesets.spire.run.state import Run
from rulesets.spire.view import Option, Outcome, View

_PLACES: Final = 12
_COLUMNS: Final = 4
_ATTEMPTS: Final = 5


def _seen(view: View) -> tuple[str, ...]:
    return view.visit.ids or ("",) * _PLACES


def _deal(run: Run) -> tuple[str, ...]:
    """A board with the cards seen so far in their places."""
    seen, draws = _seen(run.view()), run.room_draws(CARD)
    sources = [
        run.luck.card_pool(run.hero, "", rarity) for rarity in ("rare", "uncommon", "common")
    ]
    curses, colorless = run.luck.card_pool(run.hero, "curse", ""), pool("colorless", "uncommon")
    basic = CHARACTERS[run.hero.character].matched_card
    sources += [curses if run.hero.ascension >= 15 else colorless, curses, (basic,)]
    unplaced = [id for id in seen if id]
    face_down: list[str] = []
    for source in sources:
        known = [id for id in unplaced if id in source]
        if known:
            id = known[0]
        elif source == colorless:
            id = run.luck.colorless_gift(draws)
        elif len(source) > 1:
            id = draws.choice(source)
        else:
            id = source[0]
            draws.reserve(1)
        for _ in range(2):
            if id in unplaced:
                unplaced.remove(id)
            else:
                face_down.append(id)
    dealt = draws.on(MISC).deal_pairs(face_down, _COLUMNS)
    return tuple([id or dealt.pop(0) for id in seen])


def _turn_over(run: Run, chosen: Option) -> Outcomes:
    place, visit = chosen.amount - 1, run.visit
    id = run.secret[place]
    run.note("reveal", CARDS[id].name, chosen.amount)
    seen = list(visit.ids or ("",) * _PLACES)
    seen[place] = id
    second = len(visit.numbers) % 2 == 1
    matched = second and seen[visit.numbers[-1]] == id
    turned = visit.numbers[:-1] if second and not matched else (*visit.numbers, place)
    run.visit = visit._replace(ids=tuple(seen), numbers=turned)
    attempts = visit.page + second
    return (_keep(id) if matched else ()) + (turn_to(attempts) if attempts < _ATTEMPTS else ())


def _keep(id: str) -> Outcomes:
    return (Outcome("curse" if id in pool("curse") else "card", id=id),)


@event("Match and Keep!", EVERY_ACT, SHRINE, hide=_deal, choose=_turn_over)
def match_and_keep(view: View) -> list[Option]:
    seen, turned = _seen(view), view.visit.numbers
    face_up = turned[-1] if len(turned) % 2 else -1
    options = []
    for place, id in enumerate(seen):
        name = CARDS[id].name if id else "a card not yet seen"
        outcomes: Outcomes = ()
        if place in turned:
            text = f"{name} is face up." if place == face_up else f"{name} is matched."
        elif face_up >= 0 and id and id == seen[face_up]:
            text, outcomes = f"Turn over {name}, and keep one.", _keep(id)
        else:
            text = f"Turn over {name} (attempt {view.visit.page + 1} of {_ATTEMPTS})."
        options.append(
            Option(
                "event",
                f"Card {place + 1}",
                text,
                enabled=place not in turned,
                card=new_card(id) if id else None,
                amount=place + 1,
                outcomes=outcomes,
            )
        )
    return options
