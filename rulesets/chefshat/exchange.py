"""The card exchange: who trades with whom, and what they may give."""

from typing import Final

from rulesets.chefshat.cards import DISHWASHER, Cards
from rulesets.chefshat.moves import GIFTS, Move

GIFT_SIZE_BY_ROLE: Final = (2, 1, 1, 2)


def opposite_role(role: int) -> int:
    """Chef and Dishwasher are opposites, as are Sous-Chef and Waiter."""
    return DISHWASHER - role


def partner_of(seat: int, roles: tuple[int, ...]) -> int:
    return roles.index(opposite_role(roles[seat]))


def possible_gifts(hand: Cards, size: int) -> tuple[Move, ...]:
    """Each distinct choice of one or two cards from a sorted hand, the highest last."""
    values = sorted(set(hand))
    if size == 1:
        return tuple([GIFTS[(value,)] for value in values])
    return tuple(
        [
            GIFTS[(low, high)]
            for low in values
            for high in values
            if low < high or (low == high and hand.count(low) > 1)
        ]
    )


def swap_in_place(hand: Cards, given: Cards, received: Cards) -> Cards:
    """The hand with each received card in the first slot that held the matching given card."""
    slots = list(hand)
    for position in range(len(given)):
        slots[slots.index(given[position])] = received[position]
    return tuple(slots)
