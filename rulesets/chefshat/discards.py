"""Which sets a hand can put on a pizza, and the hand that is left."""

from typing import Final

from rulesets.chefshat.cards import HIGHEST, JOKER, JOKERS_IN_DECK, Cards
from rulesets.chefshat.moves import SETS, Move

_LARGEST_SET: Final = HIGHEST + JOKERS_IN_DECK


def _sets_by_holding(value: int) -> list[list[list[tuple[Move, ...]]]]:
    of_value = [move for move in SETS if move.value == value]
    by_held: list[list[list[tuple[Move, ...]]]] = []
    for held in range(value + 1):
        by_jokers: list[list[tuple[Move, ...]]] = []
        for jokers in range(JOKERS_IN_DECK + 1):
            within = [move for move in of_value if move.count <= held and move.jokers <= jokers]
            by_jokers.append(
                [
                    tuple([move for move in within if len(move.cards) >= size])
                    for size in range(_LARGEST_SET + 1)
                ]
            )
        by_held.append(by_jokers)
    return by_held


# Indexed by value, cards of it held, jokers to hand and least size. Most of a game's time would
# otherwise go to listing moves.
_SETS: Final = [_sets_by_holding(value) for value in range(HIGHEST + 1)]


def playable_sets(hand: Cards, jokers: int, below: int, size: int) -> tuple[Move, ...]:
    """The sets of at least `size` cards under the value `below`, from a sorted hand, by index."""
    moves: tuple[Move, ...] = ()
    position = 0
    end = len(hand)
    while position < end:
        value = hand[position]
        if value >= below or value == JOKER:
            break
        first = position
        position += 1
        while position < end and hand[position] == value:
            position += 1
        if position - first + jokers >= size:
            moves += _SETS[value][position - first][jokers][size]
    return moves


def jokers_in(hand: Cards) -> int:
    """They end a sorted hand, and looking there is much quicker than counting."""
    if not hand or hand[-1] != JOKER:
        return 0
    return JOKERS_IN_DECK if len(hand) > 1 and hand[-2] == JOKER else 1


def opening_sets(hand: Cards, jokers: int) -> tuple[Move, ...]:
    """A match opens with 11s, and jokers may join them."""
    return _SETS[HIGHEST][hand.count(HIGHEST)][jokers][0]


def after_discard(hand: Cards, move: Move) -> Cards:
    """What is left of a sorted hand."""
    first = hand.index(move.value)
    return hand[:first] + hand[first + move.count : len(hand) - move.jokers]


def in_slot_order(slots: Cards, move: Move) -> Cards:
    """The move's cards in the order in which they lie in an unsorted hand."""
    wanted = list(move.cards)
    taken: list[int] = []
    for card in slots:
        if card in wanted:
            wanted.remove(card)
            taken.append(card)
    return tuple(taken)
