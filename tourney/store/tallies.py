"""Keep the running totals up to date as games are stored, so that standings read no game.

An interval needs sums of squares over seeds. A seed's games may come at any time, so `tallies`
keeps each seed's sums, and the squares are corrected whenever those grow. A large race has too
many pairs for sums of their own, so `meetings` works those out from its seats.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations
from operator import add
from sqlite3 import Connection
from typing import Any, Final, NamedTuple, TypeAlias

from tourney.core.record import SeatRecord
from tourney.core.schedule import Fixture
from tourney.core.spending import SPEND_COLUMNS
from tourney.stats.field_size import is_large
from tourney.store import calls
from tourney.store.connection import Store, insert_sql
from tourney.store.pools import WHOLE_POOL

# As a rival's id: the player's own score, and not its lead over another.
NO_RIVAL: Final = 0

# All of a round robin's tables share a seed, so this steps along the key to the players wanted.
_EARLIER: Final = """
    WITH RECURSIVE on_seed(id) AS (
        SELECT 0 UNION ALL SELECT (
            SELECT min(tournament_id) FROM tallies
            WHERE pool_id = ?1 AND seed = ?2 AND tournament_id > on_seed.id
        ) FROM on_seed WHERE id IS NOT NULL
    )
    SELECT tournament_id, rated, player_id, rival_id, score, matches FROM on_seed CROSS JOIN tallies
    WHERE id > 0 AND pool_id = ?1 AND seed = ?2 AND tournament_id = id AND rated IN (0, 1)
        AND player_id IN (SELECT value FROM json_each(?3))
"""

# Sums by key, to be added to a table's.
_Gains: TypeAlias = dict[tuple[Any, ...], Sequence[float]]


class Columns(NamedTuple):
    """Some of a table's sums, and what they are kept by within a pool and a tournament."""

    table: str
    keys: tuple[str, ...]
    sums: tuple[str, ...]


BLOCK_SUMS: Final = (
    *("blocks", "score", "matches"),
    *("score_squared", "score_by_matches", "matches_squared"),
)
SEEDS: Final = Columns("tallies", ("seed", "rated", "player_id", "rival_id"), ("score", "matches"))
SCORES: Final = Columns("totals", ("player_id",), BLOCK_SUMS)
EFFORT: Final = Columns(
    "totals", ("player_id",), ("games", "seats", "wins", "decisions", "seconds")
)
FORFEITS: Final = Columns("totals", ("player_id",), ("forfeits",))
SPEND: Final = Columns("totals", ("player_id",), SPEND_COLUMNS)
FAULTS: Final = Columns("fault_totals", ("player_id", "kind"), ("faults", "replaced"))
LEADS: Final = Columns("meetings", ("player_id", "rival_id"), BLOCK_SUMS)
OUTCOMES: Final = Columns("meetings", ("player_id", "rival_id"), ("ahead", "level", "behind"))


