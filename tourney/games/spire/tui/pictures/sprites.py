"""Our own drawings of creatures, events and rooms, which are in the files of `art`.

There, each id has its `drawings` from the smallest up, and an event has a `scene` too. A letter is
a pixel of that colour, a dot is empty, and two pixels, one above the other, make a cell.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple, TypeAlias

from textual.content import Content

from tourney.tui.play.drawing import Part, Picture

# No theme changes them, for a Green Louse must be green. They show on light and dark grounds.
COLOURS: Final = {
    "r": "#d9505a",
    "R": "#a03744",
    "o": "#e07f33",
    "y": "#dcae2e",
    "g": "#55b05a",
    "G": "#37804a",
    "c": "#38b0aa",
    "b": "#4a90d9",
    "B": "#4263ad",
    "p": "#9a78d8",
    "P": "#7052ab",
    "m": "#dd74a4",
    "n": "#a56e3e",
    "N": "#75502f",
    "t": "#cfa676",
    "s": "#9298a4",
    "S": "#626978",
    "w": "#dedbd2",
    "k": "#14171f",
}
EMPTY: Final = "."

Pixels: TypeAlias = tuple[str, ...]


class Art(NamedTuple):
    drawings: tuple[Pixels, ...]
    scene: str = ""


@cache
def gallery(name: str) -> dict[str, Art]:
    """The `creatures` or the `events` by id, or the `rooms` by their screens' names."""
    text = (Path(__file__).parent / "art" / f"{name}.toml").read_text(encoding="utf-8")
    return {
        id: Art(tuple(tuple(each.split()) for each in art["drawings"]), art.get("scene", ""))
        for id, art in tomllib.loads(text).items()
    }


def figure(creature_id: str, width: int, height: int, tint: str = "") -> Picture:
    """The largest that fits in so many cells, or nothing."""
    drawings = gallery("creatures")[creature_id].drawings
    fitting = [each for each in drawings if len(each[0]) <= width and len(each) <= 2 * height]
    return painted(fitting[-1], tint) if fitting else []


@cache
def painted(pixels: Pixels, tint: str = "") -> Picture:
    """With a `tint`, it is a silhouette of that colour."""
    return [
        Content.assemble(*[_cell(*pair, tint) for pair in zip(upper, lower, strict=True)])
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    ]


def doubled(pixels: Pixels) -> Pixels:
    return tuple("".join(2 * pixel for pixel in row) for row in pixels for _ in range(2))


def _cell(upper: str, lower: str, tint: str) -> Part:
    if upper == lower == EMPTY:
        return " "
    if EMPTY in (upper, lower):
        return ("▄", tint or COLOURS[lower]) if upper == EMPTY else ("▀", tint or COLOURS[upper])
    if tint:
        return "█", tint
    return "█" if upper == lower else "▀", f"{COLOURS[upper]} on {COLOURS[lower]}"
