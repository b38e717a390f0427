"""The name in large letters, in the theme's colours."""

from typing import Final

from textual.color import Color
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

_PIXELS: Final = (
    "######  ####  ##  ## #####  ##   ## ###### ##  ##",
    "  ##   ##  ## ##  ## ##  ## ###  ## ##     ##  ##",
    "  ##   ##  ## ##  ## ##  ## #### ## #####   #### ",
    "  ##   ##  ## ##  ## #####  ## #### ##       ##  ",
    "  ##   ##  ## ##  ## ## ##  ##  ### ##       ##  ",
    "  ##    ####   ####  ##  ## ##   ## ######   ##  ",
)
_HALVES: Final = {"  ": " ", "# ": "▀", " #": "▄", "##": "█"}
_SMALL: Final = [
    "".join(_HALVES[top + bottom] for top, bottom in zip(upper, lower, strict=True))
    for upper, lower in zip(_PIXELS[::2], _PIXELS[1::2], strict=True)
]
_LARGE: Final = [row.replace(" ", "  ").replace("#", "██") for row in _PIXELS]


class Wordmark(Widget):
    """Twice the size where its style gives it the room."""

    ALLOW_SELECT = False

    def render(self) -> Content:
        roomy = self.size.height >= len(_LARGE) and self.size.width >= len(_LARGE[0])
        rows = _LARGE if roomy else _SMALL
        start, end = (Color.parse(self.app.theme_variables[each]) for each in ("accent", "error"))
        styles = [Style(foreground=start.blend(end, x / len(rows[0]))) for x in range(len(rows[0]))]
        return Content("\n").join(
            Content.assemble(*map(Content.styled, row, styles)) for row in rows
        )
