"""The fitted model of how much HP a deck and its relics lose to each encounter.

It is a network with one hidden layer, and predicts log(HP lost + `LOSS_OFFSET`).
`benchmarks/fit_spire_search.py` writes each character's numbers to `models/`.
"""

import json
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from math import tanh
from typing import Final, NamedTuple, TypeAlias

from players.spire.baseline.deck import quality
from players.spire.baseline.relics import relic_worth
from players.spire.search.extras import Extra
from players.spire.search.yields import yield_of
from rulesets.spire.cards.base import new_card
from rulesets.spire.fight_view import Card
from rulesets.spire.relics.base import RELICS

LOSS_OFFSET: Final = 40
_USUAL_DECK: Final = 24
_PADDING: Final = 8  # a power is played only once, however thin the deck
DECK_SIZE: Final = "cards"

Features: TypeAlias = dict[str, float]
# What some features add to the prediction directly, and then to each hidden unit.
Signal: TypeAlias = list[float]


class Head(NamedTuple):
    """One encounter's part of the model."""

    bias: Signal
    weights: list[float]  # of the hidden units
    spread: float  # the standard deviation of what it fails to predict


class Holding(NamedTuple):
    """A deck and its relics, or a change to them, in parts that add up."""

    cards: Signal
    size: float
    relics: Signal

    def plus(self, other: "Holding", times: float = 1.0) -> "Holding":
        return Holding(
            shifted(self.cards, other.cards, times),
            self.size + times * other.size,
            shifted(self.relics, other.relics, times),
        )


class Model(NamedTuple):
    features: dict[str, Signal]
    heads: dict[str, Head]
    per_floor: Holding  # what a usual run gains

    def holding(self, cards: Features, size: float, relics: Features) -> Holding:
        return Holding(self._sum(cards), size, self._sum(relics))

    def signal(self, held: Holding) -> Signal:
        with_cards = shifted(held.relics, held.cards, card_weight(held.size))
        return shifted(with_cards, self.features[DECK_SIZE], held.size)

    def _sum(self, features: Features) -> Signal:
        """A feature that the fit never met adds nothing."""
        signal = [0.0] * len(self.per_floor.cards)
        for name, amount in features.items():
            if amount and name in self.features:
                signal = shifted(signal, self.features[name], amount)
        return signal


def card_weight(deck_size: float) -> float:
    """A card counts for less in a larger deck."""
    return (_USUAL_DECK + _PADDING) / (deck_size + _PADDING)


def model_from(stored: str) -> Model:
    tables = json.loads(stored)
    heads = {name: Head(**head) for name, head in tables["heads"].items()}
    return Model(tables["features"], heads, Holding(*tables["per_floor"]))


@cache
def fitted(character: str) -> Model:
    stored = files(__package__).joinpath("models", f"{character}.json")
    return model_from(stored.read_text(encoding="utf-8"))


@cache
def card_features(id: str, upgrades: int, repeated: bool) -> Features:
    """Its own features, and general ones that let like cards, and the baseline, inform them."""
    gives = yield_of(id, upgrades)
    extra = gives.extra or Extra()
    return {
        id: 1,
        f"{id} upgraded": min(upgrades, 1),
        f"{id} again": repeated,
        "upgrades": min(upgrades, 1),
        "liking": quality(new_card(id, upgrades)) / 60,
        "damage": gives.damage / 15,
        "hits": gives.hits / 2,
        "block": gives.block / 10,
        "cost": gives.cost / 2,
        "room": gives.room / 2,
        "exhausts": gives.exhausts / 2,
        "junk": gives.junk,
        "powers": gives.power,
        "poison": extra.poison / 6,
        "shivs": extra.shivs / 3,
        "lightning": extra.lightning,
        "frost": extra.frost,
        "stances": extra.stances,
        "wrath": extra.wrath,
    }


def _relic_features(id: str) -> Features:
    liking = max(0, relic_worth(id)) / 150
    return {
        f"relic {id}": 1,
        "relics": 1,
        "relic liking": liking,
        "relic energy": 3 * RELICS[id].energy,
    }


def deck_features(deck: Iterable[Card]) -> Features:
    parts = []
    held: Counter[str] = Counter()
    for card in deck:
        parts.append(card_features(card.id, card.upgrades, held[card.id] > 0))
        held[card.id] += 1
    return _total(parts)


def relics_features(relics: Iterable[str]) -> Features:
    return _total(map(_relic_features, relics))


def _total(parts: Iterable[Features]) -> Features:
    total: Features = {}
    for part in parts:
        for name, amount in part.items():
            total[name] = total.get(name, 0.0) + amount
    return total


def shifted(signal: Signal, by: Signal, times: float = 1.0) -> Signal:
    return [each + times * more for each, more in zip(signal, by, strict=True)]


def log_loss(head: Head, signal: Signal) -> float:
    direct, *hidden = shifted(signal, head.bias)
    return direct + sum([w * tanh(unit) for w, unit in zip(head.weights, hidden, strict=True)])
