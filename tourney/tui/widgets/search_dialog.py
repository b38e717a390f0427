"""A dialog for choosing from a long list, which typing narrows."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input
from textual.widgets.option_list import Option

from tourney.tui.shell.dialogs import Dialog
from tourney.tui.widgets.rows import Rows


class SearchDialog(Dialog[int]):
    """It returns the index of the item that was chosen."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Close"),
        Binding("up", "rows('cursor_up')", show=False),
        Binding("down", "rows('cursor_down')", show=False),
        Binding("pageup", "rows('page_up')", show=False),
        Binding("pagedown", "rows('page_down')", show=False),
    ]

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title
        self._rows = Rows(compact=True)
        self._rows.can_focus = False

    def matches(self, typed: str) -> dict[int, Content]:
        """By index, the lines of the items that fit, in the order in which to list them."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = self._heading
            box.border_subtitle = "↑↓ choose · enter ok · esc close"
            yield Input(placeholder="type to narrow the list", compact=True)
            yield self._rows

    def on_mount(self) -> None:
        self._narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value)

    async def on_input_submitted(self) -> None:
        await self.action_rows("select")

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        self.close(int(event.option_id or 0))

    async def action_rows(self, action: str) -> None:
        await self._rows.run_action(action)

    def _narrow(self, typed: str) -> None:
        self._rows.set_options(Option(line, str(at)) for at, line in self.matches(typed).items())
        self._rows.highlighted = 0
