"""Spend less time on looking for garbage, in the processes that are tourney's own."""

import gc
from typing import Final

# With Python's own threshold, looking takes a tenth of a tournament's time, and more of a start's.
_OBJECTS_PER_COLLECTION: Final = 20_000


def collect_seldom() -> None:
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
