import pytest

from rulesets.spire.fight.turns import run
from tests.rulesets.spire.fight.staging import stage


def _again(fight):
    fight.later(_again)


@pytest.mark.extended
def test_effects_that_set_each_other_off_for_ever_lose_the_fight():
    fight = stage()
    fight.later(_again)
    run(fight)
    assert (fight.result, fight.tally.timed_out) == ("died", True)
