"""As `designs`, for races. A run's score is skill, plus its seed's luck, plus noise.

python -m benchmarks.simulation.race_designs [--seed S] [--trials N] [--spread X]
"""

import argparse

import numpy as np

from benchmarks.simulation.designs import PLAYERS, Trial, cell, share_of_round_robin
from benchmarks.simulation.table_model import Model
from rulesets import get_ruleset
from tourney.core.pairing import Pairing
from tourney.core.rounds import KNOCKOUT, SWISS, InRounds
from tourney.core.scoreboard import GameScores, Scoreboard, SeatScore
from tourney.planning.stages import in_rounds
from tourney.stats.intervals import Scale

RULES = get_ruleset("spire")
SCALE = Scale.of(RULES, RULES.settle_options({}))
NOISE = 10  # in floors, both of a run and of a seed
SEEDS_FOR_ALL = (6, 12, 24, 48, 96, 192, 384)


def places(trial: Trial, design: InRounds) -> dict[int, int]:
    board = Scoreboard(design, range(PLAYERS), SCALE)
    pairing = Pairing(board)
    for span in design.spans:
        racers, races = list(pairing.draw().rounds[-1].tables[0]), []
        for number in range(span.before + 1, span.last + 1):
            luck = trial.rng.standard_normal() + trial.rng.standard_normal(len(racers))
            floors = (NOISE * (trial.skills[racers] + luck)).round().astype(int)
            ranks = 1 + (floors[:, None] < floors).sum(1)
            runs = zip(racers, floors.tolist(), ranks.tolist(), strict=True)
            races.append(GameScores(number, number, [SeatScore(e, f, 1, r) for e, f, r in runs]))
        board.add(races)
    return board.places()


def by_mean(trial: Trial, seeds: int) -> dict[int, float]:
    """Where all run every seed, the seeds' luck changes no place."""
    return dict(enumerate(trial.skills + trial.rng.standard_normal(PLAYERS) / seeds**0.5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=71)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--spread", type=float, default=0.5, help="of skills, over a run's noise")
    given = parser.parse_args()
    seeds = range(10**6 * given.seed, 10**6 * given.seed + given.trials)
    trials = [Trial(Model(given.spread, 0), each) for each in seeds]
    sizes = [PLAYERS * each for each in SEEDS_FOR_ALL]
    plain = [[each.found(by_mean(each, count)) for each in trials] for count in SEEDS_FOR_ALL]
    for runs, found in zip(sizes, plain, strict=True):
        print(f"all run every seed: {runs:,} runs find {cell(found)}")
    for kind in (SWISS, KNOCKOUT):
        found = []
        for trial in trials:
            design = in_rounds(PLAYERS, 1, kind, trial.seed, None, None, None)
            found.append(trial.found({e: -place for e, place in places(trial, design).items()}))
        runs = design.games * sum(design.stages[0].players)
        share = share_of_round_robin(runs, found, sizes, np.array(plain))
        print(f"{kind}: {runs:,} runs find {cell(found)}, with {share} of those runs")


if __name__ == "__main__":
    main()
