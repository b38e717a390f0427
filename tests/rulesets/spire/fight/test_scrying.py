from rulesets.rng import Rng
from rulesets.spire.actions import DONE
from rulesets.spire.fight.piles import draw_cards
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight.scrying import scry
from tests.rulesets.spire.fight.staging import names, pick, stage, whole_view

PILE = ["Bash", "Anger", "Cleave", "Havoc", "Flex"]


def test_cards_are_shown_top_first_and_those_kept_stay_in_order():
    fight = stage(draw=PILE)
    scry(fight, 3)
    assert names(fight.pending().cards) == PILE[:3]
    pick(fight, "Anger").apply(DONE)
    assert (names(fight.discard), fight.discarded) == (["Anger"], 0)
    assert names(fight.view().draw_top) == ["Bash", "Cleave"]


def test_a_sample_draws_what_was_seen():
    fight = stage(draw=PILE)
    scry(fight, 2)
    for seed in range(8):
        sample = sample_fight(whole_view(fight), Rng(seed))
        pick(sample, "Bash").apply(DONE)
        draw_cards(sample, 1)
        assert names(sample.hand) == ["Anger"]


def test_an_empty_draw_pile_is_not_reshuffled():
    fight = stage(discard=PILE)
    scry(fight, 3)
    assert (fight.pending(), names(fight.discard)) == (None, PILE)
