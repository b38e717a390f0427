"""Take the manual's pictures from seeded games: python -m tests.docs.pictures [NAME...]"""

import asyncio
import sys
from contextlib import chdir
from functools import partial
from multiprocessing import resource_tracker
from pathlib import Path
from tempfile import TemporaryDirectory

from players.spire.baseline import Baseline
from tests.support.driving import SMALL, save_png, screen_text, until, until_shown
from tests.tourney.games.chefshat.tui import seated as table
from tests.tourney.games.spire.tui import seated as run
from tourney.core.updates import Question
from tourney.running.runner import Runner, RunOptions
from tourney.store import tournaments
from tourney.tui.app import TourneyApp
from tourney.util.saves import Saves

IMAGES = Path(__file__).parents[2] / "docs" / "images"
WIDE = (140, 38)


def left_run(saves, character, seed, is_wanted):
    """Ada's run, played as `baseline` would up to the first view that is wanted."""
    rivals = ("champion",) if character == "ironclad" else ("baseline",)
    app, plan = run.make_app(saves, seed, rivals, character=character)

    def answer(update):
        if isinstance(update, Question) and is_wanted(update.view):
            runner.stop()
        elif isinstance(update, Question):
            update.answer(Baseline().choose(update.view, update.actions))

    tournament = tournaments.create(app.store, plan)
    runner = Runner(app.store, tournament, plan, workers=1, listener=answer)
    assert not runner.run(), "the run never came to that"
    return app, tournament, plan


async def fight(character, seed, is_wanted, saves, file):
    app, tournament, plan = left_run(saves, character, seed, is_wanted)
    async with app.run_test(size=WIDE) as pilot:
        app.begin(tournament, plan, RunOptions(1))
        await run.until_wanted(pilot)
        while not app.screen.question:  # it was left before a forced move
            await run.press(pilot, "enter")
        await until(pilot, lambda: "not there yet" not in screen_text(app))
        await until_shown(pilot, "end turn")
        save_png(app, file)


def is_second_turn_of_a_crowd(view):
    fight = view.screen == "fight" and view.fight
    return fight and view.act == 2 and fight.turn == 2 and len(fight.monsters) in (2, 3)


def has_three_orbs_at_an_elite(view):
    fight = view.screen == "fight" and view.fight
    is_elite = view.room in ("elite", "boss")
    return fight and is_elite and len(fight.orbs) == 3 and len(fight.hand) >= 5


async def chefs_hat(saves, file):
    def is_wanted(view):
        return view.match == 3 and view.pizza > 1 and view.board

    entrants = ("human:Ada", "champion", "larger-value", "apprentice")
    async with table.seated(saves, 4, WIDE, entrants=entrants, skip_to=is_wanted) as pilot:
        await pilot.press("up", "s", "s")
        await until_shown(pilot, "speed: normal")
        save_png(pilot.app, file)


async def home(saves, file):
    app, _, _ = left_run(saves, "silent", 1, lambda view: view.floor == 6)
    app.preferences.name = "Ada"
    async with app.run_test(size=SMALL) as pilot:
        await until_shown(pilot, "Continue")
        save_png(app, file)


async def puzzle(saves, file):
    async with TourneyApp(saves).run_test(size=SMALL) as pilot:
        await pilot.press("z")
        await until_shown(pilot, "0 of 20")
        await pilot.press("right", "enter")
        await until_shown(pilot, "Play a card by number")
        await pilot.press("h")
        await until_shown(pilot, "yours to find")
        save_png(pilot.app, file)


PICTURES = {
    "table": chefs_hat,
    "spire": partial(fight, "ironclad", 1, is_second_turn_of_a_crowd),
    "defect": partial(fight, "defect", 1, has_three_orbs_at_an_elite),
    "home": home,
    "puzzle": puzzle,
}

if __name__ == "__main__":
    resource_tracker.ensure_running()
    for name in sys.argv[1:] or PICTURES:
        # Home shows the database's path, which is then a short one.
        with TemporaryDirectory() as folder, chdir(folder):
            asyncio.run(PICTURES[name](Saves(Path("saves")), IMAGES / f"{name}.png"))
