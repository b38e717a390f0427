"""Small modal screens. Their questions, titles and messages are plain text, never markup."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, ClassVar, TypeVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.widgets import Button, Markdown, Static

from tourney.util.text import printable

T = TypeVar("T")


def plain(text: str) -> Content:
    """Someone else's text, ready for any widget."""
    return Content(printable(text))


def refusal(reason: object) -> Content:
    return plain(f"✗ {reason}").stylize("bold $text-error")


def searchable(text: str) -> Text:
    """The same for an option of a `Select`, whose search by typing passes over `Content`."""
    return Text(printable(text))


class Dialog(ModalScreen[T]):
    """A box in the middle of the screen. The box is its child of class `dialog`."""

    def close(self, result: T | None = None) -> None:
        """Dismiss it, unless a doubled key or click has already done so."""
        if self.is_active:
            self.dismiss(result)


class Confirm(Dialog[bool]):
    """Asks a question. The focus starts on `no`, so that a stray Enter changes nothing."""

    AUTO_FOCUS = "#no"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss(True)", "Yes"),
        Binding("n,escape", "dismiss(False)", "No"),
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
    ]

    def __init__(self, question: str, *, yes: str = "Yes", no: str = "No") -> None:
        super().__init__()
        self.question = question
        self._labels = {"yes": f"{yes} (y)", "no": f"{no} (n)"}

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(plain(self.question))
            with Horizontal(classes="dialog-buttons"):
                for name, label in self._labels.items():
                    yield Button(plain(label), id=name, compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id == "yes")


class ErrorDialog(Dialog[None]):
    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Close")]

    def __init__(self, message: str, title: str = "That did not work") -> None:
        super().__init__()
        self.message = message
        self._heading = title

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = plain(self._heading)
            with VerticalScroll():
                yield Static(plain(self.message))
            with Horizontal(classes="dialog-buttons"):
                yield Button("Close", compact=True)

    def on_button_pressed(self) -> None:
        self.dismiss()


class Help(Dialog[None]):
    """`markdown`, which must be our own text, then the keys that work on the screen underneath."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,f1,q", "dismiss", "Close")
    ]

    def __init__(self, title: str, markdown: str) -> None:
        super().__init__()
        self._heading = title
        self._markdown = markdown

    def compose(self) -> ComposeResult:
        stack = self.app.screen_stack
        keys = Table.grid(padding=(0, 2))
        for key, meaning in _keys_of(stack[stack.index(self) - 1]):
            keys.add_row(Text(key, "bold", justify="right"), Text(meaning))
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = plain(self._heading)
            dialog.border_subtitle = "↑↓ scroll · esc close"
            with VerticalScroll():
                yield Markdown(self._markdown, open_links=False)
                yield Static("Keys", classes="help-heading")
                yield Static(keys, id="keys")
            with Horizontal(classes="dialog-buttons"):
                yield Button("Close", compact=True)

    def on_button_pressed(self) -> None:
        self.dismiss()


def _keys_of(screen: Screen[Any]) -> Iterator[tuple[str, str]]:
    """Each described binding that is active, less the editing keys of Textual's own widgets."""
    bindings = [
        binding
        for node, binding, _, _ in screen.active_bindings.values()
        if binding.description
        and not binding.system
        and (binding.show or not _is_textuals(binding, node))
    ]
    for meaning, alike in groupby(bindings, lambda each: each.tooltip or each.description):
        yield " ".join(dict.fromkeys(map(screen.app.get_key_display, alike))), meaning


def _is_textuals(binding: Binding, node: object) -> bool:
    return any(
        (binding.action, binding.description) == (each.action, each.description)
        for cls in type(node).__mro__
        if cls.__module__.startswith("textual.")
        for each in Binding.make_bindings(vars(cls).get("BINDINGS", []))
    )
