"""What the models at a table thought, once that can no longer help anyone."""

from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets.option_list import Option

from tourney.core.updates import LegId
from tourney.display.names import shortened
from tourney.results.replay.model_moves import ModelMove, model_moves
from tourney.tui.llm.transcript import transcript
from tourney.tui.shell.background import EXPLAINED, in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.footer import KeysFooter
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.rows import Rows
from tourney.tui.widgets.scrolled_text import ScrolledText


class ModelMoves(ModalScreen[None]):
    """`match_ends` has the step at which each finished match ended. Nothing later is read."""

    CSS_PATH = "moves.tcss"
    AUTO_FOCUS = "Rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,m", "dismiss", "Close"),
        Binding("p", "toggle_prompts", "Prompts"),
        Binding("pageup", "page(-1)", "Scroll", show=False, priority=True),
        Binding("pagedown", "page(1)", "Scroll", priority=True, key_display="pgup pgdn"),
    ]

    app: BaseApp

    def __init__(self, leg: LegId, names: Sequence[str], match_ends: Sequence[int]) -> None:
        super().__init__()
        self._leg = leg
        self._names = names
        self._match_ends = tuple(match_ends)
        self._moves: dict[str, ModelMove] = {}
        self._prompts = False
        self._rows = Rows(compact=True)
        self._page = ScrolledText()

    def compose(self) -> ComposeResult:
        self._rows.border_title = "The models' moves"
        yield Horizontal(self._rows, self._page)
        yield KeysFooter()

    @work
    async def on_mount(self) -> None:
        try:
            store, end = self.app.store, self._match_ends[-1]
            self._list(await in_background(model_moves, store, self._leg, end))
        except EXPLAINED as error:
            self._page.say(plain(str(error)))

    def _list(self, moves: list[ModelMove]) -> None:
        self._moves = {str(move.step): move for move in moves}
        several = len({move.seat for move in moves}) > 1
        options: list[Option] = []
        latest = None
        for match, end in enumerate(self._match_ends, start=1):
            own, moves = [m for m in moves if m.step < end], [m for m in moves if m.step >= end]
            if own:
                options.append(Option(Content.styled(f"match {match}", MUTED), disabled=True))
                latest = len(options)
                options += [Option(self._line(move, several), id=str(move.step)) for move in own]
        self._rows.show(options)
        self._rows.highlighted = latest
        if not options:
            self._page.say(Content("No model was asked for a move."))

    def _line(self, move: ModelMove, with_name: bool) -> Content:
        mark = "✗ " if move.replaced else "! " if move.faults else "  "
        name = f"{shortened(self._names[move.seat], 10)} " if with_name else ""
        return Content.assemble((mark, "bold $text-error"), plain(name).stylize(MUTED), move.action)

    def on_option_list_option_highlighted(self) -> None:
        option = self._rows.highlighted_option
        if option and option.id:
            move = self._moves[option.id]
            self._page.border_title = plain(f"{self._names[move.seat]}: {move.action}")
            self._page.say(transcript(move.calls, move.faults, prompts=self._prompts))

    def action_toggle_prompts(self) -> None:
        self._prompts = not self._prompts
        self.on_option_list_option_highlighted()

    def action_page(self, direction: int) -> None:
        self._page.turn_page(direction)
