"""A mean with its 95% interval over games, as the studies' tables give it."""

from collections.abc import Sequence
from typing import NamedTuple

from tourney.standings.intervals import BlockSums


class Estimate(NamedTuple):
    mean: float
    low: float | None  # one game gives no interval
    high: float | None

    @classmethod
    def over(cls, games: Sequence[tuple[int, int]], scale: float = 1) -> "Estimate":
        """Each game is a total and how many things were summed to it. Games share no luck."""
        sums = BlockSums.of(games)
        mean, margin = sums.mean * scale, sums.margin()
        if margin is None:
            return cls(mean, None, None)
        return cls(mean, mean - margin * scale, mean + margin * scale)

    def text(self, scale: float = 1) -> str:
        margin = "?" if self.high is None else f"{(self.high - self.mean) * scale:.1f}"
        return f"{self.mean * scale:z.1f} ± {margin:>4}"
