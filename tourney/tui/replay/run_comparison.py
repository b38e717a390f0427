"""A run beside the best of the others, from which a place in its replay is chosen."""

from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static
from textual.widgets.option_list import Option

from tourney.display.blocks import aligned
from tourney.results.replay.run_comparison import RunComparison
from tourney.tui.replay.parts import REPLAY_CSS
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.footer import KeysFooter
from tourney.tui.widgets.rows import Rows


class RunComparisonScreen(ModalScreen[int | None]):
    """It returns the chapter to go to."""

    CSS_PATH: ClassVar = [REPLAY_CSS]
    AUTO_FOCUS = "Rows"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f", "dismiss", "back")]

    def __init__(self, comparison: RunComparison) -> None:
        super().__init__(classes="over-replay")
        self._comparison = comparison
        self._chapters = list(dict.fromkeys(comparison.chapters))

    def compose(self) -> ComposeResult:
        comparison, word = self._comparison, self._comparison.table.headings[0].lstrip(">")
        headings, *lines = aligned(*comparison.table)
        by_chapter = groupby(zip(comparison.chapters, lines, strict=True), lambda each: each[0])
        rows = Rows(*[_entry([line for _, line in each]) for _, each in by_chapter], compact=True)
        rows.highlighted = (
            self._chapters.index(comparison.first_look)
            if comparison.first_look in self._chapters
            else 0
        )
        title = Content.styled(f"{word.capitalize()} by {word}", "bold $text-accent")
        yield Static(title + f"  Choose a {word} to see it in the replay.", id="tabs")
        yield Static(plain(comparison.summary), id="summary")
        yield Static(plain(headings), id="headings")
        yield rows
        yield KeysFooter()

    def on_mount(self) -> None:
        self.call_after_refresh(self.query_one(Rows).scroll_to_highlight)

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        if self.is_active:
            self.dismiss(self._chapters[event.option_index])


def _entry(lines: list[str]) -> Option:
    rest = [plain(line).stylize("dim") for line in lines[1:]]
    return Option(Content("\n").join([plain(lines[0]), *rest]))
