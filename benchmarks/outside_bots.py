"""What a bot's own process costs: CPU time for a game of Chef's Hat, against playing in-process.

    python benchmarks/outside_bots.py [GAMES] [ROUNDS]

Each bot sits with three `random` players, as in one worker. Its start is counted. A round
starts and measures every bot in turn, and each figure is the mean of the rounds.
"""

import resource
import sys
import tempfile
from pathlib import Path
from statistics import mean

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
EVERY_PROCESS = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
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
    return sum(sum(resource.getrusage(who)[:2]) for who in EVERY_PROCESS)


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


def main(games=50, rounds=5):
    costs = {name: [] for name in TABLES}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "bot.py").write_text(CLASS, encoding="utf-8")
        (folder / "program.py").write_text(PROGRAM, encoding="utf-8")
        for _ in range(rounds):
            # A shared machine's speed varies by the second, so the built-in goes before each bot.
            for bot in list(TABLES)[1:]:
                for name in ("built-in", bot):
                    costs[name].append(seconds_per_game(TABLES[name], folder, games))
    for name, seconds in costs.items():
        cost = mean(seconds)
        print(f"{name:24} {cost * 1000:6.1f} ms {cost / mean(costs['built-in']):5.1f}x")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
