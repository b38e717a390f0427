"""A player whose discards come from a dense network, whatever file that was read from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from players.chefshat.heuristics import PublishedHabits
from players.chefshat.observation import (
    ACTION_COUNT,
    STATE_SCALE,
    STATE_SIZE,
    action_mask,
    state_slots,
)
from rulesets.chefshat import Move, View
from rulesets.chefshat.moves import MOVES_BY_INDEX, PASS
from rulesets.errors import InputError

Weights: TypeAlias = NDArray[np.float32]


class Layer(NamedTuple):
    kernel: Weights  # inputs by outputs
    bias: Weights


@dataclass(frozen=True)
class Network:
    """Dense layers with ReLU between them and softmax after the last."""

    layers: tuple[Layer, ...]
    # DQL may pass while it could play. PPO may not.
    passes_by_choice: bool

    def __post_init__(self) -> None:
        if not self.layers:
            raise InputError("it has no dense layers")
        for kernel, bias in self.layers:
            if kernel.ndim != 2 or bias.shape != kernel.shape[1:]:
                raise InputError(f"a kernel of shape {kernel.shape} has a bias of {bias.shape}")
            if not (np.isfinite(kernel).all() and np.isfinite(bias).all()):
                raise InputError("some of its weights are not finite numbers")
        inputs = [layer.kernel.shape[0] for layer in self.layers]
        outputs = [layer.kernel.shape[1] for layer in self.layers]
        if (inputs[0], outputs[-1]) != (STATE_SIZE, ACTION_COUNT):
            raise InputError(
                f"its network maps {inputs[0]} inputs to {outputs[-1]} outputs, "
                f"and a Chef's Hat policy maps {STATE_SIZE} to {ACTION_COUNT}"
            )
        if inputs[1:] != outputs[:-1]:
            raise InputError("the sizes of its layers do not fit together")

    def probabilities(self, state: Sequence[int]) -> NDArray[np.float64]:
        values = np.array(state, dtype=np.float32) / np.float32(STATE_SCALE)
        for kernel, bias in self.layers[:-1]:
            values = np.maximum(values @ kernel + bias, 0)
        kernel, bias = self.layers[-1]
        # In doubles, because the best legal action can be extremely unlikely.
        logits = (values @ kernel + bias).astype(np.float64)
        odds: NDArray[np.float64] = np.exp(logits - logits.max())
        return odds / float(odds.sum())


class NetworkPlayer(PublishedHabits):
    def __init__(self, network: Network) -> None:
        self.network = network

    def scores(self, view: View, actions: Sequence[Move]) -> dict[int, float]:
        """By ascending action index. As published, the mask multiplies: blocked counts double."""
        mask = action_mask(view, actions)
        if not self.network.passes_by_choice and sum(mask) > 1:
            mask[PASS.index] = 0
        chances = self.network.probabilities(state_slots(view)).tolist()
        return {index: chances[index] * weight for index, weight in enumerate(mask) if weight}

    def play(self, view: View, actions: Sequence[Move]) -> Move:
        """In the gym variant this can be a blocked move, which the rules answer with a refusal."""
        scores = self.scores(view, actions)
        return MOVES_BY_INDEX[max(scores, key=scores.__getitem__)]
