"""Arguments that several commands share."""

import math
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from rulesets.errors import InputError
from tourney.core.spending import MOST_CALLS
from tourney.util.worker_limit import MAX_WORKERS


def _here_or_before_the_command(context: typer.Context, given: Path | None) -> Path | None:
    outer = context.parent
    while outer and not given:
        given, outer = outer.params.get("saves"), outer.parent
    return given


def _finite(given: float | None) -> float | None:
    if given is not None and not math.isfinite(given):
        raise InputError(f"--max-cost must be a number, not {given}")
    return given


def _storable(calls: int | None) -> int | None:
    return calls and min(calls, MOST_CALLS)


def tournament_seed(text: str | None) -> int | None:
    try:
        return None if text is None else int(text)
    except ValueError:
        raise InputError(
            f"--seed is the tournament's seed, which is a whole number, not {text!r};"
            " give the seeds of games with --seeds"
        ) from None


RULESET_HELP = "The game, such as chefshat or spire."

SavesOption = Annotated[
    Path | None,
    typer.Option(
        "--saves",
        metavar="DIR",
        callback=_here_or_before_the_command,
        help="The saves folder. Default: TOURNEY_SAVES, else ./saves if it exists, else your"
        " user data folder.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
RulesOption = Annotated[
    list[str] | None,
    typer.Option("-o", "--option", metavar="KEY=VALUE", help="One of the game's options."),
]
SeedOption = Annotated[
    int | None,
    typer.Option(
        "--seed",
        metavar="S",
        parser=tournament_seed,
        help="The tournament seed, which decides every game's. Default: fresh.",
    ),
]
SeedsOption = Annotated[
    str | None,
    typer.Option("--seeds", metavar="A,B,...", help="Game seeds, as tourney games lists them."),
]
SeedsFromOption = Annotated[
    int | None,
    typer.Option(
        metavar="ID", help="Take this tournament's seeds, so that models' runs of them are reused."
    ),
]
NoReuseOption = Annotated[
    bool,
    typer.Option("--no-reuse", help="Have models play afresh, and pay, where a run is stored."),
]
EntrantsOption = Annotated[
    list[str] | None,
    typer.Option(
        "-p", "--player", metavar="PLAYER", help="An entrant: a name or a checkpoint's path."
    ),
]
WorkersOption = Annotated[
    int | None,
    typer.Option(
        "--workers",
        metavar="W",
        min=1,
        max=MAX_WORKERS,
        help="Worker processes. Default: one per core.",
    ),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Play bots' games on this Dask cluster."),
]
AgainstOption = Annotated[
    list[str] | None,
    typer.Option(
        "--against",
        metavar="PLAYER",
        help="One of the field to play against, or a person whose imported runs to race.",
    ),
]
OnlyOption = Annotated[
    str | None,
    typer.Option(
        "--only", metavar="wins|losses", help="Race only those of the imported runs, unrated."
    ),
]
AgainstTournamentOption = Annotated[
    int | None,
    typer.Option(metavar="ID", help="Play against this tournament's bots, under its options."),
]
StartOption = Annotated[
    list[str] | None,
    typer.Option(
        "--start",
        metavar="START",
        help='Begin there, unrated: "game 12 step 340", "game 12 floor 16 of NAME", "deaths of NAME'
        ' in tournament 3" or a position file.',
    ),
]
UntilOption = Annotated[
    str | None,
    typer.Option(
        "--until",
        metavar="fight|match|end",
        help="Where play from a start ends. Default: the end, but a selection's fight or match.",
    ),
]
LuckOption = Annotated[
    bool | None,
    typer.Option(
        "--fresh-luck/--same-luck",
        show_default=False,
        help="Draw afresh what was hidden at a start. Default: only for deaths and losses.",
    ),
]
TriesOption = Annotated[
    int | None,
    typer.Option("--games", metavar="N", help="With fresh luck, the tries of each start."),
]
ByStartOption = Annotated[
    bool, typer.Option("--by-start", help="Also show each player's result from each start.")
]
MaxCostOption = Annotated[
    float | None,
    typer.Option(
        "--max-cost",
        metavar="AMOUNT",
        min=0,
        callback=_finite,
        help="Stop before model calls cost more than this in all, at the players' prices.",
    ),
]
MaxCallsOption = Annotated[
    int | None,
    typer.Option(
        "--max-calls",
        metavar="N",
        min=0,
        callback=_storable,
        help="Stop at this many model calls in all.",
    ),
]
WatchOption = Annotated[bool, typer.Option("--watch", help="Follow it in the app.")]
YesOption = Annotated[
    bool, typer.Option("--yes", help="Accept a large estimate as the limit, without being asked.")
]
DryRunOption = Annotated[
    bool, typer.Option("--dry-run", help="Only say what would be played, and what it would cost.")
]
TournamentOption = Annotated[
    int | None, typer.Option("--tournament", metavar="ID", help="Only this tournament.")
]


def command_group(summary: str, **settings: Any) -> typer.Typer:
    """A command that only holds others. Given alone, it prints its help."""
    group = typer.Typer(**settings)

    @group.callback(invoke_without_command=True, help=summary)
    def list_commands(context: typer.Context, saves: SavesOption = None) -> None:
        if not context.invoked_subcommand:
            print(context.get_help())

    return group


def key_values(pairs: list[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in pairs or []:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise InputError(f"{pair!r} must have the form KEY=VALUE")
        if key in values:
            raise InputError(f"{key!r} is given twice")
        values[key] = value
    return values


def seed_list(text: str | None) -> list[str]:
    from tourney.planning.designs import seed_words

    return [] if text is None else seed_words(text)


def need_terminal(what: str) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError(f"{what} needs a terminal; for the other commands see tourney --help")
