"""Tournaments as they are stored. A casual game is a tournament of one game."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Final, cast

from players.entrant import STAND_IN, Definition, Entrant
from rulesets.errors import InputError
from tourney.core.rounds import InRounds, leads_to
from tourney.core.schedule import (
    BALANCED,
    Design,
    ImportedRuns,
    PairedComparison,
    Plan,
    Race,
    RaceAgainst,
    RacedRun,
    RealRuns,
    RoundRobin,
    TablesFromStarts,
)
from tourney.core.suite import Suite
from tourney.stats.field_size import is_large
from tourney.store import benches, bot_files, pools, rounds, starts, submissions
from tourney.store.connection import Store, insert_sql, now
from tourney.store.games import StoredGame
from tourney.store.versions import seated_name
from tourney.util.errors import TourneyError
from tourney.util.text import some_of

_SELECT = """
    SELECT * FROM (
        SELECT *, (SELECT count(*) FROM games WHERE tournament_id = tournaments.id) AS done,
            id IN (SELECT tournament_id FROM benches) AS is_bench,
            EXISTS (SELECT 1 FROM submissions WHERE tournament_id = tournaments.id)
                AS is_competition
        FROM tournaments
    )
"""
_CANCELLED: Final = "(source IS NOT NULL OR id IN (SELECT tournament_id FROM cancellations))"
# Casual games have the ids above this, so that a user's first tournament is number 1. Ids of the
# two kinds therefore do not tell which began first. Release 0.1.0 had one sequence for both.
CASUAL_IDS_ABOVE: Final = 1_000_000
# The tables that know a game by its number in the schedule, and can have rows for a round robin.
_BY_NUMBER: Final = (
    *("games", "calls", "journal", "positions"),
    *("hints", "undos", "seen_seeds", "reserved_seeds"),
)


@dataclass(frozen=True)
class Tournament:
    id: int
    pool: pools.Pool
    casual: bool
    seed: int
    games: int
    seating: str
    entrants: tuple[tuple[str, str], ...]  # name as seated, and fingerprint
    has_person: bool
    definitions: tuple[Definition, ...]
    release: str  # of tourney, when it began
    created_at: str
    done: int
    total: int
    design: Design
    # The database that it is stored in, which also has its bots' files.
    database: Path = field(kw_only=True, compare=False)
    # The names among `entrants` that have the form `NAME #VERSION`.
    stored_versions: frozenset[str] = field(default=frozenset(), kw_only=True)
    is_bench: bool = field(default=False, kw_only=True)
    # Whether any submission was entered in it, or rejected.
    is_competition: bool = field(default=False, kw_only=True)
    reuses: bool = field(default=True, kw_only=True)
    # The label of the database that it was imported from, if it was.
    source: str | None = field(default=None, kw_only=True)
    # Those of its `entrants` that it has no definition of.
    stand_ins: frozenset[tuple[str, str]] = field(default=frozenset(), kw_only=True)

    @property
    def finished(self) -> bool:
        return self.done == self.total

    @property
    def hides_seed(self) -> bool:
        """While it does, neither its own seed nor any game's may be shown."""
        return self.is_competition and not self.finished

    @property
    def shown_seed(self) -> int | None:
        return None if self.hides_seed else self.seed

    @property
    def kind(self) -> str:
        return "bench" if self.is_bench else self.design.name

    @property
    def is_past_first_stage(self) -> bool:
        return isinstance(self.design, InRounds) and self.done >= self.design.first_games

    @property
    def is_import(self) -> bool:
        return isinstance(self.design, ImportedRuns)

    @property
    def person_raced(self) -> str | None:
        return self.design.person if isinstance(self.design, RaceAgainst) else None

    @property
    def real_seeds(self) -> tuple[int, ...]:
        return self.design.real_seeds if isinstance(self.design, RealRuns) else ()

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.entrants]

    @property
    def players_text(self) -> str:
        raced = f" against {self.person_raced}" if self.person_raced else ""
        return names_text(self.names) + raced + (f" · from {self.source}" if self.source else "")

    def plan_with(self, entrants: Iterable[Entrant]) -> Plan:
        """Its plan, given an entrant for each of its positions."""
        ruleset, options = self.pool.ruleset, self.pool.options
        plan = Plan(
            ruleset, options, tuple(entrants), self.design, self.seed, self.definitions, self.casual
        )
        plan = replace(plan, reuses=self.reuses)
        if not self.pool.has_starts:
            return plan
        with Store(self.database, create=False) as store:
            found = starts.of_tournament(store, self)
            suite = benches.suite_of(store, self.id, found) if self.is_bench else None
        return replace(plan, starts=found, scoring=self.pool.scoring, suite=suite)

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "ruleset": self.pool.ruleset,
            "options": self.pool.options,
            "real": self.pool.is_real,
            "kind": self.kind,
            "entrants": self.names,
            "seed": self.shown_seed,
            "seating": self.seating,
            "games": self.done,
            "scheduled": self.total,
            "against": self.person_raced,
            "source": self.source,
        }


