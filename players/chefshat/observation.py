"""A view as ChefsHatGym 2.4 shows it to an agent, which is what the published networks read."""

from collections.abc import Sequence
from typing import Final

from rulesets.chefshat import Move, View
from rulesets.chefshat.cards import EMPTY_BOARD, HAND_SIZE
from rulesets.chefshat.moves import MOVES_BY_INDEX, parse_move

BOARD_SLOTS: Final = 11
STATE_SIZE: Final = BOARD_SLOTS + HAND_SIZE
ACTION_COUNT: Final = len(MOVES_BY_INDEX)
# A network reads each slot divided by this.
STATE_SCALE: Final = 13

LEGAL: Final = 1
BLOCKED: Final = 2


def state_slots(view: View) -> list[int]:
    """The board with zeros after it, then the hand as it lies with zeros before it."""
    # Jokers can make a set of 12 or 13 cards, for which the simulator has no slots.
    board = view.board[:BOARD_SLOTS] or (EMPTY_BOARD,)
    return [*board, *[0] * (STATE_SIZE - len(board) - len(view.hand)), *view.hand]


def action_mask(view: View, actions: Sequence[Move]) -> list[int]:
    """By action index: 0, `LEGAL` or `BLOCKED`."""
    mask = [0] * ACTION_COUNT
    for move in actions:
        mask[move.index] = LEGAL
    for text in view.blocked:
        mask[parse_move(text).index] = BLOCKED
    return mask
