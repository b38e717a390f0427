import multiprocessing
import os
from dataclasses import replace
from multiprocessing import resource_tracker

import pytest

from tests.support.commands import run
from tests.support.driving import LARGE, click_on, screen_text, until, until_on, until_shown
from tests.support.scenes import play, stored
from tourney.core.schedule import fixtures
from tourney.games.spire.lab.trial import Trial
from tourney.running.runner import RunOptions
from tourney.store import locks, tournaments
from tourney.tui.app import TourneyApp
from tourney.tui.screens.player_page import PlayerPage
from tourney.tui.screens.tables import duration
from tourney.tui.screens.tournament import TournamentScreen
from tourney.tui.shell.dialogs import Confirm
from tourney.tui.widgets.standings import StandingsTable


@pytest.fixture(autouse=True)
def _tracker_started_as_launch_does():
    if os.name == "posix":
        resource_tracker.ensure_running()


@pytest.mark.extended
async def test_it_runs_pauses_resumes_and_leaves_no_process_on_quitting(saves, store):
    others = set(multiprocessing.active_children())
    tournament, plan = stored(saves, store, games=10**6, played=0, options={"matches": 100})
    app = TourneyApp(saves, (tournament, plan), options=RunOptions(1))
    async with app.run_test() as pilot:
        await until(pilot, lambda: tournaments.get(store, tournament).done)
        await until_shown(pilot, " left")
        await pilot.press("p")
        await until_shown(pilot, "Press r to resume, or run: tourney resume 1 ")
        done = tournaments.get(store, tournament).done
        assert f"Paused, resumable · {done:,} of 1,000,000 games" in screen_text(app)
        assert not locks.is_running(store, tournament)

        await pilot.press("r")
        await until(pilot, lambda: tournaments.get(store, tournament).done > done)
        await pilot.press("escape")
        await until_shown(pilot, "games · running")
        assert set(multiprocessing.active_children()) - others
        await pilot.press("q")
        await until_on(pilot, Confirm)
        await pilot.press("y")
    for session in app.playing.values():
        session.join(60)  # quitting gives up waiting on a loaded machine
    assert set(multiprocessing.active_children()) <= others
    assert not locks.is_running(store, tournament)


@pytest.mark.extended
async def test_standings_move_under_a_still_cursor(saves, store):
    tournament, plan = stored(saves, store, games=12, played=1)
    games = list(fixtures(plan))
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        with locks.holding(store, tournament):
            await pilot.press("r")
            await until_shown(pilot, "Tournament results")
            await until_shown(pilot, "1 of 12 games")
            await click_on(pilot, "Tournament 1")
            screen = await until_on(pilot, TournamentScreen)
            table = screen.query_one(StandingsTable)
            first_order = [row.player for row in table.standings.rows]
            await pilot.press("down", "down")
            for start, end in ((1, 4), (4, 11)):
                play(store, tournament, games[start:end])
                await until_shown(pilot, f"{end} of 12 games")
            play(store, tournament, games[11:])
        await until_shown(pilot, "Finished · 12 games")
        assert [row.player for row in table.standings.rows] != first_order
        assert table.rows.highlighted == 2
        assert "resume" not in screen_text(app).lower()


@pytest.mark.parametrize(
    ("seconds", "text"), [(0.2, "1 s"), (89, "89 s"), (460, "8 min"), (7199, "2 h 0 min")]
)
def test_durations(seconds, text):
    assert duration(seconds) == text


@pytest.mark.extended
async def test_enter_on_the_standings_opens_that_players_page(saves, store):
    stored(saves, store, games=2)
    async with TourneyApp(saves).run_test() as pilot:
        await pilot.press("r")
        await until_shown(pilot, "Tournament 1")
        await pilot.press("enter")
        report = await until_on(pilot, TournamentScreen)
        await pilot.press("down", "enter")
        page = await until_on(pilot, PlayerPage)
        assert page.data.profile.row.label == report.data.standings.rows[1].label


@pytest.mark.extended
async def test_a_comparison_keeps_the_capitals_of_its_score(saves, no_processes):
    fights = Trial("Cultist").experiment(["baseline", "random"], 12, seed=1)
    tournament = run(saves, replace(fights, compare=True))
    app = TourneyApp(saves, showing=lambda: TournamentScreen(tournament))
    async with app.run_test(size=LARGE) as pilot:
        await until_shown(pilot, "Difference in mean")
        assert "Difference in mean HP lost" in screen_text(app)
