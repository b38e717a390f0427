"""Play thousands of matches out at once, by the rulebook, with a fixed preference in every seat.

The engine would be far too slow. A test checks that the two agree.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np

from rulesets.chefshat.cards import EMPTY_BOARD, JOKER, JOKERS_IN_DECK, POINTS_BY_PLACE, SEATS
from rulesets.chefshat.engine import NOBODY, ChefsHat
from tourney.games.chefshat.suite.preferences import (
    SIZES,
    VALUES,
    Integers,
    Preference,
    board_value,
    counts_by_seat,
)

_ROWS: Final = (np.arange(VALUES) * VALUES)[:, None]


def mean_points(
    games: Sequence[tuple[ChefsHat, Integers]], seat: int, seated: Sequence[Preference]
) -> list[float]:
    """For each game, what the seat scores over its changes of the hands, from `PossibleDeals`."""
    deals = games[0][1].shape[-1]

    def repeated(values: Sequence[object]) -> Integers:
        return np.repeat(np.array(values, np.intp).T, deals, axis=-1)

    states = [game for game, _ in games]
    # By seat, value and play-out. The play-out is the last axis of every array.
    hands = np.concatenate(
        [counts_by_seat(game.hands)[..., None] + changes for game, changes in games], axis=-1
    ).astype(np.int8)
    left = repeated([[len(hand) for hand in game.hands] for game in states])
    passed = repeated([game.view(0).passed for game in states]) > 0
    value = repeated([board_value(game) for game in states])
    size = repeated([len(game.board) for game in states])
    last = repeated([game.last_discarder if game.board else NOBODY for game in states])
    first = repeated([game.seat for game in states])
    points = repeated([_points(game, seat) for game in states])
    running = np.arange(len(points))
    while len(running):
        for mover, preference in enumerate(seated):
            is_due = first <= mover
            # The turn comes back to whoever played last only when all the others have passed.
            is_done = is_due & (last == mover)
            value[is_done], size[is_done] = EMPTY_BOARD, 0
            passed &= ~is_done
            at = np.flatnonzero(is_due & ~passed[mover] & (left[mover] > 0))
            hand = hands[mover].take(at, axis=1)
            table = (
                (value[at] * SIZES + size[at]) * (JOKERS_IN_DECK + 1) + hand[JOKER]
            ) * VALUES**2
            ranks = preference.ranks.take(table + _ROWS + hand).max(axis=0)
            passed[mover, at] = ranks == 0
            at, ranks = at[ranks > 0], ranks[ranks > 0]
            played, count, jokers = preference.shapes.take(ranks, axis=1)
            hands[mover, played, at] -= count
            hands[mover, JOKER, at] -= jokers
            value[at], size[at], last[at] = played, count + jokers, mover
            left[mover, at] -= count + jokers
            if mover == seat:
                out = at[left[seat, at] == 0]
                points[running[out]] = (left[:, out] > 0).sum(axis=0)
        on = np.flatnonzero((left[seat] > 0) & ((left > 0).sum(axis=0) > 1))
        first = np.zeros_like(on)
        hands, left, passed = hands.take(on, axis=-1), left[:, on], passed[:, on]
        value, size, last, running = value[on], size[on], last[on], running[on]
    means: list[float] = (points.reshape(-1, deals).sum(axis=1) / deals).tolist()
    return means


def _points(game: ChefsHat, seat: int) -> int:
    """Those of the last place, unless the seat is already out."""
    return POINTS_BY_PLACE[game.finished.index(seat) if seat in game.finished else SEATS - 1]
