"""Ask for the name that a person's games are kept under."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, Static

from players.entrant import clean_name
from players.kinds.builtin import builtins_of
from players.roster import HUMAN
from rulesets import ruleset_names
from rulesets.errors import InputError, name_key
from tourney.store import people
from tourney.tui.shell.background import in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import Dialog, plain
from tourney.util.text import printable


class NameDialog(Dialog[str]):
    """It gives "" for no name. Enter on an empty field only moves on, in case it was doubled."""

    CSS_PATH = "profile.tcss"
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss(None)", "Cancel"),
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
    ]

    def __init__(self, why: str, name: str = "") -> None:
        super().__init__()
        self._why = why
        self._field = Input(printable(name), "your name", compact=True)
        self._field.cursor_blink = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = "What is your name?"
            box.border_subtitle = "enter ok · esc cancel"
            yield Static(plain(self._why))
            yield self._field
            yield Static(id="refusal")
            with Horizontal():
                yield Button("OK", id="ok", compact=True)
                yield Button("Skip", id="skip", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "skip":
            self.close("")
        else:
            self.on_input_submitted()

    def on_input_submitted(self) -> None:
        if not self._field.value.strip():
            self.query_one("#skip").focus()
            return
        try:
            self.close(_checked(self._field.value))
        except InputError as error:
            self.query_one("#refusal", Static).update(plain(f"Not that one: {error}."))
            self._field.focus()


def _checked(given: str) -> str:
    name = clean_name(given)
    if any(name_key(name) in builtins_of(each) for each in ruleset_names()):
        raise InputError(f"a bot is called {name}")
    return name


async def has_name(app: BaseApp) -> bool:
    """Ask someone without one, before their first game. False if they cancel."""
    known = await in_background(people.names, app.store)
    # Whoever has played without a name goes on so, and keeps their games and ratings.
    if HUMAN in map(name_key, known):
        return True
    why = f"Your games and your rating are kept under it. If you skip this, you play as {HUMAN}."
    return await ask_name(app, why, *known[:1])


async def ask_name(app: BaseApp, why: str, suggested: str = "") -> bool:
    name = await app.push_screen_wait(NameDialog(why, suggested))
    if name is not None:
        app.preferences.name = name
        app.preferences.save()
    return name is not None
