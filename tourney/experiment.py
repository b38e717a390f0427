"""What a user asks to have played, from flags, a form or a file, and checking it into a plan."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from players.entrant import Definition, Entrant
from players.kinds.builtin import quick_rivals
from players.roster import HUMAN, Roster
from rulesets import RULESET_NAMES, get_ruleset
from rulesets.errors import InputError, name_key
from rulesets.game import Options
from rulesets.settings import Setting, check_value
from tourney.player_files import PLAYERS_KEY, definitions_in, read_toml, saved_definitions
from tourney.saves import Saves
from tourney.schedule import BALANCED, ROTATE, SEED_LIMIT, Plan

MAX_ENTRANTS: Final = 50
FILLER: Final = "random"

GAMES: Final = Setting("games", int, "games per table, or seeds", default=24, low=1, high=10**7)
SEED: Final = Setting("seed", int, "decides all the luck", low=0, high=SEED_LIMIT - 1)
SEATING: Final = Setting(
    "seating", str, "how seats and deals change", default=BALANCED, choices=(BALANCED, ROTATE)
)
_FILE_KEYS: Final = [
    Setting("ruleset", str, "the game to play", required=True, choices=RULESET_NAMES),
    Setting("entrants", list, "the players' names", required=True),
    GAMES,
    SEED,
    SEATING,
    Setting("options", dict, "the ruleset's options"),
    PLAYERS_KEY,
]


@dataclass(frozen=True)
class Experiment:
    """Unchecked. `entrants` holds whatever may follow `-p`, and no seed means a fresh one."""

    ruleset: str
    entrants: Sequence[str]
    games: int = GAMES.default
    seed: int | None = None
    options: Options = field(default_factory=dict)
    seating: str = BALANCED
    definitions: Sequence[Definition] = ()
    file: Path | None = None
    # One game that someone sat down to, which is not listed among the tournaments.
    casual: bool = False


def casual_game(
    ruleset: str, name: str | None, rivals: Sequence[str], options: Options, seed: int | None = None
) -> Experiment:
    """One game for the person of that name."""
    rules = get_ruleset(ruleset)
    if not rules.is_race and len(rivals) >= rules.seats:
        raise InputError(f"{rules.title} seats {rules.seats - 1} opponents, not {len(rivals)}")
    if rules.is_race and not rivals:
        # A run with nobody to race could not be rated.
        rivals = quick_rivals(rules.name)
    person = HUMAN if name is None else f"{HUMAN}:{name}"
    return Experiment(ruleset, [person, *rivals], 1, seed, options, casual=True)


def read_experiment(file: Path) -> Experiment:
    keys = read_toml(file, _FILE_KEYS)
    for entrant in keys["entrants"]:
        if not isinstance(entrant, str):
            raise InputError(f"{file}: entrants must be names in quotes, not {entrant!r}")
    definitions = definitions_in(keys.pop("players", {}), file)
    return Experiment(**keys, definitions=definitions, file=file.resolve())


def read_definitions(file: Path) -> list[Definition]:
    """The players of an experiment file or of `players.toml`."""
    optional_keys = [key._replace(required=False) for key in _FILE_KEYS]
    return definitions_in(read_toml(file, optional_keys).get("players", {}), file)


def make_plan(experiment: Experiment, saves: Saves) -> Plan:
    """Check everything, and write nothing."""
    try:
        return _make_plan(experiment, saves)
    except InputError as error:
        if experiment.file is None or str(experiment.file) in str(error):
            raise
        raise InputError(f"{experiment.file}: {error}") from error


def _make_plan(experiment: Experiment, saves: Saves) -> Plan:
    ruleset = get_ruleset(experiment.ruleset)
    options = ruleset.settle_options(experiment.options)
    games = check_value(GAMES, experiment.games)
    seating = check_value(SEATING, experiment.seating)
    if ruleset.is_race and seating != BALANCED:
        raise InputError(f"seating is for tables, and a race has no seats to {seating}")
    seed = secrets.randbelow(10**12) if experiment.seed is None else experiment.seed
    names = list(experiment.entrants)
    if not names:
        raise InputError("there are no entrants; name at least one player")
    if len(names) > MAX_ENTRANTS:
        raise InputError(f"{len(names)} entrants are too many; the most is {MAX_ENTRANTS}")
    names += [FILLER] * (ruleset.seats - len(names))
    definitions = [*saved_definitions(saves), *experiment.definitions]
    roster = Roster(ruleset.name, definitions, experiment.file)
    return Plan(
        ruleset=ruleset.name,
        options=options,
        entrants=_one_identity_per_name([roster.entrant(name) for name in names]),
        games=games,
        seed=check_value(SEED, seed),
        seating=seating,
        definitions=tuple(roster.used.values()),
        casual=experiment.casual,
    )


def _one_identity_per_name(entrants: list[Entrant]) -> tuple[Entrant, ...]:
    by_name: dict[str, Entrant] = {}
    for entrant in entrants:
        if by_name.setdefault(name_key(entrant.name), entrant).identity != entrant.identity:
            raise InputError(f"two different players are both called {entrant.name!r}")
    return tuple(by_name[name_key(entrant.name)] for entrant in entrants)
