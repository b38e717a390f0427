"""The Spire's judge answers in any position of any run."""

import math
from itertools import pairwise

import pytest

from players.spire.judge import SpireJudge
from rulesets.rng import Rng
from rulesets.spire import RULESET
from rulesets.spire.run.log import read_log
from tests.players.spire.racing import new_run
from tests.reference.communicationmod import position_in
from tests.reference.shared import read_lines, shared_path
from tests.releases.samples import FIRST, rows_in
from tests.rulesets.spire.run.soaking import pick_action, protect, settings, without_defaults
from tourney.core.record import unpack_log

JUDGE = SpireJudge()


def check(view, action):
    """Returns whether there was a judgement."""
    found = JUDGE.judge(view, action)
    if found is not None:
        assert found.played.actions[0] == action
        assert math.isfinite(found.loss) and found.loss >= 0 and found.noise > 0
        assert found.best.value - found.played.value == pytest.approx(found.loss)
        assert found.is_opinion == (view.fight is None and found.played.outcome != "dies")
        assert (found.best == found.played) == (found.loss == 0)
        for line in (found.best, found.played):
            check_line(view, line)
    return found is not None


def check_line(view, line):
    assert len(line.actions) == len(line.words) and all(line.words) and line.outcome
    game = RULESET.sample(view, Rng(99))
    for action in line.actions:
        game.apply(RULESET.parse_action(action))


def check_hints(view):
    lines = JUDGE.lines(view)
    assert 1 <= len(lines) == len({line.words for line in lines}) <= 3
    assert all(first.value >= second.value for first, second in pairwise(lines))
    for line in lines:
        check_line(view, line)


def wander(seed, share, character="ironclad"):
    """Through all four acts at random, checking that share of the moves and more of the picks."""
    game = new_run(seed, **settings(seed) | {"acts": 4, "character": character})
    rng, judged = Rng(seed), 0
    while not game.over:
        view = game.view(0)
        action = pick_action(view, game.legal_actions(), rng, True)
        if rng.random() < share * (1 if view.screen == "fight" else 5):
            view = view._replace(hp=rng.between(1, 80), max_hp=80)
            judged += check(view, action.text)
            check_hints(without_defaults(view) if rng.random() < 0.3 else view)
        protect(game)
        game.apply(action)
    assert JUDGE.lines(game.view(0)) == []
    return judged


@pytest.mark.extended
def test_it_judges_in_every_act():
    assert wander(1, 0.02) >= 10


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 12))
def test_it_judges_in_many_runs(seed):
    assert wander(seed, 0.1) >= 50


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2, 3])
@pytest.mark.parametrize("character", ["silent", "defect", "watcher"])
def test_it_judges_every_character(character, seed):
    assert wander(seed, 0.05, character) >= 25


@pytest.mark.extended
def test_it_judges_the_runs_of_the_first_release():
    logs = rows_in(FIRST, "SELECT log FROM legs")
    runs = [read_log(log) for (packed,) in logs if "steps" in (log := unpack_log(packed))]
    moves = [(before.view, step.action) for run in runs for before, step in pairwise(run)]
    assert sum([check(*each) for each in moves[:: len(moves) // 100]]) >= 50


@pytest.mark.extended
def test_it_judges_in_the_real_game():
    records = read_lines(shared_path("spire/oracle/communicationmod.jsonl.gz"))
    positions = filter(None, [position_in(each["message"]) for each in records])
    moves = [(each.view, Rng(0).choice(list(each.commands)).text) for each in positions]
    assert sum([check(*each) for each in moves]) >= 20
