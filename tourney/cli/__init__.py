"""The command line: a thin face on the same functions that the app uses."""

import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> None:
    # Every worker process imports this module, and has no use for the commands.
    from tourney.cli.commands import execute

    sys.exit(execute(arguments))
