"""The ways of drawing that a run's rules use, whichever luck is behind them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, TypeVar

from rulesets.spire.view import MapRoom

T = TypeVar("T")

# The real game's streams. Independent luck goes by a draw's purpose instead.
MONSTER: Final = "monster"
EVENT: Final = "event"
CARD: Final = "card"
RELIC: Final = "relic"
POTION: Final = "potion"
TREASURE: Final = "treasure"
MERCHANT: Final = "merchant"
NEOWS: Final = "neow"
MAP: Final = "map"
EFFECT: Final = "effect"
MISC: Final = "misc"
CLOCK: Final = "clock"  # stands in for the generator that the game seeds from the time
ASIDE: Final = "aside"  # see `RunLuck.set_aside`


class Draws:
    """The luck of one use, such as a card reward. Both kinds give each outcome the same odds."""

    def on(self, stream: str) -> Draws:
        """For a part of this use that the real game draws from another stream."""
        raise NotImplementedError

    def reserve(self, count: int) -> Draws:
        """For so many draws that independent luck makes here, and the real game only when used."""
        raise NotImplementedError

    def waste(self) -> None:
        """The real game makes a draw here that decides nothing."""

    # Numbers.

    def below(self, bound: int) -> int:
        raise NotImplementedError

    def between(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + self.below(high - low + 1)

    def toward(self, step: int) -> int:
        """0 or `step`, which is 1 or -1."""
        raise NotImplementedError

    def price(self, usual: int, spread: float, percent: int = 100) -> float:
        """That percentage of the usual price, give or take the share `spread`."""
        raise NotImplementedError

    def amount_near(self, usual: int, spread: float) -> float:
        raise NotImplementedError

    # Yes or no.

    def coin(self) -> bool:
        raise NotImplementedError

    def chance(self, probability: float) -> bool:
        raise NotImplementedError

    def escapes(self, probability: float) -> bool:
        """Whether something of that probability does not happen."""
        raise NotImplementedError

    def rolls_high(self, percent: int) -> bool:
        """A chance that the real game decides by the top of a roll of 100."""
        raise NotImplementedError

    # Lists.

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def choice_except(self, items: Sequence[T], barred: Sequence[T]) -> T:
        raise NotImplementedError

    def weighted_choice(self, weights: Sequence[tuple[str, int]], barred: Sequence[str]) -> str:
        raise NotImplementedError

    def first_shuffled(self, items: Sequence[T]) -> T:
        """A choice that the real game makes by shuffling."""
        raise NotImplementedError

    def shuffle(self, items: list[T]) -> None:
        raise NotImplementedError

    # Particular things.

    def any_potion(self, character: str) -> str:
        raise NotImplementedError

    def potion_by_rarity(self, character: str) -> str:
        raise NotImplementedError

    def brewed_potions(self, character: str, count: int, slots: int) -> list[str]:
        """Potions by rarity for `count` of the hero's `slots`."""
        raise NotImplementedError

    def shuffle_rooms(self, bag: list[MapRoom]) -> None:
        raise NotImplementedError

    def deal_pairs(self, cards: list[str], columns: int) -> list[str]:
        """The face-down cards of a memory game, row by row. Two alike are given side by side."""
        raise NotImplementedError
