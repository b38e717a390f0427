"""Undo, take-over and playing a fight or a match again, by keys and by mouse."""

from contextlib import asynccontextmanager
from multiprocessing import resource_tracker

import pytest

from tests.support.driving import SMALL, click_on, line_with, screen_text, until, until_shown
from tests.support.model_server import HANG, Server
from tests.support.people import FIRST_CASUAL
from tests.support.scenes import left_game, stored
from tests.tourney.games.chefshat.tui import seated as table
from tests.tourney.games.spire.tui import seated as spire
from tests.tourney.results.replay.stocking import age, race
from tourney.core.start import Origin
from tourney.planning.experiment import Experiment
from tourney.planning.player_files import add_player
from tourney.results.verify import verify
from tourney.store import games, starts
from tourney.tui.app import TourneyApp
from tourney.tui.play.progress import PlayingOn
from tourney.tui.play.result import ResultScreen
from tourney.tui.play.screen import PlayScreen
from tourney.tui.play.take_over import TakeOver
from tourney.tui.replay.screen import ReplayScreen
from tourney.tui.screens.home import Home
from tourney.tui.shell.dialogs import Confirm

pytestmark = pytest.mark.extended


async def asked(pilot, after=None):
    """The screen that next asks for a decision, which is not the one given."""

    def ready():
        screen = pilot.app.screen
        return isinstance(screen, PlayScreen) and screen is not after and screen.question

    await until(pilot, ready)
    return pilot.app.screen


async def undo(pilot, *keys):
    before = pilot.app.screen
    await pilot.press(*keys)
    return await asked(pilot, before)


async def play_to_result(pilot, choose=lambda question: question.actions[-1]):
    """At the Spire, the last action ends the turn, so the hero soon dies."""
    app = pilot.app

    def step():
        screen = app.screen
        if isinstance(screen, PlayScreen) and screen.question:
            screen.answer(choose(screen.question))
        elif isinstance(screen, PlayScreen) and screen.waits_for_enter:
            screen.go_on()
        elif moves := getattr(screen, "moves", None):
            screen.decide(moves[0])
        return isinstance(screen, ResultScreen)

    await until(pilot, step)
    return app.screen


def first(question):
    return question.actions[0]


@asynccontextmanager
async def replaying(saves, game=1):
    resource_tracker.ensure_running()
    app = TourneyApp(saves)
    app.preferences.speed, app.preferences.name = "instant", "Ada"
    async with app.run_test(size=SMALL) as pilot:
        app.replay(games.get(app.store, game))
        yield pilot, await replay_of(pilot, game)


async def replay_of(pilot, game):
    def ready():
        screen = pilot.app.screen
        return isinstance(screen, ReplayScreen) and screen.game.id == game and screen.stage

    await until(pilot, ready)
    await until_shown(pilot, "t take over")
    return pilot.app.screen


async def open_dialog(pilot):
    await pilot.press("t")
    await until(pilot, lambda: isinstance(pilot.app.screen, TakeOver))
    player = pilot.app.screen.query("Choice").first()
    await until(pilot, lambda: len(player.values) > 1)
    return player


async def test_a_rated_game_asks_once_and_then_undoes_by_key_or_click(saves):
    async with table.seated(saves, 3, matches=1) as pilot:
        app, views = pilot.app, []
        assert "undo" not in screen_text(app)
        for _ in range(3):
            views.append(app.screen.question.view)
            await table.press(pilot, "enter")
        await pilot.press("u")
        await until(pilot, lambda: isinstance(app.screen, Confirm))
        await pilot.press("n")
        assert app.store.value("SELECT count(*) FROM undos") == 0

        before = app.screen
        await pilot.press("u")
        await until_shown(pilot, "a move is taken back")
        await pilot.press("y")
        screen = await asked(pilot, before)
        assert screen.question.view == table.shown_view(app) == views[2]
        await until_shown(pilot, "u undo")
        assert "Not rated: a move was taken back" in line_with(app, "U restart pizza")
        await click_on(pilot, "undo")
        assert (await asked(pilot, screen)).question.view == views[1]
        await play_to_result(pilot)
        assert "Not rated: a move was taken back" in screen_text(app)
        assert verify(app.store).problems == []


