"""What the seats of stored games did, for figures and accounts of how a player plays."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from players.secrets.redaction import hide_secrets
from rulesets.game import Options, SeatResult
from tourney.core.record import Fault, Note, SeatRecord
from tourney.stats.ratings import Rating
from tourney.store.connection import Store
from tourney.store.pools import Scope


class PlayedSeat(NamedTuple):
    """What it takes to play the leg of one seat again."""

    options: Options
    seed: int
    actions: list[str]
    seat: int  # in the leg
    replaced: set[int]  # the steps at which its answer was replaced


class RepeatedFault(NamedTuple):
    """The first of those that are alike."""

    fault: Fault
    game: int
    times: int


def played(store: Store, scope: Scope, player_id: int, most: int = -1) -> Iterator[PlayedSeat]:
    """A player's seats, the latest first. They come one by one, so memory stays flat."""
    size = scope.pool.rules.seats
    for row in store.rows(
        f"SELECT game_id, seat, seed FROM {scope.seats_of(player_id)} AND {scope.each_run_once}"
        " ORDER BY game_id DESC LIMIT ?",
        [most],
    ):
        leg, seat = divmod(row["seat"], size)
        sql = "SELECT actions FROM legs WHERE game_id = ? AND leg = ?"
        actions = store.value(sql, [row["game_id"], leg]).splitlines()
        sql = "SELECT step FROM faults WHERE game_id = ? AND seat = ? AND replaced"
        replaced = set(store.column(sql, [row["game_id"], row["seat"]]))
        yield PlayedSeat(scope.pool.options, row["seed"], actions, seat, replaced)


def scores_by_game(store: Store, tournament_id: int) -> dict[int, list[int]]:
    """By player: its score in each game, in schedule order, over all the seats that it held."""
    rows = store.rows(
        "SELECT player_id, sum(score) AS score FROM games JOIN seats ON game_id = games.id"
        " WHERE tournament_id = ? GROUP BY player_id, number ORDER BY player_id, number",
        [tournament_id],
    )
    by_player = groupby(rows, itemgetter("player_id"))
    return {player: [row["score"] for row in own] for player, own in by_player}


def mean_scores(store: Store, tournament_id: int) -> dict[int, list[float]]:
    """The mean score of a match, by the number of the game and then by seat."""
    scores = defaultdict(list)
    with store.reading() as connection:
        for number, score in connection.execute(
            "SELECT games.number, avg(score) FROM games JOIN matches ON game_id = games.id"
            " WHERE tournament_id = ? GROUP BY games.number, seat ORDER BY games.number, seat",
            [tournament_id],
        ):
            scores[number].append(score)
    return scores


def first_scores(store: Store, tournament_id: int, games: int) -> list[dict[str, Any]]:
    """Each player's total score and number of matches in each of the first scheduled games."""
    return store.rows(
        "SELECT games.number, player_id, sum(matches.score) AS score, count(*) AS matches"
        " FROM games JOIN seats ON seats.game_id = games.id JOIN matches USING (game_id, seat)"
        " WHERE tournament_id = ? AND games.number <= ? GROUP BY games.number, player_id",
        [tournament_id, games],
    )


def notes_by_game(store: Store, tournament_id: int, player_id: int, kind: str) -> list[list[Any]]:
    """The values of a player's notes of one kind. Games with none are left out."""
    rows = store.rows(
        "SELECT game_id, value FROM games"
        " JOIN seats ON seats.game_id = games.id JOIN notes USING (game_id, seat)"
        " WHERE tournament_id = ? AND player_id = ? AND kind = ? ORDER BY number, step",
        [tournament_id, player_id, kind],
    )
    by_game = groupby(rows, itemgetter("game_id"))
    return [[json.loads(row["value"]) for row in own] for _, own in by_game]


def faults(store: Store, game_id: int, seat: int | None = None) -> list[Fault]:
    """Of one seat or of all, each seat's in the order made."""
    rows = store.rows(
        "SELECT * FROM faults WHERE game_id = ? AND seat = coalesce(?, seat) ORDER BY rowid",
        [game_id, seat],
    )
    return list(map(_fault, rows))


def _fault(row: dict[str, Any]) -> Fault:
    # Release 0.1.0 stored whatever a bot said.
    return Fault(row["step"], row["kind"], hide_secrets(row["message"]), bool(row["replaced"]))


