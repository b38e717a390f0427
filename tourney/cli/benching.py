"""The commands `bench` and `make-suite`."""

from pathlib import Path
from typing import Annotated

import typer

from tourney.cli.options import (
    RULESET_HELP,
    DryRunOption,
    EntrantsOption,
    JsonOption,
    MaxCallsOption,
    MaxCostOption,
    NoReuseOption,
    RulesOption,
    SavesOption,
    SchedulerOption,
    WatchOption,
    WorkersOption,
    YesOption,
    key_values,
)
from tourney.core.spending import Limits

cli = typer.Typer()


@cli.command()
def bench(
    suite: Annotated[
        str, typer.Argument(metavar="SUITE", help="spire, chefshat or a suite's file.")
    ],
    players: EntrantsOption = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            metavar="N",
            help="Play the first N items. Default: as many as cost a model at most 2,000 calls.",
        ),
    ] = None,
    no_reuse: NoReuseOption = False,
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
    """Score players on a fixed suite of fights or matches.

    The score is 0 for random and 100 for the suite's reference player. If a limit stops it, the
    scores are over the first items, which all entrants have finished.
    """
    from tourney.cli.invocation import Invocation
    from tourney.cli.starting import start_work
    from tourney.running.starting import bench_work

    how = Invocation(saves, workers, Limits(max_cost, max_calls), as_json, scheduler, yes)
    start_work(
        how,
        lambda store: bench_work(store, suite, players or [], games, not no_reuse),
        watch=watch,
        dry_run=dry_run,
    )


@cli.command()
def make_suite(
    ruleset: Annotated[str, typer.Argument(metavar="RULESET", help=RULESET_HELP)],
    out: Annotated[
        Path,
        typer.Option("--out", metavar="FILE", help="A .json file, or .json.gz to compress it."),
    ],
    size: Annotated[
        int | None,
        typer.Option(metavar="N", help="Its items. Default: as many as the shipped suite has."),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="What results call it. Default: the file's."),
    ] = None,
    version: Annotated[
        int, typer.Option(metavar="N", help="Tells it from earlier suites of that name.")
    ] = 1,
    seed: Annotated[
        int | None,
        typer.Option(
            "--seed",
            metavar="S",
            help="Whoever knows it can make the same suite. Default: fresh, and kept nowhere.",
        ),
    ] = None,
    options: RulesOption = None,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Make a private suite, as the shipped ones were made."""
    from players.files.user_files import exists, is_folder
    from rulesets.errors import InputError
    from tourney.cli.output import print_json, say, stage_bar
    from tourney.display.commands import shell_command
    from tourney.results.bench import files, wording
    from tourney.running import suite_making
    from tourney.util.text import counted

    # A suite from a fresh seed cannot be made again, and making one takes minutes.
    if exists(out):
        raise InputError(f"{out} exists already, and a suite is never written over a file")
    if not is_folder(out.parent):
        raise InputError(f"cannot write {out}: there is no folder {out.parent}")
    with stage_bar() as listen:
        suite = suite_making.make_suite(
            ruleset,
            out.name.partition(".")[0] if name is None else name.strip(),
            size=size,
            seed=seed,
            options=key_values(options),
            version=version,
            workers=workers,
            listen=listen,
        )
    suite = files.write(suite, out)
    if as_json:
        sizes = {"items": len(suite.items), "default_size": suite.default_size}
        print_json(suite.to_json() | sizes | {"file": str(out)})
        return
    say(f"Wrote the suite {suite.title} to {out}, with {counted(len(suite.items), 'item')}.")
    say(f"A bench plays the first {suite.default_size:,} unless it is given --games.")
    for line in wording.detection(suite, suite.default_size):
        say(line)
    say(f"To use it: {shell_command(['bench', files.argument_for(out), '-p', 'PLAYER'])}")
