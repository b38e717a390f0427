"""Read an experiment from its TOML file, and give the keys of one that repeats a plan."""

from pathlib import Path
from typing import Any, Final

from players.entrant import Definition
from players.files.user_files import full_path, portable_path
from players.kinds.builtin import builtins_of
from players.roster import HUMAN
from rulesets.errors import InputError, name_key
from rulesets.plugins import installed_names
from rulesets.seeds import as_typed
from rulesets.settings import Setting
from tourney.core.rounds import InRounds
from tourney.core.schedule import OPEN_SEAT, PairedComparison, Plan, RaceAgainst, RoundRobin
from tourney.core.start import Start
from tourney.planning import designs, stages
from tourney.planning.experiment import GAMES, SEATING, SEED, Experiment
from tourney.planning.player_files import PLAYERS_KEY, definitions_in, read_toml
from tourney.planning.races_against import ONLY

_RULESET: Final = Setting("ruleset", str, "the game to play")
_ENTRANTS: Final = Setting("entrants", list, "the players' names")
_FILE_KEYS: Final = [
    _ENTRANTS,
    Setting("submissions", str, "a folder of bots, each of which is entered"),
    Setting("move_seconds", float, "the submissions' time limit for a move"),
    Setting("start_seconds", float, "their time limit for starting"),
    Setting("memory_mb", int, "their memory"),
    GAMES._replace(default=None),
    SEED,
    Setting("seeds", list, "the games' own seeds"),
    Setting("seeds_from", int, "the tournament whose seeds it takes"),
    Setting("reuse", bool, "whether a model's stored runs are reused"),
    SEATING,
    designs.TABLES,
    stages.DESIGN,
    stages.ROUNDS,
    stages.KEEP,
    stages.STAGES,
    Setting("against", list, "the names of the field that the entrants play against"),
    ONLY,
    Setting("against_tournament", int, "the tournament whose players are that field"),
    Setting("compare", bool, "whether to find out which of two entrants is better"),
    designs.MARGIN,
    Setting("start", list, "where the games begin"),
    Setting("until", str, "where they end"),
    Setting("fresh_luck", bool, "whether what was hidden at a start is drawn afresh"),
    designs.MAX_GAMES,
    Setting("options", dict, "the ruleset's options"),
    PLAYERS_KEY,
]


def read_experiment(file: Path) -> Experiment:
    keys = read_toml(file, [_RULESET._replace(choices=installed_names()), *_FILE_KEYS])
    if not (keys.setdefault("ruleset", "") or keys.get("start")):
        raise InputError(f"{file}: key 'ruleset' is missing: {_RULESET.help}")
    if "submissions" in keys:
        keys["submissions"] = full_path(file.resolve().parent / portable_path(keys["submissions"]))
        keys.setdefault("entrants", [])
    if "entrants" not in keys:
        raise InputError(f"{file}: key 'entrants' is missing: {_ENTRANTS.help}")
    for key in ("entrants", "against", "start"):
        for name in keys.get(key, []):
            if not isinstance(name, str):
                raise InputError(f"{file}: {key} must be names in quotes, not {name!r}")
    keys["seeds"] = list(map(as_typed, keys.get("seeds", [])))
    definitions = definitions_in(keys.pop("players", {}), file)
    return Experiment(
        **keys, definitions=definitions, file=file.resolve(), start_folder=file.resolve().parent
    )


def read_definitions(file: Path) -> list[Definition]:
    """The players of an experiment file or of `players.toml`."""
    return definitions_in(read_toml(file, [_RULESET, *_FILE_KEYS]).get("players", {}), file)


def rerun_starts(plan: Plan) -> list[Start]:
    """Its starts, each with the rivals that it had."""
    names = _names(plan)
    return [
        start._replace(rivals=tuple(names[each] for each in lineup if each != OPEN_SEAT))
        for start, lineup in zip(plan.starts, plan.design.lineups, strict=True)
    ]


def _known_by_name(plan: Plan) -> set[str]:
    return {HUMAN, *builtins_of(plan.ruleset)}


def _names(plan: Plan) -> list[str]:
    """What seats each of its entrants."""
    # A checkpoint's file may have a built-in's name, which no table may take.
    paths = {
        name_key(each.name): each.table["path"]
        for each in plan.definitions
        if name_key(each.name) in _known_by_name(plan) and "path" in each.table
    }
    return [
        f"{HUMAN}:{each.name}" if each.kind == HUMAN else paths.get(name_key(each.name), each.name)
        for each in plan.entrants
    ]


def rerun_keys(plan: Plan) -> dict[str, Any]:
    """The keys of an experiment file that gives this plan again, but for any starts.

    Paths in `players` are as they were written, so relative to the file that they came from.
    """
    design, names = plan.design, _names(plan)
    of_stages = {}
    if isinstance(design, InRounds):
        of_stages, names = stages.stage_keys(design, names), names[: design.first_field]
        design = design.opening or design
    newcomers = design.newcomers or len(names)
    keys: dict[str, Any] = {"ruleset": plan.ruleset, "entrants": names[:newcomers]}
    if names[newcomers:] and not (plan.starts and design.seats > 1):
        keys["against"] = names[newcomers:]
    if isinstance(design, RaceAgainst):
        # Where the runs are missing, a bare name is an error and does not seat a person.
        is_taken = name_key(design.person) in _known_by_name(plan)
        keys["against"] = [f"{HUMAN}:" * is_taken + design.person]
        keys |= {"only": design.only} if design.only else {}
    if isinstance(design, PairedComparison):
        keys |= {"compare": True, "margin": design.margin, "max_games": design.games}
    if plan.starts:
        games_a_try = design.fewest_games if design.may_end_early else len(plan.starts)
        keys["games"] = design.games // games_a_try
    elif not design.may_end_early:
        keys["games"] = design.games
    if isinstance(design, RoundRobin):
        keys["seating"] = design.seating
        if design.groups:
            keys["tables"] = len(design.groups)
    # Under a cap, the tournament's seed still chooses the tables.
    if "tables" in keys or not design.seeds:
        keys["seed"] = plan.seed
    if design.seeds:
        keys["seeds"] = list(map(plan.seed_format.written, design.seeds))
    if not plan.reuses:
        keys["reuse"] = False
    keys |= of_stages
    keys["options"] = dict(plan.options)
    own = [each for each in plan.definitions if name_key(each.name) not in _known_by_name(plan)]
    return keys | ({"players": {each.name: dict(each.table) for each in own}} if own else {})
