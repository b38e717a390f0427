"""Commands that have games played: `play`, `run`, `resume` and `compare`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Final

import typer

from rulesets.errors import InputError, name_key
from rulesets.plugins import installed_names
from tourney.cli.options import (
    RULESET_HELP,
    AgainstOption,
    AgainstTournamentOption,
    ByStartOption,
    DryRunOption,
    EntrantsOption,
    JsonOption,
    LuckOption,
    MaxCallsOption,
    MaxCostOption,
    NoReuseOption,
    OnlyOption,
    RulesOption,
    SavesOption,
    SchedulerOption,
    SeedOption,
    SeedsFromOption,
    SeedsOption,
    StartOption,
    TriesOption,
    UntilOption,
    WatchOption,
    WorkersOption,
    YesOption,
    key_values,
    seed_list,
    tournament_seed,
)
from tourney.cli.stages import DesignOption, KeepOption, RoundsOption
from tourney.cli.submissions import (
    MemoryOption,
    MoveSecondsOption,
    NoSandboxOption,
    StartSecondsOption,
    SubmissionsOption,
    check_entries,
)
from tourney.core.spending import Limits

cli = typer.Typer()
comparing = typer.Typer()  # apart, since the help lists it further down

_GAME_HELP: Final = f"{RULESET_HELP} A start knows its own."


@cli.command()
def play(
    what: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="RULESET|CODE|FILE",
            help=f"{_GAME_HELP} Or a challenge code, or a friend's result file.",
        ),
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option(
            "-p", "--player", metavar="PLAYER", help="An opponent, or human:NAME for a person."
        ),
    ] = None,
    level: Annotated[
        str | None,
        typer.Option(metavar="easy|middle|hard", help="Chef's Hat: three opponents of that level."),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(
            "--name",
            metavar="NAME",
            help="The name that you are rated by. Default: the one that the app has.",
        ),
    ] = None,
    seed: Annotated[
        str | None,
        typer.Option(
            "--seed",
            metavar="S",
            help="Decides the luck. With -o luck=game, as the real game shows it. Default: fresh.",
        ),
    ] = None,
    seeds: SeedsOption = None,
    options: RulesOption = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Race this person's latest imported run, or --seed's."),
    ] = None,
    start: StartOption = None,
    until: UntilOption = None,
    fresh_luck: LuckOption = None,
    tries: TriesOption = None,
    max_cost: MaxCostOption = None,
    max_calls: MaxCallsOption = None,
    yes: YesOption = False,
    saves: SavesOption = None,
) -> None:
    """Go straight to a game. Empty seats go to random, and a run races the usual bots."""
    from rulesets import get_ruleset
    from rulesets.seeds import NUMBERS
    from tourney.cli.invocation import Invocation
    from tourney.cli.sharing import names_challenge, play_given
    from tourney.cli.starting import start_game
    from tourney.planning.experiment import Experiment, casual_game, person_called, rivals_at_level
    from tourney.results.starts.reading import with_named_starts
    from tourney.store import Store
    from tourney.tui.shell.preferences import Preferences

    if level is not None and players:
        raise InputError("--level and -p both choose the opponents; give only one of them")
    how = Invocation(saves, limits=Limits(max_cost, max_calls), yes=yes)
    ruleset = " ".join(what or ())  # a code may be typed with spaces
    if names_challenge(ruleset):
        others = players, level, seed, seeds, options, against, start, until, fresh_luck, tries
        if any(each not in (None, []) for each in others):
            raise InputError("a challenge decides the whole game, so give it no flag but --name")
        play_given(how, ruleset, name)
        return
    _check_start_flags(ruleset, start, None if against else tries)
    # A script that gives any of these expects the game itself to open.
    may_ask = name is None and seed is None and seeds is None
    if name is None:
        name = Preferences.load(how.saves).given_name
    given = key_values(options)
    if ruleset and seed is not None and seeds is None and not start:
        rules = get_ruleset(ruleset)
        if against or rules.seed_format(rules.settle_options(given)) is not NUMBERS:
            # Whoever types a seed of the real game means that very run.
            seed, seeds = None, seed
    asked = Experiment(ruleset, [person_called(name)], tries, tournament_seed(seed), given)
    asked = replace(asked, start=start or (), until=until, fresh_luck=fresh_luck)
    with Store(how.saves.database, create=False) as store:
        asked = with_named_starts(store, asked)
    rivals = (players or []) if level is None else rivals_at_level(asked.ruleset, level)
    if against is not None:
        experiment = replace(
            asked,
            entrants=[*asked.entrants, *rivals],
            against=[against],
            games=tries or 1,
            casual=tries in (None, 1),
        )
    elif asked.starts:
        experiment = replace(
            asked, against=rivals, casual=(len(asked.starts), asked.games) == (1, 1)
        )
    else:
        experiment = casual_game(asked.ruleset, name, rivals, asked.options, asked.seed)
    if chosen := seed_list(seeds):
        experiment = replace(experiment, seeds=chosen, games=None, casual=len(chosen) == 1)
    start_game(how, experiment, may_ask=may_ask)


def _check_start_flags(ruleset: str | None, start: list[str] | None, tries: int | None) -> None:
    if not (start or ruleset):
        raise InputError(f"name the game ({', '.join(installed_names())}), or give a --start")
    if tries is not None and not start:
        raise InputError("--games counts the tries of each start here; name one with --start")


@cli.command()
def run(
    what: Annotated[
        str | None,
        typer.Argument(metavar="RULESET|FILE.toml", help=f"{_GAME_HELP} Or an experiment."),
    ] = None,
    players: EntrantsOption = None,
    submissions: SubmissionsOption = None,
    no_sandbox: NoSandboxOption = False,
    move_seconds: MoveSecondsOption = None,
    start_seconds: StartSecondsOption = None,
    memory_mb: MemoryOption = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            metavar="N",
            help="Games per table, or seeds. Default: 24. Or the tries of each start, or the"
            " latest so many imported runs.",
        ),
    ] = None,
    design: DesignOption = None,
    rounds: RoundsOption = None,
    keep: KeepOption = None,
    seed: SeedOption = None,
    seeds: SeedsOption = None,
    seeds_from: SeedsFromOption = None,
    no_reuse: NoReuseOption = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    options: RulesOption = None,
    seating: Annotated[
        str | None,
        typer.Option(
            metavar="balanced|rotate",
            help="rotate keeps the same neighbours and deals afresh in every game.",
        ),
    ] = None,
    tables: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Seat only N tables, at which all meet about equally often."
        ),
    ] = None,
    against: AgainstOption = None,
    only: OnlyOption = None,
    against_tournament: AgainstTournamentOption = None,
    start: StartOption = None,
    until: UntilOption = None,
    fresh_luck: LuckOption = None,
    by_start: ByStartOption = False,
    dry_run: DryRunOption = False,
    max_cost: MaxCostOption = None,
    max_calls: MaxCallsOption = None,
    yes: YesOption = False,
    watch: WatchOption = False,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Run a tournament, and print its standings.

    With a field to play against, the entrants run a gauntlet: every game has one of them in it.
    Against a person, they race that person's imported runs on their seeds.
    With an experiment file, flags override what the file says.
    """
    from tourney.cli.invocation import Invocation
    from tourney.cli.starting import start_tournament
    from tourney.planning.experiment import Experiment
    from tourney.planning.experiment_files import read_experiment
    from tourney.planning.submissions.entering import read_submissions
    from tourney.running.starting import new_work

    _check_start_flags(what, start, None)
    file = Path(what or "")
    if what and name_key(what) not in installed_names() and (file.suffix or file.is_file()):
        if players:
            raise InputError(f"-p cannot be used with a file; list the entrants in {file}")
        experiment = read_experiment(file)
    else:
        experiment = Experiment(what or "", players or [])
    flags: dict[str, Any] = {"games": games, "seed": seed, "seating": seating, "tables": tables}
    flags |= {"against": against or None, "against_tournament": against_tournament}
    flags |= {"until": until, "fresh_luck": fresh_luck, "only": only}
    flags |= {"seeds_from": seeds_from, "reuse": False if no_reuse else None}
    flags |= {"submissions": submissions, "sandbox": not no_sandbox}
    flags |= {"move_seconds": move_seconds, "start_seconds": start_seconds, "memory_mb": memory_mb}
    flags |= {"design": design, "rounds": rounds, "keep": keep}
    if design is not None and name_key(design) != name_key(experiment.design or ""):
        experiment = replace(experiment, rounds=None, keep=None)
    if (seed, seeds, seeds_from) != (None, None, None):
        experiment = replace(experiment, seed=None, seeds=(), seeds_from=None)
    if start:
        experiment = replace(experiment, start=start, start_folder=Path())
    if seeds is not None:
        # The file's own length gives way to the flag.
        experiment = replace(experiment, seeds=seed_list(seeds), games=None)
    given = key_values(options)
    overridden = set(map(name_key, given))
    kept = {k: v for k, v in experiment.options.items() if name_key(k) not in overridden}
    experiment = replace(
        experiment,
        options=kept | given,
        **{key: value for key, value in flags.items() if value is not None},
    )
    how = Invocation(saves, workers, Limits(max_cost, max_calls), as_json, scheduler, yes, by_start)
    experiment = check_entries(how, read_submissions(experiment, how.saves), new_work, dry_run)
    start_tournament(how, experiment, watch=watch, dry_run=dry_run)


