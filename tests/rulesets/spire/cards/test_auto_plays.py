"""Cards played off the draw pile, and replays."""

import pytest

from tests.rulesets.spire.fight.staging import dealt, drink, end_turn, names, play, stage

CHAOS = ["DistilledChaos"]


def test_havoc_exhausts_an_unplayable_card_without_playing_it():
    fight = play(stage(["Havoc"], ["Wound"]), "Havoc")
    assert (names(fight.exhaust), fight.cards_played) == (["Wound"], 1)


def test_havoc_plays_a_power_and_it_vanishes():
    fight = play(stage(["Havoc"], ["Inflame"]), "Havoc")
    assert (fight.exhaust, fight.hero.powers) == ([], {"Strength": 2})


def test_mayhem_discards_an_unplayable_card():
    fight = end_turn(stage([], ["Defend"] * 5 + ["Burn"], powers={"Mayhem": 1}))
    assert (names(fight.discard), fight.cards_played, fight.hero.hp) == (["Burn"], 0, 80)


def test_an_auto_played_x_is_the_energy_held_and_spends_none():
    fight = play(stage(["Havoc"], ["Whirlwind"], energy=4), "Havoc")
    assert (dealt(fight), fight.energy) == (15, 3)


def test_a_replay_has_the_same_x():
    fight = play(stage(["Whirlwind"], powers={"Double Tap": 1}, energy=3), "Whirlwind")
    assert (dealt(fight), fight.energy, names(fight.discard)) == (30, 0, ["Whirlwind"])


def test_auto_plays_stop_at_normality():
    fight = stage(["Normality", "Anger"], ["Strike"] * 3, potions=CHAOS)
    drink(play(fight, "Anger"))
    assert (dealt(fight), fight.cards_played, len(fight.discard)) == (18, 3, 5)


def test_a_replay_is_lost_at_velvet_choker():
    fight = stage(["Strike"], powers={"Double Tap": 1}, relics=["Velvet Choker"])
    fight.cards_played = 5
    assert (dealt(play(fight, "Strike")), names(fight.discard)) == (6, ["Strike"])


def test_necronomicon_replays_an_auto_played_card():
    fight = play(stage(["Havoc"], ["Carnage"], relics=["Necronomicon"]), "Havoc")
    assert (dealt(fight), names(fight.exhaust)) == (40, ["Carnage"])


def test_each_source_adds_one_replay():
    powers = {"Double Tap": 2, "DuplicationPower": 1}
    fight = play(stage(["Carnage"], powers=powers, relics=["Necronomicon"]), "Carnage")
    assert (dealt(fight), fight.hero.powers) == (80, {"Double Tap": 1})


def test_a_replayed_rampage_grows_twice():
    fight = play(stage(["Rampage"], powers={"Double Tap": 1}), "Rampage")
    assert (dealt(fight), fight.discard[0].growth) == (8 + 13, 10)


def test_an_auto_plays_reshuffle_counts_and_leaves_havoc_out():
    fight = play(stage(["Havoc"], [], ["Strike"], relics=["TheAbacus", "Sundial"]), "Havoc")
    assert (fight.hero.block, fight.hero.relics["Sundial"]) == (6, 1)
    assert (names(fight.discard), names(fight.exhaust)) == (["Havoc"], ["Strike"])


def test_distilled_chaos_takes_its_cards_first_and_plays_them_in_order():
    fight = drink(stage([], ["Pommel Strike", "Bash", "Strike", "Wound"], potions=CHAOS))
    assert (dealt(fight), names(fight.hand)) == (9 + 8 + 9, ["Wound"])


def test_a_replay_comes_before_the_next_auto_play():
    fight = stage([], ["Strike", "Inflame", "Defend"], potions=CHAOS, powers={"Double Tap": 1})
    assert dealt(drink(fight)) == 12


def test_mayhem_takes_its_card_before_evolve_draws():
    draw = ["Wound", *["Defend"] * 4, "Strike", "Bash"]
    fight = end_turn(stage([], draw, powers={"Mayhem": 1, "Evolve": 1}))
    assert (dealt(fight), names(fight.hand)[-1]) == (6, "Bash")


@pytest.mark.parametrize(("how", "strikes"), [("Havoc", 1), ("Perfected Strike", 2)])
def test_perfected_strike_counts_itself_unless_auto_played(how, strikes):
    draw = ["Perfected Strike"] if how == "Havoc" else []
    assert dealt(play(stage([how, "Strike"], draw), how)) == 6 + 2 * strikes


def test_time_warp_drops_waiting_plays_and_no_card_is_lost():
    fight = stage([], ["Strike"] * 3 + ["Defend"] * 5, potions=CHAOS, against="Time Eater")
    fight.present[0].set_power("Time Warp", 11)
    drink(fight)
    assert (dealt(fight), fight.turn, names(fight.discard).count("Strike")) == (6, 2, 3)


def test_the_awakened_ones_fall_drops_waiting_plays():
    fight = stage([], ["Cleave", "Defend", "Defend"], potions=CHAOS, against="Awakened One")
    fight.present[2].hp = 1
    drink(fight)
    assert (fight.hero.block, fight.cards_played, len(fight.discard)) == (0, 1, 3)


def test_a_replay_at_a_dead_target_is_lost():
    fight = stage(["Strike"], powers={"Double Tap": 1}, against="3 Cultists")
    fight.present[0].hp = 1
    play(fight, "Strike")
    assert (dealt(fight, 0), dealt(fight, 1), fight.cards_played) == (0, 0, 1)
