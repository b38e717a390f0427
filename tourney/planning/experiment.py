"""What a user asks to have played, from flags, a form or a file, and checking it into a plan."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Final

from players.entrant import Definition, Entrant
from players.kinds.builtin import levels_of, quick_rivals
from players.roster import HUMAN, Roster
from players.support import refuse_unsupported
from rulesets import get_ruleset
from rulesets.errors import InputError, UnknownNameError, name_key, pick
from rulesets.game import AnyRuleset, Options
from rulesets.rng import derive
from rulesets.seeds import SEED_LIMIT
from rulesets.settings import Setting, check_value
from tourney.core.rejection import Rejection
from tourney.core.rounds import KNOCKOUT, SWISS
from tourney.core.schedule import (
    BALANCED,
    OPEN_SEAT,
    ROTATE,
    Design,
    Plan,
    Race,
    RoundRobin,
    TablesFromStarts,
)
from tourney.core.start import Start
from tourney.planning import designs, races_against, stages, starts
from tourney.planning.derived_players import worked_out
from tourney.planning.player_files import saved_definitions
from tourney.planning.stored_players import StoredPlayers
from tourney.store import Store
from tourney.util.saves import Saves

MAX_ENTRANTS: Final = 500
MAX_TOTAL_GAMES: Final = 10**8
FILLER: Final = "random"

GAMES: Final = Setting("games", int, "games per table, or seeds", default=24, low=1, high=10**7)
SEED: Final = Setting("seed", int, "decides all the luck", low=0, high=SEED_LIMIT - 1)
SEATING: Final = Setting(
    "seating", str, "how seats and deals change", default=BALANCED, choices=(BALANCED, ROTATE)
)


@dataclass(frozen=True)
class Experiment:
    """Unchecked. `entrants` holds whatever may follow `-p`, and no seed means a fresh one."""

    ruleset: str
    entrants: Sequence[str]
    games: int | None = None
    seed: int | None = None
    options: Options = field(default_factory=dict)
    seating: str = BALANCED
    definitions: Sequence[Definition] = ()
    file: Path | None = None
    # One game that someone sat down to, which is not listed among the tournaments.
    casual: bool = False
    tables: int | None = None  # the most to seat; in a gauntlet, for each entrant
    # With a field, by name or from a stored tournament, the entrants run a gauntlet.
    against: Sequence[str] = ()
    against_tournament: int | None = None
    # A comparison of the two entrants. With no margin or cap, it takes the usual ones.
    compare: bool = False
    margin: float | None = None
    max_games: int | None = None
    # The games' own seeds, in place of those that the tournament's seed would give.
    # Each is the number, or its text as the ruleset's `seed_format` writes it.
    seeds: Sequence[int | str] = ()
    # Where the games begin, if not at the beginning. `games` then counts the tries of each.
    starts: Sequence[Start] = ()
    # The same in words, with what is asked of them. `results.starts.reading` makes them `starts`.
    start: Sequence[str] = ()
    until: str | None = None
    fresh_luck: bool | None = None
    start_folder: Path = Path()  # where the files among them are
    # Against a person's imported runs, only their "wins" or "losses". `games` takes the latest.
    only: str | None = None
    # A stored tournament whose seeds it takes, with its options and length unless they are given.
    seeds_from: int | None = None
    # Without it, a model plays every leg afresh, even one that it has played before.
    reuse: bool = True
    # One of `stages.DESIGN`'s choices, and the rounds of Swiss with how many it keeps to the last.
    design: str | None = None
    rounds: int | None = None
    keep: int | None = None
    # The finals and late entries that follow, each with the keys of `[[stages]]` in a file.
    stages: Sequence[Mapping[str, Any]] = ()
    # A folder of other people's bots, with the host's terms for them all. `submissions.entering`
    # makes them `entrants` and `rejected`, with `remarks` for the host.
    submissions: Path | None = None
    sandbox: bool = True
    move_seconds: float | None = None
    start_seconds: float | None = None
    memory_mb: int | None = None
    rejected: Sequence[Rejection] = ()
    remarks: Sequence[str] = ()

    @property
    def entries(self) -> list[Entrant]:
        """The submissions that have been read and are not rejected."""
        return [e.entrant for e in self.definitions if e.entrant and e.entrant.is_submitted]


def casual_game(
    ruleset: str,
    name: str | None,
    rivals: Sequence[str],
    options: Options,
    seed: int | None = None,
    *,
    may_run_alone: bool = False,
) -> Experiment:
    """One game for the person of that name."""
    rules = get_ruleset(ruleset)
    if not rules.is_race and len(rivals) >= rules.seats:
        raise InputError(f"{rules.title} seats {rules.seats - 1} opponents, not {len(rivals)}")
    if rules.is_race and not (rivals or may_run_alone):
        # A run with nobody to race could not be rated.
        rivals = quick_rivals(rules.name)
    return Experiment(ruleset, [person_called(name), *rivals], 1, seed, options, casual=True)


def person_called(name: str | None) -> str:
    return HUMAN if name is None else f"{HUMAN}:{name}"


def rivals_at_level(ruleset: str, level: str) -> list[str]:
    rules = get_ruleset(ruleset)
    if not (levels := levels_of(rules.name)):
        raise InputError(f"{rules.title} has no levels; choose rivals with -p")
    return [levels[pick("level", level, levels)]] * (rules.seats - 1)


def make_plan(experiment: Experiment, saves: Saves) -> Plan:
    """Check everything, and write nothing."""
    try:
        experiment = _with_checked_design(experiment)
        plan = _make_plan(_with_earlier_seeds(experiment, saves), saves)
        refuse_unsupported(plan.entrants, plan.ruleset, plan.options)
        remarks, rejected = (*experiment.remarks, *plan.remarks), tuple(experiment.rejected)
        return replace(plan, reuses=experiment.reuse, remarks=remarks, rejected=rejected)
    except InputError as error:
        if experiment.file is None or str(experiment.file) in str(error):
            raise
        raise InputError(f"{experiment.file}: {error}") from error


def with_later_stage(
    plan: Plan, keys: Mapping[str, Any], newcomers: Sequence[Entrant], seed: int
) -> Plan:
    """`keys` are a checked stage's. It takes `seed` unless they have one."""
    taken = {name_key(each.name) for each in plan.entrants}
    identities = {each.identity for each in plan.entrants}
    for each in newcomers:
        if name_key(each.name) in taken or each.identity in identities:
            raise InputError(
                f"{each.name!r} has entered already; a new version of it needs another name"
            )
        taken.add(name_key(each.name))
    _check_count(len(plan.entrants) + len(newcomers))
    design = stages.with_stage(plan.design, keys, seed, len(newcomers))
    refuse_too_many_games(design)
    remarks = (*plan.remarks, *stages.on_rotations(keys.get("games"), design.seats))
    return replace(plan, design=design, entrants=(*plan.entrants, *newcomers), remarks=remarks)


