"""Runs that a person played in the original game, imported from the files that it wrote.

Each is a game of one seat, with a log and no actions. A person's runs in one pool make up one
tournament, which grows with every import.
"""

import json
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from players.entrant import Definition, Entrant
from rulesets.game import Options, SeatResult
from tourney.core.record import GameRecord, LegRecord, SeatRecord, StoredLegId, pack_log, unpack_log
from tourney.core.schedule import Fixture, ImportedRuns, Leg, Plan
from tourney.core.start import Start
from tourney.store import fair_play, games, pools, results, tournaments
from tourney.store.connection import Store, insert_sql
from tourney.store.pools import Scope

_CHOSE_SEED: Final = "the person chose the seed"


class NewRun(NamedTuple):
    """What a game makes of one file."""

    identity: str  # the same for every copy of the run, however it was saved
    options: Options
    seed: int
    played_at: str  # when it ended, in the form of `connection.now`
    result: SeatResult
    log: bytes
    content: Any  # the file as JSON data, from which a later release may read more
    seconds: float = 0.0
    chose_seed: bool = False
    unraced_because: str | None = None  # why its seed does not give our engine the same game
    position: Any = None  # from which its seed gives the same game, if the seed alone does not


class ImportedRun(NamedTuple):
    game_id: int
    pool_id: int
    seed: int
    played_at: str
    score: int
    won: bool
    unrated_because: str | None
    unraced_because: str | None
    position: Any


def add(store: Store, person: Entrant, ruleset: str, runs: Sequence[NewRun]) -> list[int | None]:
    """The id of each run's game, or None where the run was there already. It is all or nothing."""
    with store.writing():
        return [
            None if owner(store, run.identity) else _add(store, person, ruleset, run)
            for run in runs
        ]


def owner(store: Store, identity: str) -> str | None:
    """The name of the person for whom that run was imported."""
    name: str | None = store.value(
        "SELECT name FROM imported_runs JOIN seats USING (game_id)"
        " JOIN players ON players.id = player_id WHERE identity = ?",
        [identity],
    )
    return name


def people(store: Store) -> dict[str, int]:
    """The id of each player who has imported runs, by name."""
    rows = store.rows(
        "SELECT DISTINCT name, player_id FROM tournaments"
        " JOIN entrants ON tournament_id = tournaments.id JOIN players ON players.id = player_id"
        " WHERE is_import ORDER BY name_key"
    )
    return {row["name"]: row["player_id"] for row in rows}


def of_person(store: Store, player_id: int) -> list[ImportedRun]:
    """In the order played."""
    return _select(store, "player_id = ?", player_id)


def can_be_raced(store: Store, pool: pools.Pool, player_id: int) -> bool:
    return any(r.pool_id == pool.id and not r.unraced_because for r in of_person(store, player_id))


def count_in(store: Store, scope: Scope, player_id: int) -> tuple[int, int]:
    """How many of a player's games were imported, and how many of those are never raced."""
    (row,) = store.rows(
        "SELECT count(*) AS runs, count(unraced_because) AS unraced FROM imported_runs"
        f" WHERE game_id IN (SELECT game_id FROM {scope.seats_of(player_id)})"
    )
    return row["runs"], row["unraced"]


def get(store: Store, game_id: int) -> ImportedRun:
    (run,) = _select(store, "id = ?", game_id)
    return run


def leg_of(store: Store, game_id: int) -> LegRecord:
    """The run, as a leg of another game."""
    (row,) = store.rows(
        "SELECT score, seconds, merit FROM imported_runs JOIN seats USING (game_id)"
        " WHERE game_id = ?",
        [game_id],
    )
    ((_, log),), (matches,) = games.legs(store, game_id), games.matches(store, game_id)
    result = SeatResult(row["score"], tuple(json.loads(row["merit"])), matches)
    return LegRecord("", log, [_seat(result, row["seconds"], game_id)], StoredLegId(game_id, 0))


def joined_by_run(store: Store, game: GameRecord) -> GameRecord:
    """The game with a last leg for the imported run that it was against, if it was against one."""
    raced = game.fixture.against
    return game if raced is None else game._replace(legs=[*game.legs, leg_of(store, raced)])


