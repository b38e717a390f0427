"""Strengths with 95% intervals, for players whose rivals were chosen by their results.

A score is the player's strength, plus a term for its block, plus noise. A block is the games that
some players shared on one seed. The strengths are taken to be normally spread, by as much as the
scores suggest. Unlike plain least squares, that holds however the tables were chosen: a table of
players who were all lucky once is not taken for a table of champions.
"""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Final, TypeAlias

import numpy as np

from tourney.stats.intervals import FEWEST_SEEDS, Measurement, Scale, t_975

# By player, its total score and its number of matches.
Block: TypeAlias = Mapping[int, Sequence[int]]

# The spreads of strength that are weighed, as multiples of one match's noise.
_SPREADS: Final = np.geomspace(0.01, 100, 49)
# As if so many scores had shown the least believable noise, since a few may be alike by chance.
_PRIOR_SCORES: Final = 2
_BLOCKS_AT_ONCE: Final = 256
_PLACES: Final = 6  # to round to, so that equal results share a rank


class Evidence:
    """The sums of that regression, for players numbered from 0. Their size does not grow."""

    def __init__(self, players: int, scale: Scale) -> None:
        self._shared = np.zeros((players, players))
        self._leads = np.zeros(players)
        self._matches = np.zeros(players)
        self._squares = _PRIOR_SCORES * scale.least_lead_spread**2 / 2
        self._freedom = _PRIOR_SCORES
        self._seeds = 0

    def add_seed(self, blocks: Sequence[Block]) -> None:
        self._seeds += 1
        for first in range(0, len(blocks), _BLOCKS_AT_ONCE):
            self._add(blocks[first : first + _BLOCKS_AT_ONCE])

    def _add(self, blocks: Sequence[Block]) -> None:
        cells = [(at, each, *own) for at, block in enumerate(blocks) for each, own in block.items()]
        rows, columns, totals, counts = np.array(cells).T
        scores, matches = np.zeros((2, len(blocks), len(self._leads)))
        scores[rows, columns], matches[rows, columns] = totals, counts
        shares = matches / np.maximum(matches.sum(1, keepdims=True), 1)
        leads = scores - shares * scores.sum(1, keepdims=True)
        self._shared += np.diag(matches.sum(0)) - matches.T @ shares
        self._leads += leads.sum(0)
        self._matches += matches.sum(0)
        self._squares += (leads**2 / np.maximum(matches, 1)).sum()
        self._freedom += len(cells) - len(blocks)

    def strengths(self) -> dict[int, Measurement]:
        """For each player that has played, its lead over the average of them all."""
        (players,) = self._matches.nonzero()
        if not len(players):
            return {}
        # Along these axes each spread has a solution of its own, for the price of one for all.
        weights, axes = np.linalg.eigh(self._shared[np.ix_(players, players)])
        leads, prior = axes.T @ self._leads[players], _SPREADS[:, None] ** -2
        doubts = 1 / (weights + prior)
        noise = (self._squares - doubts @ leads**2) / self._freedom
        fit = -(self._freedom * np.log(noise) + np.log1p(weights / prior).sum(1)) / 2
        # Before any game, the spread has a half-Cauchy distribution.
        chances = np.exp(fit - fit.max()) * _SPREADS / (1 + _SPREADS**2)
        chances /= chances.sum()
        found = (doubts * leads) @ axes.T
        means = chances @ found
        variances = noise[:, None] * (doubts @ (axes - axes.mean(0)).T ** 2) + (found - means) ** 2
        spare = self._freedom - _PRIOR_SCORES - (len(players) - 1)
        has_intervals = self._seeds >= FEWEST_SEEDS and spare > 0
        margins = t_975(spare) * np.sqrt(chances @ variances) if has_intervals else None
        return {
            int(player): Measurement.around(
                round(float(means[at]), _PLACES) + 0.0,
                inf if margins is None else round(float(margins[at]), _PLACES),
            )
            for at, player in enumerate(players)
        }
