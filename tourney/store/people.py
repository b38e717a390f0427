"""The people who play here, and the whole games that they have played."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Final, NamedTuple

from rulesets.errors import name_key
from rulesets.game import MatchResult
from tourney.stats.ratings import Rating
from tourney.store import pools
from tourney.store.connection import Store
from tourney.store.fair_play import STILL_RESERVED
from tourney.store.pools import WHOLE_POOL, Pool

_OWN: Final = "is_person AND players.source IS NULL"
_NAMED: Final = f"SELECT id FROM players WHERE {_OWN} AND name_key = :name"
# Practice has a scoring of its own. A race against an imported run holds a copy of that run.
_SEATS: Final = f"""
    SELECT games.*, seat, rank, imported_from, player_id
    FROM seats CROSS JOIN games ON games.id = game_id JOIN pools ON pools.id = pool_id
    WHERE player_id IN ({_NAMED}) AND ruleset = :ruleset AND scoring = ''
        AND coalesce(imported_from, game_id) = game_id
"""


class Rival(NamedTuple):
    name: str
    is_builtin: bool
    rank: int


class Played(NamedTuple):
    """A person's seat in a finished game."""

    game_id: int
    seat: int
    pool: Pool
    finished_at: str
    rank: int
    matches: Sequence[MatchResult]
    rivals: Sequence[Rival]
    rating: Rating | None  # after it, if it was rated
    had_help: bool  # a hint or an undo
    is_imported: bool
    is_hidden: bool  # someone has yet to finish a game on its seed


def names(store: Store) -> list[str]:
    """Of those who have begun a whole game, the latest first."""
    rows = store.rows(
        f"""
        SELECT name FROM players JOIN entrants ON player_id = players.id
        JOIN tournaments ON tournaments.id = tournament_id JOIN pools ON pools.id = pool_id
        WHERE {_OWN} AND scoring = '' GROUP BY name_key
        ORDER BY max(created_at) DESC, max(tournament_id) DESC
        """
    )
    return [row["name"] for row in rows]


def played(store: Store, name: str, ruleset: str, *, details: bool = True) -> list[Played]:
    """The oldest first, rated or not. Without `details` it reads far less."""
    given = {"name": name_key(name), "ruleset": ruleset}
    matches, rivals = defaultdict(list), defaultdict(list)
    with store.reading() as connection:
        known = pools.by_id(store)
        for game, seat, score, won, kept in connection.execute(
            f"SELECT game_id, own.seat, score, won, {'details' if details else 'NULL'}"
            f" FROM ({_SEATS}) AS own CROSS JOIN matches"
            " ON game_id = own.id AND matches.seat = own.seat ORDER BY matches.number",
            given,
        ):
            matches[game, seat].append(MatchResult(score, bool(won), kept and json.loads(kept)))
        for game, seat, rival, kind, rank in connection.execute(
            f"SELECT game_id, own.seat, name, kind, seats.rank FROM ({_SEATS}) AS own"
            " CROSS JOIN seats ON game_id = own.id AND seats.seat != own.seat"
            " JOIN players ON players.id = seats.player_id",
            given,
        ):
            rivals[game, seat].append(Rival(rival, kind == "builtin", rank))
        rows = connection.execute(
            f"""
            SELECT own.id, seat, pool_id, finished_at, rank, mu, sigma,
                (tournament_id, number) IN (SELECT * FROM hints UNION SELECT * FROM undos),
                imported_from IS NOT NULL,
                seed IN (SELECT seed FROM ({STILL_RESERVED}) WHERE ruleset = :ruleset)
            FROM ({_SEATS}) AS own
            LEFT JOIN rating_changes AS new ON game_id = own.id AND new.player_id = own.player_id
            ORDER BY own.id, seat
            """,
            given,
        ).fetchall()
    return [
        Played(
            *(game, seat, known[pool], at, rank, matches[game, seat], rivals[game, seat]),
            rating=None if mu is None else Rating(mu, sigma),
            had_help=bool(had_help),
            is_imported=bool(is_imported),
            is_hidden=bool(is_hidden),
        )
        for game, seat, pool, at, rank, mu, sigma, had_help, is_imported, is_hidden in rows
    ]


def builtins_outrated(store: Store, name: str, pool: Pool) -> set[str]:
    """Those that the person has met in the pool's rated games, and whose μ is now below theirs."""
    with store.reading() as connection:
        rows = connection.execute(
            f"""
            SELECT name FROM ratings AS own JOIN ratings AS its USING (pool_id)
            JOIN players ON players.id = its.player_id
            JOIN meetings ON meetings.pool_id = own.pool_id AND tournament_id = {WHOLE_POOL}
                AND meetings.player_id = min(own.player_id, its.player_id)
                AND rival_id = max(own.player_id, its.player_id)
            WHERE own.pool_id = :pool AND own.player_id IN ({_NAMED})
                AND kind = 'builtin' AND its.mu < own.mu
            """,
            {"name": name_key(name), "pool": pool.id},
        )
        return {name for (name,) in rows}
