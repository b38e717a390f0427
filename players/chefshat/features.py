"""What our Chef's Hat networks are shown, as bytes. Any change raises `policy.FEATURES`."""

from collections.abc import Sequence
from typing import Final

from rulesets.chefshat.cards import (
    DECK,
    EMPTY_BOARD,
    HAND_SIZE,
    JOKER,
    JOKERS_IN_DECK,
    SEATS,
    SOUS_CHEF,
)
from rulesets.chefshat.exchange import partner_of
from rulesets.chefshat.moves import DECLINE, DINNER_IS_SERVED, FOOD_FIGHT, PASS, Move
from rulesets.chefshat.variants import RULEBOOK
from rulesets.chefshat.view import EXCHANGE, SPECIAL, View

# The byte that stands for 1.0.
ONE: Final = 16
STATE_SIZE: Final = 369
# The Chef with all twelve values in hand has the most choices: 71 gifts.
MOST_ACTIONS: Final = 72

_VALUES: Final = JOKER + 1  # as an index, so 0 is unused
_IN_DECK: Final = [DECK.count(value) for value in range(_VALUES)]
_PASS_SIZES: Final = 4
_BOARD_SIZES: Final = 8
# By length and by how many are set. A network reads "at least n" more easily than a number.
_BARS: Final = [
    [bytes([ONE] * min(count, length)).ljust(length, b"\0") for count in range(HAND_SIZE + 1)]
    for length in range(HAND_SIZE + 1)
]

# An action's score is the sum of two outputs, so that like actions share what is learned.
# Output 0 is the expected points, and as an action's output it marks padding.
_MOST_KEPT: Final = 3
_BY_KIND: Final = {PASS.kind: 1, DINNER_IS_SERVED.kind: 2, FOOD_FIGHT.kind: 3, DECLINE.kind: 4}
_NOTHING_MORE: Final = 5
_BY_SIZE: Final = 6
_BY_GIFT: Final = _BY_SIZE + EMPTY_BOARD
_BY_SET: Final = _BY_GIFT + 2 * JOKER
OUTPUTS: Final = _BY_SET + JOKER * (_MOST_KEPT + 1) * (JOKERS_IN_DECK + 1)


class _Table:
    """What the match's history tells of each seat."""

    def __init__(self, view: View) -> None:
        self.played = [[0] * _VALUES for _ in range(SEATS)]
        # By seat and set size, the highest board that it has passed on.
        self.passed_on = [[0] * _PASS_SIZES for _ in range(SEATS)]
        value = size = 0
        for event in view.history:
            kind, seat = event.kind, event.seat
            if seat is None:
                continue
            if kind == "play":
                played = self.played[seat]
                for card in event.cards:
                    played[card] += 1
                value, size = event.cards[0], len(event.cards)
            elif kind == "pizza":
                size = 0
            elif kind == "pass" and size:
                passed_on = self.passed_on[seat]
                for larger in range(size - 1, _PASS_SIZES):
                    passed_on[larger] = max(passed_on[larger], value)


def state_features(view: View) -> bytes:
    """Seats come clockwise from the viewer's, so one network plays them all."""
    table = _Table(view)
    held = [0] * _VALUES
    for card in view.hand:
        held[card] += 1
    unseen = [_IN_DECK[value] - held[value] for value in range(_VALUES)]
    for played in table.played:
        for value in range(1, _VALUES):
            unseen[value] -= played[value]

    bars = [
        _BARS[JOKER][view.board_value if view.board else 0],
        _BARS[_BOARD_SIZES][len(view.board)],
        _BARS[SEATS - 1][len(view.finished)],
        _BARS[JOKER][_VALUES - held.count(0)],
    ]
    levels = [
        ONE * (view.phase == EXCHANGE),
        ONE * (view.phase == SPECIAL),
        ONE * (view.variant != RULEBOOK.name),
        ONE * view.opening,
        ONE * view.holds_golden,
        ONE * (not view.board),
        min(view.pass_streaks[view.seat], 8) * 2,
    ]
    for value in range(1, _VALUES):
        bars.append(_BARS[_IN_DECK[value]][held[value]])
        bars.append(_BARS[_IN_DECK[value]][unseen[value]])
        levels.append(_threats(value, held[value], unseen) * 4)
    for offset in range(SEATS):
        seat = (view.seat + offset) % SEATS
        bars.append(_BARS[HAND_SIZE][view.hand_sizes[seat]])
        bars.append(_BARS[SEATS][view.roles[seat] + 1 if view.roles else 0])
        levels.append(ONE * view.passed[seat])
        levels.append(ONE * (bool(view.board) and view.last_discarder == seat))
        if offset:
            levels += [value * 2 for value in table.passed_on[seat]]
            levels += [count * 4 for count in table.played[seat][1:]]
            levels += _known_from_exchange(view, seat, table.played[seat])
    bars.append(bytes(levels))
    return b"".join(bars)


def _threats(value: int, held: int, unseen: list[int]) -> int:
    """How many lower values the rivals have enough of to beat all that is held of this one."""
    threats = 0
    for lower in range(1, value if held else 0):
        if unseen[lower] and unseen[lower] + unseen[JOKER] >= held:
            threats += 1
    return threats


def _known_from_exchange(view: View, seat: int, played: list[int]) -> list[int]:
    """The least that its own cards can be, then by value those of ours that it must still hold."""
    known = [0] * _VALUES
    if view.received and partner_of(view.seat, view.roles) == seat:
        if view.roles[view.seat] <= SOUS_CHEF:
            known[0] = max(view.received) * 2
        for card in view.gave:
            known[card] = max(view.gave.count(card) - played[card], 0) * ONE
    return known


def action_outputs(view: View, actions: Sequence[Move]) -> bytes:
    """The two outputs of each action, padded to `MOST_ACTIONS`."""
    outputs: list[int] = []
    for move in actions:
        cards = move.cards
        if move.kind == "play":
            kept = min(view.hand.count(move.value) - move.count, _MOST_KEPT)
            shape = (move.value - 1) * (_MOST_KEPT + 1) + kept
            outputs.append(_BY_SET + shape * (JOKERS_IN_DECK + 1) + move.jokers)
            outputs.append(_BY_SIZE + len(cards) - 1)
        elif cards:
            outputs.append(_BY_GIFT + cards[0] - 1)
            second = _BY_GIFT + cards[-1] - 1 + JOKER * (cards[0] == cards[-1])
            outputs.append(second if len(cards) == 2 else _NOTHING_MORE)
        else:
            outputs.append(_BY_KIND.get(move.kind, _NOTHING_MORE))
            outputs.append(_NOTHING_MORE)
    return bytes(outputs).ljust(2 * MOST_ACTIONS, b"\0")