def refuse_if_all_are_rejected(experiment: Experiment) -> None:
    if experiment.rejected and not experiment.entrants:
        first = experiment.rejected[0]
        raise InputError(f"every entry was rejected, such as {first.player!r}: {first.full_reason}")


def refuse_too_many_games(design: Design) -> None:
    if design.total_games > MAX_TOTAL_GAMES:
        raise InputError(
            f"{design.total_games:,} games are too many; the most is {MAX_TOTAL_GAMES:,}"
        )


def _with_checked_design(experiment: Experiment) -> Experiment:
    kind = None if experiment.design is None else check_value(stages.DESIGN, experiment.design)
    if kind != SWISS and (experiment.rounds, experiment.keep) != (None, None):
        raise InputError("rounds and keep are for the design swiss")
    unfit = {"a comparison": experiment.compare, "starts": experiment.starts}
    if kind in (SWISS, KNOCKOUT):
        unfit |= {
            "a field to play against": experiment.against or experiment.against_tournament,
            "chosen seeds": experiment.seeds or experiment.seeds_from is not None,
            "tables": experiment.tables is not None,
            "another seating": check_value(SEATING, experiment.seating) != BALANCED,
        }
    if experiment.stages or kind in (SWISS, KNOCKOUT):
        for what in (what for what, is_given in unfit.items() if is_given):
            whose = kind if kind in (SWISS, KNOCKOUT) else "a later stage"
            raise InputError(f"{whose} draws its own tables and deals, and cannot have {what}")
    return replace(
        experiment, design=kind, stages=list(map(stages.checked_stage, experiment.stages))
    )


