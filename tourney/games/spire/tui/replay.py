"""A Spire frame on the board, with the cursor on what the player chose."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from rulesets.errors import UnreadableActionError
from rulesets.spire.actions import CHOOSE, DISCARD_POTION, PLAY, USE_POTION, parse_move
from tourney.display.names import shortened
from tourney.games.spire.frames import standing
from tourney.games.spire.tui import cursor, facts, lineup, notes
from tourney.games.spire.tui.board import Board
from tourney.games.spire.tui.dialogs import Inspector
from tourney.games.spire.tui.lookup import PAGE_KEYS, Lookup
from tourney.games.spire.tui.scene import PAGES, Scene, Spot, pages_of
from tourney.results.replay.frames import Frame
from tourney.tui.replay.parts import Stage
from tourney.tui.shell.dialogs import plain

_SPOT_KINDS: Final = {
    PLAY: "card",
    CHOOSE: "option",
    USE_POTION: "potion",
    DISCARD_POTION: "potion",
}
_UNKNOWN: Final = "Today's rules cannot draw this position, so here is what the log says of it."


class _AnyBoard(Board):
    """The pictures take names and numbers from today's rules, which an older run may not fit."""

    def render(self) -> Content:
        if facts.is_known(self.scene.view):
            return super().render()
        told = [event.text for event in self.scene.log[-max(self.size.height - 4, 1) :]]
        return plain("\n ".join([f" {standing(self.scene.view)}", _UNKNOWN, "", *told]))


class RunStage(Stage):
    CHAPTER = "floor"
    SECTION = "turn"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"look_up('{page}')", page, show=key == "d", tooltip=f"Look at: {page}")
        for key, page in PAGE_KEYS.items()
    ]

    def __init__(self, frames: Sequence[Frame], names: Sequence[str], seat: int) -> None:
        super().__init__(frames, names, seat)
        self.board = _AnyBoard(Scene(frames[0].position.view))
        # For each frame so far: its monsters' numbers, and its events with those in them.
        self._numbered = [(tuple[int, ...](), frames[0].position.events)]

    def compose(self) -> ComposeResult:
        yield self.board

    def draw(self) -> None:
        frame, so_far = self.frames[self.step], self.frames[: self.step + 1]
        view, news, imported = frame.position
        for before, after in pairwise(so_far[len(self._numbered) - 1 :]):
            old, numbers, (new, events, _) = (
                before.position.view,
                self._numbered[-1][0],
                after.position,
            )
            renamed = lineup.renamed(old, numbers, events, new)
            self._numbered.append((lineup.numbers_after(old, numbers, events, new), renamed))
        scene = Scene(
            view,
            numbers=self._numbered[self.step][0],
            target=min(cursor.targets_of(view), default=0),
            log=tuple(event for _, told in self._numbered[: self.step + 1] for event in told),
            fresh=len(news),
            before=so_far[-2].position.view if self.step else None,
            is_summary=imported is not None,
        )
        with suppress(UnreadableActionError):
            move = parse_move(frame.action)
            if move.kind in _SPOT_KINDS:
                scene = cursor.pointed(scene, Spot(_SPOT_KINDS[move.kind], move.index))
                scene = scene._replace(target=move.target) if move.target >= 0 else scene
        self.board.show(scene)

    def interlude(self, frame: Frame) -> str | None:
        view, _, imported = frame.position
        if imported is None or view.result:
            return None
        return f"{shortened(self.names[0], 16)}: on leaving floor {view.floor}"

    def action_look_up(self, page: str) -> None:
        scene = self.board.scene
        if page not in pages_of(scene.view):
            return
        if scene.is_summary and page != "log" and not getattr(scene.view, page):
            self.notify(f"The run's file does not give its {page} on this floor.")
        elif facts.is_known(scene.view):
            self.app.push_screen(Lookup(scene, page))
        else:
            self.notify("Today's rules do not know all that this run holds.")

    def on_board_clicked(self, event: Board.Clicked) -> None:
        if event.spot.kind == "page":
            self.action_look_up(PAGES[event.spot.at])
        elif notes.notes_on(self.board.scene, event.spot):
            self.app.push_screen(Inspector(self.board.scene, event.spot))
