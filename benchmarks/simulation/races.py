"""How well the ratings of a race recover skills that are known.

python -m benchmarks.simulation.races [SEED]
"""

import sys
from bisect import bisect
from random import Random
from statistics import correlation, fmean

from tourney.stats.ratings import Rating, rate

BETA = 25 / 6
RACES = (1, 24)
FIELDS = 10
# Performances between two of these draw, as runs that end at one boss do.
FLOORS = (20, 30, 33, 36, 40)


def measures(skills: list[float], ratings: dict[int, Rating]) -> tuple[float, float, float, float]:
    """Correlation, the share of the true top tenth found, coverage of μ ± 1.96σ, and mean σ."""
    players, tenth = range(len(skills)), len(skills) // 10
    means = [ratings[each].mu for each in players]
    best, found = (set(sorted(players, key=by.__getitem__)[-tenth:]) for by in (skills, means))
    # Only differences of skill can be known.
    shift = fmean(means) - fmean(skills)
    covered = [abs(means[e] - shift - skills[e]) < 1.96 * ratings[e].sigma for e in players]
    sigma = fmean(each.sigma for each in ratings.values())
    return correlation(skills, means), len(best & found) / tenth, fmean(covered), sigma


def simulate(
    size: int, spread: float, has_ties: bool, rng: Random
) -> dict[int, tuple[float, float, float, float]]:
    """The measures after each number of `RACES`."""
    skills = [rng.gauss(25, spread) for _ in range(size)]
    ratings, found = dict.fromkeys(range(size), Rating()), {}
    for race in range(1, max(RACES) + 1):
        runs = [rng.gauss(skill, BETA) for skill in skills]
        ranks = [-bisect(FLOORS, run) if has_ties else -round(run * 1e6) for run in runs]
        ratings = rate(range(size), ranks, ratings)
        if race in RACES:
            found[race] = measures(skills, ratings)
    return found


def main() -> None:
    rng = Random(int(sys.argv[1]) if len(sys.argv) > 1 else 2027)
    print("players, spread of skill, ties, races: correlation, top tenth, coverage, σ")
    for size in (50, 51, 500):
        for spread, has_ties in ((2 * BETA, False), (2 * BETA, True), (BETA / 2, False)):
            fields = [simulate(size, spread, has_ties, rng) for _ in range(FIELDS)]
            for races in RACES:
                means = map(fmean, zip(*(each[races] for each in fields), strict=True))
                figures = "{:.3f} {:4.0%} {:4.0%} {:.2f}".format(*means)
                print(f"{size:3} {spread:4.1f} {has_ties!s:5} {races:2}: {figures}")


if __name__ == "__main__":
    main()
