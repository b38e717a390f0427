"""The matrix of verdicts: as much of it around the cursor as there is room for."""

from collections.abc import Sequence
from itertools import groupby
from typing import ClassVar, Final

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import clamp
from textual.message import Message
from textual.widget import Widget

from players.spire.synergy.fit import Verdicts
from rulesets.spire.cards.base import CARDS
from tourney.games.spire.synergy.cards import Pair, name_of
from tourney.games.spire.tui.synergy.wording import STYLES
from tourney.tui.shell.themes import MUTED

STRONG: Final = 5  # the worth from which a pair has the heavier symbol
_HEADER_LINES: Final = 2
_PAGE: Final = 10
_CURSOR: Final = "bold reverse $accent"
_CROSSHAIR: Final = "on $primary 20%"
_ROWS: Final = Binding.Group("First", compact=True)
_COLUMNS: Final = Binding.Group("Second", compact=True)
_SYMBOLS: Final = {(1, True): "#", (1, False): "+", (-1, False): "-", (-1, True): "="}


class PairMap(Widget, can_focus=True):
    """The row's card is played first, and the column's second."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1, 0)", "The card that is played first", group=_ROWS),
        Binding("down", "step(1, 0)", "The card that is played first", group=_ROWS),
        Binding("left", "step(0, -1)", "The card that follows it", group=_COLUMNS),
        Binding("right", "step(0, 1)", "The card that follows it", group=_COLUMNS),
        Binding("pageup", f"step(-{_PAGE}, 0)", "Ten rows up or down", show=False),
        Binding("pagedown", f"step({_PAGE}, 0)", "Ten rows up or down", show=False),
        Binding("shift+left", f"step(0, -{_PAGE})", "Ten columns left or right", show=False),
        Binding("shift+right", f"step(0, {_PAGE})", "Ten columns left or right", show=False),
        Binding("space", "swap", "Swap", tooltip="Play the two cards in the other order"),
    ]

    class Moved(Message):
        pass

    def __init__(self, cards: Sequence[str], verdicts: Verdicts) -> None:
        super().__init__()
        self._cards = cards
        self._name_width = 1 + max(len(name_of(card)) for card in cards)
        self._verdicts = verdicts
        self._row = self._column = 0
        self._top = self._left = 0

    @property
    def pair(self) -> Pair:
        return self._cards[self._row], self._cards[self._column]

    def go_to(self, first: str, second: str) -> None:
        self._point(self._cards.index(first), self._cards.index(second))

    def action_step(self, down: int, across: int) -> None:
        self._point(self._row + down, self._column + across)

    def action_swap(self) -> None:
        self._point(self._column, self._row)

    def on_click(self, event: events.Click) -> None:
        if at := event.get_content_offset(self):
            down, across = at.y - _HEADER_LINES, at.x - self._name_width
            self._point(
                self._top + down if down >= 0 else self._row,
                self._left + across // self._cell_width if across >= 0 else self._column,
            )

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1, 0)

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1, 0)

    def _point(self, row: int, column: int) -> None:
        last = len(self._cards) - 1
        self._row, self._column = clamp(row, 0, last), clamp(column, 0, last)
        self.refresh()
        self.post_message(self.Moved())

    @property
    def _cell_width(self) -> int:
        return 2 if self.size.width >= self._name_width + 2 * len(self._cards) else 1

    def render(self) -> Content:
        rows = self._window(self._top, self._row, self.size.height - _HEADER_LINES)
        room = (self.size.width - self._name_width) // self._cell_width
        columns = self._window(self._left, self._column, room)
        self._top, self._left = rows.start, columns.start
        lines = [self._types(columns), self._pointer(columns)]
        return Content("\n").join([*lines, *(self._line(row, columns) for row in rows)])

    def _window(self, start: int, cursor: int, room: int) -> range:
        """Moved no further than it takes to hold the cursor."""
        room = clamp(room, 1, len(self._cards))
        start = min(clamp(start, cursor - room + 1, cursor), len(self._cards) - room)
        return range(start, start + room)

    def _types(self, columns: range) -> Content:
        line = "first ↓ second →".ljust(self._name_width)
        for kind, alike in groupby(CARDS[self._cards[column]].type for column in columns):
            width = len(list(alike)) * self._cell_width
            line += f"┌{kind.title()}s".ljust(width, "─")[:width]
        return Content.styled(line, MUTED)

    def _pointer(self, columns: range) -> Content:
        name = name_of(self._cards[self._column])
        at = self._name_width + (self._column - columns.start) * self._cell_width
        fits_right = at + len(name) + 2 <= self.size.width
        line = f"{' ' * at}▾ {name}" if fits_right else f"{name} ▾".rjust(at + 1)
        return Content.styled(line, "bold $text-accent")

    def _line(self, row: int, columns: range) -> Content:
        name = name_of(self._cards[row])
        parts = [
            (name, _CURSOR if row == self._row else ""),
            (" " * (self._name_width - len(name)), ""),
        ]
        for column in columns:
            symbol, style = self._cell(self._cards[row], self._cards[column])
            if (row, column) == (self._row, self._column):
                style = _CURSOR
            elif row == self._row or column == self._column:
                style = f"{style} {_CROSSHAIR}"
            parts.append((symbol.ljust(self._cell_width), style))
        # Runs of one style are joined, since a span for each cell makes a large map slow to draw.
        runs = groupby(parts, key=lambda part: part[1])
        return Content.assemble(*(("".join(text for text, _ in run), style) for style, run in runs))

    def _cell(self, first: str, second: str) -> tuple[str, str]:
        verdict = self._verdicts.get((first, second))
        if verdict is None:
            return " ", MUTED
        strong = abs(verdict.worth) >= STRONG
        return _SYMBOLS.get((verdict.label, strong), "·"), STYLES[verdict.label]
