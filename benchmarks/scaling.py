"""Start-up, two workers against one, and how many games a second the one writer can store.

python benchmarks/scaling.py
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tourney.core.record import GameRecord
from tourney.core.referee import play_legs
from tourney.core.schedule import fixtures
from tourney.planning.experiment import Experiment, make_plan
from tourney.store import Store, results, tournaments
from tourney.util.saves import Saves

FOUR = ["larger-value", "random", "most-lowest", "fewest-highest"]
GAMES_TO_STORE = 2_000
GAMES_IN_A_JOB = 25


def seconds(saves, *arguments):
    began = time.perf_counter()
    command = [sys.executable, "-m", "tourney", "--saves", saves, *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def writer_ceiling(folder):
    """Games stored and rated per second, when they arrive faster than that."""
    saves = Saves(Path(folder))
    plan = make_plan(Experiment("chefshat", FOUR, GAMES_TO_STORE), saves)
    games = [GameRecord(each, play_legs(each.legs)[0]) for each in fixtures(plan)]
    with Store(saves.database) as store:
        tournament = tournaments.create(store, plan)
        began = time.perf_counter()
        for first in range(0, len(games), GAMES_IN_A_JOB):
            results.add_games(store, tournament, games[first : first + GAMES_IN_A_JOB])
        return len(games) / (time.perf_counter() - began)


def main():
    subprocess.run([sys.executable, "-m", "tourney", "--version"], check=True)
    with tempfile.TemporaryDirectory() as saves:
        print(f"one writer: {writer_ceiling(saves):.0f} Chef's Hat games a second", flush=True)
        for command in ("--help", "leaderboard"):
            took = median(seconds(saves, command) for _ in range(7))
            print(f"tourney {command}: {took:.2f} s", flush=True)
        table = ["-p", "monte-carlo", "-p", "larger-value"]
        run = ["run", "chefshat", *table, "--games", 32, "--seed", 1]
        one, two = (seconds(saves, *run, "--workers", workers) for workers in (1, 2))
        print(f"monte-carlo: {one:.1f} s on one worker, {two:.1f} s on two, ratio {one / two:.2f}")


if __name__ == "__main__":
    main()
