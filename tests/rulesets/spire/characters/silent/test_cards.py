"""The Silent's other cards and powers, where the recorded fights do not reach."""

from collections import Counter

import pytest

from rulesets.spire.actions import DONE
from rulesets.spire.fight.preview import preview
from rulesets.spire.fight.terms import EXTRA_TURN
from rulesets.spire.luck.independent_fight import luck
from rulesets.spire.potions.base import POTIONS, potion_pool
from tests.rulesets.spire.characters.silent.staging import stage
from tests.rulesets.spire.fight.staging import (
    dealt,
    end_turn,
    game_luck,
    names,
    pick,
    play,
    playable,
    whole_view,
)
from tests.rulesets.spire.run.staging import near


def test_a_card_that_setup_freed_needs_no_energy_once():
    fight = end_turn(play(stage(["Setup", "Predator"], ["Slice"] * 4), "Setup"))
    fight.energy = 0
    assert (dealt(play(fight, "Predator")), fight.energy) == (15, 0)
    assert not fight.discard[-1].free


def test_masterful_stab_is_back_in_a_pile_in_time_for_beat_of_death():
    fight = play(stage(["Masterful Stab"] * 2, against="The Heart"), "Masterful Stab")
    assert [card.cost for card in fight.hand + fight.discard] == [1, 1]


def test_after_image_blocks_beat_of_death():
    fight = play(stage(["Slice"], powers={"After Image": 1}, against="The Heart"), "Slice")
    assert (fight.tally.hp_lost, fight.hero.block) == (0, 0)


@pytest.mark.parametrize(("name", "lost"), [("Skewer", 0), ("Slice", 1)])
def test_skewers_hits_are_late_so_after_images_block_meets_the_thorns(name, lost):
    fight = stage([name], energy=1)
    fight.present[0].set_power("Thorns", 1)
    fight.hero.set_power("After Image", 1)
    assert play(fight, name).tally.hp_lost == lost


def test_thousand_cuts_uses_the_amount_from_before_the_card():
    fight = stage(["A Thousand Cuts", "A Thousand Cuts+", "Deflect"])
    assert [dealt(play(fight, name)) for name in names(fight.hand)] == [0, 1, 4]


def test_burn_leaves_the_hand_despite_runic_pyramid_and_no_retaining_is_offered():
    hand, powers = ["Burn", "Bane"], {"Retain Cards": 1}
    fight = end_turn(stage(hand, ["Slice"] * 5, powers=powers, relics=["Runic Pyramid"]))
    assert (fight.turn, fight.tally.hp_lost, fight.discarded) == (2, 2, 0)
    assert (names(fight.hand)[:2], names(fight.discard)) == (["Bane", "Slice"], ["Burn"])


def test_a_card_is_retained_once_and_an_ethereal_one_not_at_all():
    fight = end_turn(stage(["Bane", "Dazed", "Dash"], ["Slice"] * 10, powers={"Retain Cards": 2}))
    pick(fight, "Dazed", "Bane")
    assert (names(fight.hand)[:2], names(fight.exhaust)) == (["Bane", "Slice"], ["Dazed"])
    end_turn(fight).apply(DONE)
    assert "Bane" not in names(fight.hand)


def test_blur_overrides_calipers_and_keeps_block_once_for_each_point():
    fight = play(stage(["Blur"], relics=["Calipers"]), "Blur")
    fight.hero.block = 40
    assert [end_turn(fight).hero.block for _ in range(2)] == [40, 40 - 6 - 15]


def test_nightmare_copies_lasting_changes_but_not_a_cost_for_the_turn():
    fight = stage(["Nightmare", "Nightmare", "Glass Knife+"], ["Slice"] * 9)
    fight.hand[2] = fight.hand[2]._replace(cost=2, turn_cost=0, free=True, growth=-2)
    end_turn(play(pick(play(fight, "Nightmare"), "Glass Knife+"), "Nightmare"))
    assert [card[:6] for card in fight.hand[:6]] == [("Glass Knife", 1, 2, 2, True, -2)] * 6
    assert (names(fight.hand[6:]), fight.hero.powers, fight.next_turn_cards) == (
        ["Slice"] * 4,
        {},
        (),
    )


