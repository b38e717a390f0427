"""The lists that a seed rolls ahead, against the Silent's real save on floor 46, Ascension 20."""

import gzip
import json
from itertools import pairwise

import pytest

from rulesets.spire.characters.base import SILENT
from rulesets.spire.luck import lists
from rulesets.spire.luck.profile import GAME
from rulesets.spire.run.travel import lay_out_act, new_run
from tests.reference.shared import shared_path

SIGNS = {"monster": "M", "elite": "E", "unknown": "?", "shop": "$", "rest": "R", "chest": "T"}


@pytest.fixture(scope="module")
def save():
    file = shared_path("spire/real/traces/save-silent-floor46.json.gz")
    return json.loads(gzip.decompress(file.read_bytes()))


@pytest.fixture
def run(save):
    run = new_run(20, 4, save["seed"], False, GAME, character=SILENT)
    for run.act in (2, 3):
        lay_out_act(run)
    return run


def test_the_encounters_that_are_left(save, run):
    luck = run.luck
    assert luck.counters()["monster"] == save["monster_seed_count"]
    for ours, name in ((luck.fights, "monster"), (luck.elites, "elite_monster")):
        left = save[f"{name}_list"]
        assert list(ours[-len(left) :]) == left
    assert list(luck.bosses) == save["boss_list"]


@pytest.mark.parametrize("tier", lists.SHARED_RELICS)
def test_the_relics_that_are_left(save, run, tier):
    ours, left = list(run.luck.relic_pool(run, tier)), save[f"{tier}_relics"]
    assert any(ours[start : start + len(left)] == left for start in range(len(ours)))


def test_the_path_through_the_third_act(save, run):
    nodes = {(node.row, node.column): node for node in run.map}
    walked = [
        nodes[row + 1, column] for row, column in zip(save["path_y"], save["path_x"], strict=True)
    ]
    assert [SIGNS[node.room] for node in walked] == save["metric_path_taken"][-len(walked) :]
    assert all(node.column in below.exits for below, node in pairwise(walked))
