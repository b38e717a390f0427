"""Where a field becomes too large to take pair by pair.

A large one has its own ways of choosing tables, of rating a race and of keeping its totals.
Stored results depend on the boundary, so it cannot move.
"""

from typing import Final

MOST_IN_A_SMALL_FIELD: Final = 50


def is_large(players: int) -> bool:
    return players > MOST_IN_A_SMALL_FIELD
