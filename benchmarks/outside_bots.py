"""What a bot's own process costs: CPU time for a game of Chef's Hat, against playing in-process.

    python benchmarks/outside_bots.py [GAMES]

Each bot sits with three `random` players, as in one worker. Its start is counted.
"""

import os
import sys
import tempfile
from pathlib import Path

from players.base import Host
from players.entrant import Definition
from players.outside.process_cache import ProcessCache
from players.roster import Roster
from tourney.core.referee import Referee
from tourney.planning.player_check import practice_leg

CLASS = """
import numpy
class Bot:
    def choose(self, view, actions):
        return actions[0]
"""
PROGRAM = """
import json, sys
for message in map(json.loads, sys.stdin):
    if message["type"] == "start":
        print(json.dumps({"protocol": 1}), flush=True)
    elif message["type"] == "choose":
        print(json.dumps({"id": message["id"], "action": message["actions"][0]}), flush=True)
"""
AS_CLASS = {"kind": "python", "path": "bot.py", "class": "Bot"}
AS_PROGRAM = {"kind": "program", "command": [sys.executable, "-S", "program.py"]}
TABLES = {
    "built-in": {"kind": "builtin", "player": "fewest-lowest"},
    "python, importing NumPy": AS_CLASS,
    "python, reuse": AS_CLASS | {"reuse": True},
    "python, sandbox": AS_CLASS | {"sandbox": True},
    "program": AS_PROGRAM,
    "program, reuse": AS_PROGRAM | {"reuse": True},
    "program, sandbox": AS_PROGRAM | {"sandbox": True},
}


def cpu_seconds():
    return sum(os.times()[:4])


def seconds_per_game(table, folder, games):
    entrant = Roster("chefshat").prepare(Definition("bot", table, folder / "players.toml"))
    process_cache = ProcessCache(keeps_processes=True)
    host = Host({ProcessCache: process_cache})
    began = cpu_seconds()
    for seed in range(games):
        record = Referee(practice_leg(entrant, "chefshat", {}, seed), host).play()
        assert not record.seats[0].faults
    process_cache.clear()
    return (cpu_seconds() - began) / games


def main(games):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "bot.py").write_text(CLASS, encoding="utf-8")
        (folder / "program.py").write_text(PROGRAM, encoding="utf-8")
        costs = {name: seconds_per_game(table, folder, games) for name, table in TABLES.items()}
    for name, cost in costs.items():
        print(f"{name:24} {cost * 1000:6.1f} ms {cost / costs['built-in']:5.1f}x")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
