"""The 95% interval that standings give for a player's mean score."""

from collections.abc import Sequence

from rulesets import get_ruleset
from tourney.scales import top_score
from tourney.standings.intervals import BlockSums, bounded_interval
from tourney.standings.rotations import Rotation, early_rotations, rotation_margin
from tourney.store import Store
from tourney.store.pools import Pool
from tourney.store.tournaments import Tournament


class MeanIntervals:
    """For one table. `source` is the tournament whose games it has, if they are all of one."""

    def __init__(self, store: Store, pool: Pool, source: Tournament | None) -> None:
        self._seats = get_ruleset(pool.ruleset).seats
        self._top = top_score(pool.ruleset, pool.options)
        self._early = early_rotations(store, source) if source else {}

    def of(self, player_id: int, sums: BlockSums) -> tuple[float, float] | tuple[None, None]:
        return mean_interval(sums, self._early.get(player_id, []), self._seats, self._top)


def mean_interval(
    sums: BlockSums, early: Sequence[Rotation], seats: int, top: int
) -> tuple[float, float] | tuple[None, None]:
    """One block gives none."""
    margin = rotation_margin(sums, early, seats) if early else sums.margin()
    return (None, None) if margin is None else bounded_interval(sums, margin, top)
