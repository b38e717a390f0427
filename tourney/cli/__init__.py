"""The command line: a thin face on the same functions that the app uses."""

import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper

from tourney.util.garbage import collect_seldom


def main(arguments: Sequence[str] | None = None) -> None:
    # The workers fill the cores, and our matrices are small: NumPy's own threads would only spin.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    collect_seldom()
    if isinstance(sys.stdout, TextIOWrapper):
        # On Windows a redirected stream has the system's code page, which lacks even our μ.
        sys.stdout.reconfigure(errors="replace")
    try:
        # Every worker process imports this module, and has no use for the commands.
        from tourney.cli.commands import execute
        from tourney.util.signals import interrupting

        with interrupting():
            sys.exit(execute(arguments))
    except KeyboardInterrupt:  # before a command was there to answer it
        sys.exit(130)
