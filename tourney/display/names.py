"""Names, numbered where they repeat and shortened where there is little room."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count

from rich.cells import cell_len, set_cell_size

from tourney.util.text import printable


def seat_names(names: Sequence[str]) -> list[str]:
    """By seat. A player in several seats is numbered, so that its moves can be told apart."""
    numbers = {name: count(1) for name, seats in Counter(names).items() if seats > 1}
    return [printable(e) + (f" #{next(numbers[e])}" if e in numbers else "") for e in names]


def shortened(name: str, width: int, tail: int = 3) -> str:
    """At most `width` cells. The last `tail` characters stay, as long names often differ there."""
    if cell_len(name) <= width:
        return name
    end = name[-tail:] if width >= 10 else ""
    return f"{set_cell_size(name, max(width - cell_len(end) - 1, 0)).rstrip()}…{end}"


def abbreviated(name: str, width: int) -> str:
    """For a game's own names. An ellipsis marks the cut, and a final +, size or number stays."""
    if len(name) <= width:
        return name
    stem, ending = re.split(r"(?=\+\d*$|(?: \(\w\))?(?: -?[\d/]+)?$)", name, maxsplit=1)
    stem, ending = stem.removeprefix("The "), ending.replace("(", "").replace(")", "")
    room = width - len(ending)
    return stem + ending if len(stem) <= room else f"{stem[: max(room - 1, 1)].rstrip()}…{ending}"
