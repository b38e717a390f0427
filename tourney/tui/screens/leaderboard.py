"""The ratings of one pool at a time."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, Select, Static

from tourney.standings import Standings, leaderboard
from tourney.store import pools
from tourney.store.pools import Pool
from tourney.text import counted
from tourney.tui.dialogs import plain
from tourney.tui.screens.page import Page
from tourney.tui.widgets.standings import StandingsTable

COLUMNS_HELP = """\
- **rating** is TrueSkill's μ − 3σ: the skill that the player very likely has at least. μ is the
  best guess and σ its uncertainty, which shrinks with every game.
- **±95%** gives the mean score in a match with its 95% interval. It is `?` until the player has
  met two independent sets of deals.
- **wins** is the share of matches won.
- **faults** counts answers that were unreadable, illegal, cut off or late. **!** flags a player
  that had over a tenth of its moves replaced by random ones, so its result says little about it.
- **=** marks a shared rank, and **#** after a name tells apart two versions of a player.
"""


class Board(NamedTuple):
    pools: list[Pool]
    standings: Standings | None


class Leaderboard(Page[Board]):
    HEADING = "Leaderboard"
    HELP = f"""\
Each game and set of rules is a pool with ratings of its own. Players are ranked by rating.

A bar is solid up to the rating, has a dot at μ, and its line ends at μ + 3σ. Where two lines
overlap, the order of those players is not settled.

{COLUMNS_HELP}
A mean depends on whom the player has met. To compare players on equal terms, run a tournament.
"""
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "Previous pool", show=False, priority=True),
        Binding("right", "turn(1)", "Next pool", priority=True),
        Binding("n", "app.go('new game')", "New game"),
        Binding("t", "app.go('new tournament')", "New tournament"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._pool_id: int | None = None
        self._offered: list[Pool] = []

    def body(self) -> ComposeResult:
        with Horizontal(id="pools", classes="when-filled"):
            yield Select[int]([(" ", 0)], allow_blank=False, compact=True)
            yield Static(id="count")
        yield StandingsTable().add_class("when-filled")
        yield Static(
            "[$primary]▆▆▆[/] rating, μ − 3σ   [$accent]──●──[/] where the skill may lie, μ ± 3σ\n"
            "TrueSkill depends on the order of the games; the mean does not.",
            classes="legend when-filled",
        )
        yield Static(
            "[b]Nobody is rated yet.[/]\n\nFinish a game or run a tournament, and its players"
            " appear here.",
            classes="when-empty",
        )
        with Horizontal(classes="when-empty"):
            yield Button("New game", action="app.go('new game')", compact=True)
            yield Button("New tournament", action="app.go('new tournament')", compact=True)

    def load(self) -> Board:
        played = pools.played(self.app.store)
        chosen = [each for each in played if each.id == self._pool_id] or played
        standings = leaderboard(self.app.store, chosen[0]) if chosen else None
        return Board(sorted(played, key=lambda pool: pool.id or 0), standings)

    def show(self, data: Board) -> None:
        self.show_empty(not data.standings)
        self.refresh_bindings()
        if not data.standings:
            return
        table, chooser = self.query_one(StandingsTable), self.query_one(Select)
        self._pool_id = self._pool_id or data.standings.pool.id
        if data.pools != self._offered:
            self._offered = data.pools
            with self.prevent(Select.Changed):
                chooser.set_options((plain(pool.title), pool.id) for pool in data.pools)
                chooser.value = self._pool_id
        place = f"pool {data.pools.index(data.standings.pool) + 1} of {len(data.pools)}"
        games = counted(data.standings.games, "rated game")
        self.query_one("#count", Static).update(f"{place} · {games}")
        table.show(data.standings)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or len(self._offered) > 1

    def action_turn(self, step: int) -> None:
        chooser = self.query_one(Select)
        ids = [pool.id for pool in self._offered]
        chooser.value = ids[(ids.index(chooser.selection) + step) % len(ids)]

    def on_select_changed(self, event: Select.Changed) -> None:
        if isinstance(event.value, int) and event.value:
            self._pool_id = event.value
            self.query_one(StandingsTable).rows.focus()
            self.reload()
