"""The app with a third game that has parts of its own, has broken ones, or has been removed."""

import pytest

from tests.plugins.installing import on_the_path, put_tricks
from tests.support.driving import click_on, line_with, screen_text, until, until_on, until_shown
from tests.support.scenes import play
from tourney.core.schedule import fixtures
from tourney.planning.experiment import Experiment, make_plan
from tourney.store import games, tournaments
from tourney.tui.app import TourneyApp
from tourney.tui.replay.screen import ReplayScreen
from tourney.tui.screens.home import Home
from tourney.tui.screens.player_page import PlayerPage
from tourney.tui.screens.tournament import TournamentScreen
from tourney.tui.shell.dialogs import ErrorDialog

pytestmark = pytest.mark.extended

OWN_PARTS = """
from tourney.results.replay.frames import Frame
from tourney.tui.shell.base import Place

class Replay:
    def read_frames(self, log):
        return [
            Frame({"cards_down": at}, 1, 0, step["seat"], step["action"], step["action"])
            for at, step in enumerate(log["steps"])
        ]

    def tell(self, frames, step, names):
        yield f"[/told] of step {step}"

def places():
    return {
        "lore": Place("w", "Lore", "of tricks", lambda app: app.show_error("Once upon a time")),
        "games": Place("q", "Quiz", "on tricks", lambda app: app.show_error("Who leads?")),
    }

PLUGIN = PLUGIN._replace(replay=Replay, places=places)
"""
BROKEN_PARTS = "PLUGIN = PLUGIN._replace(places=lambda: 1 / 0, play_screen=lambda: 1 / 0)"


def installed(tmp_path, more_code=""):
    module = put_tricks(tmp_path / "site") / "tourney_tricks.py"
    module.write_text(f"{module.read_text()}\n{more_code}")
    return on_the_path(module.parent)


def play_tournament(saves, store):
    saves.players_file.write_text('[players.twin]\nkind = "builtin"\nplayer = "random"\n')
    plan = make_plan(Experiment("tricks", ["random", "twin"], 4, 1), saves)
    play(store, tournaments.create(store, plan), fixtures(plan))


async def test_its_places_are_on_home_and_take_no_key_that_is_in_use(saves, tmp_path):
    with installed(tmp_path, OWN_PARTS):
        app = TourneyApp(saves)
        async with app.run_test(size=(100, 40)) as pilot:
            await until_shown(pilot, "w Lore")
            assert "q Quiz" not in screen_text(app) and "g Games" in screen_text(app)
            await pilot.press("w")
            await until_shown(pilot, "Once upon a time")
            await pilot.press("escape")
            await click_on(pilot, "Quiz")
            await until_shown(pilot, "Who leads?")


async def test_its_own_frames_are_replayed_as_text(saves, store, tmp_path):
    with installed(tmp_path, OWN_PARTS):
        play_tournament(saves, store)
        app = TourneyApp(saves, showing=lambda: ReplayScreen(games.get(store, 1)))
        async with app.run_test() as pilot:
            await until_shown(pilot, "cards down: 0")
            await pilot.press("right")
            await until_shown(pilot, "cards down: 1")
            assert "[/told] of step 1" in screen_text(app) and "step 2" not in screen_text(app)


async def test_broken_parts_are_explained_and_the_game_is_kept(saves, tmp_path):
    with installed(tmp_path, BROKEN_PARTS):
        async with TourneyApp(saves).run_test() as pilot:
            pilot.app.preferences.name = "Ada"
            await pilot.press("3")
            dialog = await until_on(pilot, ErrorDialog)
            assert "the package tourney-tricks cannot be loaded" in dialog.message
            await pilot.press("escape")
            await until_shown(pilot, "Tricks game")


async def test_the_results_of_a_removed_game_can_still_be_read(saves, store, tmp_path):
    with installed(tmp_path):
        play_tournament(saves, store)
        left = Experiment("tricks", ["human:Ada", "random"], 1, 2, casual=True)
        tournaments.create(store, make_plan(left, saves))
    app = TourneyApp(saves)
    app.preferences.ruleset = "tricks"

    async def is_refused(key):
        await pilot.press(key)
        dialog = await until_on(pilot, ErrorDialog)
        await pilot.press("escape")
        return "needs the package tourney-tricks" in dialog.message

    async def go(key, text):
        app.go_home()
        await until_on(pilot, Home)
        await pilot.press(key)
        await until_shown(pilot, text)

    async with app.run_test(size=(140, 40)) as pilot:
        await until_shown(pilot, "Leaders · Tricks")
        assert "Play Tricks" not in screen_text(app)
        assert "needs the package" in line_with(app, "Tricks game")
        assert await is_refused("c")
        await go("l", "4 rated games")
        await pilot.press("enter")
        await until_on(pilot, PlayerPage)
        await pilot.press("escape", "h")
        await until_shown(pilot, "Head to head")
        await go("r", "Tournament 1")
        await pilot.press("enter")
        report = await until_on(pilot, TournamentScreen)
        assert {row.label for row in report.data.standings.rows} == {"random", "twin"}
        await go("g", "twin")
        assert await is_refused("enter")
        await go("p", "twin")
        await go("n", "A rated game against 3 rivals")
        await go("t", " × ")
        await pilot.press("escape", "x", "y")
        await until(pilot, lambda: not app.screen_stack[0].data.unfinished)
