"""Follow the real game's run histories through the engine, from their seeds and logged choices."""

import argparse
import gzip
import json
import sys
import zlib
from collections import Counter
from itertools import product
from pathlib import Path

from rulesets.spire.characters.base import CHARACTERS
from tourney.games.spire.histories.differences import KINDS
from tourney.games.spire.histories.following import compare
from tourney.games.spire.histories.guesses import Fact
from tourney.games.spire.histories.history import CHARACTER_IDS, read_history

PLAIN = "with neither _assumed nor _first_mismatch"
ASSUMED = "with _assumed"
MISMATCHED = "with _first_mismatch"
UNREADABLE = "unreadable"


def runs_in(file):
    """Each run's JSON. A `.run` file holds one, and any other file one a line."""
    data = file.read_bytes()
    data = gzip.decompress(data) if file.suffix == ".gz" else data
    return [data] if file.suffix == ".run" else [line for line in data.splitlines() if line.strip()]


def group_of(record):
    """For the report only."""
    if not isinstance(record, dict) or str(record.get("character_chosen")) not in CHARACTER_IDS:
        return UNREADABLE
    if record.get("_first_mismatch"):
        return MISMATCHED
    return ASSUMED if record.get("_assumed") else PLAIN


def follow_record(record):
    """The attempt that got furthest, which assumed nothing that is not in `_assumed`."""
    history = read_history(record)
    facts = [Fact(int(fact["floor"]), fact["fact"]) for fact in record.get("_assumed") or ()]
    return compare(history, facts)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a .run file, or runs as .jsonl or .jsonl.gz")
    file = parser.parse_args(arguments).file
    try:
        runs = runs_in(file)
    except (OSError, EOFError, zlib.error) as error:
        parser.exit(2, f"cannot read {file}: {error}\n")
    if not runs:
        parser.exit(2, f"{file} holds no runs\n")

    counted, followed, checks = Counter(), Counter(), Counter()
    for number, text in enumerate(runs, start=1):
        name, character, group = f"run {number}", "", UNREADABLE
        try:
            record = json.loads(text)
            group = group_of(record)
            name += f" ({record['_id']})" if group != UNREADABLE and "_id" in record else ""
            character = CHARACTER_IDS[record["character_chosen"]] if group != UNREADABLE else ""
            attempt = follow_record(record)
            checks += attempt.follower.checks
            problem = attempt.stopped_by
        except ValueError as error:
            problem = error
        except Exception as error:  # a crash fails that run alone
            problem = f"cannot be followed: {error!r}"
        counted[character, group] += 1
        followed[character, group] += problem is None
        if problem is not None:
            print(f"{name}: {problem}")

    print("checks passed: " + ", ".join(f"{kind} {checks[kind]:,}" for kind in KINDS))
    for key in [*product(CHARACTERS, (PLAIN, ASSUMED, MISMATCHED)), ("", UNREADABLE)]:
        if counted[key]:
            heading = f"{CHARACTERS[key[0]].name}, {key[1]}" if key[0] else UNREADABLE
            share = followed[key] / counted[key]
            print(f"{heading}: {followed[key]} of {counted[key]} ({share:.1%})")
    print(f"followed {followed.total()} of {len(runs)}")
    return 0 if followed.total() == len(runs) else 1


if __name__ == "__main__":
    sys.exit(main())
