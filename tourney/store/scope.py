"""The games that a table of standings is about."""

from typing import NamedTuple

from tourney.store.pools import Pool
from tourney.store.tallies import WHOLE_POOL


class Scope(NamedTuple):
    """A pool's rated games, or all the games of one of its tournaments."""

    pool: Pool
    tournament: int | None = None

    @property
    def keys(self) -> tuple[int | None, int]:
        """Its `pool_id` and `tournament_id` in the tables of totals."""
        return self.pool.id, self.tournament or WHOLE_POOL

    @property
    def condition(self) -> str:
        """In SQL, on the table `games`."""
        if self.tournament is not None:
            return f"games.tournament_id = {self.tournament:d}"
        return f"games.pool_id = {self.pool.id or 0:d} AND games.unrated_because IS NULL"

    def seats_of(self, player_id: int) -> str:
        """SQL to follow FROM. The cross join keeps to the index of a player's seats."""
        return (
            "seats CROSS JOIN games ON games.id = game_id"
            f" WHERE player_id = {player_id:d} AND {self.condition}"
        )
