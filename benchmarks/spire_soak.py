"""Play many random Spire runs under the tests' checks, and report any that break one.

uv run python -m benchmarks.spire_soak [--runs 20000] [--first-seed 100000] [--luck game]
    [--character silent]

Every tenth run has an unkillable player who collects the keys, so that all four acts are covered.
"""

import argparse
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.characters.owners import found_by
from rulesets.spire.events import EVENTS
from rulesets.spire.luck.profile import INDEPENDENT, LUCKS
from rulesets.spire.relics.base import RELICS
from tests.rulesets.spire.run.soaking import soak


def play(luck, character, seed):
    """The seed, and its last view or else what went wrong."""
    try:
        return seed, soak(seed, seed % 10 == 0, 0.005, luck, character).view(), ""
    except Exception:
        return seed, None, traceback.format_exc(limit=-3)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=20_000)
    parser.add_argument("--first-seed", type=int, default=100_000)
    parser.add_argument("--luck", choices=LUCKS, default=INDEPENDENT)
    parser.add_argument("--character", choices=CHARACTERS, default=IRONCLAD)
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()

    seeds = range(arguments.first_seed, arguments.first_seed + arguments.runs)
    endings, names, relics, failures = Counter(), set(), set(), 0
    one_run = partial(play, arguments.luck, arguments.character)
    with ProcessPoolExecutor(arguments.workers) as pool:
        for seed, view, error in pool.map(one_run, seeds, chunksize=20):
            if error:
                failures += 1
                print(f"seed {seed}: {error}", file=sys.stderr)
            else:
                endings[view.act, view.result] += 1
                names |= {floor.name for floor in view.history}
                relics |= {relic.id for relic in view.relics}
    for (act, result), count in sorted(endings.items()):
        print(f"{count:7} {result} in act {act}")
    print(f"met {len(names & set(EVENTS))} of {len(EVENTS)} events, Neow included")
    print(f"held {len(relics)} of {len(found_by(arguments.character, RELICS))} relics")
    print(f"{failures} of {len(seeds)} runs failed a check")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
