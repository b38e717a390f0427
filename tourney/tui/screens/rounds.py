"""The rounds of a tournament, or its bracket."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from tourney.results.stages import wording
from tourney.results.standings.tables import Standing, Standings, tournament_standings
from tourney.tui.screens.player_page import PlayerPage
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.page import Page
from tourney.tui.widgets.finder import PlayerFinder
from tourney.tui.widgets.rounds import Line, RoundColumns
from tourney.util.text import counted, ordinal


class RoundsPage(Page[Standings]):
    HEADING = "Rounds"
    HELP = """\
Each column is a round, with its tables and each player's mean score there, the best first. One
player is followed through all the rounds, and every column turns to its table.

In a knockout, **✓** marks those who went through, who are seated afresh by their results, and **★**
marks the winner. An asterisk marks a **fill-in**, which took an empty seat besides its own and
could gain nothing there. In Swiss, a player with a **bye** sat the round out, which costs nothing.
"""
    AUTO_FOCUS = "RoundColumns"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "find", "Find", tooltip="Find a player by its name"),
        Binding("enter", "open", "Its page", tooltip="Open the player's page"),
    ]

    def __init__(self, tournament: int, player: str) -> None:
        super().__init__()
        self._tournament = tournament
        self._columns = RoundColumns(player)

    def body(self) -> ComposeResult:
        yield self._columns
        yield Static(id="followed")

    def load(self) -> Standings:
        return tournament_standings(self.app.store, self._tournament)

    def show(self, data: Standings) -> None:
        assert data.stages
        self.set_heading(f"Rounds of tournament {self._tournament}", wording.verdict(data.stages))
        self._columns.show(data.stages, data.pool.rules.is_race)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.data is not None or action in ("back", "help")

    def on_round_columns_moved(self) -> None:
        (_, found, _), line = self._columns.chosen
        about = plain(self._columns.player).stylize("bold")
        if row := self._row():
            about += f" · {ordinal(row.rank)} in the standings"
        if row and row.placing:
            about += f" · strength {wording.with_margin(row.placing.strength)}"
        here = self._in_words(line) if found.is_drawn else "not drawn yet"
        self.query_one("#followed", Static).update(
            Content.assemble(about, f"\n{found.title}: {here}")
        )

    def _in_words(self, line: Line | None) -> str:
        assert self.data
        if line is None:
            return "did not play"
        if (seat := line.seat) is None:
            return "its strength in the final's games alone" if line.result else "had a bye"
        if seat.place is None:
            return "has no result yet"
        pool = self.data.pool
        where = "" if pool.rules.is_race else f" at table {seat.table}"
        fate = {True: ", and went through", False: ", and went out", None: ""}[seat.went_through]
        return (
            f"{ordinal(seat.place)}{where}{' as a fill-in' * seat.is_fill_in}, with mean"
            f" {pool.scoring.name} {wording.mean_of(seat)} in {counted(seat.games, 'game')}{fate}"
        )

    def _row(self) -> Standing | None:
        rows = self.data.rows if self.data else []
        return next((row for row in rows if self._name_of(row) == self._columns.player), None)

    def _name_of(self, row: Standing) -> str:
        assert self.data and self.data.stages
        return self.data.stages.names[row.player_id]

    def action_find(self) -> None:
        rows = self.data.rows if self.data else []

        def follow(index: int | None) -> None:
            if index is not None:
                self._columns.follow(self._name_of(rows[index]))

        self.app.push_screen(PlayerFinder.among(rows), follow)

    def action_open(self) -> None:
        if self.data and (row := self._row()):
            self.app.push_screen(PlayerPage(self.data, row))
