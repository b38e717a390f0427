"""The judge's best lines for a decision, any of which can be played from here."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Final, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

from players.judge import Judge, Line
from rulesets.plugins import load_part
from tourney.results.review.sure_steps import Step, sure_steps
from tourney.tui.play.drawing import as_content
from tourney.tui.play.lines import line_picture, loss_text
from tourney.tui.shell.background import EXPLAINED, BackgroundProcess
from tourney.tui.shell.dialogs import Dialog, plain
from tourney.tui.widgets.rows import Rows

_SHOWN: Final = 4
# The dialog's border, and the list's padding and scrollbar.
_FRAME_WIDTH: Final = 5


class Suggestion(NamedTuple):
    line: Line
    steps: Sequence[Step]  # as much of the line as depends on no luck and no rival


def suggestions(ruleset: str, view: Any, seat: int) -> list[Suggestion]:
    """The best first. It can take seconds."""
    judge: Judge = load_part(ruleset, "judge")
    return [
        Suggestion(line, sure_steps(ruleset, view, seat, line.actions))
        for line in judge.lines(view)[:_SHOWN]
    ]


class Hint(Dialog[Sequence[Step] | None]):
    """It returns the moves to make. Closing it stops the judge."""

    CSS_PATH = "hint.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,h", "dismiss(None)", "close"),
        Binding("w", "play_line", "whole line"),
    ]

    def __init__(self, ruleset: str, view: Any, seat: int, process: BackgroundProcess) -> None:
        super().__init__()
        self.offered: Sequence[Suggestion] = ()
        self._judge: Judge = load_part(ruleset, "judge")
        # For a screen that calls things by other names than the judge does.
        self.reworded: Callable[[Line], Line] = lambda line: line
        self._decision = ruleset, view, seat
        self._process = process
        self._status = Static(plain(f"{self._judge.name} is thinking…"), id="status")
        self._lines = Rows(compact=True)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as sheet:
            sheet.border_title = plain(f"Hint from {self._judge.name}")
            sheet.border_subtitle = "esc cancel"
            yield self._lines
            with Horizontal():
                yield self._status
                yield Button("Whole line (w)", action="screen.play_line", id="whole", compact=True)
                yield Button("Back", action="screen.dismiss(None)", compact=True)

    def on_mount(self) -> None:
        self._think()

    @work
    async def _think(self) -> None:
        try:
            self.offered = await self._process.run(suggestions, *self._decision)
        except EXPLAINED as error:
            self._status.update(plain(str(error)).stylize("$text-error"))
            return
        self._status.update(plain(self._note()))
        if self.offered:
            self.query_one(".dialog").border_subtitle = "↑↓ choose · enter play its first move"
            self.add_class("-ready")
            self._list()
            self._lines.focus()

    def _note(self) -> str:
        if not self.offered:
            return f"{self._judge.name} has no advice here."
        if self.offered[0].line.is_opinion:
            return "An opinion: these were not played out."
        return ""

    def on_resize(self) -> None:
        if self.offered:
            self._list()

    def _list(self) -> None:
        best = self.offered[0].line.value
        labels = ["best", *(self._label(best - each.line.value) for each in self.offered[1:])]
        margin = max(map(len, labels)) + 2
        width = self.query_one(".dialog").outer_size.width - _FRAME_WIDTH
        chosen = self._lines.highlighted or 0
        self._lines.set_options(
            as_content(line_picture(label, self.reworded(each.line), margin, width))
            for label, each in zip(labels, self.offered, strict=True)
        )
        self._lines.highlighted = chosen

    def _label(self, loss: float) -> str:
        words = loss_text(max(loss, 0), self._judge)
        return "as good" if words == loss_text(0, self._judge) else words

    @property
    def _chosen(self) -> Sequence[Step]:
        at = self._lines.highlighted
        return () if at is None else self.offered[at].steps

    def on_option_list_option_highlighted(self) -> None:
        self.set_class(len(self._chosen) > 1, "-has-line")

    def on_option_list_option_selected(self) -> None:
        self.close(self._chosen[:1])

    def action_play_line(self) -> None:
        if self._chosen:
            self.close(self._chosen)
