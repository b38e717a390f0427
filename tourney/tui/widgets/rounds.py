"""A tournament's rounds side by side, with one player followed through them all."""

from collections.abc import Sequence
from typing import ClassVar, Final, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from tourney.core.rounds import FINAL
from tourney.results.stages import wording
from tourney.results.stages.reading import TITLES, RoundResult, Seat, StageResult, Stages
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.themes import MUTED
from tourney.util.text import counted

_NARROWEST: Final = 23
_WIDEST: Final = 36
_GAP: Final = 2
_HEADING_LINES: Final = 2


class Line(NamedTuple):
    """A player's, or else the title of the lines below it."""

    text: str
    is_player: bool = False
    result: str = ""
    seat: Seat | None = None


class Column(NamedTuple):
    stage: StageResult
    round: RoundResult
    lines: Sequence[Line]

    def line_of(self, player: str) -> int | None:
        own = (at for at, each in enumerate(self.lines) if each.is_player and each.text == player)
        return next(own, None)


class RoundColumns(Widget, can_focus=True):
    """Only what is on view is drawn, so a field of any size is as quick."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "round(-1)", "Round", key_display="←→", tooltip="Another round"),
        Binding("right", "round(1)", show=False),
        Binding("up", "player(-1)", "Player", key_display="↑↓", tooltip="Follow another player"),
        Binding("down", "player(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "player(-100000)", show=False),
        Binding("end", "player(100000)", show=False),
    ]

    class Moved(Message):
        """The cursor has, or what is under it."""

    def __init__(self, player: str) -> None:
        super().__init__()
        self.player = player
        self._columns: list[Column] = []
        self._column = self._first = 0  # the cursor's, and the first on view
        self._line: int | None = None  # None in a round that the player is not in

    @property
    def chosen(self) -> tuple[Column, Line | None]:
        column = self._columns[self._column]
        return column, None if self._line is None else column.lines[self._line]

    def show(self, stages: Stages, is_race: bool) -> None:
        is_first = not self._columns
        self._columns = [
            Column(stage, each, _lines(stage, each, is_race))
            for stage in stages.all
            for each in stage.rounds
        ]
        if is_first:
            self.follow(self.player)
        else:
            column, line = self._columns[self._column], self._line
            # A player may have several lines in a round, and the cursor stays on its own.
            stays = (
                line is not None
                and line < len(column.lines)
                and column.lines[line].text == self.player
            )
            self._move(self._column, line if stays else None)

    def follow(self, player: str) -> None:
        """In its latest round."""
        self.player = player
        own = [at for at, each in enumerate(self._columns) if each.line_of(player) is not None]
        self._move(max(own, default=0))

    def action_round(self, step: int) -> None:
        self._move(min(max(self._column + step, 0), len(self._columns) - 1))

    def action_player(self, step: int) -> None:
        lines = self._columns[self._column].lines
        if players := [at for at, each in enumerate(lines) if each.is_player]:
            index = 0 if self._line is None else players.index(self._line) + step
            self._move(self._column, players[min(max(index, 0), len(players) - 1)])

    def action_page(self, step: int) -> None:
        self.action_player(step * max(1, self._room * 3 // 4))

    def on_mouse_scroll_down(self) -> None:
        self.action_player(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_player(-1)

    def on_click(self, event: events.Click) -> None:
        shown, width = self._on_view()
        if (offset := event.get_content_offset(self)) and offset.x // (width + _GAP) < len(shown):
            index = shown[offset.x // (width + _GAP)]
            lines, line = self._columns[index].lines, self._top(index) + offset.y - _HEADING_LINES
            is_player = (
                offset.y >= _HEADING_LINES and 0 <= line < len(lines) and lines[line].is_player
            )
            self._move(index, line if is_player else None)

    def _move(self, column: int, line: int | None = None) -> None:
        """Without a line, to the one of the player that is followed."""
        own = self._columns[column]
        self._column, self._line = column, own.line_of(self.player) if line is None else line
        if self._line is not None:
            self.player = own.lines[self._line].text
        self.refresh()
        self.post_message(self.Moved())

    @property
    def _room(self) -> int:
        return max(1, self.size.height - _HEADING_LINES)

    def _on_view(self) -> tuple[range, int]:
        """The columns, which take in the cursor's, and the width of each."""
        total = len(self._columns)
        count = min(total, max(1, (self.size.width + _GAP) // (_NARROWEST + _GAP)))
        self._first = min(max(self._first, self._column - count + 1), self._column, total - count)
        width = min(_WIDEST, (self.size.width + _GAP) // max(count, 1) - _GAP)
        return range(self._first, self._first + count), width

    def _top(self, index: int) -> int:
        """A column's first line on view. A short one is centred, as in a bracket."""
        column = self._columns[index]
        spare = len(column.lines) - self._room
        if spare <= 0:
            longest = max(len(self._columns[each].lines) for each in self._on_view()[0])
            return -((min(longest, self._room) - len(column.lines)) // 2)
        line = self._line if index == self._column else column.line_of(self.player)
        return min(max((line or 0) - self._room // 2, 0), spare)

    def render(self) -> Content:
        shown, width = self._on_view()
        columns = [self._drawn(each, shown, width) for each in shown]
        rows = (Content(" " * _GAP).join(cells) for cells in zip(*columns, strict=True))
        return Content("\n").join(rows)

    def _drawn(self, index: int, shown: range, width: int) -> list[Content]:
        stage, own, lines = self._columns[index]
        before = "‹ " * (0 < index == shown[0])
        after = " ›" * (index == shown[-1] < len(self._columns) - 1)
        style = "bold $text-primary" if index == self._column else "bold"
        title = Content.styled(f"{before}{own.title}", style).truncate(width - len(after), pad=True)
        kind = f"Top {own.players}" if stage.kind == FINAL else TITLES[stage.kind]
        about = f"{kind} · {wording.games_in(own)}"
        drawn = [
            title + after,
            Content.styled(about, MUTED).truncate(width, ellipsis=True, pad=True),
        ]
        top = self._top(index)
        for at in range(top, top + self._room):
            if 0 <= at < len(lines):
                is_cursor = (index, at) == (self._column, self._line)
                drawn.append(self._line_drawn(lines[at], width, is_cursor))
            else:
                drawn.append(Content(" " * width))
        return drawn

    def _line_drawn(self, line: Line, width: int, is_cursor: bool) -> Content:
        if not line.is_player:
            return Content.styled(f"── {line.text} ".ljust(width, "─"), MUTED).truncate(width)
        is_followed = line.text == self.player
        name = plain(line.text).truncate(width - len(line.result) - 2, ellipsis=True, pad=True)
        drawn = Content.assemble("▸" if is_followed else " ", name, " ", line.result)
        if is_followed:
            return drawn.stylize("bold $text-accent" + " reverse" * is_cursor)
        is_out = line.seat and (line.seat.is_fill_in or line.seat.went_through is False)
        return drawn.stylize(MUTED) if is_out else drawn


def _lines(stage: StageResult, found: RoundResult, is_race: bool) -> list[Line]:
    if not found.is_drawn:
        return [Line(f"{counted(found.players, 'player')} to come")]
    lines = []
    winners = wording.winners(stage) if found is stage.rounds[-1] else []
    if stage.finalists and len(found.tables) > 1:
        lines.append(Line("strength in all"))
        for each in stage.finalists:
            mark = "★" if each.player in winners else " "
            lines.append(Line(each.player, True, f"{each.strength.value:+z.2f} {mark}"))
        winners = []
    for table in found.tables:
        lines.append(Line(counted(len(table), "player") if is_race else f"table {table[0].table}"))
        lines += [Line(each.player, True, _result(each, winners), each) for each in table]
    return lines + [Line("bye")] * bool(found.byes) + [Line(each, True) for each in found.byes]


def _result(seat: Seat, winners: Sequence[str]) -> str:
    mark = "*" if seat.is_fill_in else "✓" if seat.went_through else " "
    return f"{wording.mean_of(seat)} {'★' if seat.player in winners else mark}"
