from types import SimpleNamespace

import pytest

from players.judge import Judgement, Line
from tourney.results.puzzles import verdicts
from tourney.results.puzzles.sources import is_clear
from tourney.results.puzzles.verdicts import Grade, verdict_on
from tourney.results.review.sure_steps import Step


def judged(played, loss=0.0, noise=1.0, best="best", is_opinion=False):
    lines = [Line((each, "end"), (each, "end"), f"after {each}", 0) for each in (played, best)]
    return Judgement("fight", "", *lines, loss, noise, is_opinion)


MISTAKE = judged("old", 10)


@pytest.fixture
def verdict(monkeypatch):
    """Each step's view is the judgement that it gets."""
    judge = SimpleNamespace(judge=lambda view, action: view)
    monkeypatch.setattr(verdicts, "load_part", lambda ruleset, part: judge)
    return lambda *moves: verdict_on("any", MISTAKE, [Step(each, "new") for each in moves])


@pytest.mark.parametrize(
    ("moves", "grade"),
    [
        ([judged("a")], Grade.SOLVED),
        ([judged("a", 0.8), judged("b", 0.7), None], Grade.SOLVED),
        ([judged("a"), judged("b", 1.5)], Grade.MISSED),
        ([judged("a", 8, noise=9)], Grade.UNCLEAR),
        ([judged("a", 3, noise=4), judged("b", 3, noise=4)], Grade.UNCLEAR),
        ([judged("a", is_opinion=True)], Grade.UNCLEAR),
    ],
)
def test_noise_neither_fails_a_try_nor_passes_one_that_may_gain_nothing(verdict, moves, grade):
    assert verdict(*moves).grade is grade


def test_a_miss_names_the_mistake_and_not_a_larger_loss_within_the_noise(verdict):
    found = verdict(judged("a", 4, noise=5), judged("b", 2), judged("c"))
    assert (found.move, found.loss) == (1, 6)
    assert found.judgement.played.words == ("a", "b", "end")


def test_the_move_that_was_played_always_fails_as_it_did():
    assert verdict_on("spire", MISTAKE, [Step(None, "old")])[:2] == (Grade.MISSED, MISTAKE)


def test_only_a_loss_that_is_large_and_far_beyond_the_noise_makes_a_puzzle():
    judge = SimpleNamespace(blunder=10)
    assert is_clear(judged("a", 6, noise=3), judge)
    assert not is_clear(judged("a", 6, noise=3.1), judge)
    assert not is_clear(judged("a", 3.9, noise=0), judge)
    assert not is_clear(judged("a", 20, is_opinion=True), judge)
