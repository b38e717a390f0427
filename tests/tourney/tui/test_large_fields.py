import pytest

from players.entrant import Definition
from tests.support.commands import run
from tests.support.driving import line_with, screen_text, until, until_on, until_shown
from tests.support.large_fields import NAMES, ordered_races
from tourney.games.spire.tui.runs import HpByFloor
from tourney.planning.experiment import Experiment
from tourney.store import games
from tourney.tui.app import TourneyApp
from tourney.tui.replay.screen import ReplayScreen
from tourney.tui.screens.head_to_head import HeadToHeadPage
from tourney.tui.screens.leaderboard import Leaderboard
from tourney.tui.widgets.finder import PlayerFinder
from tourney.tui.widgets.rows import Rows


async def find(pilot, typed, count=1):
    await pilot.press("slash")
    await until_on(pilot, PlayerFinder)
    await pilot.press(*typed)
    await until(pilot, lambda: pilot.app.screen.query_one(Rows).option_count == count)
    await pilot.press("enter")


@pytest.mark.extended
async def test_a_player_is_found_by_name_and_set_beside_any_other(saves, store):
    ordered_races(saves, store)
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        app.push_screen(Leaderboard())
        await until_shown(pilot, "p01 · 2 games")
        await find(pilot, "zz", 0)
        assert isinstance(app.screen, PlayerFinder)
        await pilot.press("escape")
        await find(pilot, "P47")
        await until_shown(pilot, "p47 · 2 games")
        assert "p44" in screen_text(app) and "p50" in screen_text(app)

        await pilot.press("h")
        await until_on(pilot, HeadToHeadPage)
        await until_shown(pilot, "p47 and p42")
        await find(pilot, "02")
        await until_shown(pilot, "of 11 players in 60")
        await until_shown(pilot, "2 ahead, 0 level, 0 behind · lead in floor +40.00")
        await pilot.press("x")
        await until_shown(pilot, "of 10 players in 60")
        assert "p02" not in screen_text(app)


@pytest.mark.extended
async def test_a_large_race_is_listed_best_first_under_a_chart_of_two_runs(saves, store):
    kinds = ["random"] * 59 + ["baseline"]
    bots = [
        Definition(name, {"kind": "builtin", "player": kind})
        for name, kind in zip(NAMES, kinds, strict=True)
    ]
    run(saves, Experiment("spire", NAMES, 1, 1, {"acts": 1}, definitions=bots))
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        app.push_screen(replay := ReplayScreen(games.get(store, 1)))
        await until_shown(pilot, "p60: ")
        await pilot.press("h")
        await until_on(pilot, HpByFloor)
        await until_shown(pilot, "● p60  ◆ p01")
        assert screen_text(app).splitlines()[0] == line_with(app, "HP by floor")
        assert line_with(app, " 1st ").split()[1] == "p60"
        await find(pilot, "33")
        await until_shown(pilot, "● p33  ◆ p60")
        await pilot.press("enter")
        await until(pilot, lambda: app.screen is replay)
        await until_shown(pilot, "p33: ")
