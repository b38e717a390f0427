"""Commands for a user to paste."""

import os
import shlex
import subprocess
from pathlib import Path


def shell_command(arguments: list[str], saves_folder: Path | None = None) -> str:
    """As this system's shell takes it. Give the folder if it would not be found without a flag."""
    words = ["tourney", *arguments]
    if saves_folder:
        words += ["--saves", str(saves_folder)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
