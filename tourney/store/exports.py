"""Stored games and model calls as rows to export. They come one by one, so memory stays flat."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, Final, NamedTuple

from tourney.store import calls, pools, tournaments
from tourney.store.connection import Store
from tourney.store.fair_play import STILL_RESERVED
from tourney.store.pools import Scope


class Records(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]  # of JSON data


_GAME: Final = "games.id AS game, CASE WHEN NOT casual THEN tournaments.id END AS tournament"
_SEATS: Final = """
    games JOIN tournaments ON tournaments.id = tournament_id
    JOIN pools ON pools.id = games.pool_id
    CROSS JOIN seats ON seats.game_id = games.id JOIN players ON players.id = player_id
"""
# False for a game whose seed a person has yet to finish.
NOT_HIDDEN: Final = f"""
    (games.id IS NULL OR (games.pool_id, games.seed) NOT IN (
        SELECT pools.id, seed FROM ({STILL_RESERVED}) JOIN pools USING (ruleset)
    ))
"""
# How to read the columns that SQLite has no type for.
_DECODERS: Final[dict[str, Callable[[Any], Any]]] = {
    **dict.fromkeys(("options", "details"), json.loads),
    **dict.fromkeys(("real", "rated", "won", "forfeited", "taken_back"), bool),
}


def of_games(store: Store, scope: Scope | None) -> Records:
    """A row for each seat."""
    columns, rows = _query(
        store,
        f"""
        SELECT {_GAME}, number, ruleset, rules_version, options, is_real AS real, games.seed,
            unrated_because IS NULL AS rated, finished_at, seat, name AS player, fingerprint,
            score, rank, decisions, seconds, waited,
            (SELECT count(*) FROM faults WHERE game_id = games.id AND seat = seats.seat) AS faults,
            mu, sigma, forfeited, imported_from, games.pool_id AS seed_text,
            (
                SELECT source_game FROM copied_legs WHERE game_id = games.id
                AND imported_from IS NULL AND leg = (
                    SELECT min(seat, max(leg)) FROM legs WHERE game_id = games.id
                )
            ) AS reused_from
        FROM {_SEATS} LEFT JOIN rating_changes USING (game_id, player_id)
        WHERE {_within(scope)} ORDER BY games.id, seat
        """,
    )
    formats = {id: pool.seed_format for id, pool in pools.by_id(store).items()}
    seed, held_in = columns.index("seed"), columns.index("tournament")
    hides_seed = cache(lambda tournament: tournaments.hides_seed(store, tournament))

    def with_seed_text(row: list[Any], pool: int) -> list[Any]:
        if hides_seed(row[held_in]):
            return [*row[:seed], None, *row[seed + 1 :], None]
        return [*row, formats[pool].text(row[seed])]

    return Records(columns, ([*with_seed_text(row, pool), source] for *row, pool, source in rows))


def of_matches(store: Store, scope: Scope | None) -> Records:
    """A row for each seat."""
    return _query(
        store,
        f"""
        SELECT {_GAME}, matches.number AS match, seat, name AS player, fingerprint,
            matches.score, won, details, forfeited, imported_from
        FROM {_SEATS} JOIN matches USING (game_id, seat)
        WHERE {_within(scope)} ORDER BY games.id, matches.number, seat
        """,
    )


def visible_games(store: Store, scope: Scope | None) -> Iterator[int]:
    """The ids of the games whose moves may be shown."""
    sql = f"SELECT id FROM games WHERE {_within(scope)} AND {NOT_HIDDEN} ORDER BY id"
    return (game_id for (game_id,) in _query(store, sql).rows)


def player_names(store: Store, scope: Scope | None) -> list[str]:
    sql = f"SELECT DISTINCT name FROM {_SEATS} WHERE {_within(scope)} ORDER BY name"
    return store.column(sql)


def of_calls(store: Store, scope: Scope | None) -> Records:
    """It includes unfinished games' calls and, with no scope, those made outside any game.

    No call comes twice. A tournament has those of its reused legs, under their places in it.
    """
    places = "(SELECT id, tournament_id, number, leg, NULL AS source_game FROM calls)"
    if scope and scope.tournament is not None:
        places = calls.CALLS_OF_LEGS
    columns, rows = _query(
        store,
        f"""
        SELECT calls.id AS call, {_GAME}, batch, place.number, place.leg, step, name AS player,
            fingerprint, model, reply, reasoning, finish_reason,
            calls.prompt_tokens, calls.completion_tokens,
            cached_tokens, reasoning_tokens, calls.cost, seconds, waited, warning, made_at,
            cache_write_tokens, max_tokens, error, undone_after IS NOT NULL AS taken_back,
            currency, served_model, system_fingerprint, source_game AS reused_from,
            message_id AS messages
        FROM {places} AS place JOIN calls USING (id) JOIN players ON players.id = calls.player_id
        LEFT JOIN games ON (games.tournament_id, games.number) = (place.tournament_id, place.number)
        LEFT JOIN tournaments ON tournaments.id = place.tournament_id
        WHERE {_within(scope, "place.tournament_id", "tournaments.pool_id")} AND {NOT_HIDDEN}
            AND (coalesce(place.tournament_id, 0), place.number) NOT IN (
                SELECT tournament_id, number FROM ({STILL_RESERVED})
            )
        ORDER BY calls.id
        """,
    )
    whole = (
        [*row, [each._asdict() for each in calls.messages_up_to(store, last)]]
        for *row, last in rows
    )
    return Records(columns, whole)


def _within(
    scope: Scope | None, tournament: str = "games.tournament_id", pool: str = "games.pool_id"
) -> str:
    """Unlike a leaderboard, it takes in a pool's unrated games."""
    if scope is None:
        return "1"
    if scope.tournament is not None:
        return f"{tournament} = {scope.tournament:d}"
    return f"{pool} = {scope.pool.id or 0:d}"


def _query(store: Store, sql: str) -> Records:
    """Until its last row is read, the connection sees the database as it is now."""
    with store.reading() as connection:
        cursor = connection.execute(sql)
    columns = [each[0] for each in cursor.description]
    decoders = [_DECODERS.get(name) for name in columns]
    rows = (
        [
            decode(value) if decode and value is not None else value
            for decode, value in zip(decoders, row, strict=True)
        ]
        for row in cursor
    )
    return Records(columns, rows)