def commonest_faults(store: Store, scope: Scope, player_id: int, most: int) -> list[RepeatedFault]:
    """Faults are alike if they agree up to the first semicolon, after which come the choices."""
    rows = store.rows(
        f"""
        SELECT min(faults.rowid), step, kind, message, replaced, game_id, count(*) AS times
        FROM (SELECT game_id, seat FROM {scope.seats_of(player_id)})
        CROSS JOIN faults USING (game_id, seat)
        GROUP BY kind, substr(message, 1, instr(message || ';', ';'))
        ORDER BY times DESC, 1 LIMIT ?
        """,
        [most],
    )
    return [RepeatedFault(_fault(row), row["game_id"], row["times"]) for row in rows]


def latest_notes(
    store: Store, scope: Scope, player_id: int, kind: str, most: int
) -> list[tuple[int, Any]]:
    """The game and the value of a player's notes of one kind, the latest first."""
    rows = store.rows(
        f"SELECT game_id, value FROM (SELECT game_id, seat FROM {scope.seats_of(player_id)})"
        " CROSS JOIN notes USING (game_id, seat) WHERE kind = ?"
        " ORDER BY game_id DESC, step DESC LIMIT ?",
        [kind, most],
    )
    return [(row["game_id"], json.loads(row["value"])) for row in rows]


def worst_seat(store: Store, scope: Scope, player_id: int) -> tuple[int, int] | None:
    """The game and seat of a player's worst score, of those that it did not forfeit if any."""
    rows = store.rows(
        f"SELECT game_id, seat FROM {scope.seats_of(player_id)}"
        " ORDER BY forfeited, score * ?, game_id, seat LIMIT 1",
        [scope.pool.scale.sign],
    )
    return (rows[0]["game_id"], rows[0]["seat"]) if rows else None


def record_of(store: Store, game_id: int, seat: int, result: SeatResult) -> SeatRecord:
    """A stored seat, with that result, to go into another game."""
    of_seat = "WHERE game_id = ? AND seat = ?"
    (row,) = store.rows(f"SELECT * FROM seats {of_seat}", [game_id, seat])
    notes = [
        Note(each["step"], each["kind"], json.loads(each["value"]))
        for each in store.rows(f"SELECT * FROM notes {of_seat} ORDER BY rowid", [game_id, seat])
    ]
    made = row["decisions"], row["seconds"], faults(store, game_id, seat), notes
    return SeatRecord(result, *made, row["waited"], bool(row["forfeited"]))


def decisions(store: Store, game_id: int, seat: int) -> int:
    sql = "SELECT decisions FROM seats WHERE game_id = ? AND seat = ?"
    return int(store.value(sql, [game_id, seat]))


def rating_history(store: Store, scope: Scope, player_id: int, most: int) -> dict[int, Rating]:
    """A player's ratings by its number of rated games: at 0, and at up to `most` even steps."""
    with store.reading() as connection:
        sql = f"SELECT DISTINCT game_id FROM {scope.seats_of(player_id)}"
        rated = connection.execute(
            f"{sql} AND unrated_because IS NULL AND imported_from IS NOT game_id ORDER BY game_id"
        ).fetchall()
        if not rated:
            return {}
        sql = "SELECT {} FROM rating_changes WHERE game_id = ? AND player_id = ?"

        def rating(columns: str, game: int) -> Rating:
            return Rating(*connection.execute(sql.format(columns), [game, player_id]).fetchone())

        counts = {-(-len(rated) * point // most) for point in range(1, most + 1)}
        after = {count: rating("mu, sigma", *rated[count - 1]) for count in sorted(counts)}
        return {0: rating("mu_before, sigma_before", *rated[0])} | after


def placings(store: Store, scope: Scope, player_id: int) -> dict[int, int]:
    """How often a player took each rank. A run has none in the game as which it was imported."""
    rows = store.rows(
        f"SELECT rank, count(*) AS times FROM {scope.seats_of(player_id)}"
        " AND imported_from IS NOT game_id GROUP BY rank"
    )
    return {row["rank"]: row["times"] for row in rows}


def latest_details(store: Store, scope: Scope, player_id: int, most: int) -> list[dict[str, Any]]:
    """What the ruleset kept of each match in a player's latest seats."""
    rows = store.rows(
        f"SELECT details FROM (SELECT game_id, seat FROM {scope.seats_of(player_id)}"
        f" AND {scope.each_run_once} ORDER BY game_id DESC LIMIT ?)"
        " JOIN matches USING (game_id, seat) WHERE details IS NOT NULL",
        [most],
    )
    return [json.loads(row["details"]) for row in rows]


def any_person_played(store: Store, ruleset: str) -> bool:
    sql = (
        "SELECT 1 FROM players CROSS JOIN seats ON player_id = players.id"
        " JOIN games ON games.id = game_id JOIN pools ON pools.id = pool_id"
        " WHERE is_person AND ruleset = ?"
    )
    return bool(store.value(sql, [ruleset]))