def test_a_replay_of_glass_knife_lowers_it_again_and_it_stops_at_0():
    fight = play(stage(["Glass Knife"], powers={"Double Tap": 1}), "Glass Knife")
    assert (dealt(fight), fight.discard[0].growth) == (2 * 8 + 2 * 6, -4)
    fight = stage(["Glass Knife"])
    fight.hand[0] = fight.hand[0]._replace(growth=-8)
    assert play(fight, "Glass Knife").discard[0].growth == -8


def test_a_replay_of_finisher_counts_its_original():
    assert dealt(play(stage(["Finisher"], powers={"Double Tap": 1}), "Finisher")) == 6


def test_burst_replays_another_burst():
    fight = play(stage(["Burst", "Burst", *["Deflect"] * 3]), "Burst", "Burst", *["Deflect"] * 3)
    assert fight.hero.block == 5 * 4


def test_double_damage_that_vault_carries_over_grows_by_all_of_phantasmal():
    fight = stage(powers={"Double Damage": 1, "Phantasmal": 2})
    fight.memory[EXTRA_TURN] = 1
    assert end_turn(fight).hero.powers == {"Double Damage": 3, "Phantasmal": 1}


def test_artifact_cancels_wraith_form_and_leaves_the_intangible():
    fight = play(stage(["Wraith Form"], powers={"Artifact": 1}), "Wraith Form")
    assert fight.hero.powers == {"IntangiblePlayer": 2}


def test_wrist_blade_needs_a_cost_of_0_or_a_free_play():
    def damage(hand, draw=(), **changes):
        fight = stage(hand, draw, relics=["WristBlade"], energy=1)
        fight.hand[0] = fight.hand[0]._replace(**changes)
        return dealt(play(fight, *hand))

    assert (damage(["Slice"]), damage(["Strike"]), damage(["Strike"], free=True)) == (10, 6, 10)
    assert (damage(["Skewer"], free=True), damage(["Havoc"], ["Strike"])) == (7, 6)


def test_shivs_come_despite_no_draw_and_bullet_time_leaves_them_and_later_cards_alone():
    fight = stage(["Bullet Time", "Blade Dance", "Hologram"], [], ["Dash"], energy=3)
    pick(play(fight, "Bullet Time", "Blade Dance", "Hologram"), "Dash")
    assert playable(fight) == ["Shiv"] * 3


@pytest.mark.parametrize("kind_of_luck", [luck, game_luck])
def test_alchemize_gives_any_of_her_potions_but_fruit_juice_by_rarity(kind_of_luck):
    start, found = stage(["Alchemize"], potions=["Fire Potion"]), Counter()
    for seed in range(800):
        fight = start.clone()
        fight.luck = kind_of_luck(seed)
        found[play(fight, "Alchemize").hero.potions[1]] += 1
    assert set(found) == set(potion_pool("silent")) - {"Fruit Juice"}
    for rarity, chance in (("common", 0.65), ("uncommon", 0.25), ("rare", 0.1)):
        assert near(sum(n for id, n in found.items() if POTIONS[id].rarity == rarity), 800, chance)


@pytest.mark.parametrize("setup", [{"relics": ["Sozu"]}, {"potions": ["Fire Potion"] * 3}])
def test_alchemizes_potion_is_lost_without_room(setup):
    fight = stage(["Alchemize"], **setup)
    before = fight.hero.potions.copy()
    assert play(fight, "Alchemize").hero.potions == before


def test_a_preview_has_the_live_numbers():
    hand = ["Shiv", "Finisher", "Flechettes", "Skewer", "Dodge and Roll", "Escape Plan", "Slice"]
    fight = stage(
        [*hand, "Grand Finale"], ["Bane"], powers={"Accuracy": 4, "Dexterity": 2}, energy=3
    )
    *cards, finale = preview(whole_view(play(fight, "Slice"))).hand
    assert [(each.damage, each.hits) for each in cards[:4]] == [(8, 1), (6, 1), (4, 2), (7, 3)]
    assert [each.block for each in cards[4:]] == [6, 5]
    assert finale.why_not == "Your draw pile is not empty."


def test_a_preview_knows_that_poison_will_kill_the_attacker():
    fight = stage(against="Jaw Worm", powers={"Retain Cards": 1})
    assert preview(whole_view(fight)).hp_lost == 11
    fight.present[0].set_power("Poison", 500)
    assert preview(whole_view(fight)).hp_lost == 0
