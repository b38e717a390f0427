import pytest

from tests.support import people
from tests.support.scenes import left_game
from tests.tourney.tui.review.planting import judgement, plant, steps_of
from tourney.core.start import open_game
from tourney.results.puzzles import sources
from tourney.results.puzzles.verdicts import Grade, verdict_on
from tourney.results.replay import recording
from tourney.results.replay.frames import view_at
from tourney.results.review.sure_steps import sure_steps
from tourney.store import games

GAMES = ["chefshat", "spire"]


@pytest.mark.extended
@pytest.mark.parametrize("game", GAMES)
def test_shipped_puzzles_are_clear_and_both_their_moves_are_legal(store, game):
    found = sources.shipped(game)
    assert len({each.key for each in found}) == 20
    for puzzle in found:
        start = puzzle.start(store)
        opened = open_game(start)
        moves = {puzzle.mistake.played.actions[0], puzzle.mistake.best.actions[0]}
        assert opened.seat == start.seat and sources.is_clear(puzzle.mistake, puzzle.judge)
        assert len(moves & {each.text for each in opened.legal_actions()}) == 2


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_todays_judge_faults_each_shipped_mistake_and_passes_its_answer(store, game):
    """If not, make them again with benchmarks.make_puzzles."""
    for puzzle in sources.shipped(game):
        start, mistake = puzzle.start(store), puzzle.mistake
        view = open_game(start).view(start.seat)
        assert puzzle.judge.judge(view, mistake.played.actions[0]).is_mistake, puzzle.key
        steps = sure_steps(game, view, start.seat, mistake.best.actions)
        assert verdict_on(game, mistake, steps).grade is Grade.SOLVED, puzzle.key


@pytest.mark.extended
def test_own_puzzles_are_that_persons_clear_mistakes_against_the_judge(saves, store):
    people.play(store, left_game(saves, store)[0])
    seat = [each.is_person for each in games.get(store, 1).seats].index(True)
    steps = steps_of(store, seat)
    losses = dict(zip(steps, [0.6, 0.15, 2.0], strict=False))
    plant(store, seat, {step: judgement(loss) for step, loss in losses.items()})
    plant(store, 3 - seat, {steps_of(store, 3 - seat)[0]: judgement(3)})
    assert sources.own(store, "Bo") == []
    costliest, other = sources.own(store, "ada")
    assert [costliest.place.step, other.place.step] == [steps[2], steps[0]]
    start, frames = other.start(store), recording.frames_of(store, games.get(store, 1), 0)
    assert open_game(start).view(seat).hand == view_at("chefshat", frames, steps[0]).hand
    assert (start.rivals, start.origin, start.until) == (("champion",) * 3, None, "match")
