import multiprocessing
import time
from multiprocessing import resource_tracker

import pytest

from players.judge import Line
from rulesets.plugins import load_part
from tests.rulesets.spire.fight.staging import stage, whole_view
from tests.support.commands import PATIENCE
from tests.support.driving import SMALL, click_on, screen_text, until, until_on, until_shown
from tests.tourney.games.chefshat.tui.seated import play_out, seated, until_wanted
from tests.tourney.games.spire.tui import seated as spire
from tests.tourney.games.spire.tui.views import VIEWS
from tourney.results.review.sure_steps import Step, sure_steps
from tourney.store.journal import Journal
from tourney.tui.play.hint import Hint, Suggestion
from tourney.tui.shell.background import BackgroundProcess
from tourney.tui.shell.dialogs import Confirm


@pytest.fixture(autouse=True)
def _workers_can_start():
    resource_tracker.ensure_running()  # as `launch` does


async def take_hint(pilot):
    await pilot.press("h")
    await until_on(pilot, Confirm)
    await pilot.press("y")
    hint = await until_on(pilot, Hint)
    await until(pilot, lambda: hint.offered)
    return hint


def unrated_because(app):
    return app.store.value("SELECT unrated_because FROM games")


@pytest.mark.extended
async def test_a_hint_shows_the_judges_lines_plays_one_and_leaves_the_game_unrated(saves):
    async with seated(saves, seed=3, matches=1) as pilot:
        app, question = pilot.app, pilot.app.screen.question
        hint = await take_hint(pilot)
        lines = load_part("chefshat", "judge").lines(question.view)
        assert [each.line for each in hint.offered] == lines
        assert all(line.words[0] in screen_text(app) for line in lines)
        assert all(line.outcome in screen_text(app) for line in lines)
        assert "Whole line" not in screen_text(app)  # the rivals move in between

        await pilot.press("escape", "h")
        await until_shown(pilot, "enter play")  # with no second question
        await pilot.press("down", "enter")
        assert question.reply.result(PATIENCE).text == lines[1].actions[0]
        await until_wanted(pilot)
        assert screen_text(app).count("Not rated: a hint was used") == 1
        await play_out(pilot)
        assert unrated_because(app) == "a hint was used"
        assert "hint" in screen_text(app)
        assert app.store.value("SELECT count(*) FROM ratings") == 0


@pytest.mark.extended
async def test_a_hint_that_is_declined_shows_nothing_and_keeps_the_game_rated(saves):
    async with seated(saves, seed=3, matches=1) as pilot:
        await pilot.press("h")
        await until_on(pilot, Confirm)
        await pilot.press("enter")
        await until_wanted(pilot)
        await play_out(pilot)
        assert unrated_because(pilot.app) is None
        assert pilot.app.store.value("SELECT count(*) FROM ratings") == 4


@pytest.mark.extended
async def test_an_opinion_is_marked_and_a_whole_line_can_be_played(saves):
    async with spire.running(saves, 77, acts=1) as pilot:
        app, run = pilot.app, pilot.app.screen
        await take_hint(pilot)
        assert "An opinion" in screen_text(app)
        await pilot.press("escape")
        while not run.scene.view.fight:
            await spire.press(pilot, "enter")
        await pilot.press("h")
        await until_shown(pilot, "Whole line")
        assert "An opinion" not in screen_text(app)
        line, journal = app.screen.offered[0].line, Journal(app.store, run.opened.leg)
        cards = [action for action in line.actions if action.startswith("play")]
        before = len(journal.decisions())
        await click_on(pilot, "Whole line")
        await until(pilot, lambda: len(journal.decisions()) >= before + len(cards))
        made = [each.action for each in journal.decisions().values()][before:]
        assert len(cards) > 1 and made[: len(cards)] == cards


class Endless(BackgroundProcess):
    async def run(self, job, *arguments):
        await super().run(time.sleep, 600)


@pytest.mark.extended
async def test_closing_a_hint_ends_the_process_that_works_on_it(saves):
    app, _ = spire.make_app(saves)
    async with app.run_test(size=SMALL) as pilot:
        others = set(multiprocessing.active_children())
        app.push_screen(Hint("spire", VIEWS["fight"], 0, Endless()))
        await until_shown(pilot, "search is thinking")
        (worker,) = await until(pilot, lambda: set(multiprocessing.active_children()) - others)
        await pilot.press("escape")
        await until(pilot, lambda: worker not in multiprocessing.active_children())


def test_a_line_is_sure_only_until_a_card_is_drawn():
    pile = ["Strike", "Defend", "Bash", "Anger"]
    fight = whole_view(stage(["Defend", "Pommel Strike", "Strike"], pile)).fight
    view = VIEWS["fight"]._replace(fight=fight)
    actions = ["play 1", "play 1 at 1", "play 1 at 1"]
    steps = sure_steps("spire", view, 0, actions)
    assert [each.action for each in steps] == actions[:2]
    assert [len(each.view.fight.hand) for each in steps] == [3, 2]


class Answering:
    """In place of the judge's process, so that the picture outlives the judge's tuning."""

    async def run(self, job, ruleset, view, seat):
        lines = [
            Line(("", ""), ("Bash → Jaw Worm", "Defend", "end turn"), "takes 6 now", 3),
            Line(("",), ("Strike [/]",), "takes 11 now, about 16 in the whole fight", 0.5),
        ]
        return [Suggestion(line, [Step(view, each) for each in line.actions]) for line in lines]


def test_picture(snap_compare, saves, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    app, plan = spire.make_app(saves)

    async def ask(pilot):
        await spire.put(pilot, plan, VIEWS["fight"])
        await until_shown(pilot, "p potion")
        app.screen.open_hint(app.screen.question, Answering())
        await until_shown(pilot, "Whole line")

    assert snap_compare(app, terminal_size=SMALL, run_before=ask)
