"""What a Spire network is shown: arithmetic on the view, with no move tried in the engine.

Any change to a feature or to `columns.json` needs a new `FEATURES` in `players.spire.policy`.
"""

from collections.abc import Hashable, Sequence
from typing import Final, NamedTuple

from players.spire.features.columns import ACTION_COLUMNS, STATE_COLUMNS, Row, Sparse, sparse
from players.spire.features.options import option_row
from players.spire.features.plays import play_rows
from players.spire.features.standoff import Standoff
from players.spire.features.state import state_row
from players.trained.checkpoint import Floats
from rulesets.spire.actions import CHOOSE, DISCARD_POTION, PLAY, USE_POTION, Move
from rulesets.spire.view import View

__all__ = ["ACTION_SIZE", "STATE_SIZE", "action_features", "state_features"]

STATE_SIZE: Final = len(STATE_COLUMNS)
ACTION_SIZE: Final = len(ACTION_COLUMNS)


class Decision(NamedTuple):
    state: Sparse  # one row
    actions: Sparse


def state_features(view: View) -> Floats:
    """`STATE_SIZE` numbers."""
    return sparse([state_row(view, _standoff(view))], STATE_COLUMNS).dense(STATE_SIZE).ravel()


def action_features(view: View, actions: Sequence[Move]) -> Floats:
    """A row of `ACTION_SIZE` numbers for each of the legal actions, which must all be given."""
    return encode(view, actions, actions).actions.dense(ACTION_SIZE)


def encode(view: View, actions: Sequence[Move], legal: Sequence[Move]) -> Decision:
    state, rows = describe(view, actions, legal)
    return Decision(sparse([state], STATE_COLUMNS), sparse(rows, ACTION_COLUMNS))


def describe(view: View, actions: Sequence[Move], legal: Sequence[Move]) -> tuple[Row, list[Row]]:
    """The features by name, of the position and of these among the `legal` actions."""
    now = _standoff(view)
    if now is not None and view.pick is None and actions:
        return state_row(view, now), play_rows(now, actions, legal)
    return state_row(view, now), [option_row(view, now, action) for action in actions]


def distinct(view: View, actions: Sequence[Move]) -> list[Move]:
    """The first of each set of like moves."""
    firsts: dict[Hashable, Move] = {}
    for action in actions:
        firsts.setdefault(likeness(view, action), action)
    return list(firsts.values())


def likeness(view: View, action: Move) -> Hashable:
    """Equal for actions that differ only in which of several like cards or potions they take."""
    if action.kind == PLAY and view.fight is not None:
        return view.fight.hand[action.index]._replace(uid=0), action.target
    if action.kind in (USE_POTION, DISCARD_POTION):
        return action.kind, view.potions[action.index], action.target
    card = view.options[action.index].card if action.kind == CHOOSE else None
    return card._replace(uid=0) if card is not None and view.pick is not None else action


def _standoff(view: View) -> Standoff | None:
    return None if view.fight is None else Standoff(view, view.fight)
