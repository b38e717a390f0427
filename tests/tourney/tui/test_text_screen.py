"""A third game, which has no screens of its own, in the app."""

import sys
from contextlib import asynccontextmanager
from multiprocessing import resource_tracker

import pytest

from tests.support.commands import command
from tests.support.driving import click_on, line_with, screen_text, until, until_on, until_shown
from tests.support.scenes import AWKWARD
from tourney.planning.experiment import Experiment, make_plan
from tourney.store import games, tournaments
from tourney.tui.app import TourneyApp
from tourney.tui.play.result import ResultScreen
from tourney.tui.play.text import Pane, TextScreen
from tourney.tui.replay.screen import ReplayScreen
from tourney.tui.screens.home import Home
from tourney.tui.screens.leaderboard import Leaderboard
from tourney.tui.screens.player_page import PlayerPage
from tourney.tui.screens.tournament import TournamentScreen
from tourney.tui.shell.preferences import Preferences

pytestmark = [pytest.mark.extended, pytest.mark.usefixtures("tricks", "instant")]


@pytest.fixture
def instant(saves):
    preferences = Preferences.load(saves)
    preferences.speed, preferences.name = "instant", "Ada"
    preferences.save()


@asynccontextmanager
async def seated(saves, entrants=("human:Ada", "random"), **options):
    app = TourneyApp(saves)
    plan = make_plan(Experiment("tricks", entrants, 1, 1, options, casual=True), saves)
    async with app.run_test() as pilot:
        app.begin(tournaments.create(app.store, plan), plan)
        await until_wanted(pilot)
        yield pilot


async def until_wanted(pilot):
    """Wait until the game wants a key, and return its screen."""

    def is_wanted():
        screen = pilot.app.screen
        if isinstance(screen, TextScreen):
            return screen.question is not None or screen.waits_for_enter
        return isinstance(screen, ResultScreen)

    await until(pilot, is_wanted)
    return pilot.app.screen


async def play_out(pilot):
    while not isinstance(await until_wanted(pilot), ResultScreen):
        await pilot.press("enter")


def hand_line(view):
    return f"hand: {', '.join(map(str, view.hand))} "


async def test_it_is_set_up_played_to_a_rated_result_and_replayed(saves):
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await until_shown(pilot, "3  Play Tricks")
        await pilot.press("n")
        await until_shown(pilot, "A rated game")
        await pilot.press("left")
        await until_shown(pilot, "tricks that win the game")
        await pilot.press("ctrl+s")
        first = (await until_wanted(pilot)).question
        assert hand_line(first.view) in screen_text(app)
        assert "hint" not in screen_text(app)
        await play_out(pilot)

        [game] = games.in_rated_order(app.store)
        assert sorted(seat.score for seat in game.seats) == [-1, 1]
        for seat in game.seats:
            assert seat.name in line_with(app, f"→ {seat.after.conservative:z4.1f}")

        await pilot.press("v")
        replay = await until_on(pilot, ReplayScreen)
        await until_shown(pilot, "as Ada saw it")
        assert hand_line(first.view) in screen_text(app)
        await pilot.press("tab")
        await until_shown(pilot, "as random saw it")
        assert hand_line(first.view) not in screen_text(app)
        await pilot.press("end")
        await until_shown(pilot, "The end")
        last = replay.frames[-2]
        assert f"{game.seats[last.seat].name}: {last.action}" in screen_text(app)
        await pilot.press("?", "pagedown")
        await until_shown(pilot, "A round back or on")


def test_the_play_command_opens_it(store, capsys, monkeypatch):
    run, seen = TourneyApp.run, []

    async def play(pilot):
        await play_out(pilot)
        seen.append(screen_text(pilot.app))
        pilot.app.exit()

    # Without a size, Textual assumes two, and a screen can be resized between them for ever.
    headless = {"headless": True, "size": (80, 24), "auto_pilot": play}
    monkeypatch.setattr(TourneyApp, "run", lambda app: run(app, **headless))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert command(capsys, "play", "tricks", "--name", "Bo").status == 0
    [game] = games.in_rated_order(store)
    assert {seat.name for seat in game.seats} == {"Bo", "random"}
    assert "Game over" in seen[0]


