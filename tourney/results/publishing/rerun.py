"""All that it takes to play a stored tournament again."""

import json
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any, Final, NamedTuple

import tomlkit

from players.entrant import Definition, Entrant
from players.roster import HUMAN
from players.secrets.redaction import hide_secrets
from rulesets.errors import name_key
from tourney.core.schedule import Plan
from tourney.core.suite import Suite
from tourney.display.commands import shell_command
from tourney.planning.experiment_files import rerun_keys, rerun_starts
from tourney.results.starts import files
from tourney.store import Store, submissions, tournaments
from tourney.store.tournaments import Tournament
from tourney.store.versions import seated_name

STARTS_FILE: Final = "starts.json"


class Contestant(NamedTuple):
    entrant: Entrant  # as it was stored, so no file need still be there
    files: dict[str, str]  # SHA-256 by name


def contestants(store: Store, tournament: Tournament) -> list[Contestant]:
    """One for each position. Not even the names of a submission's files are for publishing."""
    submitted = set(map(name_key, submissions.accepted(store, tournament.id)))
    return [
        Contestant(
            Entrant(
                seated_name(row),
                row["kind"],
                {},
                row["fingerprint"],
                is_person=row["kind"] == HUMAN,
            ),
            {} if name_key(seated_name(row)) in submitted else _files(json.loads(row["settings"])),
        )
        for row in tournaments.entrant_rows(store, tournament.id)
    ]


def _plan(store: Store, tournament: Tournament) -> Plan:
    """A submission has no table, since its name finds its stored files."""
    submitted = submissions.accepted(store, tournament.id)
    own = [each for each in tournament.definitions if each.name not in submitted]
    definitions = tuple(_without_home(_portable(each)) for each in own)
    plan = tournament.plan_with(each.entrant for each in contestants(store, tournament))
    return replace(plan, definitions=definitions)


def experiment_file(store: Store, tournament: Tournament) -> str:
    plan = _plan(store, tournament)
    keys = ({"start": [STARTS_FILE]} if plan.starts else {}) | rerun_keys(plan)
    # Release 0.1.0 stored a bot's settings even if they held a key.
    return hide_secrets(tomlkit.dumps(keys))


class BenchRerun(NamedTuple):
    """It names the suite and holds none of its items, which may be private."""

    suite: Suite
    players_file: str  # "" if only built-ins played
    command: str


def of_bench(store: Store, tournament: Tournament) -> BenchRerun | None:
    if not tournament.is_bench:
        return None
    plan = _plan(store, tournament)
    assert plan.suite is not None
    keys = rerun_keys(plan)
    players = tomlkit.dumps({"players": keys["players"]}) if "players" in keys else ""
    seated = [word for name in keys["entrants"] for word in ("-p", name)]
    suite = plan.ruleset if plan.suite.name == plan.ruleset else "FILE"
    command = shell_command(["bench", suite, *seated, "--games", str(plan.design.games)])
    return BenchRerun(plan.suite, hide_secrets(players), command)


def starts_file(store: Store, tournament: Tournament) -> str:
    """The position file that its experiment file names, or "" if it has no starts."""
    is_private = tournament.is_bench or tournament.hides_seed
    found = [] if is_private else rerun_starts(_plan(store, tournament))
    return files.to_text(found, tournament.pool.rules_version, lambda start: True) if found else ""


def _portable(definition: Definition) -> Definition:
    """A checkpoint named by its path is stored with all of it, which is of no use elsewhere."""
    if definition.file or "path" not in definition.table:
        return definition
    name = PurePath(definition.table["path"]).name
    return Definition(definition.name, {**definition.table, "path": name})


def _without_home(definition: Definition) -> Definition:
    """`players add` writes whole paths, and a published page must not give the account's name."""

    def shortened(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: shortened(each) for key, each in value.items()}
        if isinstance(value, list):
            return [shortened(each) for each in value]
        if isinstance(value, str) and Path(value).is_relative_to(Path.home()):
            return f"~/{Path(value).relative_to(Path.home()).as_posix()}"
        return value

    return replace(definition, table=shortened(dict(definition.table)))


def _files(settings: dict[str, Any]) -> dict[str, str]:
    """Of a checkpoint, a program and a Python bot."""
    by_path = {settings["path"]: settings["sha256"]} if "sha256" in settings else {}
    by_path |= settings.get("digests", {})
    named = {PurePath(path).name: digest for path, digest in by_path.items()}
    return named | dict(settings.get("sources", {}))
