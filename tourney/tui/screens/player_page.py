"""One player in one table of standings."""

from functools import partial
from typing import ClassVar, Final, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from tourney.display.blocks import Table
from tourney.results.review.account import account_if_any
from tourney.results.review.wording import amount
from tourney.results.standings.profile import Profile, profile
from tourney.results.standings.tables import Standing, Standings
from tourney.store import imported_runs
from tourney.store.reviews import Selection
from tourney.tui.replay.games import GamesScreen
from tourney.tui.review.screen import open_review
from tourney.tui.review.subjects import of_player
from tourney.tui.screens.new_race import NewRace
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.page import Page
from tourney.tui.widgets.chart import ChartView
from tourney.tui.widgets.grid import as_grid
from tourney.util.text import printable

_COSTLIEST: Final = 5


class Shown(NamedTuple):
    profile: Profile
    has_judge: bool
    costliest: Table  # without the moves, which would show some of a seed's luck
    can_be_raced: bool


class PlayerPage(Page[Shown]):
    HEADING = "Player"
    HELP = """\
How one player has done in the games of the table that you came from, and how it plays. Scroll for
more, and press **g** to replay its games or **v** to review the latest of them. Its **loss by
context** and its **costliest decisions** cover whichever of its games have been reviewed.
On the page of a person with imported runs, **r** races any players on the seeds of those runs.

**Head to head** counts the games in which it finished ahead of a rival, level with it or behind
it. Its **lead** is its mean score less the rival's in those games, with a 95% interval once they
have met on enough game seeds.
"""
    CSS_PATH = "leaderboard.tcss"
    RELOAD_SECONDS = None
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("g", "games", "Games"),
        Binding("v", "review", "Review", tooltip="Review its latest games"),
        Binding("r", "race", "Race", tooltip="Race players against its imported runs"),
    ]

    def __init__(self, standings: Standings, row: Standing) -> None:
        super().__init__()
        self._standings = standings
        self._row = row
        self._is_stale = False  # a review may have added to it

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static("Reading its games…", id="facts")
            yield Container(id="panels")

    def on_mount(self) -> None:
        table = self._standings
        self.set_heading(printable(self._row.label), f"{table.title} · {table.pool.title}")

    def load(self) -> Shown:
        store, own = self.app.store, Selection(self._standings.scope, players=[self._row.player_id])
        found = account_if_any(store, own, _COSTLIEST)
        rows = [
            [str(each.game.id), each.chapter, amount(own.judge, each.finding.judgement.loss)]
            for each in (found.worst if found else ())
        ]
        costliest = Table([">game", "where", ">loss"], rows)
        can_be_raced = imported_runs.can_be_raced(store, self._standings.pool, self._row.player_id)
        page = profile(store, self._standings, self._row)
        return Shown(page, own.has_judge, costliest, can_be_raced)

    def show(self, data: Shown) -> None:
        own = data.profile
        facts = own.facts()
        if own.row.is_person and self._standings.tournament is None:
            facts.append("These are rated games. Profile, on Home, also counts those with hints.")
        self.query_one("#facts", Static).update(plain("\n".join(facts)))
        panels = [_panel(each.title, ChartView(each.chart), each.caption) for each in own.figures]
        if neighbours := own.neighbours():
            panels.insert(0, _panel("Around it", Static(as_grid(neighbours)), ""))
        rivals, left_out = own.rivals()
        if rivals.rows:
            panels.append(_panel("Head to head", Static(as_grid(rivals)), left_out))
        if losses := own.losses():
            panels.append(_panel("Loss by context", Static(as_grid(losses[0])), losses[1]))
        if data.costliest.rows:
            table = Static(as_grid(data.costliest))
            panels.append(_panel("Costliest decisions", table, "Press v to see the moves."))
        self.query_one("#panels").remove_children()
        self.query_one("#panels").mount_all(panels)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "race":
            return bool(self.data and self.data.can_be_raced)
        return action != "review" or bool(self.data and self.data.has_judge)

    def action_review(self) -> None:
        self._is_stale = True
        open_review(self.app, partial(of_player, self.app.store, self._standings, self._row))

    def on_screen_resume(self) -> None:
        if self._is_stale:
            self._is_stale, self.data = False, None

    def action_race(self) -> None:
        self.app.push_screen(NewRace(self._row.player, self._standings.pool))

    def action_games(self) -> None:
        self.app.push_screen(GamesScreen(self._standings.tournament, self._row.player_id))


def _panel(title: str, content: Widget, caption: str) -> Widget:
    parts = [Static(title, classes="title"), content, Static(plain(caption), classes="caption")]
    return Vertical(*parts, classes="panel")
