"""How well each design finds the true top ten of 200 players, for a given number of games.

python -m benchmarks.simulation.designs [--seed S] [--trials N] [--spread X] [--keep FOLDER]

The tables are drawn, and the players ranked, by tourney's own code. Only the games are modelled.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import norm

from benchmarks.simulation.orders import MATCHES
from benchmarks.simulation.table_model import SEATS, Model, calibrated
from rulesets import get_ruleset
from rulesets.rng import stream
from tourney.core.pairing import Pairing
from tourney.core.rounds import KNOCKOUT, SWISS, InRounds
from tourney.core.scoreboard import GameScores, Scoreboard, SeatScore
from tourney.core.table_choice import choose_tables
from tourney.planning.stages import in_rounds, with_stage
from tourney.stats.evidence import Evidence
from tourney.stats.intervals import BlockSums, Scale
from tourney.stats.strength import linked_groups, strengths

PLAYERS = 200
TOP = 10
SCALE = Scale.of(get_ruleset("chefshat"), {})
ROUND_ROBIN_GAMES = (500, 1000, 2000, 4000, 8000, 16000)
# Each with its kind, and its games at a table, its rounds and how many it keeps.
IN_ROUNDS = {
    "Swiss, 5 rounds": (SWISS, None, 5, None),
    "Swiss, 10 rounds": (SWISS, None, 10, None),
    "Swiss, by default": (SWISS, None, None, None),
    "Swiss, keep 40": (SWISS, None, None, 40),
    "knockout, 8 games": (KNOCKOUT, 8, None, None),
    "knockout, by default": (KNOCKOUT, None, None, None),
}
RESAMPLES = 2000
LATECOMERS = 8
LATE_TRIALS = 40


class Sittings(NamedTuple):
    """By rotation and by place at the table: who played, and their points in all."""

    players: NDArray[np.int64]
    points: NDArray[np.int64]


class Trial:
    """One field of players, whose skills are known."""

    def __init__(self, model: Model, seed: int, players: int = PLAYERS) -> None:
        self.model, self.seed, self.rng = model, seed, np.random.default_rng(seed)
        self.skills = model.spread * self.rng.standard_normal(players)

    def found(self, merits: Mapping[int, float]) -> int:
        """How many of the true top ten are in the top ten by these merits."""
        listed = sorted(merits, key=merits.__getitem__, reverse=True)[:TOP]
        return len({*listed} & {*np.argsort(-self.skills)[:TOP].tolist()})

    def round_robin(self, tables: NDArray[np.int64]) -> Sittings:
        """One rotation at each table, which is the best use of its games."""
        return Sittings(tables, self.model.points(self.skills[tables], self.rng).sum(1))

    def in_rounds(self, design: InRounds) -> tuple[Scoreboard, Sittings]:
        board = Scoreboard(design, range(design.players), SCALE)
        pairing, played = Pairing(board), []
        for index, span in enumerate(design.spans):
            design = pairing.draw()
            tables = np.tile(design.rounds[index].tables, (span.stage.games // SEATS, 1))
            points = self.model.points(self.skills[tables], self.rng)
            played.append((tables, points.sum(1)))
            board.add(_games(design, index, tables.tolist(), points.tolist()))
        return board, Sittings(*map(np.concatenate, zip(*played, strict=True)))


def _games(
    design: InRounds, index: int, tables: list[list[int]], points: list[list[list[int]]]
) -> Iterator[GameScores]:
    span = design.spans[index]
    for game, (_, seated) in enumerate(design.seatings(index)):
        rotation, turn = divmod(game, SEATS)
        own = dict(zip(tables[rotation], points[rotation][turn], strict=True))
        in_order = sorted(own.values(), reverse=True)
        seats = [SeatScore(e, own[e], MATCHES, in_order.index(own[e]) + 1) for e in seated]
        yield GameScores(span.before + game + 1, rotation // span.tables, seats)


def by_mean(played: Sittings) -> dict[int, float]:
    players = played.players.ravel()
    return dict(enumerate(np.bincount(players, played.points.ravel()) / np.bincount(players)))


def as_on_a_leaderboard(played: Sittings) -> dict[int, float]:
    blocks = defaultdict(list)
    for row in zip(played.players.tolist(), played.points.tolist(), strict=True):
        for (one, own), (other, its) in combinations(sorted(zip(*row, strict=True)), 2):
            blocks[one, other].append((own - its, SEATS * MATCHES))
    leads = {pair: BlockSums.of(each) for pair, each in blocks.items()}
    matches = dict(enumerate((np.bincount(played.players.ravel()) * SEATS * MATCHES).tolist()))
    found = strengths(linked_groups(matches, leads)[0], matches, leads, SCALE)
    return {player: each.value for player, each in found.items()}


def coverage(trial: Trial, board: Scoreboard, played: Sittings) -> tuple[float, float]:
    """The share of intervals that hold what the same tables would show without any luck.

    It is given for all the players, and for the top ten as listed.
    """
    skills = trial.skills[played.players] / np.sqrt(2 * (1 + trial.model.lasting**2))
    exact = 1e5 * (norm.cdf(skills[:, :, None] - skills[:, None, :]).sum(2) - 0.5)
    evidence = Evidence(len(trial.skills), SCALE)
    rows = zip(played.players.tolist(), exact.round().astype(int).tolist(), strict=True)
    evidence.add_seed([{e: (own, 10**5) for e, own in zip(*row, strict=True)} for row in rows])
    truth, found = evidence.strengths(), board.strengths()
    holds = [found[e].low <= truth[e].value <= found[e].high for e in board.places()]
    return fmean(holds), fmean(holds[:TOP])


def cell(values: Sequence[float]) -> str:
    """The mean, with its 95% interval."""
    return f"{fmean(values):.2f} ± {1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def report_round_robins(model: Model, seeds: range) -> NDArray[np.int64]:
    """Returns how many were found, by size and trial."""
    found = []
    for games in ROUND_ROBIN_GAMES:
        tables = np.array(choose_tables(PLAYERS, SEATS, games // SEATS, stream(seeds[0], "tables")))
        played = [(each, each.round_robin(tables)) for each in (Trial(model, e) for e in seeds)]
        found.append([trial.found(as_on_a_leaderboard(own)) for trial, own in played])
        means = cell([trial.found(by_mean(own)) for trial, own in played])
        print(f"round robin: {games:,} games find {cell(found[-1])} (by the mean {means})")
    return np.array(found)


def share_of_round_robin(
    games: int, found: Sequence[int], sizes: Sequence[int], round_robins: NDArray[np.int64]
) -> str:
    """Of the games that a round robin needs to find as many, with a bootstrap's 95% interval.

    A round robin that would have to be larger than any measured is taken as the largest.
    """

    def share(trials: NDArray[np.int64]) -> float:
        curve = np.maximum.accumulate(round_robins[:, trials].mean(1))
        needed = np.interp(np.array(found)[trials].mean(), curve, np.log(sizes), -np.inf)
        return float(games * np.exp(-needed))

    resamples = np.random.default_rng(0).integers(len(found), size=(RESAMPLES, len(found)))
    low, high = np.quantile(list(map(share, resamples)), [0.025, 0.975], method="nearest")
    return f"{share(np.arange(len(found))):.0%} ({low:.0%} to {high:.0%})"


def report_rounds(model: Model, seeds: range, round_robins: NDArray[np.int64]) -> None:
    for title, (kind, *sizes) in IN_ROUNDS.items():
        found, means, covered = [], [], []
        for trial in (Trial(model, seed) for seed in seeds):
            design = in_rounds(PLAYERS, SEATS, kind, trial.seed, *sizes)
            board, played = trial.in_rounds(design)
            found.append(trial.found({each: -place for each, place in board.places().items()}))
            means.append(trial.found(by_mean(played)))
            if not any(sizes):
                covered.append(coverage(trial, board, played))
        games = design.total_games
        print(f"{title}: {games:,} games find {cell(found)} (by the mean {cell(means)})")
        share = share_of_round_robin(games, found, ROUND_ROBIN_GAMES, round_robins)
        print(f"  {share} of a round robin's games")
        if covered:
            print("  intervals hold: {:.1%}; in the top ten {:.1%}".format(*np.mean(covered, 0)))


def report_late_entries(model: Model, seeds: range) -> None:
    """How far from their true places those who join the usual Swiss are listed, and the rest."""
    errors = []
    for trial in (Trial(model, seed, PLAYERS + LATECOMERS) for seed in seeds):
        design = in_rounds(PLAYERS, SEATS, SWISS, trial.seed, None, None, None)
        board, _ = trial.in_rounds(with_stage(design, {"kind": "late"}, trial.seed, LATECOMERS))
        listed = [place for _, place in sorted(board.places().items())]
        errors.append(listed - (-trial.skills).argsort().argsort() - 1)
    early, late = np.split(np.array(errors), [PLAYERS], axis=1)
    print(
        f"late entrants: {cell(abs(late).mean(1))} places from the truth, the rest"
        f" {cell(abs(early).mean(1))}; listed too low by {cell(late.mean(1))}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=71)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--spread", type=float, default=1, help="of skills, over the built-ins'")
    parser.add_argument("--keep", type=Path, help="a folder to keep played games in, for a rerun")
    given = parser.parse_args()
    model, noise = calibrated(given.seed, given.keep)
    print(f"{model}; a rotation's mean varies by {noise:.3f} points")
    model = model._replace(spread=given.spread * model.spread)
    seeds = range(10**6 * given.seed, 10**6 * given.seed + given.trials)
    report_rounds(model, seeds, report_round_robins(model, seeds))
    report_late_entries(model, seeds[:LATE_TRIALS])


if __name__ == "__main__":
    main()
