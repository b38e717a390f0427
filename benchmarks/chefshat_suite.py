"""Validate the Chef's Hat suite, as docs/suites.md describes."""

import argparse
import random
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import NormalDist, fmean, median, quantiles, stdev

from benchmarks.suite_validation import SEPARATED, Blend, First, Pair, builtin, validate
from players.chefshat import BUILTINS
from rulesets.chefshat import RULESET
from tourney.core.schedule import PairedComparison
from tourney.display.blocks import aligned
from tourney.results.bench import files
from tourney.results.bench.design import play_item
from tourney.stats import scores
from tourney.stats.sequential import StoppingRule

hat = partial(builtin, "chefshat")
# A difference of this many standard errors is found separable four times in five.
DETECTED = NormalDist().inv_cdf(0.975) + NormalDist().inv_cdf(0.8)


def is_following(view):
    return bool(view.board)


def is_late(view):
    return len(view.hand) <= 9


# Tuning saw only `random`, `apprentice` and `veteran` of these.
PLAYERS = {
    "random": hat("random"),
    "first-legal": First,
    "fewest-lowest": hat("fewest-lowest"),
    "half-random": partial(Blend, hat("veteran"), hat("random"), 0.5),
    "poor-endgame": partial(Blend, hat("veteran"), hat("fewest-highest"), 1, is_late),
    "apprentice": hat("apprentice"),
    "wasteful": partial(Blend, hat("larger-value"), hat("most-lowest"), 0.5, is_following),
    "most-highest": hat("most-highest"),
    "monte-carlo-2000": hat("monte-carlo", nodes=2000),
    "veteran": hat("veteran"),
}


def print_luck(suite, played):
    rows = []
    for name in [each for each in played if each in BUILTINS]:
        points = [play_item(e.start, e.section, name).matches[0].score for e in suite.items]
        own = [score for score, _ in played[name]]
        luck = [a - b for a, b in zip(points, own, strict=True)]
        figures = (fmean(points), fmean(luck), stdev(luck) / sqrt(len(luck)))
        rows.append([name, *(f"{each:.3f}" for each in (*figures, stdev(points), stdev(own)))])
    headings = [">points", ">luck", ">its error", ">deviation of points", ">of item scores"]
    print("", *aligned(["player", *headings], rows), sep="\n")


def print_verdicts(played, whole, trials=200):
    """What it costs to separate a pair four times in five, with `compare`'s own stopping rule."""
    rounds = PairedComparison(players=RULESET.seats, seats=RULESET.seats, games=0, margin=0).round
    rule, rng, ratios = StoppingRule(3, 0, len(rounds), 2400), random.Random(1), []
    for (a, b), long in whole.items():
        if abs(long.z) >= SEPARATED:
            stops = [rule.last_look(rng.choices(long.leads, k=rule.most)) for _ in range(trials)]
            leads = [x - y for (x, _), (y, _) in zip(played[a], played[b], strict=True)]
            short = Pair(leads, sum(n for _, n in played[a] + played[b]) / len(leads))
            items = max(scores.FEWEST_ITEMS, len(leads) * (DETECTED / short.z) ** 2)
            saving = quantiles(stops, n=5)[-1] * long.decisions / (items * short.decisions)
            ratios.append(saving if long.z * short.z > 0 else 0.0)
    print(
        f"\nTo be separated four times in five, the median pair needs {median(ratios):.1f} times"
        f" fewer decisions than `compare` with its stopping rule ({min(ratios):.1f} to"
        f" {max(ratios):.1f})."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", default="chefshat", help="a name or a file")
    parser.add_argument("--seeds", type=int, default=120, help="of each pair's long tournament")
    parser.add_argument("--cache", type=Path, required=True, help="a folder that keeps all play")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    suite = files.read(files.find(given.suite))
    sizes = (scores.FEWEST_ITEMS, 50, suite.default_size)
    played, whole = validate(
        suite, PLAYERS, given.seeds, given.cache, sizes=sizes, workers=given.workers
    )
    print_verdicts(played, whole)
    print_luck(suite, played)


if __name__ == "__main__":
    # Workers must find the players in a module that they can import.
    from benchmarks import chefshat_suite

    chefshat_suite.main()