async def test_at_a_shared_keyboard_an_undo_shows_no_hand_until_its_owner_asks(saves):
    people = ("human:Ada", "human:Bo", "random", "random")
    async with table.seated(saves, 3, entrants=people, matches=1) as pilot:
        app = pilot.app
        await table.press(pilot, "enter")
        mine, before = app.screen.question.view, app.screen
        await table.press(pilot, "enter")
        await pilot.press("u")
        await until(pilot, lambda: isinstance(app.screen, Confirm))
        await pilot.press("y")
        await until(pilot, lambda: app.screen is not before and table.is_wanted(app))
        assert not app.screen.table.scene.face_up and "Show my hand" in screen_text(app)
        await table.press(pilot, "enter")
        assert app.screen.question.view == mine


async def test_a_lost_run_is_undone_as_practice_as_far_back_as_wanted(saves):
    async with spire.running(saves, 3, acts=1) as pilot:
        app, views = pilot.app, []

        def remember(question):
            views.append(question.view)
            return question.actions[-1]

        await play_to_result(pilot, remember)
        assert (await undo(pilot, "u")).question.view == views[-1]
        assert "Practice from game 1 · not rated" in screen_text(app)
        screen = await undo(pilot, "u")
        assert screen.question.view == views[-2]
        past = [event.type for _, event in screen.opened.past]
        assert [event.type for event in screen.scene.log] == past != []
        assert games.get(app.store, 1).unrated_because is None
        await pilot.press("escape")
        await until_shown(pilot, "Spire practice")


async def test_the_fatal_fight_is_tried_until_it_is_won_and_the_run_goes_on(saves):
    async with spire.running(saves, 3, acts=1) as pilot:
        app = pilot.app
        lost = await play_to_result(pilot)
        ratings = app.store.rows("SELECT * FROM ratings")
        opening = (await undo(pilot, "r")).question.view
        assert opening.fight.turn == 1
        assert f"Practice from game 1, floor {opening.floor} · not rated" in screen_text(app)
        await play_to_result(pilot)
        assert "Died (the original: died)" in screen_text(app)
        assert "rating" not in screen_text(app) and "Go on" not in screen_text(app)

        fresh = await undo(pilot, "R")
        assert fresh.plan.starts[0].position and fresh.plan.starts[0].origin.game == 1
        assert fresh.question.view.fight.encounter == opening.fight.encounter
        await play_to_result(pilot)
        assert (await undo(pilot, "r")).plan.starts == fresh.plan.starts
        await play_to_result(pilot)
        await pilot.press("escape")
        await until(pilot, lambda: app.screen is lost)

        assert (await undo(pilot, "r")).question.view == opening
        await play_to_result(pilot, first)
        won = games.get(app.store, 5)
        assert f"Won, {won.seats[0].score} HP lost (the original: died)" in screen_text(app)

        result = app.screen
        await click_on(pilot, "Go on with the run")
        onward = await asked(pilot, result)
        assert (onward.question.view.floor, onward.question.view.fight) == (opening.floor, None)
        await pilot.press("escape")
        await until(pilot, lambda: app.screen is lost)
        assert app.store.rows("SELECT * FROM ratings") == ratings
        assert (verify(app.store).proved, verify(app.store).problems) == (5, [])


async def test_enter_takes_over_the_seat_in_view_and_the_replay_is_there_afterwards(saves, store):
    stored(saves, store, games=1, options={"matches": 2})
    async with replaying(saves) as (pilot, replay):
        app = pilot.app
        replay.seek(30)
        await pilot.press("tab")
        await open_dialog(pilot)
        screen = await undo(pilot, "enter")
        original = [seat.name for seat in games.get(store, 1).seats]
        assert [each.name for each in screen.seated] == [original[0], "Ada", *original[2:]]
        assert screen.plan.starts[0].origin == Origin(1, 0, 30)
        await pilot.press("escape")
        await until(pilot, lambda: app.screen is replay and not app.playing)
        assert replay.step == 30

        await undo(pilot, "R")
        await play_to_result(pilot)
        place = line_with(app, "the original")
        assert f" with {games.get(store, 2).seats[1].score} point" in place
        assert " (the original: " in place
        await pilot.press("escape")
        await until(pilot, lambda: app.screen is replay)


