from contextlib import asynccontextmanager

import pytest

from tests.support import people
from tests.support.driving import SMALL, line_with, screen_text, until, until_on, until_shown
from tests.support.scenes import left_game
from tests.tourney.tui.review.planting import opened
from tourney.results.puzzles import sources
from tourney.results.review.reviewing import review
from tourney.store import games, puzzles, tournaments
from tourney.store.reviews import Selection
from tourney.tui.play.screen import PlayScreen
from tourney.tui.puzzles.page import PuzzleList
from tourney.tui.puzzles.verdict import VerdictDialog

pytestmark = pytest.mark.extended


@asynccontextmanager
async def listing(saves):
    async with opened(saves, SMALL) as pilot:
        pilot.app.preferences.speed, pilot.app.preferences.name = "instant", "Ada"
        await pilot.press("z")
        await until_on(pilot, PuzzleList)
        yield pilot


async def asked(pilot):
    """The play screen, once it wants a move."""

    def ready():
        screen = pilot.app.screen
        return isinstance(screen, PlayScreen) and screen.question and screen

    return await until(pilot, ready)


async def play(pilot, *actions):
    """As far as the puzzle goes."""
    for text in actions:
        if isinstance(pilot.app.screen, VerdictDialog):
            break
        screen = await asked(pilot)
        screen.answer(next(each for each in screen.question.actions if each.text == text))
    await until_shown(pilot, "Play on (p)")


async def back_at_the_list(pilot):
    await pilot.press("escape")
    await until_on(pilot, PuzzleList)
    await until(pilot, lambda: not pilot.app.playing)


@pytest.mark.parametrize(("game", "keys"), [("chefshat", []), ("spire", ["right"])])
async def test_a_miss_keeps_the_answer_back_and_a_second_try_solves_it_for_good(saves, game, keys):
    puzzle = sources.shipped(game)[0]
    async with listing(saves) as pilot:
        app = pilot.app
        await pilot.press(*keys, "enter")
        await play(pilot, *puzzle.mistake.played.actions)
        await pilot.press("enter")  # as if the last one were doubled
        assert "There is better" in screen_text(app) and "yours to find" in screen_text(app)
        assert not puzzles.solved(app.store)
        await pilot.press("r")
        await play(pilot, *puzzle.mistake.best.actions)
        assert "Solved! You gain about" in screen_text(app)
        await back_at_the_list(pilot)
        await until_shown(pilot, "1 of 20 solved")
        assert "✓" in line_with(app, "no. 1 ") and puzzles.solved(app.store) == {puzzle.key}
        left = [each.id for each in tournaments.unfinished(app.store)]
        assert all(tournaments.is_cancelled(app.store, each) for each in left)


async def test_an_answer_that_was_shown_solves_nothing_and_next_opens_the_next(saves):
    best = sources.shipped("chefshat")[0].mistake.best
    async with listing(saves) as pilot:
        await pilot.press("enter")
        await asked(pilot)
        await pilot.press("h")
        await until_shown(pilot, "yours to find")
        await pilot.press("a")
        assert best.words[0] in line_with(pilot.app, "│ Best")
        await pilot.press("escape")
        await play(pilot, *best.actions)
        assert "That is it" in screen_text(pilot.app) and not puzzles.solved(pilot.app.store)
        await pilot.press("n")
        await until_shown(pilot, "Puzzle (no. 2) · Find")


async def test_playing_on_makes_it_ordinary_practice_that_can_be_continued(saves):
    puzzle = sources.shipped("spire")[0]
    async with listing(saves) as pilot:
        await pilot.press("right", "enter")
        await play(pilot, *puzzle.mistake.played.actions)
        await pilot.press("p")
        await until_shown(pilot, "Practice from a puzzle (no. 1) · not rated")
        await back_at_the_list(pilot)
        [left] = tournaments.unfinished(pilot.app.store)
        assert not tournaments.is_cancelled(pilot.app.store, left.id)


async def test_a_reviewed_mistake_of_your_own_comes_first_and_can_be_solved(saves, store):
    worst = lambda question: question.answer(question.actions[-1])  # noqa: E731
    people.play(store, left_game(saves, store)[0], respond=worst)
    game = games.get(store, 1)
    seat = [each.is_person for each in game.seats].index(True)
    review(store, Selection.of_game(store, game)._replace(seats=[seat]), workers=1)
    puzzle = sources.own(store, "Ada")[0]
    async with listing(saves) as pilot:
        assert "game 1, match 1" in screen_text(pilot.app)
        await pilot.press("enter")
        await play(pilot, *puzzle.mistake.best.actions)
        assert "what you played before" in screen_text(pilot.app)
        assert puzzles.solved(store) == {puzzle.key}


async def test_the_list_opens_on_the_game_that_has_your_own_mistakes(saves, monkeypatch):
    own = sources.shipped("spire")[0]._replace(key="own", title="game 1, floor 3")
    monkeypatch.setattr(sources, "own", lambda store, name: [own])
    monkeypatch.setattr(sources.Puzzle, "is_own", property(lambda each: each.key == "own"))
    async with listing(saves) as pilot:
        assert "game 1, floor 3" in screen_text(pilot.app)


async def test_a_hint_leaves_the_enemies_in_view(saves):
    async with listing(saves) as pilot:
        await pilot.press("right", "enter")
        screen = await asked(pilot)
        enemies = screen_text(pilot.app).splitlines()[:10]
        await pilot.press("h")
        await until_shown(pilot, "Answer (a)")
        assert screen_text(pilot.app).splitlines()[:10] == enemies
        await pilot.press("escape")
        await until(pilot, lambda: not screen.scene.has_hint)