def _with_earlier_seeds(experiment: Experiment, saves: Saves) -> Experiment:
    if experiment.seeds_from is None and experiment.against_tournament is None:
        return experiment
    # Not at the top, as that module needs this one in turn.
    from tourney.planning.earlier_seeds import with_earlier_seeds

    with Store(saves.database, create=False) as store:
        return with_earlier_seeds(store, experiment)


def _make_plan(experiment: Experiment, saves: Saves) -> Plan:
    ruleset = get_ruleset(experiment.ruleset)
    games = check_value(GAMES, GAMES.default if experiment.games is None else experiment.games)
    seating = check_value(SEATING, experiment.seating)
    if ruleset.is_race and seating != BALANCED:
        raise InputError(f"seating is for tables, and a race has no seats to {seating}")
    # From the whole range, or a bot could find the seed by trying all until its own hand came up.
    seed = secrets.randbelow(SEED_LIMIT) if experiment.seed is None else experiment.seed
    refuse_if_all_are_rejected(experiment)
    if not experiment.entrants:
        raise InputError("there are no entrants; name at least one player")
    _check_count(len(experiment.entrants) + len(experiment.against))
    saved = saved_definitions(saves)
    definitions = [*saved, *worked_out(experiment.definitions, saved)]
    roster = Roster(ruleset.name, definitions, experiment.file, stored=StoredPlayers(saves))
    experiment = _with_members(experiment, roster)
    entrants = [roster.entrant(name) for name in experiment.entrants]
    person, rivals = _field(experiment, saves, roster)
    if person is not None:
        return _plan_against(experiment, saves, roster, [*entrants, *rivals], person, seed)
    if experiment.only is not None:
        raise InputError("only chooses among a person's imported runs; name the person as against")
    if experiment.starts:
        return _plan_from_starts(experiment, saves, roster, entrants, rivals, seed)
    if experiment.against_tournament is None:
        options = ruleset.settle_options(experiment.options)
    else:
        # Not at the top, as restoring a plan needs this module in turn.
        from tourney.planning.resuming import stored_field

        stored = stored_field(
            saves, experiment.against_tournament, experiment, [*entrants, *rivals], roster.used
        )
        options = dict(stored.options)
        rivals += stored.entrants
        roster.used |= {name_key(each.name): each for each in stored.definitions}
    newcomers = len(entrants) if rivals or experiment.compare else 0
    rivals += map(roster.entrant, _fillers(experiment, ruleset, len(rivals)))
    _check_count(len(entrants) + len(rivals))
    _one_identity_per_name(roster.named)  # hybrids' parts too
    everyone = _one_identity_per_name([*entrants, *rivals])
    seed = check_value(SEED, seed)
    seeds = designs.checked_seeds(experiment.seeds, ruleset.seed_format(options))
    kind = Race if ruleset.is_race else partial(RoundRobin, seats=ruleset.seats, seating=seating)
    design = kind(players=len(everyone), games=games, newcomers=newcomers, seeds=seeds)
    plan = Plan(ruleset.name, options, everyone, design, seed, (), experiment.casual)
    _refuse_idle_keys(experiment, games, seating)
    if experiment.design in (SWISS, KNOCKOUT):
        plan = _in_rounds(plan, experiment, None if experiment.games is None else games)
    else:
        plan = replace(plan, design=_settled_design(plan, experiment))
    for number, keys in enumerate(experiment.stages):
        names = [each for name in keys.get("entrants", ()) for each in roster.members(name)]
        own_seed = derive(seed, "stage", number) % SEED_LIMIT
        plan = with_later_stage(plan, keys, list(map(roster.entrant, names)), own_seed)
        _one_identity_per_name(roster.named)
    return replace(plan, definitions=tuple(roster.used.values()))


