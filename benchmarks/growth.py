"""CPU time and peak memory of the commands at one size and at ten times it. Needs POSIX.

uv run python benchmarks/growth.py [GAMES]
"""

import os
import subprocess
import sys
import tempfile

PLAYERS = ["larger-value", "random", "most-lowest", "fewest-highest"]
# What so few games cost is start-up.
FEWEST = 8
COMMANDS = ["verify", "games", "export matches", "export moves", "report", "leaderboard"]


def measure(arguments, saves):
    """CPU-seconds, a worker's included, and the largest process's MB."""
    command = [sys.executable, "-m", "tourney", *arguments, "--saves", saves]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"tourney {' '.join(arguments)} failed")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return usage.ru_utime + usage.ru_stime, megabytes


def measure_all(games):
    run = ["run", "chefshat", "--games", str(games), "--seed", "1", "--workers", "1"]
    run += [word for name in PLAYERS for word in ("-p", name)]
    with tempfile.TemporaryDirectory() as saves:
        return {"run": measure(run, saves)} | {
            command: measure(command.split(), saves) for command in COMMANDS
        }


def main():
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 96
    sizes = [measure_all(each) for each in (FEWEST, games, games * 10)]
    print(f"CPU-seconds at {FEWEST}, {games:,} and {games * 10:,} games; MB at the last two")
    for command in sizes[0]:
        (start, _), (small, before), (large, after) = (each[command] for each in sizes)
        print(f"{command:15}{start:7.2f}{small:7.2f}{large:7.2f}{before:7.0f}{after:7.0f}")


if __name__ == "__main__":
    main()