async def test_a_move_is_chosen_by_arrows_digits_or_the_mouse(saves):
    async with seated(saves, tricks=5) as pilot:
        screen = pilot.app.screen

        async def is_played(place, *keys):
            view = screen.question.view
            if keys:
                await pilot.press(*keys, "enter")
            else:
                await click_on(pilot, f"{place + 1}  play")
            await until(pilot, lambda: screen.question and screen.question.view != view)
            return set(view.hand) - set(screen.question.view.hand) == {view.hand[place]}

        assert await is_played(1, "down", "down", "up")
        await pilot.press("9")
        await until_shown(pilot, "The moves are numbered from 1 to 8.")
        assert await is_played(3, "2", "4")
        assert await is_played(5)
        assert " beats " in screen_text(pilot.app)


async def test_people_who_share_the_keyboard_see_only_their_own_views(saves):
    async with seated(saves, ["human:Ada", f"human:{AWKWARD}"]) as pilot:
        app, screen, hands = pilot.app, pilot.app.screen, []
        for _ in range(2):
            between = screen_text(app)
            assert "Pass the keyboard to" in between
            assert "hand:" not in between and "1  play" not in between
            await pilot.press("enter")
            await until_shown(pilot, "choose a move")
            hands.append(hand_line(screen.question.view))
            assert [each for each in hands if each in screen_text(app)] == hands[-1:]
            await pilot.press("enter")
            assert "hand:" not in screen_text(app)
            await until_wanted(pilot)


async def test_it_is_left_continued_and_resigned(saves):
    async with seated(saves) as pilot:
        app = pilot.app
        await pilot.press("enter")
        view = (await until_wanted(pilot)).question.view
        before = line_with(app, " beats ")
        await pilot.press("escape")
        await until(pilot, lambda: not app.playing)
        await until_shown(pilot, "Tricks game")
        await pilot.press("c")
        assert (await until_wanted(pilot)).question.view == view
        assert line_with(app, " beats ")[:40] == before[:40]
        await pilot.press("r", "y")
        await until_on(pilot, ResultScreen)
        assert "random wins" in screen_text(app)


async def test_a_bug_in_drawing_is_raised_and_the_game_can_be_continued(saves, monkeypatch):
    with pytest.raises(Exception, match="division by zero"), monkeypatch.context() as patch:
        async with seated(saves) as pilot:
            app, view = pilot.app, pilot.app.screen.question.view
            [session] = app.playing.values()
            patch.setattr(Pane, "show_latest", lambda *_: 1 / 0)
            await pilot.press("enter")
            await until(pilot, lambda: app.return_code)
    session.join(60)
    async with TourneyApp(saves).run_test() as pilot:
        await until_shown(pilot, "Tricks game")
        await pilot.press("c")
        assert (await until_wanted(pilot)).question.view.hand == view.hand[1:]


async def test_a_tournament_of_it_is_run_and_has_its_boards(saves):
    saves.players_file.write_text('[players.twin]\nkind = "builtin"\nplayer = "random"\n')
    resource_tracker.ensure_running()  # as `launch` does
    app = TourneyApp(saves)
    async with app.run_test(size=(140, 40)) as pilot:
        await pilot.press("t")
        await until_shown(pilot, " × ")
        await pilot.press("left")
        await until_shown(pilot, "tricks that win the game")
        await pilot.press("ctrl+s")
        report = await until_on(pilot, TournamentScreen)
        await until_shown(pilot, "Finished")
        rows = report.data.standings.rows
        assert {row.label for row in rows} == {"random", "twin"}
        assert rows[0].mean == -rows[1].mean
        await pilot.press("enter")
        await until_on(pilot, PlayerPage)
        await pilot.press("escape", "l")
        await until_on(pilot, Leaderboard)
        await until_shown(pilot, "twin")
        await pilot.press("h")
        await until_shown(pilot, "Head to head")
        app.go_home()
        await until_on(pilot, Home)
        await until_shown(pilot, "Leaders · Tricks")
