"""Start the app on a replay."""

import os
from multiprocessing import resource_tracker

from textual.pilot import Pilot

from tourney.saves import Saves
from tourney.store.games import StoredGame
from tourney.tui.app import TourneyApp
from tourney.tui.replay.screen import ReplayScreen


def launch_replay(saves: Saves, game: StoredGame, player: int | None) -> None:
    async def open_it(pilot: Pilot[object]) -> None:
        pilot.app.push_screen(ReplayScreen(game, player))

    if os.name == "posix":
        # The review's worker needs it, and it cannot start once the app has taken over stderr.
        resource_tracker.ensure_running()
    TourneyApp(saves).run(auto_pilot=open_it)
