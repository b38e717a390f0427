"""Pictures made of characters. A picture is a list of lines, and none of them is ever markup."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import TypeAlias

from textual.content import Content

Picture: TypeAlias = list[Content]


class Canvas:
    """A grid on which later strokes cover earlier ones. For characters one cell wide."""

    def __init__(self, width: int, height: int) -> None:
        self._rows = [[(" ", "")] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        self._rows[y][x : x + len(text)] = [(character, style) for character in text]

    def picture(self) -> Picture:
        return [
            Content.assemble(
                *[
                    ("".join(character for character, _ in run), style)
                    for style, run in groupby(row, itemgetter(1))
                ]
            )
            for row in self._rows
        ]


def width_of(picture: Picture) -> int:
    return max((line.cell_length for line in picture), default=0)


def centred(picture: Picture, width: int) -> Picture:
    """As one block, so that its lines stay aligned with each other."""
    margin = max(width - width_of(picture), 0) // 2
    return [line.pad_left(margin) for line in picture]


def beside(pictures: Sequence[Picture], gap: int) -> Picture:
    """Left to right, with their middles level."""
    height = max(len(picture) for picture in pictures)
    columns = []
    for picture in pictures:
        width, above = width_of(picture), (height - len(picture)) // 2
        lines = [Content()] * above + picture + [Content()] * (height - len(picture) - above)
        columns.append([line.pad_right(width - line.cell_length) for line in lines])
    return [Content(" " * gap).join(row) for row in zip(*columns, strict=True)]


def first_fitting(width: int, *wordings: Content) -> Content:
    """The last is cut short if none fits."""
    fitting = (wording for wording in wordings if wording.cell_length <= width)
    return next(fitting, wordings[-1].truncate(width, ellipsis=True))


def as_content(picture: Picture) -> Content:
    return Content("\n").join(picture)
