"""A race's runs side by side, to choose the one to replay."""

from functools import cached_property
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from tourney.display.names import seat_names
from tourney.games.spire.tui.result import how_it_ended, hp_view, is_one_fight, look_of
from tourney.results.replay.run_comparison import best_other, compare_with_best
from tourney.stats.field_size import is_large
from tourney.tui.replay.parts import REPLAY_CSS, RunPlace, RunsScreen
from tourney.tui.replay.run_comparison import RunComparisonScreen
from tourney.tui.shell.background import in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.footer import KeysFooter
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.chart import ChartView
from tourney.tui.widgets.finder import PlayerFinder
from tourney.tui.widgets.rows import Rows
from tourney.util.text import ordinal


class HpByFloor(RunsScreen):
    """A large race is listed best first, and its chart has only the chosen run and the best."""

    MEASURE = "HP"
    CSS_PATH: ClassVar = [REPLAY_CSS, "runs.tcss"]
    AUTO_FOCUS = "Rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f", "floors", "floor by floor", tooltip="This run beside the best of the others"),
        Binding("slash", "find", "find", tooltip="Find a player by its name"),
        Binding("escape,h", "dismiss", "back"),
    ]

    app: BaseApp

    @property
    def _is_large(self) -> bool:
        return is_large(len(self.runs))

    @cached_property
    def _names(self) -> list[str]:
        return seat_names([each.name for each in self.game.seats])

    @cached_property
    def _legs(self) -> list[int]:
        """As they are listed."""
        legs = list(range(len(self.runs)))
        return sorted(legs, key=lambda at: self.game.seats[at].rank) if self._is_large else legs

    def compose(self) -> ComposeResult:
        rows = Rows(*map(self._entry, self._legs), compact=True)
        rows.highlighted = self._legs.index(self.current)
        rows.set_class(self._is_large, "long")
        yield Static("[b $text-accent]HP by floor[/]  Choose a run to replay it.", id="tabs")
        yield hp_view(
            [self.runs[self.current]] if self._is_large else self.runs, self.app.theme_variables
        )
        yield rows
        if len(self.runs) > 1:
            yield Static(id="summary")
        yield KeysFooter()

    def on_mount(self) -> None:
        self.call_after_refresh(self.query_one(Rows).scroll_to_highlight)

    def _marked(self, at: int, look: int) -> Content:
        mark, colour = look_of(look, self.app.theme_variables)
        return Content.assemble((mark, colour.hex6), f" {self._names[at]}")

    def _entry(self, at: int) -> Option:
        seat = self.game.seats[at]
        name = Content(f" {self._names[at]}") if self._is_large else self._marked(at, at)
        score = f"{seat.score} HP lost" if is_one_fight(self.runs[at]) else f"floor {seat.score}"
        reached = seat.score_text if seat.forfeited else score
        ending = plain(f"  {reached} · {how_it_ended(self.runs[at])}").stylize(MUTED)
        return Option(
            Content.assemble(f"{ordinal(seat.rank):>{4 + self._is_large}} ", name, ending)
        )

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        if self.is_active:
            self.dismiss(RunPlace(self._legs[event.option_index]))

    def on_option_list_option_highlighted(self, event: Rows.OptionHighlighted) -> None:
        if len(self.runs) > 1:
            self._compare(self._legs[event.option_index])

    @work(exclusive=True)
    async def _compare(self, leg: int) -> None:
        with self.app.showing_errors():
            found = await in_background(compare_with_best, self.app.store, self.game, leg)
            link = Content.from_markup(" [@click=screen.floors]Floor by floor (f)[/]")
            self.query_one("#summary", Static).update(plain(found.summary) + link)
        if self._is_large:
            self._chart_two(leg, best_other(self.game, leg))

    def _chart_two(self, leg: int, best: int) -> None:
        heading = self.query_one("#tabs", Static)
        title = Content.styled("HP by floor", "bold $text-accent")
        heading.update(Content("  ").join([title, self._marked(leg, 0), self._marked(best, 1)]))
        self.query(ChartView).remove()
        chart = hp_view([self.runs[leg], self.runs[best]], self.app.theme_variables)
        self.mount(chart, after=heading)

    def action_find(self) -> None:
        def go(leg: int | None) -> None:
            if leg is not None:
                self.query_one(Rows).highlighted = self._legs.index(leg)

        ranks = [seat.rank for seat in self.game.seats]
        self.app.push_screen(PlayerFinder(list(zip(ranks, self._names, strict=True))), go)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"floors": len(self.runs) > 1, "find": self._is_large}.get(action, True)

    @work(exclusive=True, group="floors")
    async def action_floors(self) -> None:
        leg = self._legs[self.query_one(Rows).highlighted or 0]
        with self.app.showing_errors():
            found = await in_background(compare_with_best, self.app.store, self.game, leg)
            floor = await self.app.push_screen_wait(RunComparisonScreen(found))
            if floor is not None:
                self.dismiss(RunPlace(leg, floor))
