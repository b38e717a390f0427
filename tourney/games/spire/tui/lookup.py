"""The deck, the piles, the relics, the map and the log, to be looked at whenever one likes."""

from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen

from tourney.games.spire.tui import cursor, notes
from tourney.games.spire.tui.board import Board
from tourney.games.spire.tui.dialogs import Inspector
from tourney.games.spire.tui.scene import PAGES, Scene, pages_of
from tourney.tui.shell.footer import KeysFooter

_MOVE: Final = Binding.Group("move", compact=True)
_STEPS: Final = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
ARROWS: Final = [
    Binding(key, f"step{step}", "move", group=_MOVE, tooltip="Move the cursor")
    for key, step in _STEPS.items()
]
PAGE_KEYS: Final = {
    "d": "deck",
    "a": "draw",
    "z": "discard",
    "x": "exhaust",
    "m": "map",
    "l": "log",
}


class Lookup(ModalScreen[Scene]):
    """It returns its scene, in which a route may have been marked."""

    CSS_PATH = "spire.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *ARROWS,
        Binding("tab", "turn(1)", "next page"),
        Binding("shift+tab", "turn(-1)", show=False),
        Binding("enter,k", "mark", "mark route"),
        Binding("i,enter", "inspect", "inspect"),
        *[Binding(key, f"toggle_page('{page}')", show=False) for key, page in PAGE_KEYS.items()],
        Binding("escape", "back", "back"),
    ]

    def __init__(self, scene: Scene, page: str) -> None:
        super().__init__(classes="over-game")
        self.board = Board(cursor.opened(scene._replace(page=page)))

    def compose(self) -> ComposeResult:
        yield self.board
        yield KeysFooter()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        scene = self.board.scene
        if action == "mark":
            return scene.cursor.kind == "node"
        return action != "inspect" or bool(notes.notes_on(scene, scene.cursor))

    def action_step(self, across: int, down: int) -> None:
        self.board.show(cursor.stepped(self.board.scene, across, down))

    def action_turn(self, direction: int) -> None:
        pages = pages_of(self.board.scene.view)
        self._open(pages[(pages.index(self.board.scene.page) + direction) % len(pages)])

    def action_toggle_page(self, page: str) -> None:
        if page == self.board.scene.page:
            self.action_back()
        elif page in pages_of(self.board.scene.view):
            self._open(page)

    def action_back(self) -> None:
        self.dismiss(self.board.scene)

    def action_mark(self) -> None:
        self.board.show(cursor.marked(self.board.scene))

    def action_inspect(self) -> None:
        self.app.push_screen(Inspector(self.board.scene, self.board.scene.cursor))

    def on_board_clicked(self, event: Board.Clicked) -> None:
        event.stop()
        if event.spot.kind == "page":
            self._open(PAGES[event.spot.at])
            return
        self.board.show(cursor.pointed(self.board.scene, event.spot))
        if event.twice and event.spot.kind == "node":
            self.action_mark()
        elif event.twice or event.right:
            self.action_inspect()

    def on_board_wheeled(self, event: Board.Wheeled) -> None:
        event.stop()
        self.action_step(0, event.down)

    def _open(self, page: str) -> None:
        self.board.show(cursor.opened(self.board.scene._replace(page=page)))
        self.refresh_bindings()
