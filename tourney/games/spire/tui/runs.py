"""A race's runs side by side, to choose the one to replay."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from tourney.display.names import seat_names
from tourney.games.spire.tui.result import how_it_ended, hp_view, is_one_fight, look_of
from tourney.results.replay.run_comparison import compare_with_best
from tourney.tui.replay.parts import REPLAY_CSS, RunPlace, RunsScreen
from tourney.tui.replay.run_comparison import RunComparisonScreen
from tourney.tui.shell.background import in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.footer import KeysFooter
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.rows import Rows
from tourney.util.text import ordinal


class HpByFloor(RunsScreen):
    MEASURE = "HP"
    CSS_PATH: ClassVar = [REPLAY_CSS, "runs.tcss"]
    AUTO_FOCUS = "Rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f", "floors", "floor by floor", tooltip="This run beside the best of the others"),
        Binding("escape,h", "dismiss", "back"),
    ]

    app: BaseApp

    def compose(self) -> ComposeResult:
        rows = Rows(*map(self._entry, range(len(self.runs))), compact=True)
        rows.highlighted = self.current
        yield Static("[b $text-accent]HP by floor[/]  Choose a run to replay it.", id="tabs")
        yield hp_view(self.runs, self.app.theme_variables)
        yield rows
        if len(self.runs) > 1:
            yield Static(id="summary")
        yield KeysFooter()

    def _entry(self, at: int) -> Option:
        seat, name = self.game.seats[at], seat_names([each.name for each in self.game.seats])[at]
        mark, colour = look_of(at, self.app.theme_variables)
        score = f"{seat.score} HP lost" if is_one_fight(self.runs[at]) else f"floor {seat.score}"
        reached = seat.score_text if seat.forfeited else score
        ending = plain(f"  {reached} · {how_it_ended(self.runs[at])}").stylize(MUTED)
        return Option(
            Content.assemble(f"{ordinal(seat.rank):>4} ", (mark, colour.hex6), f" {name}", ending)
        )

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        if self.is_active:
            self.dismiss(RunPlace(event.option_index))

    def on_option_list_option_highlighted(self, event: Rows.OptionHighlighted) -> None:
        if len(self.runs) > 1:
            self._compare(event.option_index)

    @work(exclusive=True)
    async def _compare(self, leg: int) -> None:
        with self.app.showing_errors():
            found = await in_background(compare_with_best, self.app.store, self.game, leg)
            link = Content.from_markup(" [@click=screen.floors]Floor by floor (f)[/]")
            self.query_one("#summary", Static).update(plain(found.summary) + link)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "floors" or len(self.runs) > 1

    @work(exclusive=True, group="floors")
    async def action_floors(self) -> None:
        leg = self.query_one(Rows).highlighted or 0
        with self.app.showing_errors():
            found = await in_background(compare_with_best, self.app.store, self.game, leg)
            floor = await self.app.push_screen_wait(RunComparisonScreen(found))
            if floor is not None:
                self.dismiss(RunPlace(leg, floor))
