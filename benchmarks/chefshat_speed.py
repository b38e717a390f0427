"""Whole Chef's Hat tournaments, stored and rated, against ChefsHatGym's room. Needs uv and POSIX.

uv run python benchmarks/chefshat_speed.py [ROUNDS]

The room plays for as long as our tournament runs, so that both meet the same load on the machine.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, median
from subprocess import DEVNULL, PIPE

GAMES = 16_000
MATCHES = 5
PEER = ["uv", "run", "-q", "--isolated", "--no-project", "--python", "3.11"]
PEER += ["--with", "chefshatgym==2.4.0.4", "python"]
NAMES = ["north", "east", "south", "west"]


def measure(room, games):
    """The ratio, with our start-up and our worker included."""
    with tempfile.TemporaryDirectory() as saves:
        tables = [f'[players.{name}]\nkind = "builtin"\nplayer = "random"\n' for name in NAMES]
        Path(saves, "players.toml").write_text("".join(tables), encoding="utf-8")
        command = [sys.executable, "-m", "tourney", "run", "chefshat", "-o", "variant=gym"]
        command += [word for name in NAMES for word in ("-p", name)]
        command += ["--games", str(games), "--workers", "1", "--saves", saves]
        process = subprocess.Popen(command, stdout=DEVNULL, stderr=DEVNULL)
        theirs, ended = [], False
        while not ended:
            theirs.append(seconds_for_a_game(room))
            ended, status, usage = os.wait4(process.pid, os.WNOHANG)
    if status:
        raise SystemExit("the tournament failed")
    speed = games * MATCHES / (usage.ru_utime + usage.ru_stime)
    peer = MATCHES / mean(theirs)
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    print(
        f"{games:,} games against {len(theirs)}: {speed:.0f} matches per CPU-second against"
        f" {peer:.1f}, ratio {speed / peer:.0f}, peak memory {megabytes:.0f} MB",
        flush=True,
    )
    return speed / peer


def seconds_for_a_game(room):
    print(file=room.stdin, flush=True)
    if not (answer := room.stdout.readline()):
        raise SystemExit(f"ChefsHatGym failed. To see why, run: {' '.join(room.args)}")
    return float(answer)


def main(rounds=3):
    script = str(Path(__file__).parent / "peers" / "chefshatgym_room.py")
    with subprocess.Popen(
        [*PEER, script], stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True
    ) as room:
        seconds_for_a_game(room)  # its first is slower
        measure(room, GAMES // 10)  # in which start-up weighs more
        ratios = [measure(room, GAMES) for _ in range(rounds)]
    print(f"median ratio: {median(ratios):.0f} (from {min(ratios):.0f} to {max(ratios):.0f})")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an install has its bytecode
    main(*map(int, sys.argv[1:]))
