"""The `tourney` command: its subcommands, and how each kind of failure ends.

Commands import what they need when they run, so that `--help` stays quick.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import Annotated, Any, Final

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from players.base import HaltError, OutageError
from players.secrets.redaction import hide_secrets
from rulesets.errors import InputError
from tourney.cli import (
    bench_tables,
    benching,
    browsing,
    importing,
    players,
    publishing,
    replaying,
    reproduce,
    reviewing,
    running,
    sharing,
    stages,
    submissions,
    training,
    watching,
)
from tourney.cli.games import chefshat, fight, live, spire
from tourney.cli.games.synergy import commands as synergy
from tourney.cli.options import SavesOption, need_terminal
from tourney.util.errors import TourneyError
from tourney.util.saves import Saves
from tourney.util.text import printable

FAILED: Final = 1
BAD_INPUT: Final = 2
INTERRUPTED: Final = 130


class StrictGroup(TyperGroup):
    """The outermost command. It refuses an option that is given two values anywhere on the line.

    The parser would silently keep the last.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:  # as it is for shell completion
            first_values: dict[str, str] = {}
            for flag, value in _single_values(self, list(args)):
                if (first := first_values.setdefault(flag, value)) != value:
                    raise InputError(
                        f"{flag} takes one value, but is given twice: {first!r} and {value!r}"
                    )
        return super().parse_args(ctx, args)


def _single_values(command: Any, words: list[str]) -> Iterator[tuple[str, str]]:
    """Each use of an option that takes one value, in this command and in its subcommand."""
    parameters = [copy(each) for each in command.params]
    singles = [
        each
        for each in parameters
        if isinstance(each, TyperOption) and not (each.multiple or each.is_flag or each.count)
    ]
    for option in singles:
        option.multiple = True
    # Any other mistake is left for the real parse to report.
    context = typer.Context(command, resilient_parsing=True)
    values, rest, _ = TyperCommand(None, params=parameters).make_parser(context).parse_args(words)
    for option in singles:
        for value in values.get(str(option.name), ()):
            yield max(option.opts, key=len), value
    if isinstance(command, TyperGroup) and rest and rest[0] in command.commands:
        yield from _single_values(command.commands[rest[0]], rest[1:])


cli = typer.Typer(
    cls=StrictGroup,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for game in (chefshat, spire):
    training.cli.add_typer(game.train)
    reproduce.cli.add_typer(game.reproduce)
training.cli.add_typer(training.resuming)
players.cli.add_typer(chefshat.players)
cli.add_typer(running.cli)
cli.add_typer(stages.cli)
cli.add_typer(sharing.cli)
cli.add_typer(watching.cli)
cli.add_typer(browsing.cli)
cli.add_typer(replaying.cli)
cli.add_typer(reviewing.cli)
cli.add_typer(running.comparing)
cli.add_typer(benching.cli)
cli.add_typer(bench_tables.cli)
cli.add_typer(fight.cli)
cli.add_typer(publishing.cli)
cli.add_typer(submissions.cli)
cli.add_typer(importing.cli)
cli.add_typer(live.cli)
cli.add_typer(training.cli, name="train")
cli.add_typer(synergy.cli, name="synergy")
cli.add_typer(players.cli, name="players")
cli.add_typer(reproduce.cli, name="reproduce")


@cli.callback(invoke_without_command=True)
def open_app(
    context: typer.Context,
    saves: SavesOption = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Play against agents, run round robins and read leaderboards.

    With no command, open the app.
    """
    if version:
        from importlib import metadata

        from rulesets.rng import IS_COMPILED

        build = "compiled with mypyc" if IS_COMPILED else "plain Python"
        print(f"tourney {metadata.version('tourney')} ({build})")
        raise typer.Exit
    if context.invoked_subcommand is None:
        need_terminal("the app")
        from tourney.tui.app import launch

        launch(Saves.find(saves))


def execute(arguments: Sequence[str] | None) -> int:
    """Run a command line, and return its exit status."""
    try:
        status = int(cli(arguments, prog_name="tourney", standalone_mode=False) or 0)
        sys.stdout.flush()  # now, while a full disk can still be reported
        return status
    except typer.TyperException as error:
        return _fail(error.format_message(), BAD_INPUT)
    except InputError as error:
        return _fail(str(error), BAD_INPUT)
    except (TourneyError, HaltError, OutageError) as error:
        return _fail(str(error), FAILED)
    except OSError as error:
        return _fail_by_system(error)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED


def _fail_by_system(error: OSError) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try once more as it exits, and print a traceback.
        with suppress(OSError):
            sys.stdout.close()
        if isinstance(error, BrokenPipeError):  # as after `| head`
            return FAILED
    place = f"{error.filename}: " if error.filename else ""
    return _fail(f"{place}{error.strerror or error}", FAILED)


def _fail(message: str, status: int) -> int:
    line = hide_secrets(" ".join(message.splitlines()))
    print("tourney:", printable(line), file=sys.stderr)
    return status