def as_new_run(store: Store, game_id: int) -> NewRun:
    """The run, to go into another database."""
    run, leg = get(store, game_id), leg_of(store, game_id)
    (seat,) = leg.seats
    return NewRun(
        identity=store.value("SELECT identity FROM imported_runs WHERE game_id = ?", [game_id]),
        options=pools.get(store, run.pool_id).options,
        seed=run.seed,
        played_at=run.played_at,
        result=seat.result._replace(merit=tuple(map(float, seat.result.merit))),
        log=leg.log,
        content=content(store, game_id),
        seconds=seat.seconds,
        chose_seed=run.unrated_because == _CHOSE_SEED,
        unraced_because=run.unraced_because,
        position=run.position,
    )


def content(store: Store, game_id: int) -> Any:
    return unpack_log(store.value("SELECT file FROM imported_runs WHERE game_id = ?", [game_id]))


def _select(store: Store, condition: str, value: int) -> list[ImportedRun]:
    rows = store.rows(
        "SELECT id AS game_id, pool_id, seed, finished_at AS played_at, seats.score, won,"
        " unrated_because, unraced_because, position"
        " FROM imported_runs JOIN games ON id = imported_runs.game_id"
        " JOIN seats USING (game_id) JOIN matches USING (game_id, seat)"
        f" WHERE {condition} ORDER BY finished_at, identity",
        [value],
    )
    for row in rows:
        row.update(won=bool(row["won"]), position=json.loads(row["position"] or "null"))
    return [ImportedRun(**row) for row in rows]


def _seat(result: SeatResult, seconds: float, game_id: int) -> SeatRecord:
    return SeatRecord(result, 0, seconds, (), (), imported_from=game_id)


def _add(store: Store, person: Entrant, ruleset: str, run: NewRun) -> int:
    with store.writing() as connection:
        player_id, game_id = tournaments.player_id(store, person), games.latest_id(store) + 1
        tournament_id, number = _next_place(store, person, ruleset, run.options)
        start = Start(ruleset, run.options, run.seed)
        record = GameRecord(
            Fixture(number, run.seed, (person,), (Leg(start, (person,)),)),
            [LegRecord("", run.log, [_seat(run.result, run.seconds, game_id)])],
            _reason_not_to_rate(store, player_id, ruleset, run),
        )
        results.add_games(store, tournament_id, [record])
        connection.execute(
            "UPDATE games SET finished_at = ? WHERE id = ?", [run.played_at, game_id]
        )
        position = None if run.position is None else json.dumps(run.position)
        about = run.identity, json.dumps(run.result.merit), run.unraced_because, position
        connection.execute(
            insert_sql(
                "imported_runs", "game_id, identity, merit, unraced_because, position, file"
            ),
            (game_id, *about, pack_log(run.content)),
        )
        connection.execute(
            insert_sql("seen_seeds", "player_id, ruleset, seed, tournament_id, number"),
            (player_id, ruleset, run.seed, tournament_id, number),
        )
    return game_id


def _next_place(store: Store, person: Entrant, ruleset: str, options: Options) -> tuple[int, int]:
    """The person's tournament in that pool, made one game longer, and the number of that game."""
    with store.writing() as connection:
        found = connection.execute(
            "UPDATE tournaments SET games = games + 1, total_games = total_games + 1"
            " WHERE is_import AND pool_id = ?"
            " AND id IN (SELECT tournament_id FROM entrants WHERE player_id = ?)"
            " RETURNING id, games",
            [pools.ensure(store, ruleset, options).id, tournaments.player_id(store, person)],
        ).fetchall()
        if found:
            return found[0][0], found[0][1]
        defined = (Definition(person.name, {"kind": person.kind}),)
        plan = Plan(ruleset, options, (person,), ImportedRuns(players=1, games=1), 0, defined)
        return tournaments.create(store, plan), 1


def _reason_not_to_rate(store: Store, player_id: int, ruleset: str, run: NewRun) -> str | None:
    """A seed that the game drew was new to the person, whatever they have seen of it since."""
    if run.chose_seed:
        return _CHOSE_SEED
    is_second = store.value(
        "SELECT 1 FROM seen_seeds JOIN games USING (tournament_id, number, seed)"
        " JOIN seats ON imported_from = games.id AND game_id = games.id"
        " WHERE seen_seeds.player_id = ?1 AND seats.player_id = ?1 AND ruleset = ?2 AND seed = ?3"
        " AND (finished_at < ?4 OR unrated_because IS NULL)",
        [player_id, ruleset, run.seed, run.played_at],
    )
    return fair_play.SEEN_BEFORE if is_second else None
