"""Our Chef's Hat network, in NumPy: dense layers that score moves and foresee the points."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from players.chefshat.features import (
    MOST_ACTIONS,
    ONE,
    OUTPUTS,
    STATE_SIZE,
    action_outputs,
    state_features,
)
from players.trained.checkpoint import Checkpoint, Floats
from rulesets.chefshat import Move, View
from rulesets.chefshat.engine import ChefsHat

FEATURES: Final = 1
HIDDEN_LAYERS: Final = 3
# The score of an action that is only padding.
IMPOSSIBLE: Final = -1e9


class Decisions(NamedTuple):
    """A row for each decision, as the network reads it."""

    states: NDArray[np.uint8]
    outputs: NDArray[np.uint8]  # by action, the two outputs that score it

    @classmethod
    def of(cls, choices: Sequence[tuple[View, Sequence[Move]]]) -> "Decisions":
        states = b"".join([state_features(view) for view, _ in choices])
        outputs = b"".join([action_outputs(view, actions) for view, actions in choices])
        return cls(
            np.frombuffer(states, np.uint8).reshape(-1, STATE_SIZE),
            np.frombuffer(outputs, np.uint8).reshape(-1, MOST_ACTIONS, 2),
        )

    @classmethod
    def at(cls, games: Sequence[ChefsHat]) -> "Decisions":
        """Those of each game's seat to move."""
        return cls.of([(game.view(game.seat), game.actions) for game in games])


class ChefsHatPolicy:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._layers = [
            (np.ascontiguousarray(weights[f"layers.{n}.weight"].T), weights[f"layers.{n}.bias"])
            for n in range(HIDDEN_LAYERS + 1)
        ]

    def judge(self, decisions: Decisions) -> tuple[Floats, Floats]:
        """By decision: each action's score, and the points that the match should bring."""
        values = decisions.states * np.float32(1 / ONE)
        for kernel, bias in self._layers[:-1]:
            values = np.maximum(values @ kernel + bias, 0)
        kernel, bias = self._layers[-1]
        values = values @ kernel + bias
        rows, places = np.nonzero(decisions.outputs[:, :, 0])
        first, second = decisions.outputs[rows, places].T
        scores = np.full((len(values), MOST_ACTIONS), IMPOSSIBLE, np.float32)
        scores[rows, places] = values[rows, first] + values[rows, second]
        return scores, values[:, 0]

    def scores(self, view: View, actions: Sequence[Move]) -> Floats:
        return self.judge(Decisions.of([(view, actions)]))[0][0, : len(actions)]


def layer_sizes(width: int) -> list[int]:
    return [STATE_SIZE, *[width] * HIDDEN_LAYERS, OUTPUTS]


def load(checkpoint: Checkpoint) -> ChefsHatPolicy:
    sizes = layer_sizes(checkpoint.shape_of("layers.0.weight", 2)[0])
    shapes: dict[str, tuple[int, ...]] = {}
    for n, (inputs, outputs) in enumerate(pairwise(sizes)):
        shapes[f"layers.{n}.weight"] = (outputs, inputs)
        shapes[f"layers.{n}.bias"] = (outputs,)
    checkpoint.require(shapes)
    return ChefsHatPolicy(checkpoint.weights)
