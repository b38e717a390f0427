"""The tournament screen on a tournament that is running, here or elsewhere."""

import re
from multiprocessing import resource_tracker

import pytest

from tests.support.background import create, running
from tests.support.commands import PATIENCE
from tests.support.driving import click_on, line_with, screen_text, until, until_on, until_shown
from tests.support.model_server import Server, status
from tests.support.scenes import AWKWARD, BOTS, SHORT, left_game, stored
from tourney.core.rejection import Rejection
from tourney.core.schedule import fixtures
from tourney.core.updates import LegId
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.player_files import add_player
from tourney.results.comparison import read_comparison
from tourney.running.runner import RunOptions, StoppedElsewhereError
from tourney.running.spectating import WatchedLeg
from tourney.running.status_files import LegStatus, StatusFiles
from tourney.store import locks, tournaments
from tourney.tui.app import TourneyApp
from tourney.tui.play.screen import PlayScreen
from tourney.tui.replay.watching import WatchScreen
from tourney.tui.screens.tables import TableList
from tourney.tui.screens.tournament import TournamentScreen
from tourney.tui.shell.dialogs import Confirm


@pytest.mark.extended
async def test_a_models_table_elsewhere_is_listed_watched_and_paused(saves, store):
    with Server("Answer: [A]", "Answer: [A]", status(429, "[/slow]", retry_after=200)) as server:
        add_player(saves, AWKWARD, server.player())
        tournament, plan = create(store, saves, entrants=[AWKWARD], games=1, seed=1)
        app = TourneyApp(saves, showing=lambda: TournamentScreen(tournament.id))
        with running(saves, tournament, plan) as ended:
            async with app.run_test(size=(120, 24)) as pilot:
                await until_shown(pilot, f"{AWKWARD} waits: HTTP 429: [/slow]")
                assert "Running in another process · 0 of 1 game" in screen_text(app)
                await click_on(pilot, "attempt 2 in")
                watched = await until_on(pilot, WatchScreen)
                await until(pilot, lambda: watched.stage)
                assert len(watched.frames) > 2 and len(server.requests) == 3
                assert store.value("SELECT seed FROM seen_seeds") == next(fixtures(plan)).seed
                await pilot.press("escape", "p")
                await until_on(pilot, Confirm)
                await pilot.press("y")
                await until_shown(pilot, "Paused, resumable")
                assert "in play" not in screen_text(app)
            with pytest.raises(StoppedElsewhereError, match="paused"):
                ended.result(PATIENCE)


@pytest.mark.extended
async def test_the_bots_play_on_while_a_person_is_away_from_their_table(saves, store):
    resource_tracker.ensure_running()  # as `launch` does
    tournament, plan = create(store, saves, entrants=["human", *BOTS], games=1, options=SHORT)
    app = TourneyApp(saves, (tournament.id, plan), options=RunOptions(1))
    async with app.run_test() as pilot:
        await until_on(pilot, PlayScreen)
        await pilot.press("escape")
        await until_shown(pilot, "Your game is waiting · 1 of 5 games")
        await until_shown(pilot, "game 1  a person's game")
        scores = re.findall(r"[a-z] (\d+)", line_with(app, "✓ game 5").partition("game 5")[2])
        assert scores == ["3", "2", "1", "0"]
        assert str(plan.seed) not in screen_text(app)
        await pilot.press("s")
        assert (await until_on(pilot, PlayScreen)).opened.leg.number == 1


async def test_a_race_says_what_its_standings_wait_for(saves, store):
    plan = make_plan(Experiment("spire", ["baseline", "random"], games=1, seed=5), saves)
    tournament = tournaments.create(store, plan)
    app = TourneyApp(saves, showing=lambda: TournamentScreen(tournament))
    async with app.run_test() as pilot:
        await until_shown(pilot, "Standings appear when every entrant has run the first seed.")
        run = WatchedLeg(LegId(tournament, 1, 0), 5, ("random",), False, scores=(7,))
        listed = app.screen.query_one(TableList)
        listed.show_tables([run], is_race=True)
        assert str(listed.options[0].prompt) == "✓ race 1  random 7"


@pytest.mark.extended
async def test_home_gives_up_a_left_game_and_a_tournament_and_removes_nothing(saves, store):
    tournament, _ = stored(saves, store, played=3)
    game, _ = left_game(saves, store)
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await until_shown(pilot, "3 of 8 games")
        await pilot.press("end", "down", "x")
        assert not isinstance(app.screen, Confirm)
        await pilot.press("up")
        for question, gone in [("Its 5 unfinished games", "3 of 8"), ("Discard this", "Continue")]:
            await pilot.press("end", "x")
            await until_shown(pilot, question)
            await pilot.press("y")
            await until(pilot, lambda: gone not in screen_text(app))  # noqa: B023
        app.show(TournamentScreen(tournament))
        await until_shown(pilot, "Cancelled · 3 of 8 games")
        await until_shown(pilot, "g Games")
        assert "resume" not in screen_text(app).lower()
    assert [locks.state(store, each) for each in (tournament, game)] == ["cancelled"] * 2
    assert tournaments.get(store, tournament).done == 3


@pytest.mark.slow
async def test_a_killed_comparison_is_resumable_and_ends_on_its_verdict(saves, store):
    resource_tracker.ensure_running()  # as `launch` does
    compared = {"entrants": BOTS[:2], "against": BOTS[2:], "compare": True, "max_games": 24}
    tournament, _ = create(store, saves, options=SHORT, seed=1, **compared)
    # A kill leaves the status files up, and here even a request to stop.
    folder = locks.status_folder(store, tournament.id)
    folder.mkdir()
    StatusFiles(folder).write(LegStatus(LegId(1, 1, 0), 1, tuple(BOTS), False, 0.0))
    StatusFiles(folder).ask_to_stop()
    app = TourneyApp(saves, showing=lambda: TournamentScreen(tournament.id))
    async with app.run_test(size=(140, 24)) as pilot:
        await until_shown(pilot, "Paused, resumable · 0 of at most 24 games")
        assert "in play" not in screen_text(app)
        await pilot.press("r")
        await until_shown(pilot, "Finished")
        comparison = read_comparison(store, tournaments.get(store, tournament.id))
        assert comparison.games and comparison.answer in screen_text(app)


@pytest.mark.extended
async def test_a_competitions_seed_is_shown_only_once_it_is_finished(saves, store):
    keys = {"games": 1, "options": SHORT, "seed": 8675309, "rejected": [Rejection("cy", "empty")]}
    tournament, _ = create(store, saves, entrants=BOTS, **keys)
    app = TourneyApp(saves, showing=lambda: TournamentScreen(tournament.id))
    async with app.run_test(size=(140, 24)) as pilot:
        await until_shown(pilot, "balanced seating")
        assert "8675309" not in screen_text(app)
        await pilot.press("r")
        await until_shown(pilot, "tournament seed 8675309")
