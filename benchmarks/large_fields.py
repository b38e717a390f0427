"""CPU time and peak memory of the commands for 125 entrants and for 500. Needs POSIX.

uv run python benchmarks/large_fields.py [round-robin|swiss|race]...

Each entrant plays as many games at both sizes, and in a race each run counts as a game. A command
that grows as the games do therefore has a ratio of 4, and one that grows as the pairs do has 16.
"""

import os
import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path

SMALL, LARGE = 125, 500
# A command first runs on so few, in the same process, so that its imports are not timed.
WARM_UP = 8
CHEFS = ["larger-value", "random", "most-lowest", "fewest-highest", "most-highest"]
# With fewer games there would be no intervals, and so their cost would be left out.
SETTINGS = {
    "round-robin": 'ruleset = "chefshat"\noptions.matches = 1\ngames = 20\ntables = {entrants}',
    "swiss": 'ruleset = "chefshat"\noptions.matches = 1\ngames = 4\ndesign = "swiss"\nrounds = 8',
    "race": 'ruleset = "spire"\ngames = 5',
}
COMMANDS = [
    *("run {saves}/field.toml --workers 1", "leaderboard --tournament 1"),
    *("leaderboard -p bot-1", "leaderboard --head-to-head", "games", "replay 1 --text"),
    *("export games", "verify", "report"),
]


def experiment(design, entrants):
    names = [f"bot-{number}" for number in range(1, entrants + 1)]
    lines = [SETTINGS[design].format(entrants=entrants), f"entrants = {names}", "seed = 1"]
    for name, bot in zip(names, cycle(["random"] if design == "race" else CHEFS)):
        lines.append(f'players.{name} = {{ kind = "builtin", player = "{bot}" }}')
    return "\n".join(lines)


def usage():
    """CPU-seconds, with those of workers that have ended, and the largest process's MB."""
    both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    unit = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return sum(e.ru_utime + e.ru_stime for e in both), max(e.ru_maxrss for e in both) / unit


def measure(command, warm_up, saves):
    from tourney.cli.commands import execute

    with Path(os.devnull).open("w", encoding="utf-8") as nowhere:
        for folder in (warm_up, saves):
            arguments = [word.format(saves=folder) for word in command.split()]
            before, _ = usage()
            with redirect_stdout(nowhere), redirect_stderr(nowhere):
                status = execute([*arguments, "--saves", str(folder)])
            if status:
                raise RuntimeError(f"tourney {' '.join(arguments)} failed")
    after, megabytes = usage()
    return after - before, megabytes


def compare(design, scratch):
    folders = {}
    for size in (SMALL, LARGE):
        folders[size] = scratch / f"warm-up-{size}", scratch / str(size)
        for folder, entrants in zip(folders[size], (WARM_UP, size), strict=True):
            folder.mkdir()
            (folder / "field.toml").write_text(experiment(design, entrants), encoding="utf-8")
    print(f"{design}: CPU-seconds at {SMALL} and {LARGE} and their ratio; then the same for MB")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for command in COMMANDS:
            found = [fresh.submit(measure, command, *each).result() for each in folders.values()]
            figures = "".join(
                f"{small:9.2f}{large:9.2f}{large / small:6.1f}"
                for small, large in zip(*found, strict=True)
            )
            print(f"{command.partition(' {')[0]:27}{figures}", flush=True)


def main():
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # as the program does
    for design in sys.argv[1:] or SETTINGS:
        with tempfile.TemporaryDirectory() as scratch:
            compare(design, Path(scratch))


if __name__ == "__main__":
    main()
