"""How the person at the keyboard is doing, one game at a time."""

from typing import ClassVar, Final, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content
from textual.widgets import Static, Tab, Tabs

from players.roster import HUMAN
from rulesets import get_ruleset, ruleset_names
from rulesets.errors import name_key
from tourney.results.career.base import HELPED, Panel
from tourney.results.career.summary import Summary, summary
from tourney.results.challenges.daily import Streak, streak, today
from tourney.store import people
from tourney.tui.profile.history import History, lines_of
from tourney.tui.profile.naming import ask_name
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.page import Page
from tourney.tui.widgets.grid import as_grid

_LATEST: Final = 5
_PANEL_WIDTH: Final = 38


class Shown(NamedTuple):
    name: str
    others: list[str]  # who else has played here
    summaries: dict[str, Summary]  # by ruleset
    dailies: Streak


class ProfilePage(Page[Shown]):
    HEADING = "Profile"
    HELP = f"""\
How you are doing, worked out from every whole game that you have finished, rated or not. Practice
is left out. `{HELPED}` marks what you did with a hint or an undo, and in a table of wins it says
how many of them had such help.

A game at a table is won by coming first. A run is won by reaching its end, however its rivals did.
**h** lists all your games, and Enter there tells how one went.

The quick game on Home follows this record. Where there are levels, it moves up once you are rated
above the bot that you have been playing, and back down if you fall below the one before.

Games belong to the name that they were played under. **n** changes to another name and its games.
"""
    CSS_PATH = "profile.tcss"
    RELOAD_SECONDS = None
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "Previous game", show=False, priority=True),
        Binding("right", "turn(1)", "Other game", priority=True),
        Binding("h,enter", "history", "History", tooltip="List all your games"),
        Binding("n", "rename", "Name", tooltip="Play under another name"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._rulesets = ruleset_names()
        self._tabs = Tabs(*(Tab(plain(get_ruleset(each).title)) for each in self._rulesets))
        self._tabs.can_focus = False

    def body(self) -> ComposeResult:
        yield self._tabs
        with VerticalScroll():
            yield Static("Reading your games…", id="sentences")
            yield ItemGrid(id="panels", min_column_width=_PANEL_WIDTH)
            yield Static(id="latest")

    def load(self) -> Shown:
        store, name = self.app.store, self.app.preferences.person
        others = [each for each in people.names(store) if name_key(each) != name_key(name)]
        summaries = {each: summary(store, name, each) for each in self._rulesets}
        return Shown(name, others, summaries, streak(store, today(), name))

    def show(self, data: Shown) -> None:
        self.set_heading(
            self.HEADING, data.name + f" · daily {data.dailies}" * bool(data.dailies.longest)
        )
        latest = [
            max((each.game.game_id for each in own.history[:1]), default=0)
            for own in data.summaries.values()
        ]
        self._tabs.active = self._tabs.query(Tab)[latest.index(max(latest))].id or ""
        self._draw()

    @property
    def _ruleset(self) -> str:
        tabs = [each.id for each in self._tabs.query(Tab)]
        return self._rulesets[tabs.index(self._tabs.active) if self._tabs.active else 0]

    def on_tabs_tab_activated(self) -> None:
        self._draw()

    def _draw(self) -> None:
        if not self.data:
            return
        own = self.data.summaries[self._ruleset]
        first, *rest = own.sentences
        if not own.history:
            rest.append("Play one from Home, and your bests and your history appear here.")
            if self.data.others:
                rest.append(f"Played here as {self.data.others[0]}? Press n to change your name.")
        sentences = [plain(first).stylize("bold"), *map(plain, rest)]
        self.query_one("#sentences", Static).update(Content("\n").join(sentences))
        panels = self.query_one("#panels")
        panels.remove_children()
        panels.mount_all(map(_panel, own.panels))
        latest = self.query_one("#latest", Static)
        latest.display = bool(own.history)
        if own.history:
            latest.border_title, latest.border_subtitle = "Latest", "h lists them all"
            latest.update(Content("\n").join(lines_of(own.history[:_LATEST])))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "history":
            return bool(self.data and self.data.summaries[self._ruleset].history)
        return action != "rename" or bool(self.data and not self.app.at_table)

    def action_turn(self, step: int) -> None:
        (self._tabs.action_next_tab if step > 0 else self._tabs.action_previous_tab)()

    def action_history(self) -> None:
        if self.data and self.is_active:
            whose = f"{self.data.name} · {get_ruleset(self._ruleset).title}"
            self.app.push_screen(History(whose, self.data.summaries[self._ruleset].history))

    @work(exclusive=True, group="name")
    async def action_rename(self) -> None:
        assert self.data is not None
        others = f" Also played here: {', '.join(self.data.others[:5])}." * bool(self.data.others)
        why = f"Each name keeps its own games and ratings. Skip plays as {HUMAN}.{others}"
        if await ask_name(self.app, why, self.app.preferences.name):
            self.data = None
            self.reload()


def _panel(panel: Panel) -> Static:
    grid = as_grid(panel.table)
    grid.expand, grid.show_header = True, bool(panel.table.headings[0])
    box = Static(grid, classes="panel")
    box.border_title = panel.title
    return box
