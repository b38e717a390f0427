"""Ask for the name that a person's games are kept under."""

from dataclasses import replace
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, Static

from players.entrant import clean_name
from players.kinds.builtin import builtins_of
from players.roster import HUMAN
from rulesets import ruleset_names
from rulesets.errors import InputError, name_key
from tourney.planning.experiment import Experiment, person_called
from tourney.store import Store, people
from tourney.tui.shell.background import in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import Dialog, plain
from tourney.tui.shell.preferences import Preferences
from tourney.util.text import printable

_UNNAMED: Final = (HUMAN, person_called(HUMAN))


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


def lacks_name(store: Store, preferences: Preferences, experiment: Experiment) -> bool:
    """Whether it is a whole game for someone who has yet to be asked."""
    if preferences.name or experiment.starts or _person_of(experiment) not in _UNNAMED:
        return False
    # Whoever has played without a name goes on so, and keeps their games and ratings.
    return HUMAN not in map(name_key, people.names(store))


async def with_name(app: BaseApp, experiment: Experiment) -> Experiment | None:
    """Ask someone without one, before their first game. None if they cancel."""
    if not await in_background(lacks_name, app.store, app.preferences, experiment):
        return experiment
    known = await in_background(people.names, app.store)
    why = f"Your games and your rating are kept under it. If you skip this, you play as {HUMAN}."
    if not await ask_name(app, why, *known[:1]):
        return None
    entrants = [*experiment.entrants]
    entrants[entrants.index(_person_of(experiment))] = person_called(app.preferences.person)
    return replace(experiment, entrants=entrants)


def _person_of(experiment: Experiment) -> str:
    """The first one, who in a challenge need not have the first seat."""
    return next((each for each in experiment.entrants if each.partition(":")[0] == HUMAN), "")


async def ask_name(app: BaseApp, why: str, suggested: str = "") -> bool:
    name = await app.push_screen_wait(NameDialog(why, suggested))
    if name is not None:
        app.preferences.name = name
        app.preferences.save()
    return name is not None
