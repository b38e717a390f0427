"""Put a person at a run: a real one, or a single view on which the test is the referee."""

import asyncio
from contextlib import asynccontextmanager
from multiprocessing import resource_tracker

from rulesets.rng import Rng
from rulesets.spire import RULESET
from tests.support.driving import SMALL, until
from tests.support.people import FIRST_CASUAL
from tourney.core.schedule import fixtures
from tourney.core.updates import LegId, LegOpened, Moved, Question
from tourney.games.spire.tui.result import RaceResult
from tourney.games.spire.tui.screen import RunScreen
from tourney.planning.experiment import casual_game, make_plan
from tourney.running.runner import RunOptions
from tourney.store import tournaments
from tourney.tui.app import TourneyApp


def make_app(saves, seed=1, rivals=("random",), **options):
    app = TourneyApp(saves)
    app.preferences.speed = "instant"
    return app, make_plan(casual_game("spire", "Ada", rivals, options, seed), saves)


@asynccontextmanager
async def running(saves, seed, size=SMALL, **race):
    """A pilot, at the first decision of a stored race."""
    # As `launch` does: the rivals' workers need it, and it cannot start inside an app.
    resource_tracker.ensure_running()
    app, plan = make_app(saves, seed, **race)
    async with app.run_test(size=size) as pilot:
        app.begin(tournaments.create(app.store, plan), plan, options=RunOptions(1))
        await until_wanted(pilot)
        yield pilot


async def put(pilot, plan, view):
    """Open a run screen on that view, and return the question that it asks."""
    leg = LegId(FIRST_CASUAL, 1, 0)
    screen = RunScreen(LegOpened(leg, next(fixtures(plan)), {0: view}, False), plan, lambda _: None)
    question = Question(leg, 0, view, RULESET.sample(view, Rng(0)).legal_actions())
    screen.receive(question)
    await pilot.app.push_screen(screen)
    await until(pilot, lambda: screen.question)
    return question


@asynccontextmanager
async def asked(saves, view, size=SMALL):
    app, plan = make_app(saves)
    async with app.run_test(size=size) as pilot:
        yield pilot, await put(pilot, plan, view)


@asynccontextmanager
async def playing(saves, view, size=SMALL):
    """A pilot and the moves made so far, in a run that goes on from that view."""
    game, made = RULESET.sample(view, Rng(0)), []
    game.run.logging = True
    if game.run.fight:
        game.run.fight.logging = True

    async def referee(screen, question):
        while not game.over:
            moves = game.legal_actions()
            if question is None and len(moves) > 1:
                screen.receive(question := Question(screen.opened.leg, 0, game.view(), moves))
            move = await asyncio.wrap_future(question.reply) if question else moves[0]
            game.apply(move)
            made.append(move.text)
            screen.receive(
                Moved(screen.opened.leg, {0: game.view()}, game.recent_events(), game.over)
            )
            question = None

    async with asked(saves, game.view(), size) as (pilot, first):
        task = asyncio.create_task(referee(pilot.app.screen, first))
        yield pilot, made
        task.cancel()


def answer_to(question):
    return question.reply.result().text if question.reply.done() else None


async def until_wanted(pilot):
    def is_wanted():
        screen = pilot.app.screen
        if isinstance(screen, RunScreen):
            return screen.moves
        return isinstance(screen, RaceResult) or len(pilot.app.screen_stack) > 2

    await until(pilot, is_wanted)


async def press(pilot, *keys):
    """Each key when the screen is ready for it."""
    for key in keys:
        await pilot.press(key)
        await until_wanted(pilot)
