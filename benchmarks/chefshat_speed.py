"""Whole Chef's Hat tournaments, stored and rated, against ChefsHatGym's room. Needs uv and POSIX.

uv run python benchmarks/chefshat_speed.py
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

ROUNDS = 3
GAMES = 2_400
PEER_GAMES = 8
PEER = ["uv", "run", "-q", "--isolated", "--no-project", "--python", "3.11"]
PEER += ["--with", "chefshatgym==2.4.0.4", "python"]
NAMES = ["north", "east", "south", "west"]


def ours(games):
    """Matches per CPU-second, start-up and the worker included, and the largest process's MB."""
    with tempfile.TemporaryDirectory() as saves:
        tables = [f'[players.{name}]\nkind = "builtin"\nplayer = "random"\n' for name in NAMES]
        Path(saves, "players.toml").write_text("".join(tables), encoding="utf-8")
        command = [sys.executable, "-m", "tourney", "run", "chefshat", "-o", "variant=gym"]
        command += [word for name in NAMES for word in ("-p", name)]
        command += ["--games", str(games), "--workers", "1", "--saves", saves]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("the tournament failed")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return games * 5 / (usage.ru_utime + usage.ru_stime), megabytes


def peer():
    script = Path(__file__).parent / "peers" / "chefshatgym_room.py"
    done = subprocess.run([*PEER, script, str(PEER_GAMES)], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return float(done.stdout)


def main():
    ratios = []
    for _ in range(ROUNDS):
        theirs, (speed, memory) = peer(), ours(GAMES)
        ratios.append(speed / theirs)
        print(f"matches per CPU-second: tourney {speed:.0f}, chefshatgym {theirs:.1f}", flush=True)
    print(f"median ratio: {median(ratios):.0f} (from {min(ratios):.0f} to {max(ratios):.0f})")
    _, later = ours(GAMES * 10)
    print(f"peak memory: {memory:.0f} MB at {GAMES:,} games, {later:.0f} MB at {GAMES * 10:,}")


if __name__ == "__main__":
    main()
