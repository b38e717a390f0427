import pytest

from rulesets.spire.fight_view import X_COST
from tests.rulesets.spire.fight.staging import (
    dealt,
    end_turn,
    names,
    play,
    playable,
    stage,
)


def test_armaments_skips_statuses_and_curses():
    fight = play(stage(["Armaments+", "Burn", "Regret", "Bash"]), "Armaments+")
    assert names(fight.hand) == ["Burn", "Regret", "Bash+"]


def test_angers_copy_keeps_its_cost_for_the_fight():
    fight = stage(["Anger+"])
    fight.hand[0] = fight.hand[0]._replace(cost=2, turn_cost=0)
    play(fight, "Anger+")
    assert [card[:4] for card in fight.discard] == [("Anger", 1, 2, 2)] * 2


def test_a_new_blood_for_blood_counts_earlier_hp_drops():
    made = set()
    for seed in range(40):
        fight = stage(["Bloodletting", "Bloodletting", "Discovery"], seed=seed)
        play(fight, "Bloodletting", "Bloodletting", "Discovery")
        made |= {card.cost for card in fight.pending().cards if card.id == "Blood for Blood"}
    assert made == {2}


def test_dropkick_uses_vigor():
    fight = play(stage(["Dropkick", "Strike"], powers={"Vigor": 8}), "Dropkick", "Strike")
    assert dealt(fight) == 13 + 6


def test_sever_souls_reactions_follow_its_hit():
    powers = {"Dark Embrace": 1, "Feel No Pain": 3}
    fight = stage(["Sever Soul", "Sentinel", "Wound", "Bash"], ["Defend"], powers=powers)
    play(fight, "Sever Soul")
    assert sorted(names(fight.exhaust)) == ["Sentinel", "Wound"]
    assert names(fight.hand) == ["Bash", "Defend", "Sever Soul"]
    assert (fight.hero.block, fight.energy, dealt(fight)) == (6, 9, 16)


def test_pain_and_brutality_set_off_rupture():
    fight = stage(["Pain", "Pain", "Strike"], powers={"Rupture": 1, "Brutality": 1})
    play(fight, "Strike")
    assert (fight.hero.hp, fight.hero.amount("Strength"), dealt(fight)) == (78, 2, 6)
    assert end_turn(fight).hero.amount("Strength") == 3


@pytest.mark.parametrize(
    ("powers", "after"),
    [({"Strength": -2}, {"Strength": -4}), ({"Strength": -2, "Artifact": 1}, {"Strength": -2})],
)
def test_limit_break_on_negative_strength_is_a_debuff(powers, after):
    assert play(stage(["Limit Break"], powers=powers), "Limit Break").hero.powers == after


def test_sword_boomerang_stays_halved_against_a_byrd_that_it_grounds():
    fight = stage(["Sword Boomerang+"], against="3 Byrds", powers={"Strength": 1})
    del fight.present[1:]
    play(fight, "Sword Boomerang+")
    assert (dealt(fight), fight.present[0].amount("Flight")) == (4 * 2, 0)


@pytest.mark.parametrize(("intent", "strength"), [(3, 3), (4, 0)])
def test_spot_weakness_against_wither_and_implant(intent, strength):
    fight = stage(["Spot Weakness"], against="Writhing Mass")
    fight.present[0].move = intent
    assert play(fight, "Spot Weakness").hero.amount("Strength") == strength


def test_exhume_does_nothing_with_a_full_hand():
    fight = stage(["Havoc", "Power Through", *["Wound"] * 8], ["Exhume"])
    fight.exhaust.append(fight.hand[-1]._replace(uid=99))
    fight.hand.append(fight.hand[-1]._replace(uid=98))
    play(fight, "Havoc")
    assert (len(fight.hand), names(fight.exhaust)) == (10, ["Wound", "Exhume"])


def test_corruption_overrides_a_rolled_cost_but_not_x():
    fight = stage(["Impervious", "Transmutation", "Bash"], powers={"Corruption": 1}, energy=1)
    assert [card.turn_cost for card in fight.view().hand] == [0, X_COST, 2]
    assert playable(fight) == ["Impervious", "Transmutation"]
