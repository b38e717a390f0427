"""The Spire network in NumPy. `tourney.games.spire.training.network` is the same one in PyTorch."""

from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np

from players.spire.chance import sensible_actions
from players.spire.features import ACTION_SIZE, STATE_SIZE, Decision, distinct, encode
from players.spire.features.columns import Sparse
from players.trained.checkpoint import Checkpoint, Floats, Shapes
from rulesets.errors import InputError
from rulesets.spire.actions import END_TURN, Move
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.view import View

FEATURES: Final = 1
BLOCKS: Final = 2
# Free cards that draw can go round for ever, and a network does not tire of it.
_MOST_CARDS_IN_A_TURN: Final = 60
_RULED_OUT: Final = 50.0  # below the lowest score


def shapes(wide: int, narrow: int) -> Shapes:
    """For layers of `wide` units about the position, and `narrow` ones about each action."""
    layers = {
        "position": (wide, wide),
        "gate": (2 * narrow, wide),
        "context": (wide, wide + narrow),
        "score": (1, narrow),
        "critic": (narrow, 2 * wide),  # this and the next only serve training
        "forecast": (1, narrow),
    }
    for block in range(BLOCKS):
        layers[f"blocks.{block}.hint"] = (narrow, wide)
        layers[f"blocks.{block}.inner"] = layers[f"blocks.{block}.outer"] = (narrow, narrow)
    return {
        "state.weight": (STATE_SIZE, wide),
        "action.weight": (ACTION_SIZE, narrow),
        **{f"{name}.weight": shape for name, shape in layers.items()},
        **{f"{name}.bias": shape[:1] for name, shape in layers.items()},
    }


def candidates(view: View, actions: Sequence[Move]) -> list[Move]:
    """What the network chooses among: one of each set of like moves, and no waste of a potion."""
    fight = view.fight
    if fight is not None and fight.cards_played >= _MOST_CARDS_IN_A_TURN and END_TURN in actions:
        return [END_TURN]
    return distinct(view, sensible_actions(view, actions))


class SpirePolicy:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = weights

    def scores(self, view: View, actions: Sequence[Move]) -> Floats:
        """An action that is no candidate is far behind, so a choice's chance is never split."""
        if view.character != IRONCLAD:
            raise InputError(f"a network plays only character={IRONCLAD}, not {view.character}")
        moves = candidates(view, actions)
        logits = self.logits(encode(view, moves, actions)) if len(moves) > 1 else np.zeros(1)
        scores = np.full(len(actions), logits.min() - _RULED_OUT, np.float32)
        scores[[actions.index(move) for move in moves]] = logits
        return scores

    def logits(self, decision: Decision) -> Floats:
        position = _relu(self._layer("position", _relu(self._embed("state", decision.state))))
        scale, shift = self._layer("gate", position).reshape(2, -1)
        each = _relu(self._embed("action", decision.actions) * (1 + scale) + shift)
        context = _relu(self._layer("context", np.hstack([position[0], each.mean(0)])))
        for block in (f"blocks.{number}" for number in range(BLOCKS)):
            inner = self._layer(f"{block}.inner", each) + self._layer(f"{block}.hint", context)
            each = each + self._layer(f"{block}.outer", _relu(inner))
        return self._layer("score", each)[:, 0]

    def _embed(self, name: str, rows: Sparse) -> Floats:
        amounts = np.zeros((len(rows.lengths), len(rows.values)), np.float32)
        amounts[rows.owners(), np.arange(len(rows.values))] = rows.values
        return amounts @ self._weights[f"{name}.weight"][rows.columns]

    def _layer(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]


def _relu(numbers: Floats) -> Floats:
    return np.maximum(numbers, 0)


def widths_of(checkpoint: Checkpoint) -> tuple[int, int]:
    return checkpoint.shape_of("state.weight", 2)[1], checkpoint.shape_of("action.weight", 2)[1]


def load(checkpoint: Checkpoint) -> SpirePolicy:
    checkpoint.require(shapes(*widths_of(checkpoint)))
    return SpirePolicy(checkpoint.weights)
