"""Play logs of CommunicationMod on our engine, from their seeds and commands alone.

    python -m tests.reference.spire_traces FILE...

A file is gzip, with a line `{"command", "message"}` for each exchange, as `tourney verify --out`
writes it. It may hold several runs, each with a `start` command or a `game` number of its own.
A log of the mod runlogger is followed too.
"""

import argparse
import json
import sys

from rulesets.spire.seeds import GAME_SEEDS
from tests.reference import runlogger
from tests.reference.following import Difference, records_in
from tourney.games.spire.realgame.checking.check import check_run
from tourney.games.spire.realgame.surroundings import character_in


def runs_in(records):
    """Some logs repeat `start` in mid-run, where the mod does nothing with it."""
    runs = []
    for record in records:
        state = record["message"].get("game_state")
        starts = record["command"].lower().startswith("start") and state and not state["floor"]
        if not state:
            continue
        is_new = not runs or record.get("game") != runs[-1][0].get("game")
        if is_new or (starts and not state["is_screen_up"]):
            runs.append([])
        runs[-1].append(record)
    return runs


def check(records):
    """Of one run. A run that tourney joined has no `start`, so its first message names the seed."""
    state = records[0]["message"]["game_state"]
    seed, ascension = state["seed"], state["ascension_level"]
    if records[0]["command"].lower().startswith("start"):
        _, _, level, text = records[0]["command"].split()
        seed, ascension = GAME_SEEDS.read(text), int(level)
    lines = [json.dumps(record).encode() for record in records]
    return check_run(lines, seed, {"ascension": ascension, "character": character_in(state)})


def follows(file, records):
    """Print what was assumed, and the first difference if there is one."""
    try:
        if "_type" in records[0]:
            runlogger.follow(records)
            return True
        checks = [check(run) for run in runs_in(records)]
    except Difference as difference:
        print(f"{file}: {difference}")
        return False
    except Exception as error:  # a malformed file or a crash fails that file alone
        print(f"{file}: cannot be followed: {error!r}")
        return False
    for each in checks:
        for fact in each.assumed:
            print(f"{file}: assumed that {fact}")
        if each.difference:
            print(f"{file}: {'; '.join(each.difference.lines())}")
    return not any(each.difference for each in checks)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", metavar="FILE")
    files = parser.parse_args(arguments).files
    followed = sum(follows(file, records_in(parser, file)) for file in files)
    print(f"followed {followed} of {len(files)}")
    return 0 if followed == len(files) else 1


if __name__ == "__main__":
    sys.exit(main())
