"""Where a tournament's games begin, if not at the beginning."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tourney.core.record import pack_log, unpack_log
from tourney.core.start import Origin, Start
from tourney.store import pools, races_against
from tourney.store.connection import Store, insert_sql
from tourney.store.games import StoredGame
from tourney.store.pools import COUNTED_SEAT, Pool

if TYPE_CHECKING:
    from tourney.store.tournaments import Tournament


def add(store: Store, tournament_id: int, starts: Sequence[Start]) -> None:
    columns = "tournament_id, number, seed, seat, origin_game, origin_leg, origin_step"
    with store.writing() as connection:
        connection.executemany(
            insert_sql(
                "starts", f"{columns}, actions, position, name, source, rivals, change, until"
            ),
            [
                (
                    *(tournament_id, number, start.seed, start.seat),
                    *(start.origin or (None, None, None)),
                    "\n".join(start.actions),
                    None if start.position is None else pack_log(start.position),
                    *(start.name, start.source, json.dumps(start.rivals), start.change),
                    start.until,
                )
                for number, start in enumerate(starts)
            ],
        )


def of_tournament(store: Store, tournament: "Tournament") -> tuple[Start, ...]:
    sql = "SELECT * FROM starts WHERE tournament_id = ? ORDER BY number"
    return tuple(_start(tournament.pool, row) for row in store.rows(sql, [tournament.id]))


def in_schedule(store: Store, tournament: "Tournament") -> tuple[Start, ...]:
    """Without those of a bench's items that it was not asked to play."""
    found = of_tournament(store, tournament)
    return found[: tournament.design.games] if tournament.is_bench else found


def of_game(store: Store, game: StoredGame) -> Start:
    """For most games it is only the seed. Their stored actions begin with the start's."""
    start = _get(store, pools.get(store, game.pool_id), game.tournament_id, game.start, game.seed)
    if any(seat.imported_from for seat in game.seats):
        return start._replace(position=races_against.position_raced(store, game.id))
    return start


def of_scheduled(store: Store, tournament: "Tournament", number: int, seed: int) -> Start:
    """The same for a game that may be unfinished."""
    design = tournament.design
    index = design.start_of(number)[0] if design.lineups else None
    start = _get(store, tournament.pool, tournament.id, index, seed)
    return start._replace(position=raced.position) if (raced := design.raced_run(number)) else start


def results(store: Store, tournament_id: int) -> list[tuple[int, int, int, float, float, int]]:
    """For each start's index and player's id: games, mean score, share of wins and first game."""
    return store.tuples(
        "SELECT start, player_id, count(DISTINCT games.id), avg(matches.score), avg(won),"
        " min(games.id) FROM games JOIN seats ON seats.game_id = games.id"
        " JOIN matches USING (game_id, seat)"
        f" WHERE tournament_id = ? AND {COUNTED_SEAT} GROUP BY start, player_id",
        [tournament_id],
    )


def matches(store: Store, tournament_id: int) -> list[tuple[int, int, int, int, int, bool]]:
    """Each match's game, start's index, seed, player's id, score and whether it was won."""
    return store.tuples(
        "SELECT games.id, start, seed, player_id, matches.score, won FROM games"
        " JOIN seats ON seats.game_id = games.id JOIN matches USING (game_id, seat)"
        f" WHERE tournament_id = ? AND {COUNTED_SEAT} ORDER BY games.number, seat",
        [tournament_id],
    )


def _get(store: Store, pool: Pool, tournament_id: int, index: int | None, seed: int) -> Start:
    if index is None:
        return Start(pool.ruleset, pool.options, seed)
    sql = "SELECT * FROM starts WHERE tournament_id = ? AND number = ?"
    (row,) = store.rows(sql, [tournament_id, index])
    return _start(pool, row)._replace(seed=seed)


def _start(pool: Pool, row: dict[str, Any]) -> Start:
    origin = Origin(row["origin_game"], row["origin_leg"], row["origin_step"])
    return Start(
        pool.ruleset,
        pool.options,
        row["seed"],
        actions=tuple(row["actions"].splitlines()),
        position=None if row["position"] is None else unpack_log(row["position"]),
        until=pool.until if row["until"] is None else row["until"],
        seat=row["seat"],
        origin=None if origin.game is None else origin,
        rivals=tuple(json.loads(row["rivals"])),
        name=row["name"],
        source=row["source"],
        change=row["change"],
    )
