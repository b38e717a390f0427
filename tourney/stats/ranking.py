"""TrueSkill's update for one ranking of single players.

The formulas for a win and a draw are the `trueskill` library's, and so is the order in which they
are applied. Its `rate` builds a graph of objects for every game, which costs more than playing one
of Chef's Hat. Here the same messages are pairs of numbers, and a test holds the two equal.
"""

from collections.abc import Sequence
from math import sqrt
from typing import Final, TypeAlias

import trueskill

# A fixed bot's skill cannot drift, and letting it do so keeps close bots swapping places for ever.
MODEL: Final = trueskill.TrueSkill(25.0, 25.0 / 3, beta=25.0 / 6, tau=0.0, draw_probability=0.1)
_NOISE: Final[float] = MODEL.beta**2
_DRAW_MARGIN: Final[float] = trueskill.calc_draw_margin(MODEL.draw_probability, 2, MODEL)
# The library's `min_delta`. Its default goes round once more, which can move a rating by 1e-6. That
# is more than `verify` allows, so this is as fixed as the model once ratings are stored.
_CLOSE_ENOUGH: Final = 0.001
_MOST_SWEEPS: Final = 10

# What is learnt about a number: the gain in its precision and in its precision-weighted mean.
Message: TypeAlias = tuple[float, float]
_NOTHING: Final = (0.0, 0.0)


def evidence_of(ranks: Sequence[int], priors: Sequence[tuple[float, float]]) -> list[Message]:
    """What a ranking says of each player's skill. Both are best first, and a prior is (μ, σ)."""
    performances = [_Performance(mu, sigma) for mu, sigma in priors]
    gaps = [
        _Gap(performances[at], performances[at + 1], is_draw=ranks[at] == ranks[at + 1])
        for at in range(len(ranks) - 1)
    ]
    if len(gaps) == 1:
        gaps[0].update()
    for _ in range(_MOST_SWEEPS):
        change = 0.0
        for gap in gaps[:-1]:
            change = max(change, gap.update())
            gap.tell_worse()
        for gap in gaps[:0:-1]:
            change = max(change, gap.update())
            gap.tell_better()
        if change <= _CLOSE_ENOUGH:
            break
    gaps[0].tell_better()
    gaps[-1].tell_worse()
    return [each.about_skill() for each in performances]


class _Performance:
    """A player's skill plus the noise of one game, and what its two neighbours say of that."""

    def __init__(self, mu: float, sigma: float) -> None:
        self._precision = 1 / (sigma * sigma + _NOISE)
        self._weighted_mean = mu * self._precision
        self.from_better: Message = _NOTHING
        self.from_worse: Message = _NOTHING

    def given(self, message: Message) -> tuple[float, float]:
        """Its mean and its variance."""
        variance = 1 / (self._precision + message[0])
        return (self._weighted_mean + message[1]) * variance, variance

    def about_skill(self) -> Message:
        precision = self.from_better[0] + self.from_worse[0]
        weighted_mean = self.from_better[1] + self.from_worse[1]
        return _plus((precision, weighted_mean), 0.0, _NOISE)


class _Gap:
    """By how much one player outdid the next in the ranking."""

    def __init__(self, better: _Performance, worse: _Performance, is_draw: bool) -> None:
        self._better = better
        self._worse = worse
        self._v = MODEL.v_draw if is_draw else MODEL.v_win
        self._w = MODEL.w_draw if is_draw else MODEL.w_win
        self._from_result: Message = _NOTHING

    def update(self) -> float:
        """Weigh the result against what the rest of the ranking suggests, and return the change."""
        high, high_variance = self._better.given(self._better.from_better)
        low, low_variance = self._worse.given(self._worse.from_worse)
        variance = high_variance + low_variance
        deviation = sqrt(variance)
        lead, margin = (high - low) / deviation, _DRAW_MARGIN / deviation
        pull: float = self._v(lead, margin)
        narrowing: float = self._w(lead, margin)
        precision = narrowing / (variance * (1 - narrowing))
        weighted_mean = (pull + narrowing * lead) / (deviation * (1 - narrowing))
        before, self._from_result = self._from_result, (precision, weighted_mean)
        return max(sqrt(abs(precision - before[0])), abs(weighted_mean - before[1]))

    def tell_better(self) -> None:
        mean, variance = self._worse.given(self._worse.from_worse)
        self._better.from_worse = _plus(self._from_result, mean, variance)

    def tell_worse(self) -> None:
        mean, variance = self._better.given(self._better.from_better)
        precision, weighted_mean = self._from_result
        self._worse.from_better = _plus((precision, -weighted_mean), mean, variance)


def _plus(message: Message, mean: float, variance: float) -> Message:
    """The message about a number's sum with another, which has that mean and variance."""
    precision, weighted_mean = message
    kept = 1 / (1 + precision * variance)
    return precision * kept, (weighted_mean + precision * mean) * kept