def names_text(names: Sequence[str]) -> str:
    """Of a large field, only the first few."""
    return some_of(names, most=3 if is_large(len(names)) else len(names))


def create(store: Store, plan: Plan, pool: pools.Pool | None = None) -> int:
    """Without a stored `pool`, it is in the plan's own under today's rules."""
    from importlib import metadata

    first = (plan.design.opening if isinstance(plan.design, InRounds) else None) or plan.design
    # There is a column for each field of any design.
    design, is_real = vars(first), isinstance(plan.design, RealRuns)
    with store.writing():
        pool = pool or pools.ensure(
            store, plan.ruleset, plan.options, is_real, plan.until, plan.scoring
        )
        row = {
            "id": _next_id(store, plan.casual),
            "pool_id": pool.id,
            "casual": plan.casual,
            "seed": plan.seed,
            "games": plan.design.games,
            "seating": design.get("seating", BALANCED),
            "total_games": plan.total_games,
            "definitions": _definitions(store, plan),
            "real_seeds": json.dumps(design.get("real_seeds", ())),
            "newcomers": first.newcomers,
            "chosen_tables": json.dumps(design.get("groups", ())),
            "margin": design.get("margin"),
            "game_seeds": json.dumps(first.seeds),
            "lineups": json.dumps(plan.design.lineups),
            "is_import": isinstance(plan.design, ImportedRuns),
            "race_against": _race_against(plan.design),
            "reuses": plan.reuses,
            "release": metadata.version("tourney"),
            "created_at": now(),
        }
        tournament_id = cast(int, store.db.table("tournaments").insert(row).last_pk)
        add_entrants(store, tournament_id, plan.entrants)
        submissions.add(store, tournament_id, plan.entrants, plan.rejected)
        if isinstance(plan.design, InRounds):
            rounds.save(store, tournament_id, plan.design)
        starts.add(store, tournament_id, plan.starts)
        if plan.suite:
            benches.add(store, tournament_id, plan.suite)
    return tournament_id


def add_entrants(store: Store, tournament_id: int, entrants: Sequence[Entrant]) -> None:
    """After those that it has."""
    first = len(rounds.player_ids(store, tournament_id))
    columns = "tournament_id, position, player_id, is_stored_version, is_stand_in"
    with store.writing() as connection:
        connection.executemany(
            insert_sql("entrants", columns),
            [
                (tournament_id, at, player_id(store, e), bool(e.version_of), e.kind == STAND_IN)
                for at, e in enumerate(entrants, start=first)
            ],
        )
        bot_files.keep(store, tournament_id, entrants)


def add_stage(store: Store, tournament_id: int, plan: Plan) -> None:
    """`plan` is its own, with one more stage. Hold its lock meanwhile."""
    design = plan.design
    assert isinstance(design, InRounds)
    with store.writing() as connection:
        stored = get(store, tournament_id).design
        had = len(stored.stages) if isinstance(stored, InRounds) else 0
        is_one_more = len(design.stages) == had + 1 and stored.games == design.games
        if not (is_one_more and leads_to(stored, design)):
            raise TourneyError(f"tournament {tournament_id} has changed meanwhile; try again")
        add_entrants(store, tournament_id, plan.entrants[stored.players :])
        submissions.add(store, tournament_id, plan.entrants, plan.rejected)
        rounds.save(store, tournament_id, design)
        sql = "UPDATE tournaments SET definitions = ? WHERE id = ?"
        connection.execute(sql, [_definitions(store, plan), tournament_id])


def _definitions(store: Store, plan: Plan) -> str:
    return json.dumps(
        [
            {"name": e.name, "table": e.table, "file": e.file and _portable(store, e.file)}
            for e in plan.definitions
        ]
    )


def _next_id(store: Store, casual: bool) -> int:
    sql = "SELECT coalesce(max(id), 0) FROM tournaments WHERE id <= ?"
    if not casual and (latest := int(store.value(sql, [CASUAL_IDS_ABOVE]))) < CASUAL_IDS_ABOVE:
        return latest + 1
    return max(_highest_id(store), CASUAL_IDS_ABOVE) + 1


def _highest_id(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(id), 0) FROM tournaments"))


def suite_of(store: Store, bench: Tournament) -> Suite:
    return benches.suite_of(store, bench.id, starts.of_tournament(store, bench))


def _race_against(design: Design) -> str | None:
    if not isinstance(design, RaceAgainst):
        return None
    return json.dumps({"person": design.person, "runs": design.runs, "only": design.only})


