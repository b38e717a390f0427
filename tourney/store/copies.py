"""Legs that are copies of stored ones: a model's reused run, or an imported run in a race.

A run may be a leg of many games, and is still only one run. A pool counts it once, and each of its
meetings once. Its calls stay with the game in which they were made.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tourney.core.record import SeatRecord, StoredLegId
from tourney.store.connection import Store
from tourney.store.pools import Scope


class Precedent(NamedTuple):
    """What a pool has counted already of the runs that a game copies."""

    counted: frozenset[StoredLegId] = frozenset()
    racers: frozenset[int] = frozenset()  # the players who have been rated in a game with one

    def marked(self, player: int, seat: SeatRecord, source: StoredLegId | None) -> SeatRecord:
        return seat._replace(
            raced_before=player in self.racers, counted_before=source in self.counted
        )


class Original(NamedTuple):
    """A leg that was played for its own game."""

    leg: StoredLegId
    tournament_id: int
    seed: int
    start: int | None


def precedent(store: Store, pool_id: int | None, sources: Iterable[StoredLegId]) -> Precedent:
    counted, racers = set(), set()
    for source in sources:
        for row in store.rows(
            """
            SELECT player_id, imported_from IS id AS is_alone
            FROM games CROSS JOIN seats ON game_id = id
            WHERE +pool_id = ?3 AND unrated_because IS NULL AND id IN (
                SELECT game_id FROM copied_legs WHERE source_game = ?1 AND source_leg = ?2
                UNION SELECT ?1
            )
            """,
            [*source, pool_id],
        ):
            counted.add(source)
            if not row["is_alone"]:
                racers.add(row["player_id"])
    return Precedent(frozenset(counted), frozenset(racers))


def originals(store: Store, player_id: int, pool_ids: Sequence[int], seats: int) -> list[Original]:
    """A player's, the latest first, and imported ones last. `seats` is the number in a leg."""
    rows = store.rows(
        f"""
        SELECT DISTINCT id, seat / ?2 AS leg, tournament_id, seed, start
        FROM seats CROSS JOIN games ON id = game_id
        WHERE player_id = ?1 AND pool_id IN ({", ".join(f"{each:d}" for each in pool_ids)})
            AND (id, seat / ?2) NOT IN (SELECT game_id, leg FROM copied_legs)
        ORDER BY tournament_id IN (SELECT id FROM tournaments WHERE source IS NOT NULL), id DESC
        """,
        [player_id, seats],
    )
    return [Original(StoredLegId(row.pop("id"), row.pop("leg")), **row) for row in rows]


def sources(store: Store, tournament_id: int | None = None) -> dict[StoredLegId, StoredLegId]:
    """For each copy in the tournament, or in all, the leg that it is a copy of."""
    rows = store.tuples(
        "SELECT game_id, leg, source_game, source_leg FROM copied_legs"
        " CROSS JOIN games ON id = game_id WHERE tournament_id = coalesce(?, tournament_id)",
        [tournament_id],
    )
    return {StoredLegId(*row[:2]): StoredLegId(*row[2:]) for row in rows}


def reused_by(store: Store, scope: Scope, player_id: int, up_to_number: int = 1 << 62) -> int:
    """How many of a player's seats in a tournament were taken from earlier ones."""
    if scope.tournament is None:
        return 0
    return int(
        store.value(
            f"SELECT count(*) FROM {scope.seats_of(player_id)} AND number <= ?"
            " AND imported_from IS NULL"
            " AND (game_id, seat / ?) IN (SELECT game_id, leg FROM copied_legs)",
            [up_to_number, scope.pool.rules.seats],
        )
    )
