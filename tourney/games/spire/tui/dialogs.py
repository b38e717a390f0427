"""What opens over the board: a thing's full text."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Button, Static

from tourney.games.spire.tui.compendium.page import Compendium
from tourney.games.spire.tui.compendium.subjects import subject_of
from tourney.games.spire.tui.notes import notes_on
from tourney.games.spire.tui.pictures.pages import note_line
from tourney.games.spire.tui.scene import Scene, Spot
from tourney.tui.shell.dialogs import Dialog


class Inspector(Dialog[None]):
    CSS_PATH = "spire.tcss"
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,i,enter", "dismiss", "close"),
        Binding("c", "compendium", "compendium"),
    ]

    def __init__(self, scene: Scene, spot: Spot) -> None:
        super().__init__()
        self._scene = scene
        self._spot = spot

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as sheet:
            sheet.border_subtitle = "esc close"
            for note in notes_on(self._scene, self._spot):
                yield Static(note_line(note))
            yield Button("Compendium (c)", action="screen.compendium", compact=True)

    def action_compendium(self) -> None:
        if self.is_active:
            page = Compendium(subject_of(self._scene, self._spot), self._scene.view.ascension)
            self.dismiss()
            self.app.push_screen(page)

    def on_click(self, event: events.Click) -> None:
        if event.chain == 1:
            self.close()
