"""What must hold of every run. `soak` makes the checks."""

import pytest

from rulesets.spire.characters.base import DEFECT, SILENT, WATCHER
from rulesets.spire.luck.profile import GAME, LUCKS
from tests.rulesets.spire.run.soaking import mutable_parts, soak
from tests.rulesets.spire.run.staging import new_game


@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_random_runs_keep_the_contract(first_seed):
    results = {
        soak(seed, thoroughness=0.003).view().result for seed in range(first_seed, first_seed + 50)
    }
    assert "died" in results


def test_random_runs_keep_the_contract_with_the_games_luck():
    results = {soak(seed, thoroughness=0.003, luck=GAME).view().result for seed in range(40)}
    assert "died" in results


@pytest.mark.extended
@pytest.mark.parametrize("luck", LUCKS)
def test_an_unkillable_player_beats_the_heart(luck):
    finals = [soak(seed, True, 0.003, luck).view() for seed in range(1000, 1008)]
    assert {view.result for view in finals} == {"won"}
    assert sum(view.act == 4 for view in finals) >= 6


@pytest.mark.extended
@pytest.mark.parametrize("luck", LUCKS)
@pytest.mark.parametrize("character", [SILENT, DEFECT, WATCHER])
def test_the_other_characters_keep_the_contract(character, luck):
    results = [soak(seed, not seed, 0.005, luck, character).view().result for seed in range(12)]
    assert results[0] == "won" and "died" in results


def test_the_search_for_shared_state_finds_some():
    game = new_game()
    twin = game.clone()
    twin.run.hero.potions = game.run.hero.potions
    assert mutable_parts(game) & mutable_parts(twin) == {id(game.run.hero.potions)}