def _in_rounds(plan: Plan, experiment: Experiment, games: int | None) -> Plan:
    kind, rounds, keep = str(experiment.design), experiment.rounds, experiment.keep
    design = stages.in_rounds(
        len(plan.entrants), plan.design.seats, kind, plan.seed, games, rounds, keep
    )
    refuse_too_many_games(design)
    return replace(plan, design=design, remarks=tuple(stages.on_rotations(games, design.seats)))


def _field(
    experiment: Experiment, saves: Saves, roster: Roster
) -> tuple[str | None, list[Entrant]]:
    """The name among it that stands for a person's imported runs, if any, and its players."""
    if not (experiment.against and get_ruleset(experiment.ruleset).is_race):
        return None, [roster.entrant(name) for name in experiment.against]
    with Store(saves.database, create=False) as store:
        person = races_against.person_among(store, roster, experiment.against)
        try:
            return person, [roster.entrant(name) for name in experiment.against if name != person]
        except UnknownNameError as error:
            raise races_against.with_people_named(store, error) from error


def _plan_against(
    experiment: Experiment,
    saves: Saves,
    roster: Roster,
    entrants: list[Entrant],
    person: str,
    seed: int,
) -> Plan:
    if experiment.compare:
        raise InputError(f"a comparison has no place for the runs of {person}; race them with run")
    if experiment.starts or experiment.tables or experiment.against_tournament is not None:
        raise InputError("imported runs take the place of starts, tables and a tournament's field")
    if experiment.stages:
        raise InputError("a race against imported runs can have no further stage")
    _refuse_idle_keys(experiment, GAMES.default, BALANCED)
    _one_identity_per_name(roster.named)
    ruleset, everyone = get_ruleset(experiment.ruleset), _one_identity_per_name(entrants)
    only = None if experiment.only is None else check_value(races_against.ONLY, experiment.only)
    latest = None if experiment.games is None else check_value(GAMES, experiment.games)
    choice = races_against.Choice(experiment.options, experiment.seeds, only, latest)
    with Store(saves.database, create=False) as store:
        options, design, remarks = races_against.choose_runs(
            store, ruleset, person, choice, everyone
        )
    used, casual = tuple(roster.used.values()), experiment.casual and design.games == 1
    plan = Plan(ruleset.name, options, everyone, design, check_value(SEED, seed), used, casual)
    return replace(plan, remarks=remarks)


def _plan_from_starts(
    experiment: Experiment,
    saves: Saves,
    roster: Roster,
    entrants: list[Entrant],
    rivals: list[Entrant],
    seed: int,
) -> Plan:
    ruleset, newcomers = get_ruleset(experiment.ruleset), len(entrants)
    options = starts.options_of(ruleset, experiment.starts, experiment.options)
    chosen = tuple(each._replace(options=options) for each in experiment.starts)
    if all(each.change for each in chosen):
        # With nothing to compare them with, they are starts like any other.
        chosen = tuple(each._replace(change="") for each in chosen)
    tries = check_value(GAMES, 1 if experiment.games is None else experiment.games)
    if tries > 1 and not all(each.has_fresh_luck for each in chosen):
        raise InputError(f"{tries:,} games from one start would all be alike without fresh luck")
    if experiment.seeds or experiment.tables or experiment.against_tournament is not None:
        raise InputError("starts take the place of seeds, tables and a tournament's field")
    if experiment.seating != BALANCED:
        raise InputError("a start decides who sits where, so there is no seating to choose")
    _refuse_idle_keys(experiment, GAMES.default, BALANCED)
    scoring, games = starts.checked_scoring(ruleset, chosen), tries * len(chosen)
    design: Design
    if ruleset.is_race:
        design = Race(
            players=newcomers + len(rivals),
            games=games,
            newcomers=newcomers if rivals or experiment.compare else 0,
            lineups=((OPEN_SEAT,),) * len(chosen),
        )
    else:
        if rivals:
            rivals += [roster.entrant(FILLER)] * (ruleset.seats - 1 - len(rivals))
        field = starts.Field(saves, roster, entrants)
        lineups = tuple(field.lineup(ruleset, each, rivals) for each in chosen)
        rivals = field.rivals
        design = TablesFromStarts(
            players=newcomers + len(rivals),
            seats=ruleset.seats,
            games=games,
            newcomers=newcomers,
            lineups=lineups,
        )
    refuse_too_many_games(design)
    _one_identity_per_name(roster.named)
    everyone, used = _one_identity_per_name([*entrants, *rivals]), tuple(roster.used.values())
    seed, casual = check_value(SEED, seed), experiment.casual
    plan = Plan(ruleset.name, options, everyone, design, seed, used, casual, chosen, scoring)
    if experiment.compare:
        return replace(
            plan, design=designs.comparison(plan, experiment.margin, experiment.max_games)
        )
    return plan


