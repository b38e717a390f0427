"""The app: what its screens share, and how it starts and ends."""

import asyncio
import os
from contextlib import suppress
from multiprocessing import resource_tracker
from typing import TYPE_CHECKING, Final

from textual import work
from textual.app import App
from textual.theme import Theme

from tourney.experiment import Experiment, make_plan
from tourney.saves import Saves
from tourney.schedule import Plan
from tourney.store import Store, tournaments
from tourney.tui import themes
from tourney.tui.background import EXPLAINED, in_background
from tourney.tui.dialogs import ErrorDialog
from tourney.tui.preferences import Preferences

if TYPE_CHECKING:
    from tourney.tui.sitting import Sitting

_SECONDS_TO_QUIT: Final = 1.5


class TourneyApp(App[None]):
    TITLE = "tourney"
    CSS_PATH = "app.tcss"

    def __init__(
        self, saves: Saves, opening: tuple[int, Plan] | None = None, workers: int | None = None
    ) -> None:
        """Raises `TourneyError` if the database cannot be opened."""
        super().__init__()
        self.saves = saves
        self.store = Store(saves.database)
        self.preferences = Preferences.load(saves)
        self.sittings: set[Sitting] = set()
        self._opening = opening
        self._worker_processes = workers

    def on_mount(self) -> None:
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        known = self.preferences.theme in self.available_themes
        self.theme = self.preferences.theme if known else themes.DARK.name
        self.theme_changed_signal.subscribe(self, self._remember_theme)
        if self._opening:
            self._sit(*self._opening)

    async def on_unmount(self) -> None:
        for sitting in list(self.sittings):
            sitting.stop()
        with suppress(TimeoutError):
            await asyncio.wait_for(in_background(self.store.close), _SECONDS_TO_QUIT)

    def show_error(self, message: str | None) -> None:
        if message:
            self.push_screen(ErrorDialog(message))

    @work
    async def play(self, experiment: Experiment) -> None:
        """Check the experiment, store it and sit down to it."""
        try:
            plan = await in_background(make_plan, experiment, self.saves)
            self._sit(await in_background(tournaments.create, self.store, plan), plan)
        except EXPLAINED as error:
            self.show_error(str(error))

    def _sit(self, tournament: int, plan: Plan) -> None:
        from tourney.tui.sitting import Sitting

        Sitting(
            self, tournament, plan, workers=self._worker_processes, on_end=self.show_error
        ).start()

    def _remember_theme(self, theme: Theme) -> None:
        if theme.name != self.preferences.theme:
            self.preferences.theme = theme.name
            self.preferences.save()


def launch(
    saves: Saves, opening: tuple[int, Plan] | None = None, workers: int | None = None
) -> None:
    """Run the app until the user quits. `opening` is a stored tournament to go straight to."""
    if os.name == "posix":
        # It cannot start once the app has taken over stderr, and worker processes need it.
        resource_tracker.ensure_running()
    TourneyApp(saves, opening, workers).run()
