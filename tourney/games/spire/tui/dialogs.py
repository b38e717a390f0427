"""What opens over the board: a thing's full text."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from rulesets.spire.notes import Note
from tourney.games.spire.tui.pictures.pages import note_line
from tourney.tui.shell.dialogs import Dialog


class Inspector(Dialog[None]):
    CSS_PATH = "spire.tcss"
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,i,enter", "dismiss", "close")]

    def __init__(self, notes: Sequence[Note]) -> None:
        super().__init__()
        self._notes = notes

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as sheet:
            sheet.border_subtitle = "esc close"
            for note in self._notes:
                yield Static(note_line(note))

    def on_click(self, event: events.Click) -> None:
        if event.chain == 1:
            self.close()
