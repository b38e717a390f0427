"""What a Spire network is shown: arithmetic on the view, with no move tried in the engine.

Any change to a feature or to `columns.json` needs a new `FEATURES` in `players.spire.policy`.
"""

from collections.abc import Hashable, Sequence
from typing import Final, NamedTuple

from players.spire.features import characters
from players.spire.features.columns import (
    ACTION_COLUMNS,
    STATE_COLUMNS,
    Row,
    Sparse,
    columns_of,
    sparse,
)
from players.spire.features.options import option_row
from players.spire.features.plays import play_rows
from players.spire.features.standoff import Standoff
from players.spire.features.state import state_row
from players.trained.checkpoint import Floats
from rulesets.spire.actions import CHOOSE, DISCARD_POTION, PLAY, USE_POTION, Move
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.fight.terms import DRAW_TOP
from rulesets.spire.view import View

__all__ = ["ACTION_SIZE", "STATE_SIZE", "action_features", "state_features"]

STATE_SIZE: Final = len(STATE_COLUMNS)
ACTION_SIZE: Final = len(ACTION_COLUMNS)


class Decision(NamedTuple):
    state: Sparse  # one row
    actions: Sparse


def state_features(view: View) -> Floats:
    """`STATE_SIZE` numbers, and more after them for another character than the Ironclad."""
    columns = columns_of(view.character).state
    return sparse([_state_row(view, _standoff(view))], columns).dense(len(columns)).ravel()


def action_features(view: View, actions: Sequence[Move]) -> Floats:
    """A row for each of the legal actions, which must all be given.

    It has `ACTION_SIZE` numbers, and more after them for another character than the Ironclad.
    """
    return encode(view, actions, actions).actions.dense(len(columns_of(view.character).action))


def encode(view: View, actions: Sequence[Move], legal: Sequence[Move]) -> Decision:
    state, rows = describe(view, actions, legal)
    columns = columns_of(view.character)
    return Decision(sparse([state], columns.state), sparse(rows, columns.action))


def describe(view: View, actions: Sequence[Move], legal: Sequence[Move]) -> tuple[Row, list[Row]]:
    """The features by name, of the position and of these among the `legal` actions."""
    now = _standoff(view)
    if now is not None and view.pick is None and actions:
        rows = play_rows(now, actions, legal)
    else:
        rows = [option_row(view, now, action) for action in actions]
    if view.character != IRONCLAD:
        for row, action in zip(rows, actions, strict=True):
            row |= characters.action_row(view, action)
    return _state_row(view, now), rows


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
    if view.character != IRONCLAD and view.pick is not None and view.pick.source == DRAW_TOP:
        return action  # the order of what is left matters
    card = view.options[action.index].card if action.kind == CHOOSE else None
    return card._replace(uid=0) if card is not None and view.pick is not None else action


def _state_row(view: View, now: Standoff | None) -> Row:
    row = state_row(view, now)
    return row if view.character == IRONCLAD else row | characters.position_row(view)


def _standoff(view: View) -> Standoff | None:
    return None if view.fight is None else Standoff(view, view.fight)
