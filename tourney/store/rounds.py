"""The stages of tournaments, the rounds that have been drawn, and the scores in them.

A round is stored when it is drawn, so it keeps its tables whatever a later release would draw.
"""

from collections.abc import Callable, Generator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import msgspec

from tourney.core.rounds import InRounds, Round, Stage
from tourney.core.schedule import Design
from tourney.store.connection import Store, insert_sql

if TYPE_CHECKING:
    from tourney.core.scoreboard import GameScores, Scoreboard
    from tourney.store.tournaments import Tournament


def save(store: Store, tournament_id: int, design: InRounds) -> None:
    """Its stages, and those of its rounds that are new."""
    stages = msgspec.json.encode(design.stages).decode()
    with store.writing() as connection:
        connection.execute(
            "UPDATE tournaments SET stages = ?, has_opening = ?, total_games = ? WHERE id = ?",
            [stages, design.opening is not None, design.total_games, tournament_id],
        )
        had = store.value("SELECT count(*) FROM rounds WHERE tournament_id = ?", [tournament_id])
        connection.executemany(
            insert_sql("rounds", "tournament_id, number, seating"),
            [
                (tournament_id, number, msgspec.json.encode(each).decode())
                for number, each in enumerate(design.rounds[had:], start=had + 1)
            ],
        )


def design_of(
    store: Store, row: Mapping[str, Any], players: int, plain: Callable[[int], Design]
) -> Design:
    """Of a tournament's row. `plain` gives the design that its other columns make for a field."""
    if row["stages"] is None:
        return plain(players)
    stages = msgspec.json.decode(row["stages"], type=tuple[Stage, ...])
    opening = plain(players - sum(each.newcomers for each in stages))
    sql = "SELECT seating FROM rounds WHERE tournament_id = ? ORDER BY number"
    drawn = store.rows(sql, [row["id"]])
    return InRounds(
        players=players,
        seats=opening.seats,
        games=opening.games,
        opening=opening if row["has_opening"] else None,
        stages=stages,
        rounds=tuple(msgspec.json.decode(each["seating"], type=Round) for each in drawn),
    )


def tournament_ids(store: Store) -> list[int]:
    return [row["id"] for row in store.rows("SELECT id FROM tournaments WHERE stages IS NOT NULL")]


def player_ids(store: Store, tournament_id: int) -> list[int]:
    """By position."""
    sql = "SELECT player_id FROM entrants WHERE tournament_id = ? ORDER BY position"
    return [row["player_id"] for row in store.rows(sql, [tournament_id])]


def scoreboard(store: Store, tournament: "Tournament", design: InRounds) -> "Scoreboard":
    """An empty one. The design may have newcomers that are not stored yet."""
    from tourney.core.scoreboard import Scoreboard  # which loads NumPy

    ids = player_ids(store, tournament.id)
    firsts = _first_positions(ids)
    players = [*(firsts[each] for each in ids), *range(len(ids), design.players)]
    return Scoreboard(design, players, tournament.pool.scale)


def scores(store: Store, tournament_id: int, after: int = 0) -> Generator["GameScores", None, None]:
    """Of the games with higher numbers than that, in order."""
    from tourney.core.scoreboard import GameScores, SeatScore

    firsts = _first_positions(player_ids(store, tournament_id))
    with store.reading() as connection:
        rows = connection.execute(
            """
            SELECT number, seed, player_id, score, rank,
                (SELECT count(*) FROM matches WHERE game_id = seats.game_id AND seat = seats.seat)
            FROM games JOIN seats ON game_id = id
            WHERE tournament_id = ? AND number > ? ORDER BY number, seat
            """,
            [tournament_id, after],
        )
        for (number, seed), own in groupby(rows, itemgetter(0, 1)):
            seats = [SeatScore(firsts[e], score, count, rank) for *_, e, score, rank, count in own]
            yield GameScores(number, seed, seats)


def _first_positions(ids: list[int]) -> dict[int, int]:
    return {player: position for position, player in reversed(list(enumerate(ids)))}
