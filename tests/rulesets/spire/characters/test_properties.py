"""Each character's positions are stored, opened and sampled without loss, at every pick too."""

import pytest

from rulesets.spire.characters.base import CHARACTERS
from tests.rulesets.spire.run.differential import compare_run


@pytest.mark.parametrize("character", CHARACTERS)
@pytest.mark.parametrize(
    "seeds",
    [
        pytest.param(range(4), marks=pytest.mark.extended),
        pytest.param(range(100, 200), marks=pytest.mark.slow),
    ],
)
def test_a_sample_differs_from_the_true_game_only_in_what_is_hidden(character, seeds):
    views = [view for seed in seeds for view in compare_run(seed, 200, character=character)]
    assert any(view.fight.effects for view in views if view.fight)
