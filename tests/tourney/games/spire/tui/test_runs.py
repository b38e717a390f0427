"""Real races: from the first decision to the rating."""

from threading import Event
from types import SimpleNamespace

import pytest

from players.kinds.builtin import quick_rivals
from players.spire.chance import RandomPlayer
from rulesets.spire.actions import END_TURN
from rulesets.spire.notes import name_of
from tests.support.driving import line_with, screen_text, until, until_on, until_shown
from tests.tourney.games.spire.tui import views
from tests.tourney.games.spire.tui.seated import asked, make_app, press, running, until_wanted
from tourney.core.updates import Moved
from tourney.games.spire.tui.result import RaceResult
from tourney.games.spire.tui.screen import RunScreen
from tourney.planning.experiment import casual_game
from tourney.store import games, tournaments
from tourney.tui.screens.home import Home
from tourney.tui.shell.dialogs import Confirm


async def play_out(pilot, fights):
    """Take whatever is under the cursor. Unless it `fights`, end every turn at once."""
    app = pilot.app
    while not isinstance(screen := app.screen, RaceResult):
        if isinstance(screen, Confirm):
            await press(pilot, "y")
            continue
        before = screen.scene
        if before.is_picked_in_full:
            await press(pilot, "y")
        elif before.view.pick:
            await press(pilot, str(len(before.picked) + 1), *["enter"] * (before.layout == "grid"))
            continue
        elif fights or END_TURN not in screen.moves:
            await press(pilot, "enter")
        if app.screen is screen and screen.scene.view is before.view:
            await press(pilot, "e")


@pytest.mark.parametrize("fights", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.extended
async def test_a_whole_run_by_keys_is_raced_rated_and_plotted(saves, fights):
    async with running(saves, 3) as pilot:
        app = pilot.app
        await play_out(pilot, fights)
        [game] = games.in_rated_order(app.store)
        assert [seat.name for seat in game.seats] == ["Ada", "random"]
        assert game.seats[0].score >= 1 + 3 * fights
        for seat, (run,) in zip(game.seats, games.matches(app.store, game.id), strict=True):
            row = line_with(app, f" {seat.name} ") if seat.is_person else line_with(app, "◆ random")
            assert name_of(run.details["killed_by"]) in row
            assert f"{seat.after.conservative:.1f}" in row
        # Each run's end is marked in the plot, as well as beside its name.
        assert screen_text(app).count("●") == 2
        assert "HP by floor" in screen_text(app)


@pytest.mark.extended
async def test_leaving_saves_home_continues_and_resigning_abandons(saves):
    async with running(saves, 3) as pilot:
        app = pilot.app
        while app.screen.scene.view.screen != "fight":
            await press(pilot, "enter")
        await press(pilot, "enter")
        left_at = app.screen.scene
        await pilot.press("escape")
        await until_on(pilot, Home)
        await until(pilot, lambda: not app.playing)
        await until_shown(pilot, "Continue")
        await press(pilot, "c")
        assert app.screen.scene.view == left_at.view
        assert app.screen.scene.log == left_at.log
        assert "You play" in screen_text(app)
        await press(pilot, "r")
        await until_shown(pilot, "Abandon (y)")
        await press(pilot, "y")
        await until_shown(pilot, "Run abandoned")
        await press(pilot, "enter")
        await until_shown(pilot, "giving up")
        assert not tournaments.unfinished(app.store)


@pytest.mark.slow
async def test_two_people_run_one_seed_in_turn_and_can_leave_between(saves):
    async def abandon(pilot):
        await press(pilot, "r", "y")
        await until_shown(pilot, "Run abandoned")
        await pilot.press("enter")

    def is_at_run(app, leg):
        screen = app.screen
        return isinstance(screen, RunScreen) and screen.opened.leg.leg == leg and screen.question

    async with running(saves, 3, rivals=["human:Bo"]) as pilot:
        app = pilot.app
        assert is_at_run(app, 0)
        first_view = app.screen.scene.view
        await abandon(pilot)
        await until(pilot, lambda: is_at_run(app, 1))
        assert app.screen.scene.view == first_view
        await pilot.press("escape")
        await until(pilot, lambda: not app.playing)
        await until_shown(pilot, "Spire run")
        await pilot.press("c")
        await until(pilot, lambda: is_at_run(app, 1))
        while not app.screen.scene.view.floor:
            await press(pilot, "enter")
        await abandon(pilot)
        await until_shown(pilot, "Bo wins")
        [game] = games.in_rated_order(app.store)
        assert [(seat.name, seat.rank) for seat in game.seats] == [("Ada", 2), ("Bo", 1)]


@pytest.mark.parametrize(
    ("result", "rank", "headline"),
    [("won", 2, "Victory! You are 2nd"), ("won", 1, "You win the race!"), ("died", 2, "Bo wins")],
)
def test_a_victory_is_the_news_even_if_a_rival_did_better(saves, result, rank, headline):
    ada = SimpleNamespace(name="Ada", rank=rank, is_person=True, imported_from=None)
    bot = SimpleNamespace(name="Bo", rank=3 - rank, is_person=False)
    runs = [{"result": result}, {"result": "won"}]
    screen = RaceResult(SimpleNamespace(seats=[ada, bot]), make_app(saves)[1], runs)
    assert headline in screen._headline()


async def test_the_end_says_whom_it_waits_for(saves):
    async with asked(saves, views.FIGHT) as (pilot, question):
        over = views.RUN._replace(screen="over", result="won", score=700)
        await pilot.press("enter")
        pilot.app.screen.receive(Moved(question.leg, {0: over}, (), True))
        await until_wanted(pilot)
        assert "Victory" in screen_text(pilot.app)
        assert "You cleared act 1 with 58 HP left." in screen_text(pilot.app)
        await pilot.press("enter")
        await until_shown(pilot, "Waiting for random to finish this seed")


@pytest.mark.extended
@pytest.mark.usefixtures("no_processes")
async def test_after_an_early_end_the_rivals_go_on_while_the_person_plays_again(saves, monkeypatch):
    may_move = Event()

    def choose(self, view, actions):
        assert view.floor < 2 or may_move.wait(60)
        return actions[0]

    monkeypatch.setattr(RandomPlayer, "choose", choose)
    async with running(saves, 3, acts=1) as pilot:
        app = pilot.app
        await press(pilot, "r", "y")
        await until_shown(pilot, "Run abandoned")
        await pilot.press("enter")
        await until_shown(pilot, "Esc lets them go on")
        await pilot.press("escape")
        await until_on(pilot, Home)
        assert app.playing and not (app.at_table or app.is_mid_game)
        may_move.set()
        await until(pilot, lambda: not app.playing)
        [game] = games.in_rated_order(app.store)
        assert [(seat.name, seat.rank) for seat in game.seats] == [("Ada", 2), ("random", 1)]


def test_a_run_with_no_rival_named_races_the_quick_ones():
    assert casual_game("spire", "Ada", [], {}).entrants == ["human:Ada", *quick_rivals("spire")]
    assert casual_game("spire", "Ada", ["random"], {}).entrants == ["human:Ada", "random"]
    assert casual_game("spire", "Ada", [], {}, may_run_alone=True).entrants == ["human:Ada"]
