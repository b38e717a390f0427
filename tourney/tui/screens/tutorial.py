"""A game's guided start, and the offer of it to someone who has never played that game."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

from rulesets import get_ruleset
from rulesets.plugins import load_part
from tourney.store import seats
from tourney.tui.play.practice import by_hand
from tourney.tui.shell.background import in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import Dialog, plain


class TutorialOffer(Dialog[bool]):
    """The focus starts on the guided game, so a doubled Enter begins nothing that is rated."""

    AUTO_FOCUS = "#yes"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss(True)", "Yes"),
        Binding("n", "dismiss(False)", "No"),
        Binding("escape", "dismiss(None)", "Cancel"),
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
    ]

    def __init__(self, game: str) -> None:
        super().__init__()
        self._game = game

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = plain(f"New to {self._game}?")
            yield Static(
                "A short guided game explains each rule when it first matters. It is not rated,"
                " and Home keeps it under How to play."
            )
            with Horizontal(classes="dialog-buttons"):
                yield Button("Show me (y)", id="yes", compact=True)
                yield Button("Skip it (n)", id="no", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.close(event.button.id == "yes")


def begin(ruleset: str, app: BaseApp) -> None:
    _remember(ruleset, app)
    app.go_home()
    app.play(by_hand(app, load_part(ruleset, "tutorial")))


def offer_first(ruleset: str, app: BaseApp, play: Callable[[], object]) -> None:
    """Call `play`, unless a newcomer would rather be taught."""

    async def ask() -> bool | None:
        with app.showing_errors():
            if await in_background(seats.any_person_played, app.store, ruleset):
                return False
            return await app.push_screen_wait(TutorialOffer(get_ruleset(ruleset).title))
        return None

    async def decide() -> None:
        if wants_it := await ask():
            begin(ruleset, app)
        elif wants_it is not None:
            _remember(ruleset, app)
            app.call_later(play)

    if ruleset in app.preferences.introduced or not load_part(ruleset, "tutorial"):
        play()
    else:
        app.run_worker(decide(), group="seating")


def _remember(ruleset: str, app: BaseApp) -> None:
    if ruleset not in app.preferences.introduced:
        app.preferences.introduced.append(ruleset)
        app.preferences.save()
