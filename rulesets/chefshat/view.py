"""What one seat knows. Tuples "by seat" have four items, and clockwise is seat + 1."""

from typing import Final, NamedTuple

from rulesets.chefshat.cards import DECK, Cards, without

# The phases of a match. Others never see SPECIAL: it would tell them who holds both jokers.
SPECIAL: Final = "special"
EXCHANGE: Final = "exchange"
PLAY: Final = "play"
MATCH_OVER: Final = "match over"
GAME_OVER: Final = "game over"


class Event(NamedTuple):
    """Something that the whole table saw.

    | kind | seat |
    |---|---|
    | deal, exchange, match over | None |
    | dinner is served, food fight, pass, resign | who did it |
    | start | who opens the match |
    | play | who played `cards` |
    | out | who has just emptied their hand |
    | pizza | who leads the next one |
    """

    kind: str
    seat: int | None = None
    cards: Cards = ()


class View(NamedTuple):
    seat: int
    variant: str
    matches: int | None  # how many the game has; None when it is played to `target` points
    target: int | None
    match: int  # from 1
    pizza: int  # from 1, within the match
    phase: str
    to_move: int | None  # None when nobody is, or when another seat decides in secret
    hand: Cards  # ascending, except in the gym variant from the exchange to the first discard
    holds_golden: bool
    opening: bool  # the match's first move, which must be 11s, is still to come
    board: Cards  # the set to beat; empty on a fresh pizza
    board_value: int  # a set must be lower than this
    last_discarder: int
    hand_sizes: tuple[int, ...]  # by seat
    passed: tuple[bool, ...]  # by seat: out until the next pizza
    pass_streaks: tuple[int, ...]  # by seat: passes in a row
    finished: tuple[int, ...]  # seats in the order in which they went out
    resigned: tuple[int, ...]  # seats, earliest first
    roles: tuple[int, ...]  # by seat, 0 (Chef) to 3 (Dishwasher); empty in the first match
    points: tuple[int, ...]  # by seat, over the game so far
    past_orders: tuple[tuple[int, ...], ...]  # `finished` of each completed match
    gave: Cards  # in this match's exchange
    received: Cards
    blocked: tuple[str, ...]  # gym: moves that this seat may name now, only to be refused
    refusals: int  # gym: how often this seat has been refused this turn
    history: tuple[Event, ...]  # of this match


def played_cards(view: View, seat: int | None = None) -> Cards:
    """The cards discarded in this match, by one seat or by all."""
    return tuple(
        [card for event in view.history if seat in (None, event.seat) for card in event.cards]
    )


def unseen_cards(view: View) -> Cards:
    """The cards in the other three hands, ascending."""
    return without(DECK, view.hand + played_cards(view))
