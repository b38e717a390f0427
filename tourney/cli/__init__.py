"""The command line: a thin face on the same functions that the app uses."""

import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper


def main(arguments: Sequence[str] | None = None) -> None:
    # Every worker process imports this module, and has no use for the commands.
    from tourney.cli.commands import FAILED, execute

    if isinstance(sys.stdout, TextIOWrapper):
        # On Windows a redirected stream has the system's code page, which lacks even our μ.
        sys.stdout.reconfigure(errors="replace")
    try:
        status = execute(arguments)
        print(end="", flush=True)
    except OSError as error:
        # Python would try the same write again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if not isinstance(error, BrokenPipeError):
            print(f"tourney: cannot write the output: {error.strerror}", file=sys.stderr)
        status = FAILED
    sys.exit(status)