def conclude(store: Store, tournament_id: int) -> None:
    """Make it finished with the games that it has."""
    with store.writing() as connection:
        connection.execute(
            "UPDATE tournaments SET total_games ="
            " (SELECT count(*) FROM games WHERE tournament_id = tournaments.id) WHERE id = ?",
            [tournament_id],
        )


def extend(store: Store, tournament_id: int, games: int) -> None:
    """Give its design that many `games`, unless it has more. Hold its lock meanwhile."""
    with store.writing() as connection:
        design = get(store, tournament_id).design
        if games <= design.games:
            return
        if isinstance(design, InRounds):
            raise TourneyError(f"tournament {tournament_id} has a later stage by now")
        # The last first, so that each finds its new number free.
        moves = sorted(design.renumbered_for(games).items(), reverse=True)
        for table in _BY_NUMBER:
            of_batch = "AND batch IS NULL" if table == "calls" else ""
            connection.executemany(
                f"UPDATE {table} SET number = ? WHERE tournament_id = ? AND number = ? {of_batch}",
                [(new, tournament_id, old) for old, new in moves],
            )
        connection.execute(
            "UPDATE tournaments SET games = ?, total_games = ? WHERE id = ?",
            [games, replace(design, games=games).total_games, tournament_id],
        )


def cancel(store: Store, tournament_id: int) -> None:
    """Give it up for good. All that it has stored stays."""
    sql = insert_sql("cancellations", "tournament_id, cancelled_at", "IGNORE")
    with store.writing() as connection:
        connection.execute(sql, (tournament_id, now()))


def is_cancelled(store: Store, tournament_id: int) -> bool:
    """An imported one counts as that too, since it can never go on here."""
    sql = f"SELECT 1 FROM tournaments WHERE id = ? AND {_CANCELLED}"
    return bool(store.value(sql, [tournament_id]))


def refuse_if_cancelled(store: Store, tournament_id: int) -> None:
    if not is_cancelled(store, tournament_id):
        return
    if get(store, tournament_id).source:
        raise InputError(
            f"tournament {tournament_id} was imported, so it cannot go on here; start one of your"
            " own on its seeds or its suite, which reuses its runs"
        )
    raise InputError(
        f"tournament {tournament_id} was cancelled, so it cannot be resumed;"
        " its finished games are kept"
    )


def get(store: Store, tournament_id: int) -> Tournament:
    bounded = min(max(tournament_id, 0), _highest_id(store) + 1)
    rows = store.rows(f"{_SELECT} WHERE id = ?", [bounded])
    if not rows:
        latest = store.value("SELECT max(id) FROM tournaments WHERE NOT casual")
        known = f"the latest is {latest}" if latest else f"{store.path} holds none"
        raise InputError(f"there is no tournament {tournament_id}; {known}")
    return _tournament(store, rows[0])


def unfinished(store: Store) -> list[Tournament]:
    """Casual games included and cancelled tournaments not, the latest first."""
    rows = store.rows(
        f"{_SELECT} WHERE done < total_games AND NOT {_CANCELLED} ORDER BY created_at DESC, id DESC"
    )
    return [_tournament(store, row) for row in rows]


def listed(store: Store) -> list[Tournament]:
    """All but casual games, the latest first."""
    rows = store.rows(f"{_SELECT} WHERE NOT casual ORDER BY id DESC")
    return [_tournament(store, row) for row in rows]


def not_cancelled(store: Store) -> list[Tournament]:
    return [each for each in listed(store) if not is_cancelled(store, each.id)]


def hides_seed(store: Store, tournament_id: int) -> bool:
    """It is quick for one that is no competition."""
    has_entries = store.value("SELECT 1 FROM submissions WHERE tournament_id = ?", [tournament_id])
    return bool(has_entries) and get(store, tournament_id).hides_seed


def shown_seed(store: Store, game: StoredGame) -> int | None:
    return None if hides_seed(store, game.tournament_id) else game.seed


def refuse_if_hiding_seed(store: Store, tournament_id: int) -> None:
    if hides_seed(store, tournament_id):
        raise InputError(
            f"tournament {tournament_id} is a competition, whose seeds are hidden until its end"
        )


def defined_in_files(store: Store) -> list[tuple[int, str, str, Path]]:
    """The tournament, ruleset, name and file of each stored definition, the earliest first."""
    rows = store.rows(
        "SELECT tournaments.id, ruleset, json_extract(value, '$.name') AS name,"
        " json_extract(value, '$.file') AS file"
        " FROM tournaments JOIN pools ON pools.id = pool_id, json_each(definitions)"
        " WHERE file IS NOT NULL ORDER BY tournaments.id"
    )
    folder = store.path.parent.resolve()
    return [(row["id"], row["ruleset"], row["name"], folder / row["file"]) for row in rows]