def _settled_design(plan: Plan, experiment: Experiment) -> Design:
    if experiment.compare:
        return designs.comparison(plan, experiment.margin, experiment.max_games)
    design = plan.design
    usual = designs.usual_cap(design, is_from_folder=bool(experiment.entries))
    tables = usual if experiment.tables is None else experiment.tables
    if tables is not None:
        design = designs.capped(design, tables, plan.seed)
    if experiment.seeds:
        games = None if experiment.games is None else design.games
        design = designs.on_chosen_seeds(design, games, plan.has_person)
    if design.total_games > MAX_TOTAL_GAMES:
        raise InputError(
            f"{design.table_count:,} tables × {design.games:,} = {design.total_games:,} games are"
            f" too many; the most is {MAX_TOTAL_GAMES:,}, so lower games or set tables"
        )
    return design


def _fillers(experiment: Experiment, ruleset: AnyRuleset, rivals: int) -> Sequence[str]:
    """Who takes the seats that the entrants and their field leave empty."""
    if not experiment.compare:
        return [FILLER] * (ruleset.seats - (1 + rivals if rivals else len(experiment.entrants)))
    # A shared table needs fewer games, as each of them tells of both players.
    return () if rivals or ruleset.is_race else quick_rivals(ruleset.name)[: ruleset.seats - 2]


def _with_members(experiment: Experiment, roster: Roster) -> Experiment:
    """With each sweep's members in place of its name."""
    entrants, against = (
        [member for name in names for member in roster.members(name)]
        for names in (experiment.entrants, experiment.against)
    )
    _check_count(len(entrants) + len(against))
    rules, has_grown = get_ruleset(roster.ruleset), len(entrants) > len(experiment.entrants)
    if experiment.casual and has_grown and not rules.is_race and len(entrants) > rules.seats:
        raise InputError(
            f"{rules.title} seats {rules.seats - 1} opponents, not {len(entrants) - 1}"
        )
    return replace(experiment, entrants=entrants, against=against)


def _check_count(entrants: int) -> None:
    if entrants > MAX_ENTRANTS:
        raise InputError(f"{entrants} entrants are too many; the most is {MAX_ENTRANTS}")


def _refuse_idle_keys(experiment: Experiment, games: int, seating: str) -> None:
    if experiment.seeds and experiment.seed is not None and experiment.tables is None:
        raise InputError("seed and seeds both decide the games' luck; give only one of them")
    if not experiment.compare:
        if (experiment.margin, experiment.max_games) != (None, None):
            raise InputError("margin and max_games are for a comparison; add compare = true")
    elif games != GAMES.default:
        raise InputError("a comparison decides how many games it needs; cap them with max_games")
    elif seating != BALANCED or experiment.tables is not None:
        raise InputError("a comparison has a schedule of its own, with no seating or tables")


def _one_identity_per_name(entrants: list[Entrant]) -> tuple[Entrant, ...]:
    by_name: dict[str, Entrant] = {}
    for entrant in entrants:
        if by_name.setdefault(name_key(entrant.name), entrant).identity != entrant.identity:
            raise InputError(f"two different players are both called {entrant.name!r}")
    return tuple(by_name[name_key(entrant.name)] for entrant in entrants)
