"""The widget that shows a run. It draws a `Scene`, and knows nothing of who is playing."""

from pathlib import Path

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from tourney.games.spire.tui import notes
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.pages import draw, grid_columns, note_line
from tourney.games.spire.tui.scene import Scene, Spot
from tourney.tui.play.drawing import as_content

_RIGHT_BUTTON = 3


class Board(Widget):
    DEFAULT_CSS = Path(__file__).with_name("board.tcss").read_text(encoding="utf-8")
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, spot: Spot, twice: bool, right: bool) -> None:
            super().__init__()
            self.spot = spot
            self.twice = twice
            self.right = right

    class Wheeled(Message):
        def __init__(self, down: int) -> None:
            super().__init__()
            self.down = down

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self._drawn = Area.blank(0, 0)
        self._clicked: Spot | None = None

    def show(self, scene: Scene) -> None:
        if scene.view is not self.scene.view or scene.page != self.scene.page:
            # What was under the pointer means nothing in another view.
            self._drawn, self._clicked = Area.blank(0, 0), None
        self.scene = scene._replace(columns=grid_columns(*self.size))
        self.tooltip = None
        self.refresh()

    def on_resize(self) -> None:
        self.show(self.scene)

    def render(self) -> Content:
        self._drawn = draw(self.scene, *self.size)
        return as_content(self._drawn.picture())

    def on_click(self, event: events.Click) -> None:
        # The first click of two may have widened a card, and so moved another under the pointer.
        twice = event.chain == 2 and self._clicked is not None
        if not twice:
            self._clicked = self._drawn.spot_at(event.x, event.y)
        if self._clicked and self._clicked.kind:
            self.post_message(self.Clicked(self._clicked, twice, event.button == _RIGHT_BUTTON))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        spot = self._drawn.spot_at(event.x, event.y)
        found = notes.notes_on(self.scene, spot) if spot else []
        self.tooltip = Content("\n").join(map(note_line, found)) if found else None

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Wheeled(1))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Wheeled(-1))
