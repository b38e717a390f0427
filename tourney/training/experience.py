"""The arithmetic of gathering experience, in NumPy, so that workers need no PyTorch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from players.trained.checkpoint import Floats


def draw_actions(scores: Floats, luck: np.random.Generator) -> tuple[NDArray[np.int64], Floats]:
    """For each row, an action drawn by the softmax of its scores, and the log of its chance."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    running = odds.cumsum(axis=1, dtype=np.float64)
    chosen = (running <= luck.random((len(scores), 1)) * running[:, -1:]).sum(axis=1)
    chances = odds[np.arange(len(scores)), chosen] / running[:, -1]
    return chosen, np.log(chances).astype(np.float32)


def advantages_of(values: Sequence[float], outcome: float, trace: float) -> list[float]:
    """Generalised advantage estimation for an episode that is rewarded only at its end."""
    advantages = [0.0] * len(values)
    following, advantage = outcome, 0.0
    for step in reversed(range(len(values))):
        advantage = following - values[step] + trace * advantage
        advantages[step], following = advantage, values[step]
    return advantages