@cli.command()
def resume(
    tournament: Annotated[
        int | None, typer.Argument(metavar="TOURNAMENT", help="Default: the latest unfinished.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games", metavar="N", help="Extend it, as if this had been its --games at first."
        ),
    ] = None,
    as_new: Annotated[
        bool,
        typer.Option(
            "--as-new", help="If its rules have changed, play its remaining seeds as a new one."
        ),
    ] = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    max_cost: MaxCostOption = None,
    max_calls: MaxCallsOption = None,
    yes: YesOption = False,
    watch: WatchOption = False,
    by_start: ByStartOption = False,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Finish a tournament that was stopped, or make one longer.

    It keeps its limits on model calls, unless new ones are given.
    """
    from tourney.cli.invocation import Invocation
    from tourney.cli.starting import resume_tournament

    how = Invocation(saves, workers, Limits(max_cost, max_calls), as_json, scheduler, yes, by_start)
    resume_tournament(how, tournament, games, as_new=as_new, watch=watch)


@comparing.command()
def compare(
    ruleset: Annotated[str, typer.Argument(metavar="RULESET", help=_GAME_HELP)],
    a: Annotated[
        str, typer.Argument(metavar="A", help='A name, "NAME #previous" or a checkpoint\'s path.')
    ],
    b: Annotated[
        str | None, typer.Argument(metavar="B", help="Another. The difference is A - B.")
    ] = None,
    against: AgainstOption = None,
    against_tournament: AgainstTournamentOption = None,
    margin: Annotated[
        float | None,
        typer.Option(
            metavar="D",
            help="Stop once they are shown to be this close. Default: 0.1 points, or 1 floor.",
        ),
    ] = None,
    max_games: Annotated[
        int | None, typer.Option(metavar="N", help="Stop undecided here. Default: 4,800.")
    ] = None,
    seed: SeedOption = None,
    seeds: SeedsOption = None,
    seeds_from: SeedsFromOption = None,
    no_reuse: NoReuseOption = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    options: RulesOption = None,
    start: StartOption = None,
    until: UntilOption = None,
    fresh_luck: LuckOption = None,
    tries: TriesOption = None,
    by_start: ByStartOption = False,
    dry_run: DryRunOption = False,
    max_cost: MaxCostOption = None,
    max_calls: MaxCallsOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Find out whether A is better than B.

    Both play the same deals or seeds, in as few games as it takes. With a field of two, the
    default, they share a table. With a field of three each plays it apart.
    """
    from tourney.cli.invocation import Invocation
    from tourney.cli.starting import start_tournament
    from tourney.planning.experiment import Experiment

    if b is None:
        if not start or name_key(ruleset) in installed_names():
            raise InputError("name the game and two players, or two players and a --start")
        ruleset, a, b = "", ruleset, a
    _check_start_flags(ruleset, start, tries)
    experiment = Experiment(
        ruleset,
        [a, b],
        games=tries,
        seed=seed,
        options=key_values(options),
        against=against or [],
        against_tournament=against_tournament,
        compare=True,
        margin=margin,
        max_games=max_games,
        seeds=seed_list(seeds),
        start=start or (),
        until=until,
        fresh_luck=fresh_luck,
        seeds_from=seeds_from,
        reuse=not no_reuse,
    )
    how = Invocation(saves, workers, Limits(max_cost, max_calls), as_json, scheduler, yes, by_start)
    start_tournament(how, experiment, dry_run=dry_run)
