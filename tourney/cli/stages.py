"""Commands for a tournament's stages: `final`, `enter` and `rounds`."""

from typing import Annotated

import typer

from rulesets.errors import InputError, pick
from tourney.cli.options import (
    DryRunOption,
    EntrantsOption,
    JsonOption,
    MaxCallsOption,
    MaxCostOption,
    SavesOption,
    SchedulerOption,
    WatchOption,
    WorkersOption,
    YesOption,
    tournament_seed,
)
from tourney.cli.submissions import NoSandboxOption, SubmissionsOption, check_entries
from tourney.core.spending import Limits
from tourney.util.saves import Saves

cli = typer.Typer()

DesignOption = Annotated[
    str | None,
    typer.Option(
        metavar="round-robin|swiss|knockout",
        help="Swiss seats players of like standing. In a knockout, half go through each round.",
    ),
]
RoundsOption = Annotated[
    int | None,
    typer.Option(metavar="N", help="The rounds of Swiss. Default: 8 for 12 entrants, 16 for 200."),
]
KeepOption = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        help="Cut the field of Swiss step by step to the best N. Default: no cut at tables, and"
        " a quarter in races.",
    ),
]
_Tournament = Annotated[
    int, typer.Argument(metavar="TOURNAMENT", help="Its id, as tourney tournaments lists it.")
]
_StageSeed = Annotated[
    int | None,
    typer.Option(
        "--seed", metavar="S", parser=tournament_seed, help="Decides its deals. Default: fresh."
    ),
]


@cli.command()
def final(
    tournament: _Tournament,
    top: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many play it. Default: one or two tables' worth."),
    ] = None,
    design: Annotated[
        str | None, typer.Option(metavar="round-robin|knockout", help="Default: round-robin.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Games per table, or seeds. Default: 24.")
    ] = None,
    seed: _StageSeed = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    dry_run: DryRunOption = False,
    max_cost: MaxCostOption = None,
    max_calls: MaxCallsOption = None,
    yes: YesOption = False,
    watch: WatchOption = False,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Play a final of a tournament's best.

    It is a further stage of that tournament, on new deals, and it decides the finalists' places.
    """
    from tourney.cli.invocation import Invocation
    from tourney.cli.starting import start_work
    from tourney.running.later_stages import final_work
    from tourney.store import tournaments

    asked = {"top": top, "design": design, "games": games, "seed": seed}
    start_work(
        Invocation(saves, workers, Limits(max_cost, max_calls), as_json, scheduler, yes),
        lambda store: final_work(store, tournaments.get(store, tournament), asked),
        watch=watch,
        dry_run=dry_run,
    )


@cli.command()
def enter(
    tournament: _Tournament,
    players: EntrantsOption = None,
    submissions: SubmissionsOption = None,
    no_sandbox: NoSandboxOption = False,
    rounds: Annotated[
        int | None, typer.Option(metavar="N", help="The rounds that each plays. Default: 8 to 24.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="Games per table, or seeds per round. Default: enough to match the others' games.",
        ),
    ] = None,
    seed: _StageSeed = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    dry_run: DryRunOption = False,
    max_cost: MaxCostOption = None,
    max_calls: MaxCallsOption = None,
    yes: YesOption = False,
    watch: WatchOption = False,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Enter players late in a tournament.

    They play rivals of their own level on new deals, and are placed in its standings.
    """
    from tourney.cli.invocation import Invocation
    from tourney.cli.starting import start_work
    from tourney.planning.experiment import Experiment
    from tourney.planning.submissions.late import read_late_entry
    from tourney.running.later_stages import late_work
    from tourney.running.starting import Work
    from tourney.store import Store, tournaments

    how = Invocation(saves, workers, Limits(max_cost, max_calls), as_json, scheduler, yes)
    asked = {"rounds": rounds, "games": games, "seed": seed}
    with Store(how.saves.database, create=False) as store:
        stored = tournaments.get(store, tournament)
        read = read_late_entry(store, stored, players or [], submissions, not no_sandbox)

    def make(store: Store, entry: Experiment) -> Work:
        return late_work(store, tournaments.get(store, tournament), entry, asked)

    checked = check_entries(how, read, make, dry_run)
    start_work(how, lambda store: make(store, checked), watch=watch, dry_run=dry_run)


@cli.command("rounds")
def show_rounds(
    tournament: _Tournament,
    number: Annotated[
        int | None, typer.Option("--round", metavar="N", help="Only this round.")
    ] = None,
    player: Annotated[
        str | None, typer.Option("-p", "--player", metavar="NAME", help="Only its tables.")
    ] = None,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Show a tournament's rounds or its bracket."""
    from players.entrant import rated_name
    from tourney.cli.output import print_json
    from tourney.cli.stages_text import print_rounds
    from tourney.results.stages.reading import read_stages
    from tourney.store import Store, tournaments

    with Store(Saves.find(saves).database, create=False) as store, store.reading():
        stored = tournaments.get(store, tournament)
        if (stages := read_stages(store, stored)) is None:
            raise InputError(
                f"tournament {tournament} has no rounds; for its games, see"
                f" tourney games --tournament {tournament}"
            )
    name = None if player is None else pick("entrant", rated_name(player), stored.names)
    stages = stages.narrowed(number, name)
    if as_json:
        print_json({"tournament": tournament, "stages": stages.to_json(with_tables=True)})
    else:
        print_rounds(stored, stages)
