"""What is printed on a card, as numbers."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Final, NamedTuple

from players.spire.features.columns import Row
from rulesets.spire.cards.base import ALL, CARDS, CURSE, STATUS, new_card
from rulesets.spire.cards.steps import AddCard, Draw, Energy, Gain, Inflict, LoseHp
from rulesets.spire.characters.ironclad.skills import Shockwave
from rulesets.spire.fight_view import X_COST, Card
from rulesets.spire.powers.common import STRENGTH, VULNERABLE, WEAK

_USUAL_X: Final = 3
_BY_STEP: Final = {Draw: "draw", Energy: "energy", LoseHp: "hp", AddCard: "statuses"}


class Extras(NamedTuple):
    """What a card or a potion does besides damage and Block."""

    draw: int = 0
    energy: int = 0
    hp: int = 0  # lost
    statuses: int = 0
    strength: int = 0
    vulnerable: int = 0
    weak: int = 0


@cache
def extras_of(id: str, upgrades: int) -> Extras:
    card = new_card(id, upgrades)
    amounts: dict[str, int] = {}
    inflicted = {VULNERABLE: "vulnerable", WEAK: "weak"}
    for step in CARDS[id].steps:
        if type(step) in _BY_STEP:
            amounts[_BY_STEP[type(step)]] = step.n(card)
        elif isinstance(step, Inflict) and step.power in inflicted:
            amounts[inflicted[step.power]] = step.n(card)
        elif isinstance(step, Gain) and step.power == STRENGTH:
            amounts["strength"] = step.n(card)
        elif isinstance(step, Shockwave):
            amounts["vulnerable"] = amounts["weak"] = step.n(card)
    return Extras(**amounts)


@cache
def traits(prefix: str, id: str, upgrades: int) -> Row:
    """Shared between calls, so never to be changed."""
    kind, card = CARDS[id], new_card(id, upgrades)
    printed = {
        kind.type: 1,
        "junk": kind.type in (STATUS, CURSE),
        "basic": kind.rarity == "basic",
        "rare": kind.rarity == "rare",
        "upgraded": min(upgrades, 1),
        "cost": (_USUAL_X if card.cost == X_COST else max(0, card.cost)) / 2,
        "damage": kind.damage(card) * (kind.hits(card) or _USUAL_X) / 10,
        "hits": kind.hits(card) / 2,
        "block": kind.block(card) / 10,
        "area": kind.target(upgrades) == ALL,
        "exhausts": kind.exhausts(upgrades),
        "ethereal": kind.ethereal(upgrades),
        "strike": kind.strike,
    } | {name: amount / 2 for name, amount in extras_of(id, upgrades)._asdict().items()}
    return {f"{prefix} {name}": float(amount) for name, amount in printed.items() if amount}


def total_traits(prefix: str, cards: Iterable[Card], weight: float) -> Row:
    return dict(_total(prefix, tuple(sorted([card[:2] for card in cards])), weight))


@lru_cache(maxsize=32)
def _total(prefix: str, cards: tuple[tuple[str, int], ...], weight: float) -> Row:
    row: Row = {}
    for (id, upgrades), copies in Counter(cards).items():
        for name, amount in traits(prefix, id, upgrades).items():
            row[name] = row.get(name, 0.0) + weight * copies * amount
    return row