class Tally:
    """Some games of one tournament. They are summed here, so that each row is written once."""

    def __init__(self, store: Store, pool_id: int, tournament_id: int) -> None:
        self._store = store
        self._pool_id = pool_id
        self._tournament_id = tournament_id
        self._has_calls = calls.any_in(store, tournament_id)
        # By seed and whether rated, then by player and rival: score and matches.
        self._seeds: dict[tuple[int, bool], _Gains] = defaultdict(dict)
        # By columns and whether rated.
        self._counts: dict[tuple[Columns, bool], _Gains] = defaultdict(dict)

    def enter(
        self,
        fixture: Fixture,
        players: Sequence[int],
        ranks: Sequence[int],
        seats: Sequence[SeatRecord],
        rated: bool,
    ) -> None:
        """What its pool has counted before is entered as unrated, for the tournament alone."""
        if self._has_calls or fixture.is_costly:
            size = len(fixture.legs[0].entrants)
            for leg, player, spend in calls.spend_on_legs(
                self._store, self._tournament_id, fixture.number
            ):
                is_new = rated and not seats[leg * size].counted_before
                _gain(self._counts[SPEND, is_new], (player,), spend.sums)
        if (at := fixture.open_seat) is not None:
            players, ranks, seats = [players[at]], [ranks[at]], [seats[at]]
        lines, is_scored = [], not fixture.legs[0].start.change
        # A player's game is counted with one of its seats, which is a new one if it has any.
        counted_with = {player: index for index, player in enumerate(players)} | {
            player: index for index, player in enumerate(players) if not seats[index].counted_before
        }
        for index, (player, seat) in enumerate(zip(players, seats, strict=True)):
            scores, wins, _ = zip(*seat.result.matches, strict=True)
            score, games = sum(scores), counted_with[player] == index
            is_new = rated and not seat.counted_before
            effort = self._counts[EFFORT, is_new]
            if is_scored:
                lines.append((player, ranks[index], score, len(scores), seat.raced_before))
                _gain(self._seeds[fixture.seed, is_new], (player, NO_RIVAL), (score, len(scores)))
            won = sum(wins) * is_scored
            _gain(effort, (player,), (games, 1, won, seat.decisions, seat.seconds))
            if seat.forfeited:
                _gain(self._counts[FORFEITS, is_new], (player,), (1,))
            for fault in seat.faults:
                _gain(self._counts[FAULTS, is_new], (player, fault.kind), (1, fault.replaced))
        for one, other in () if is_large(len(seats)) else combinations(sorted(lines), 2):
            (player, rank, score, matches, _), (rival, its_rank, its_score, *_) = one, other
            if player != rival:
                pair, is_new = (player, rival), rated and not (one[-1] and other[-1])
                outcomes = self._counts[OUTCOMES, is_new]
                _gain(self._seeds[fixture.seed, is_new], pair, (score - its_score, matches))
                _gain(outcomes, pair, (rank < its_rank, rank == its_rank, rank > its_rank))

    def write(self, connection: Connection) -> None:
        """In the transaction that stores the games."""
        for (columns, rated), gains in self._counts.items():
            for scope in self._scopes(rated):
                self._add(connection, columns, scope, gains)
        squares: dict[int, _Gains] = defaultdict(dict)
        for (seed, rated), block in self._seeds.items():
            earlier = self._earlier(connection, seed, {player for player, _ in block})
            for scope in self._scopes(rated):
                for pair, gain in block.items():
                    _gain(squares[scope], pair, _growth(earlier[scope].get(pair, (0, 0)), gain))
            rows: _Gains = {(seed, rated, *pair): gain for pair, gain in block.items()}
            self._add(connection, SEEDS, self._tournament_id, rows)
        for scope, gains in squares.items():
            own: _Gains = {pair[:1]: gains[pair] for pair in gains if pair[1] == NO_RIVAL}
            leads = {pair: gains[pair] for pair in gains if pair[1] != NO_RIVAL}
            self._add(connection, SCORES, scope, own)
            self._add(connection, LEADS, scope, leads)

    def _scopes(self, rated: bool) -> tuple[int, ...]:
        return (self._tournament_id, WHOLE_POOL) if rated else (self._tournament_id,)

    def _earlier(
        self, connection: Connection, seed: int, players: set[int]
    ) -> Mapping[int, _Gains]:
        """Those players' sums on the seed so far, by scope."""
        earlier: dict[int, _Gains] = {self._tournament_id: {}, WHOLE_POOL: {}}
        for tournament, rated, player, rival, *sums in connection.execute(
            _EARLIER, (self._pool_id, seed, json.dumps(list(players)))
        ):
            if tournament == self._tournament_id:
                _gain(earlier[tournament], (player, rival), sums)
            if rated:
                _gain(earlier[WHOLE_POOL], (player, rival), sums)
        return earlier

    def _add(self, connection: Connection, columns: Columns, scope: int, gains: _Gains) -> None:
        rows = [(self._pool_id, scope, *key, *sums) for key, sums in gains.items()]
        connection.executemany(_adding(columns), rows)


def _gain(gains: _Gains, key: tuple[Any, ...], more: Sequence[float]) -> None:
    so_far = gains.get(key)
    gains[key] = more if so_far is None else list(map(add, so_far, more))


def _growth(before: Sequence[float], gain: Sequence[float]) -> Sequence[float]:
    """What `BLOCK_SUMS` gain when one block's score and matches do."""
    (score, matches), (more_score, more_matches) = before, gain
    new_score, new_matches = score + more_score, matches + more_matches
    return (
        matches == 0,
        more_score,
        more_matches,
        new_score * new_score - score * score,
        new_score * new_matches - score * matches,
        new_matches * new_matches - matches * matches,
    )


@cache
def _adding(columns: Columns) -> str:
    keys = ("pool_id", "tournament_id", *columns.keys)
    insert = insert_sql(columns.table, ", ".join((*keys, *columns.sums)))
    sums = ", ".join(f"{name} = {name} + excluded.{name}" for name in columns.sums)
    return f"{insert} ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {sums}"