def sole_source(store: Store, pool: pools.Pool, rated_games: int) -> Tournament | None:
    """The tournament whose games are exactly the pool's rated ones, if there is one."""
    if not rated_games:
        return None
    sql = "SELECT tournament_id FROM games WHERE pool_id = ? AND unrated_because IS NULL LIMIT 1"
    found = get(store, store.value(sql, [pool.id]))
    return found if found.done == rated_games and not unrated_games(store, found.id) else None


def unrated_games(store: Store, tournament_id: int) -> dict[str, int]:
    """How many of its games were not rated, by reason."""
    rows = store.rows(
        "SELECT unrated_because, count(*) AS games FROM games"
        " WHERE tournament_id = ? AND unrated_because IS NOT NULL GROUP BY unrated_because",
        [tournament_id],
    )
    return {row["unrated_because"]: row["games"] for row in rows}


def player_ids(store: Store, tournament_id: int) -> dict[tuple[str, str], int]:
    """By `Entrant.identity`."""
    rows = entrant_rows(store, tournament_id)
    return {(row["name_key"], row["fingerprint"]): row["id"] for row in rows}


def player_id(store: Store, entrant: Entrant) -> int:
    """Of its row, which is added if it is new."""
    store.db.table("players").insert(
        {
            "name": entrant.version_of or entrant.name,
            "name_key": entrant.identity[0],
            "fingerprint": entrant.fingerprint,
            "kind": entrant.kind,
            "settings": json.dumps(entrant.settings),
            "is_person": entrant.is_person,
        },
        ignore=True,
    )
    return cast(int, stored_player_id(store, entrant))


def stored_player_id(store: Store, entrant: Entrant) -> int | None:
    sql = "SELECT id FROM players WHERE name_key = ? AND fingerprint = ?"
    found: int | None = store.value(sql, entrant.identity)
    return found


def _portable(store: Store, file: Path) -> str:
    """Relative to the saves folder if it is in there, so that the folder can be moved."""
    folder = store.path.parent.resolve()
    return file.relative_to(folder).as_posix() if file.is_relative_to(folder) else str(file)


def entrant_rows(store: Store, tournament_id: int) -> list[dict[str, Any]]:
    return store.rows(
        "SELECT players.*, is_stored_version, is_stand_in"
        " FROM entrants JOIN players ON players.id = player_id"
        " WHERE tournament_id = ? ORDER BY position",
        [tournament_id],
    )


def _tournament(store: Store, row: dict[str, Any]) -> Tournament:
    entrants, folder = entrant_rows(store, row["id"]), store.path.parent.resolve()
    pool = pools.get(store, row["pool_id"])
    return Tournament(
        id=row["id"],
        pool=pool,
        casual=bool(row["casual"]),
        seed=row["seed"],
        games=row["games"],
        seating=row["seating"],
        entrants=tuple((seated_name(each), each["fingerprint"]) for each in entrants),
        stored_versions=frozenset(seated_name(e) for e in entrants if e["is_stored_version"]),
        has_person=any(each["is_person"] for each in entrants),
        definitions=tuple(
            Definition(
                each["name"], each["table"], each["file"] and folder / each["file"], is_stored=True
            )
            for each in json.loads(row["definitions"])
        ),
        release=row["release"],
        created_at=row["created_at"],
        done=row["done"],
        total=row["total_games"],
        design=rounds.design_of(store, row, len(entrants), partial(_design, row, pool.rules.seats)),
        database=store.path,
        is_bench=bool(row["is_bench"]),
        is_competition=bool(row["is_competition"]),
        reuses=bool(row["reuses"]),
        source=row["source"],
        stand_ins=frozenset(
            (seated_name(e), e["fingerprint"]) for e in entrants if e["is_stand_in"]
        ),
    )


def _design(row: dict[str, Any], seats: int, players: int) -> Design:
    shared = {key: row[key] for key in ("games", "newcomers")}
    shared |= {"players": players, "seats": seats, "seeds": tuple(json.loads(row["game_seeds"]))}
    shared["lineups"] = tuple(map(tuple, json.loads(row["lineups"])))
    if real_seeds := json.loads(row["real_seeds"]):
        return RealRuns(**shared, real_seeds=tuple(real_seeds))
    if against := json.loads(row["race_against"] or "null"):
        against["runs"] = tuple(RacedRun(*each) for each in against["runs"])
        return RaceAgainst(**shared, **against)
    if row["is_import"]:
        return ImportedRuns(**shared)
    if row["margin"] is not None:
        return PairedComparison(**shared, margin=row["margin"])
    if seats == 1:
        return Race(**shared)
    if shared["lineups"]:
        return TablesFromStarts(**shared)
    groups = tuple(map(tuple, json.loads(row["chosen_tables"])))
    return RoundRobin(**shared, seating=row["seating"], groups=groups)
