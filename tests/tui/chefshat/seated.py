"""Sit people down at a seeded table, and play for them."""

from contextlib import asynccontextmanager

from tests.tui.driving import SMALL, until
from tourney.experiment import Experiment, make_plan
from tourney.store import tournaments
from tourney.tui.app import TourneyApp
from tourney.tui.chefshat.screen import TableScreen
from tourney.tui.play.result import ResultScreen
from tourney.tui.sitting import Sitting

RIVALS = ("larger-value", "most-highest", "random")


@asynccontextmanager
async def seated(saves, seed, entrants=("human:Ada", *RIVALS), size=SMALL, games=1, **options):
    """A pilot, at the first moment that the table wants a key."""
    app = TourneyApp(saves)
    app.preferences.speed = "instant"
    experiment = Experiment("chefshat", entrants, games, seed, options, casual=games == 1)
    plan = make_plan(experiment, saves)
    async with app.run_test(size=size) as pilot:
        Sitting(app, tournaments.create(app.store, plan), plan).start()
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


async def enter_until(pilot, condition):
    """Take whatever is offered, which is always the weakest whole set."""
    while not condition():
        assert isinstance(pilot.app.screen, TableScreen), "the game ended first"
        await press(pilot, "enter")