async def test_a_bot_takes_over_and_its_replay_opens_there_beside_the_original(saves, store):
    race(saves, store, ["baseline"])
    async with replaying(saves) as (pilot, replay):
        replay.seek(40)
        (await open_dialog(pilot)).value = "baseline"
        await click_on(pilot, "Take over  ")
        again = await replay_of(pilot, 2)
        assert again.step == 40 and line_with(pilot.app, " 41/").startswith(" ◆ ")
        assert games.legs(store, 2) == games.legs(store, 1)
        now, original = (
            line_with(pilot.app, "From game 1, floor").split(" · ")[1].split(" (the original: ")
        )
        assert now.lower() == original.strip(") ").lower()
        await pilot.press("escape", "escape", "g")
        await until_shown(pilot, "2◆ Spire")


async def test_a_model_that_takes_over_can_be_stopped(saves, store):
    race(saves, store, ["random"])
    with Server(HANG) as server:
        add_player(saves, "llm", server.player(agent="monolithic"))
        async with replaying(saves) as (pilot, replay):
            app = pilot.app
            (await open_dialog(pilot)).value = "llm"
            await pilot.press("enter")
            await until(pilot, lambda: isinstance(app.screen, PlayingOn) and server.requests)
            assert "llm is playing" in screen_text(app)
            await pilot.press("escape")
            await until(pilot, lambda: app.screen is replay and not app.playing)
            assert games.game_count(store) == 1


async def test_a_game_of_older_rules_is_taken_over_from_a_position(saves, store):
    race(saves, store, ["baseline"])
    age(store, lambda text: text)
    async with replaying(saves) as (pilot, replay):
        replay.seek(40)
        await open_dialog(pilot)
        assert "cannot be had again" in screen_text(pilot.app)
        screen = await undo(pilot, "enter")
        assert screen.question.view.hp == replay.frames[40].position.view.hp
        assert screen.plan.starts[0].position and not screen.plan.starts[0].actions


async def test_home_shows_only_the_latest_practice_and_after_real_games(saves, store):
    stored(saves, store, games=1)
    left_game(saves, store)
    async with replaying(saves) as (pilot, replay):
        app = pilot.app
        for _ in range(2):
            screen = await undo(pilot, "r")
            screen.answer(screen.question.actions[0])
            await asked(pilot)
            await pilot.press("escape")
            await until(pilot, lambda: app.screen is replay and not app.playing)
        await pilot.press("escape")
        await until_shown(pilot, "Chef's Hat practice")
        assert isinstance(app.screen, Home)
        assert [each.tournament.id for each in app.screen.data.unfinished] == [
            FIRST_CASUAL,
            FIRST_CASUAL + 2,
        ]


@pytest.mark.usefixtures("tricks")
async def test_a_game_with_only_text_has_undo_and_take_over_but_no_turns_or_spans(saves):
    app = TourneyApp(saves)
    app.preferences.speed = "instant"
    async with app.run_test(size=SMALL) as pilot:
        app.play(Experiment("tricks", ("human:Ada", "random"), 1, 1, casual=True))
        opening = (await asked(pilot)).question.view
        await play_to_result(pilot)
        assert "again (r)" not in screen_text(app)
        await pilot.press("v")
        await replay_of(pilot, 1)
        assert "r again" not in screen_text(app)
        await open_dialog(pilot)
        screen = await undo(pilot, "enter")
        assert screen.question.view == opening
        await pilot.press("enter")
        await until(pilot, lambda: screen.question and screen.question.view != opening)
        assert "restart" not in screen_text(app)
        assert (await undo(pilot, "u")).question.view == opening
        await play_to_result(pilot)
        assert starts.of_game(app.store, games.get(app.store, 2)).origin == Origin(1, 0, 0)
        assert "(the original: " in screen_text(app)
