"""Every pair of players in one table of standings, or of those chosen from a large one."""

from typing import ClassVar, Final

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.content import Content
from textual.widgets import DataTable, Static

from tourney.results.standings import wording
from tourney.results.standings.head_to_head import HeadToHead
from tourney.results.standings.tables import FEW, Standing, Standings
from tourney.stats.intervals import FEWEST_SEEDS
from tourney.tui.screens.player_page import PlayerPage
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.page import Page
from tourney.tui.widgets.finder import PlayerFinder
from tourney.util.text import counted, printable

_WIDEST_NAME: Final = 24
_CELL_WIDTH: Final = len("▲100%")
_DEEPEST_TINT: Final = 0.45


class HeadToHeadPage(Page[Standings]):
    HEADING = "Head to head"
    HELP = f"""\
{wording.MATRIX_LEGEND}

Only the games in which both played count, since there they had the same opponents and the same
luck. A lead has an interval from {FEWEST_SEEDS} game seeds on. Enter opens the page of the row's
player.

Of a large field, it shows the player that you came from and its nearest rivals in the standings.
**/** adds any other player, and **x** takes the row's player out.
"""
    CSS_PATH = "leaderboard.tcss"
    RELOAD_SECONDS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "add", "Add a player"),
        Binding("x", "remove", "Remove", tooltip="Take this row's player out"),
    ]

    def __init__(self, standings: Standings, row: Standing) -> None:
        super().__init__()
        self._standings = standings
        self._rows, self._current = standings.rows, standings.rows[0]
        if standings.is_large:
            met = [rival for rival, _ in standings.rivals_of(row)]
            self._rows, self._current = standings.nearest(row, [row, *met], FEW), row

    def body(self) -> ComposeResult:
        yield DataTable[Text](cell_padding=0, fixed_columns=1, cursor_background_priority="css")
        yield Static(id="pair")
        yield Static(wording.MATRIX_LEGEND, classes="legend")

    def load(self) -> Standings:
        return self._standings

    def show(self, data: Standings) -> None:
        some = f" of {len(self._rows)} players in {len(data.rows):,}" * data.is_large
        self.set_heading(self.HEADING + some, wording.heading(data))
        table = self.query_one(DataTable).clear(columns=True)
        numbers = [data.place_of(row) + 1 for row in self._rows]
        digits = max(2, len(str(numbers[-1])))
        names = [Text(printable(row.label)) for row in self._rows]
        name_width = min(max(name.cell_len for name in names), _WIDEST_NAME)
        with_number = name_width + digits + 2
        room = (self.size.width - with_number - 8) // len(names)
        width = max(_CELL_WIDTH + 1, min(room, with_number))
        table.add_column("", width=with_number)
        for number, name in zip(numbers, names, strict=True):
            heading = f"{number} {name}" if width > 2 * _CELL_WIDTH - 2 else str(number)
            table.add_column(_centred(heading, width), width=width)
        for number, row, name in zip(numbers, self._rows, names, strict=True):
            name.truncate(name_width, overflow="ellipsis", pad=True)
            cells = [self._cell(data.head_to_head(row, rival), width) for rival in self._rows]
            table.add_row(Text.assemble(f"{number:{digits}} ", name), *cells)
        line = self._rows.index(self._current)
        table.move_cursor(row=line, column=1 if line else 2)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._standings.is_large or action not in ("add", "remove")

    def action_add(self) -> None:
        standings = self._standings

        def add(index: int | None) -> None:
            if index is not None:
                self._current = standings.rows[index]
                others = [row for row in self._rows if row is not self._current]
                self._rows = sorted([*others, self._current], key=standings.place_of)
                self.show(standings)

        self.app.push_screen(PlayerFinder.among(standings.rows, "Add a player"), add)

    def action_remove(self) -> None:
        if len(self._rows) > 1:
            del self._rows[line := self.query_one(DataTable).cursor_row]
            self._current = self._rows[min(line, len(self._rows) - 1)]
            self.show(self._standings)

    def on_data_table_cell_highlighted(self, event: DataTable.CellHighlighted) -> None:
        line, column = event.data_table.cursor_coordinate  # the players may have changed since
        row, rival = self._rows[line], self._rows[column - 1 if column else line]
        self.query_one("#pair", Static).update(self._pair(row, rival))

    def on_data_table_cell_selected(self, event: DataTable.CellSelected) -> None:
        self.app.push_screen(PlayerPage(self._standings, self._rows[event.coordinate.row]))

    def _cell(self, met: HeadToHead | None, width: int) -> Text:
        cell = _centred(wording.cell(met).rjust(_CELL_WIDTH), width)
        if met and not self.app.no_color:
            colours = self.app.theme_variables
            tint = Color.parse(colours["primary" if met.share > 0.5 else "accent"])
            depth = 2 * abs(met.share - 0.5) * _DEEPEST_TINT
            cell.stylize(f"on {Color.parse(colours['background']).blend(tint, depth).hex6}")
        return cell

    def _pair(self, row: Standing, rival: Standing) -> Content:
        name = plain(row.label).stylize("bold")
        if row is rival:
            return name
        names = Content.assemble(name, " and ", plain(rival.label).stylize("bold"))
        met = self._standings.head_to_head(row, rival)
        if met is None:
            return names + " have never met"
        score = self._standings.pool.scoring.name
        too_soon = f"too soon to tell, as it takes {FEWEST_SEEDS} seeds"
        verdict = met.separation.value if met.lead.has_interval else too_soon
        return names + (
            f": {verdict}\n{met.ahead:,} ahead, {met.level:,} level,"
            f" {met.behind:,} behind · lead in {score} {met.lead_text}"
            f" over {counted(met.seeds, 'seed')}"
        )


def _centred(text: str, width: int) -> Text:
    cell = Text(text)
    cell.truncate(width - 1, overflow="ellipsis")
    cell.align("center", width)
    return cell
