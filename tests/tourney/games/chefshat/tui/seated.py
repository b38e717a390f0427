"""Sit people down at a seeded table, and play for them."""

from contextlib import asynccontextmanager

from rulesets.chefshat.moves import PASS
from tests.support.driving import SMALL, until
from tourney.core.updates import Question
from tourney.games.chefshat.tui.picking import SetPicker
from tourney.games.chefshat.tui.screen import TableScreen
from tourney.planning.experiment import Experiment, make_plan
from tourney.running.runner import Runner
from tourney.store import tournaments
from tourney.tui.app import TourneyApp
from tourney.tui.play.result import ResultScreen
from tourney.tui.play.session import Session

RIVALS = ("larger-value", "most-highest", "random")


def set_table(saves, seed, entrants=("human:Ada", *RIVALS), games=1, skip_to=None, **options):
    """An app and a stored game, played off screen up to the first view that `skip_to` accepts."""
    app = TourneyApp(saves)
    app.preferences.speed = "instant"
    experiment = Experiment("chefshat", entrants, games, seed, options, casual=games == 1)
    plan = make_plan(experiment, saves)
    tournament = tournaments.create(app.store, plan)

    def answer(update):
        if isinstance(update, Question) and skip_to(update.view):
            runner.stop()
        elif isinstance(update, Question):
            update.answer([move for move in update.actions if move is not PASS][-1])

    if skip_to:
        runner = Runner(app.store, tournament, plan, listener=answer)
        assert not runner.run(), "the game never came to that"
    return app, tournament, plan


@asynccontextmanager
async def seated(saves, seed, size=SMALL, **table):
    """A pilot, at the first moment that the table wants a key."""
    app, tournament, plan = set_table(saves, seed, **table)
    async with app.run_test(size=size) as pilot:
        Session(app, tournament, plan).start()
        await until_wanted(pilot)
        yield pilot


def is_wanted(app):
    screen = app.screen
    if isinstance(screen, TableScreen):
        return screen.question is not None or screen.waits_for_enter
    return isinstance(screen, ResultScreen)


async def until_wanted(pilot):
    await until(pilot, lambda: is_wanted(pilot.app))


async def press(pilot, *keys):
    """Each key when the table is ready for it."""
    for key in keys:
        await pilot.press(key)
        await until_wanted(pilot)


async def go_on(pilot):
    """Take whatever is offered, but play the weakest whole set where Enter alone would pass."""
    picker = pilot.app.screen.picker
    await press(pilot, *["up"] * (isinstance(picker, SetPicker) and picker.current), "enter")


async def play_out(pilot):
    while not isinstance(pilot.app.screen, ResultScreen):
        await go_on(pilot)


def shown_view(app):
    return app.screen.table.scene.view
