"""Each way of drawing, as the real game goes about it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final, TypeVar

from rulesets.override import override
from rulesets.spire.luck.draws import Draws
from rulesets.spire.luck.generator import Generator, single
from rulesets.spire.luck.lists import all_potions
from rulesets.spire.potions.base import POTIONS, potion_rarity
from rulesets.spire.view import MapRoom

T = TypeVar("T")

_ROOM_ORDER: Final = ("shop", "rest", "elite", "unknown", "monster")


class GameDraws(Draws):
    def __init__(self, generator_of: Callable[[str], Generator], stream: str) -> None:
        self._generator_of = generator_of
        self._generator = generator_of(stream)

    @override
    def on(self, stream: str) -> Draws:
        return GameDraws(self._generator_of, stream)

    @override
    def reserve(self, count: int) -> Draws:
        return self

    @override
    def waste(self) -> None:
        self._generator.skip()

    @override
    def below(self, bound: int) -> int:
        return self._generator.below(bound)

    @override
    def toward(self, step: int) -> int:
        return self.between(min(step, 0), max(step, 0))

    @override
    def price(self, usual: int, spread: float, percent: int = 100) -> float:
        price = single(usual * self._generator.real(1 - spread, 1 + spread))
        return single(price * single(percent / 100))

    @override
    def amount_near(self, usual: int, spread: float) -> float:
        return self._generator.real(usual * single(1 - spread), usual * single(1 + spread))

    @override
    def coin(self) -> bool:
        return self._generator.coin()

    @override
    def chance(self, probability: float) -> bool:
        return self._generator.chance(probability)

    @override
    def escapes(self, probability: float) -> bool:
        return not self.chance(probability)

    @override
    def rolls_high(self, percent: int) -> bool:
        return self.below(100) >= 100 - percent

    @override
    def choice_except(self, items: Sequence[T], barred: Sequence[T]) -> T:
        while True:
            item = self.choice(items)
            if item not in barred:
                return item

    @override
    def weighted_choice(self, weights: Sequence[tuple[str, int]], barred: Sequence[str]) -> str:
        lightest_first = sorted(weights, key=lambda entry: entry[1])
        while True:
            name = _entry_at(lightest_first, self._generator.unit())
            if name not in barred:
                return name

    @override
    def first_shuffled(self, items: Sequence[T]) -> T:
        order = list(items)
        self.shuffle(order)
        return order[0]

    @override
    def shuffle(self, items: list[T]) -> None:
        self._generator.shuffle(items)

    @override
    def any_potion(self, character: str) -> str:
        return self.choice(all_potions(character))

    @override
    def potion_by_rarity(self, character: str) -> str:
        rarity = potion_rarity(self.below(100))
        while True:
            id = self.any_potion(character)
            if POTIONS[id].rarity == rarity:
                return id

    @override
    def brewed_potions(self, character: str, count: int, slots: int) -> list[str]:
        return [self.potion_by_rarity(character) for _ in range(slots)][:count]

    @override
    def shuffle_rooms(self, bag: list[MapRoom]) -> None:
        bag.sort(key=_ROOM_ORDER.index)
        for last in range(len(bag) - 1, 0, -1):
            other = self.below(last + 1)
            bag[last], bag[other] = bag[other], bag[last]

    @override
    def deal_pairs(self, cards: list[str], columns: int) -> list[str]:
        order = cards[::2] * 2
        self.shuffle(order)
        rows = len(order) // columns
        by_place = {index % rows * columns + index % columns: id for index, id in enumerate(order)}
        return [by_place[place] for place in range(len(order))]


def _entry_at(weights: list[tuple[str, int]], unit: float) -> str:
    total, reached = sum([weight for _, weight in weights]), 0.0
    for name, weight in weights:
        reached = single(reached + single(weight / total))
        if unit < reached:
            return name
    return weights[-1][0]  # the shares may add up to just under 1
