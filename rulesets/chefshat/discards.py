"""Which sets a hand can put on a pizza, and the hand that is left."""

from itertools import product
from typing import Final

from rulesets.chefshat.cards import HIGHEST, JOKER, JOKERS_IN_DECK, Cards
from rulesets.chefshat.moves import SETS, Move

_COUNTS: Final = HIGHEST + 1
_JOKER_COUNTS: Final = JOKERS_IN_DECK + 1
_SIZES: Final = HIGHEST + JOKERS_IN_DECK + 1


def _list_sets() -> list[tuple[Move, ...]]:
    listed: list[tuple[Move, ...]] = []
    distinct: dict[tuple[Move, ...], tuple[Move, ...]] = {}  # few enough for the processor's cache
    for value in range(_COUNTS):
        of_value = [move for move in SETS if move.value == value]
        for held, jokers in product(range(_COUNTS), range(_JOKER_COUNTS)):
            within = [move for move in of_value if move.count <= held and move.jokers <= jokers]
            for size in range(_SIZES):
                moves = tuple([move for move in within if len(move.cards) >= size])
                listed.append(distinct.setdefault(moves, moves))
    return listed


# Most of a game's time would otherwise go to listing moves.
_SETS: Final = _list_sets()


def _sets_of(value: int, held: int, jokers: int, size: int) -> tuple[Move, ...]:
    """Those of at least `size` cards, from so many of the value and so many jokers."""
    return _SETS[((value * _COUNTS + held) * _JOKER_COUNTS + jokers) * _SIZES + size]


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
            moves += _sets_of(value, position - first, jokers, size)
    return moves


def jokers_in(hand: Cards) -> int:
    """They end a sorted hand, and looking there is much quicker than counting."""
    if not hand or hand[-1] != JOKER:
        return 0
    return JOKERS_IN_DECK if len(hand) > 1 and hand[-2] == JOKER else 1


def opening_sets(hand: Cards, jokers: int) -> tuple[Move, ...]:
    """A match opens with 11s, and jokers may join them."""
    return _sets_of(HIGHEST, hand.count(HIGHEST), jokers, 0)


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
