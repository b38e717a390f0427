"""Pictures of the screens. After a deliberate change: `pytest --snapshot-update`, and look."""

from pathlib import Path

import pytest

from tests.support.driving import LARGE, SMALL, until_shown
from tests.support.scenes import AWKWARD, BOTS, define_awkward, left_game, stored
from tourney.store import Store
from tourney.tui.app import TourneyApp
from tourney.util.saves import Saves

# Each step is a key, and what then shows that the screen is complete.
ROUTES = {
    "home": [],
    "new_game": [("n", "A rated game")],
    "new_tournament": [("t", "= 24 games")],
    "leaderboard": [("l", "rated games")],
    "tournament": [("r", "resumable"), ("enter", "tourney resume")],
}
# The footer catches up a moment later.
FOOTERS = {
    "home": "c Continue",
    "new_game": "⏎ Choose",
    "new_tournament": "⏎ Choose",
    "leaderboard": "p Player",
    "tournament": "r Resume",
}


@pytest.mark.parametrize(
    ("screen", "size", "theme"),
    [
        ("home", SMALL, "dark"),
        ("home", LARGE, "light"),
        ("new_game", LARGE, "dark"),
        ("new_tournament", SMALL, "light"),
        ("leaderboard", LARGE, "dark"),
        ("tournament", SMALL, "dark"),
    ],
    ids=lambda value: value if isinstance(value, str) else str(value[0]),
)
@pytest.mark.extended
def test_screen(snap_compare, tmp_path, monkeypatch, screen, size, theme):
    saves = Saves(Path("saves"))  # relative, as the screens show it
    monkeypatch.delenv("NO_COLOR", raising=False)

    async def go(pilot):
        await until_shown(pilot, "Continue")
        for key, complete in ROUTES[screen]:
            await pilot.press(key)
            await until_shown(pilot, complete)
        await until_shown(pilot, FOOTERS[screen])

    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        define_awkward(saves)
        with Store(saves.database) as store:
            stored(saves, store, [*BOTS, AWKWARD], games=24, played=40)
            left_game(saves, store)
        app = TourneyApp(saves)
        app.theme = f"tourney-{theme}"
        assert snap_compare(app, terminal_size=size, run_before=go)
