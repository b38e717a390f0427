"""The line that says what is wanted of the person, with a button for each answer."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

_MOST_BUTTONS: Final = 2


class PromptButton(Static):
    """It takes no focus, since the screen's keys decide which button is the current one."""

    ALLOW_SELECT = False

    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index

    def on_click(self) -> None:
        self.post_message(Prompt.Pressed(self._index))


class Prompt(Horizontal):
    DEFAULT_CSS = Path(__file__).with_name("prompt.tcss").read_text(encoding="utf-8")

    class Pressed(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self) -> None:
        super().__init__()
        self._words = Static(id="words")
        self._labels: Sequence[str] = ()
        self._current = 0
        self._buttons = [PromptButton(index) for index in range(_MOST_BUTTONS)]

    def compose(self) -> ComposeResult:
        yield self._words
        yield from self._buttons

    def show(self, words: str = "", labels: Sequence[str] = (), current: int = 0) -> None:
        self._labels, self._current = labels, current
        self._words.update(Content(words))
        for index, button in enumerate(self._buttons):
            button.display = index < len(labels)
            button.set_class(index == current, "-current")
            if button.display:
                button.update(Content(f" {labels[index]} "))

    def refuse(self, reason: str) -> None:
        """The buttons shrink to their verbs, so that the reason has room."""
        self.show("", [label.split()[0] for label in self._labels], self._current)
        self._words.update(Content.styled(f"✗ {reason}", "$text-error"))
