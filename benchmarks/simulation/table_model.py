"""A model of Chef's Hat's results, fitted to real games among the built-in players.

In a match each player shows its skill, plus noise, plus luck that lasts for the whole rotation.
The lasting part stands for roles, neighbours and styles that suit each other. A player gets a
point for each rival that showed less.
"""

from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq, least_squares
from scipy.stats import norm

from benchmarks.simulation.orders import BOTS, MATCHES
from benchmarks.simulation.pools import play
from tourney.planning.experiment import Experiment

SEATS = 4


class Model(NamedTuple):
    """Both are standard deviations, in units of a match's noise."""

    spread: float  # of the players' skills
    lasting: float

    def points(self, skills: NDArray[np.float64], rng: np.random.Generator) -> NDArray[np.int64]:
        """For skills by rotation and player, each game's points by rotation, game and player."""
        shown = (skills + self.lasting * rng.standard_normal(skills.shape))[:, None, None, :]
        shown = shown + rng.standard_normal((len(skills), SEATS, MATCHES, SEATS))
        return shown.argsort(3).argsort(3).sum(2)


def calibrated(seed: int, kept_in: Path | None) -> tuple[Model, float]:
    """Also the noise that it matches: that of a player's mean over one rotation, in points.

    Each table of the built-ins plays one rotation, with deals and neighbours of its own.
    """
    rng = np.random.default_rng(seed)
    tables = np.array([rng.permutation(each) for each in combinations(range(len(BOTS)), SEATS)])
    means = np.zeros(tables.shape)
    for at, table in enumerate(tables):
        names = [BOTS[each] for each in table]
        pool = play(Experiment("chefshat", names, SEATS, 1000 * seed + at), kept_in)
        means[at] = [pool.scores[pool.names == name].mean() for name in names]

    def expected(gaps: NDArray[np.float64]) -> NDArray[np.float64]:
        """`gaps` are skills in units of all the noise between two players."""
        return norm.cdf(gaps[tables][:, :, None] - gaps[tables][:, None, :]).sum(2) - 0.5

    fit = least_squares(lambda gaps: (expected(gaps) - means).ravel(), np.zeros(len(BOTS)))
    gaps, freedom = fit.x - fit.x.mean(), len(tables) * (SEATS - 1)
    noise = float(np.sqrt(np.mean(fit.fun**2) * freedom / (freedom - len(BOTS) + 1)))

    def skills(lasting: float) -> NDArray[np.float64]:
        return gaps * np.sqrt(2 * (1 + lasting**2))

    def excess(lasting: float) -> float:
        seated = np.tile(skills(lasting)[tables], (100, 1))
        drawn = Model(0, lasting).points(seated, np.random.default_rng(seed)).mean(1) / MATCHES
        return float((drawn - np.tile(expected(gaps), (100, 1))).std() - noise)

    lasting = brentq(excess, 0, 2, xtol=0.005) if excess(0) < 0 else 0.0
    return Model(float(skills(lasting).std(ddof=1)), lasting), noise
