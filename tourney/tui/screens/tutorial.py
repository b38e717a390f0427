"""A game's guided start, and the offer of it to someone who has never played that game."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

from rulesets import get_ruleset
from rulesets.plugins import load_part
from tourney.store import Store, seats
from tourney.tui.play.practice import by_hand
from tourney.tui.shell.background import in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import Dialog, plain
from tourney.tui.shell.preferences import Preferences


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
    app.play(by_hand(app, load_part(ruleset, "tutorial")))


def is_due(store: Store, preferences: Preferences, ruleset: str) -> bool:
    """Whether there is a guided game, which was never offered, and nobody has played here."""
    return _may_be_due(preferences, ruleset) and not seats.any_person_played(store, ruleset)


def _may_be_due(preferences: Preferences, ruleset: str) -> bool:
    return ruleset not in preferences.introduced and bool(load_part(ruleset, "tutorial"))


def offer_first(
    ruleset: str, app: BaseApp, play: Callable[[], object], *, then_plays: bool = False
) -> None:
    """Call `play`, unless a newcomer would rather be taught first, over the current page.

    `then_plays` is for a game that the person would find on no page when they come back.
    """
    rules = get_ruleset(ruleset)
    ruleset = rules.name  # however it was typed

    async def ask() -> bool | None:
        with app.showing_errors():
            if not await in_background(is_due, app.store, app.preferences, ruleset):
                return False
            return await app.push_screen_wait(TutorialOffer(rules.title))
        return None

    async def decide() -> None:
        if wants_it := await ask():
            begin(ruleset, app)
            if then_plays:
                app.run_worker(play_afterwards())
        elif wants_it is not None:
            _remember(ruleset, app)
            app.call_later(play)

    async def play_afterwards() -> None:
        while app.at_table:
            await asyncio.sleep(0.1)
        play()

    if not _may_be_due(app.preferences, ruleset):
        play()
    elif not app.at_table:  # as it is while the offer is on its way
        app.run_worker(decide(), group="seating")


def _remember(ruleset: str, app: BaseApp) -> None:
    if ruleset not in app.preferences.introduced:
        app.preferences.introduced.append(ruleset)
        app.preferences.save()
