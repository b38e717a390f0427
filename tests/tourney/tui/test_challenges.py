"""Dailies, codes and friends' results in the app."""

from multiprocessing import resource_tracker

import pytest

from tests.support.challenges import RUN, TABLE, played, resign, set_clock
from tests.support.driving import SMALL, click_on, line_with, screen_text, until, until_on
from tests.support.driving import until_shown as shown
from tourney.results.challenges import result_files
from tourney.results.challenges.codes import code_of
from tourney.results.challenges.daily import daily, today
from tourney.store import Store, game_list, games, tournaments
from tourney.tui.app import TourneyApp
from tourney.tui.play.result import ResultScreen
from tourney.tui.replay.screen import ReplayScreen
from tourney.tui.screens.challenge import ChallengePage
from tourney.tui.screens.home import Home
from tourney.tui.screens.new_game import NewGame

pytestmark = [pytest.mark.extended, pytest.mark.usefixtures("no_processes")]


@pytest.fixture
def app(saves):
    resource_tracker.ensure_running()
    made = TourneyApp(saves)
    made.preferences.speed, made.preferences.name = "instant", "Ada"
    made.preferences.introduced = ["chefshat"]
    return made


def friends_file(tmp_path, wanted):
    with Store(tmp_path / "friend" / "tourney.db") as theirs:
        attempt = played(theirs, wanted, "[b]Bo[/]")
        result_files.write(theirs, attempt, file := tmp_path / "bo.tourney")
    return file, attempt


async def enter(pilot, text):
    pilot.app.screen.query_one("Input").value = text
    await pilot.press("enter")


async def play_and_resign(pilot):
    await until(pilot, lambda: getattr(pilot.app.focused, "id", None) == "start")
    await pilot.press("enter")
    await until(pilot, lambda: getattr(pilot.app.screen, "question", None))
    at_first = screen_text(pilot.app)
    pilot.app.screen.answer(None)
    while not isinstance(pilot.app.screen, ResultScreen):
        screen = pilot.app.screen
        if getattr(screen, "moves", None) or screen.waits_for_enter:
            await pilot.press("enter")
        await pilot.pause(0.05)
    await shown(pilot, "Your turn: ")
    return at_first


async def test_a_friends_run_is_raced_ranked_and_answered(app, saves, tmp_path):
    file, theirs = friends_file(tmp_path, RUN)
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("e")
        await until_on(pilot, ChallengePage)
        await enter(pilot, code_of(RUN)[:-1])
        await shown(pilot, "has a typo")
        await enter(pilot, f"'{file}' ")
        await shown(pilot, "[b]Bo[/] (friend)  hidden until you have finished it")
        await play_and_resign(pilot)
        assert f" {theirs.person.score} " in line_with(app, "▲ [b]Bo[/] (")
        assert "3rd" in line_with(app, "● Ada") and code_of(RUN) in screen_text(app)
        assert "Done" in screen_text(app)

        await pilot.press("s")
        await shown(pilot, "Or send this result file")
        line = f"Spire (acts 1): gave up on floor 0. Your turn: tourney play {code_of(RUN)}"
        assert app.clipboard == line
        (answer,) = (saves.folder / "results").iterdir()
        assert result_files.read(answer)[:2] == (RUN, "Ada")

        await pilot.press("escape", "escape")
        await shown(pilot, f"[b]Bo[/] (friend)  {theirs.outcome}")
        await pilot.press("f")
        await shown(pilot, "Floor by floor")
        await pilot.press("enter")
        await until_on(pilot, ReplayScreen)


async def test_a_tables_result_tells_how_a_friend_did_on_its_deals(app, tmp_path):
    file, theirs = friends_file(tmp_path, TABLE)
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("e")
        await until_on(pilot, ChallengePage)
        await enter(pilot, str(file))
        await play_and_resign(pilot)
        assert "On the same deals, [b]Bo[/] (friend) came" in screen_text(app)
        assert games.get(app.store, 2).seed == theirs.game.seed
        await click_on(pilot, "Play again")
        await until(pilot, lambda: getattr(app.screen, "question", None))
        assert tournaments.unfinished(app.store)[0].names == ["Ada", *TABLE.rivals]


async def test_the_daily_is_played_from_home_and_keeps_the_streak(app, monkeypatch):
    set_clock(monkeypatch, "2027-03-01T12:00Z")
    wanted = daily("chefshat", today())
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("a")
        await shown(pilot, "Chef's Hat daily 2027-03-01")
        assert code_of(wanted) in screen_text(app) and "no streak yet" in screen_text(app)
        await pilot.press("enter")
        await until(pilot, lambda: getattr(app.screen, "question", None))
        await pilot.press("escape")
        await until(pilot, lambda: not app.playing)
        await shown(pilot, "You have begun this game")
        await play_and_resign(pilot)
        assert "Chef's Hat daily 2027-03-01: came 4th" in screen_text(app)
        assert not tournaments.unfinished(app.store)
        await pilot.press("escape")
        await shown(pilot, "streak of 1 day")
        await pilot.press("escape")
        await until_on(pilot, Home)
        await until(pilot, lambda: "streak 1" in line_with(app, "Daily table"))


async def test_same_seed_again_fills_in_the_last_games_seed_and_rules(app, store):
    last = RUN._replace(seed=-5, options={**RUN.options, "luck": "game", "ascension": 3})
    played(store, last, respond=resign)
    app.preferences.ruleset = "spire"
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("n")
        form = await until_on(pilot, NewGame)
        await shown(pilot, "Same seed again")
        await click_on(pilot, "Same seed again")
        await shown(pilot, last.seed_text)
        assert (form.experiment().options, form.seeds()) == (last.options, [last.seed_text])
        assert app.screen is form and not app.playing


async def test_a_newcomer_is_offered_the_guided_game_before_the_daily_table(app):
    app.preferences.introduced = []
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("a")
        await until(pilot, lambda: getattr(app.focused, "id", None) == "start")
        await pilot.press("enter")
        await shown(pilot, "New to Chef's Hat?")
        await pilot.press("n")
        await until(pilot, lambda: getattr(app.screen, "question", None))
        assert not app.screen.plan.starts


async def test_the_games_list_leaves_a_friends_game_out_until_it_is_played(app, store, tmp_path):
    file, _ = friends_file(tmp_path, RUN)
    result_files.add(store, result_files.read(file))
    played(store, TABLE)
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("g")
        await shown(pilot, "Ada")
        assert "(friend)" not in screen_text(app)
        played(store, RUN, respond=resign)
        assert [each.id for each in game_list.page(store, app.screen.chosen, 9)] == [3, 2, 1]


async def test_new_game_asks_for_the_character_before_the_other_rules(app):
    app.preferences.ruleset = "spire"
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("n")
        await shown(pilot, "ascension")
        assert screen_text(app).index("character") < screen_text(app).index("ascension")
