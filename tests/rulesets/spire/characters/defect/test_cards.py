"""The rules of the Defect's cards and powers that the recorded fights do not show."""

import pytest

from rulesets.spire.cards.base import CARDS
from rulesets.spire.cards.pools import combat_pool, pool
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.fight.piles import fresh_card
from rulesets.spire.fight.preview import preview
from rulesets.spire.fight.start import start_fight
from rulesets.spire.luck.independent_fight import luck
from rulesets.spire.luck.lists import all_cards
from tests.rulesets.spire.characters.defect.staging import orbs, stage
from tests.rulesets.spire.fight.staging import (
    dealt,
    drink,
    end_turn,
    game_luck,
    hero_with,
    names,
    pick,
    play,
    whole_view,
)

ECHO = {"Echo Form": 1}


def with_deck(*deck, **how):
    return start_fight(hero_with(deck, character="defect", **how), "Cultist", "normal", luck(0))


def test_equilibrium_lets_a_burn_act_and_leave_and_an_ethereal_card_exhaust():
    fight = play(stage(["Equilibrium", "Burn", "Dazed", "Zap"], ["Defend"] * 5), "Equilibrium")
    fight.hero.block = 0
    end_turn(fight)
    assert (fight.hero.hp, names(fight.hand)) == (78, ["Zap"] + ["Defend"] * 5)
    assert (names(fight.discard), names(fight.exhaust)) == (["Equilibrium", "Burn"], ["Dazed"])
    assert not any(card.retained for card in fight.hand + fight.discard)


def test_equilibrium_retains_a_curse_that_does_not_act_and_not_one_that_does():
    fight = end_turn(play(stage(["Equilibrium", "Injury", "Doubt"], ["Zap"] * 5), "Equilibrium"))
    assert (names(fight.hand)[0], names(fight.discard)) == ("Injury", ["Equilibrium", "Doubt"])


def test_a_replayed_genetic_algorithm_uses_its_growth_and_grows_the_decks_card_twice():
    fight = with_deck("Genetic Algorithm")
    fight.hero.set_power("Echo Form", 1)
    play(fight, "Genetic Algorithm")
    assert (fight.hero.block, fight.hero.deck[0].growth, fight.exhaust[0].growth) == (1 + 3, 4, 4)


def test_a_genetic_algorithm_made_in_the_fight_leaves_the_decks_alone():
    fight = stage(["Genetic Algorithm+"])
    fight.hero.add_card(fight.hand[0])
    play(fight, "Genetic Algorithm+")
    assert (fight.hero.deck[0].growth, fight.exhaust[0].growth) == (0, 3)


def test_a_replayed_steam_barrier_uses_the_lowered_base():
    fight = play(stage(["Steam Barrier"] * 2, powers=ECHO), "Steam Barrier")
    assert (fight.hero.block, fight.discard[0].growth, fight.hand[0].growth) == (6 + 5, -2, 0)


def test_a_steam_barrier_below_0_offsets_dexterity():
    fight = stage(["Steam Barrier"], powers={"Dexterity": 5})
    fight.hand[0] = fight.hand[0]._replace(growth=-8)
    assert play(fight, "Steam Barrier").hero.block == 3


@pytest.mark.parametrize(("name", "discarded", "each"), [("Stack", 0, 0), ("Stack+", 2, 5)])
def test_a_replayed_stack_reuses_the_base(name, discarded, each):
    fight = play(stage([name, "Stack"], [], ["Zap"] * discarded, powers=ECHO), name)
    assert fight.hero.block == 2 * each
    assert play(fight, "Stack").hero.block == 2 * each + discarded + 1


def test_replays_of_x_cards_have_the_same_x():
    how = {"powers": ECHO, "energy": 2}
    assert play(stage(["Reinforced Body"], **how), "Reinforced Body").hero.block == 4 * 7
    assert dealt(play(stage(["Tempest+"], **how), "Tempest+")) == 3 * 8
    fight = play(stage(["Multi-Cast"], orbs=["Lightning", "Plasma"], **how), "Multi-Cast")
    assert (dealt(fight), fight.energy, fight.orbs) == (2 * 8, 4, ())


def test_multi_cast_without_an_orb_spends_no_energy():
    assert play(stage(["Multi-Cast+"], energy=3), "Multi-Cast+").energy == 3


@pytest.mark.parametrize(
    ("name", "held", "block"),
    [("Reinforced Body", [], 7), ("Multi-Cast", ["Frost"], 5), ("Tempest", ["Frost"] * 3, 5)],
)
def test_late_block_comes_before_the_beat_of_death(name, held, block):
    fight = play(stage([name], orbs=held, energy=1, against="The Heart"), name)
    assert (fight.hero.hp, fight.hero.block) == (80, block - 1)


def test_a_late_hit_that_kills_the_heart_is_still_followed_by_its_beat():
    fight = stage(["FTL"], against="The Heart")
    fight.present[0].hp = 1
    assert (play(fight, "FTL").result, fight.hero.hp) == ("won", 79)


def test_ftl_draws_before_it_is_discarded_and_hits_after():
    fight = stage(["FTL"], [], ["Zap"], relics=["Ornamental Fan"])
    fight.logging = True
    types = [each.type for each in play(fight, "FTL").events]
    assert (types, names(fight.discard)) == (["play", "shuffle", "draw", "lose hp"], ["FTL"])


def test_repair_heals_after_the_relics_also_on_fleeing():
    fight = stage(["Strike"], powers={"Repair": 7}, relics=["Meat on the Bone"])
    fight.hero.hp, fight.present[0].hp = 40, 1
    assert play(fight, "Strike").hero.hp == 40 + 12 + 7
    fight = stage(powers={"Repair": 7}, potions=["SmokeBomb"])
    fight.hero.hp = 40
    assert drink(fight).hero.hp == 47


def test_orange_pellets_remove_bias_and_only_negative_focus():
    hand = ["Strike", "Defend", "Biased Cognition"]
    assert play(stage(hand, relics=["OrangePellets"]), *hand).hero.powers == {"Focus": 4}
    hand = ["Hyperbeam", "Defend", "Storm"]
    assert play(stage(hand, relics=["OrangePellets"]), *hand).hero.powers == {"Storm": 1}


def test_orange_pellets_remove_wraith_form_and_energy_down_but_not_blasphemer():
    hand = ["Wraith Form", "Fasting", "Blasphemy", "Strike"]
    fight = play(stage(hand, relics=["OrangePellets"]), *hand)
    assert set(fight.hero.powers) == {"IntangiblePlayer", "Strength", "Dexterity", "EndTurnDeath"}


def test_sunder_pays_for_a_minion_and_a_half_death():
    for against in ("Gremlin Leader", "3 Darklings"):
        fight = stage(["Sunder"], against=against, energy=3)
        fight.present[0].hp = 1
        assert play(fight, "Sunder").energy == 3


def test_melter_does_not_break_block_for_the_hand_drill():
    fight = stage(["Melter"], relics=["HandDrill"])
    fight.present[0].block = 30
    assert (dealt(play(fight, "Melter")), fight.present[0].powers) == (10, {})


def test_static_discharge_counts_a_hit_that_the_rod_cancels_but_not_one_that_buffer_does():
    for more, channelled in (({}, ["Lightning"]), ({"Buffer": 1}, [])):
        powers = {"StaticDischarge": 1} | more
        fight = stage(against="Jaw Worm", powers=powers, relics=["TungstenRod"])
        fight.hero.block = 10
        assert (orbs(end_turn(fight)), fight.hero.hp) == (channelled, 80)


def test_scrape_discards_curses_and_x_cards_but_keeps_what_is_free():
    fight = stage(["Scrape+"], ["Injury", "Tempest", "Finesse", "Leap", "Skim"])
    fight.draw[0] = fight.draw[0]._replace(free=True)
    play(fight, "Scrape+")
    assert (names(fight.hand), fight.discarded) == (["Finesse", "Skim"], 3)
    assert names(fight.discard) == ["Injury", "Tempest", "Leap", "Scrape+"]


def test_all_for_one_takes_colorless_and_freed_cards_and_leaves_what_does_not_fit():
    discard = ["Injury", "Finesse", "Leap", "Skim", "Claw", "TURBO"]
    fight = stage(["All for One"] + ["Zap"] * 7, [], discard)
    fight.discard[3] = fight.discard[3]._replace(free=True)
    play(fight, "All for One")
    assert names(fight.hand)[7:] == ["Finesse", "Skim", "Claw"]
    assert names(fight.discard) == ["Injury", "Leap", "TURBO", "All for One"]


@pytest.mark.parametrize(("name", "energy"), [("Injury", 4), ("Transmutation", 8), ("Sunder", 7)])
def test_recycle_gives_the_cost_even_of_a_free_card(name, energy):
    fight = stage(["Recycle", name], energy=5)
    fight.hand[1] = fight.hand[1]._replace(free=name == "Sunder")
    assert play(fight, "Recycle").energy == energy


def test_colorless_powers_count_for_the_defects_cards():
    powers = {"Amplify": 1, "Storm": 1, "Heatsink": 1}
    fight = play(stage(["Panache", "Force Field"], ["Zap"] * 3, powers=powers), "Panache")
    assert (orbs(fight), names(fight.hand)) == (["Lightning"] * 2, ["Force Field", "Zap", "Zap"])
    assert (fight.hand[0].cost, fresh_card(fight, "Force Field").cost) == (2, 2)


def test_normality_stops_an_echo_and_pain_is_felt_for_it():
    fight = play(stage(["Strike", "Pain"], powers=ECHO), "Strike")
    assert (dealt(fight), fight.hero.hp) == (12, 78)
    fight = play(stage(["Strike"] * 2 + ["Normality"], powers={"Echo Form": 2}), "Strike", "Strike")
    assert dealt(fight) == 18


def test_a_rebounded_card_is_known_to_be_on_top():
    fight = play(stage(["Rebound", "Finesse", "Zap"], ["Leap"] * 3), "Rebound", "Finesse", "Zap")
    assert names(fight.view().draw_top) == ["Finesse"]
    assert names(fight.discard) == ["Rebound", "Zap"]


def test_a_streamline_that_is_free_this_turn_still_gets_cheaper():
    fight = stage(["Streamline"])
    fight.hand[0] = fight.hand[0]._replace(turn_cost=0)
    assert play(fight, "Streamline").discard[0].cost == 1


def test_reboot_is_one_shuffle_even_with_nothing_discarded_and_it_discards_nothing():
    fight = play(stage(["Reboot", "Zap"], ["Leap"] * 5, relics=["TheAbacus"]), "Reboot")
    assert (fight.hero.block, len(fight.hand), len(fight.draw), fight.discarded) == (6, 4, 2, 0)


def test_seek_keeps_the_order_of_the_rest_and_overflows_to_the_discard_pile():
    fight = play(stage(["Seek+"] + ["Zap"] * 9, ["Leap", "Claw", "Skim", "Stack"]), "Seek+")
    pick(fight, "Skim", "Leap")
    assert (names(fight.hand)[-1], names(fight.discard)) == ("Skim", ["Leap"])
    assert names(fight.draw) == ["Stack", "Claw"]


def test_made_cards_come_from_the_games_lists():
    fight = stage(powers={"Hello": 1, "Creative AI": 1}, luck=game_luck)
    stream = fight.luck.clone().streams.effect
    powers = [id for id in all_cards("defect") if id in combat_pool("blue", "power")]
    wanted = [stream.choice(CHARACTERS["defect"].cards["common"]), stream.choice(powers)]
    assert [card.id for card in end_turn(fight).hand] == wanted


def test_the_pools_by_type():
    types = ("attack", "skill", "power")
    assert [
        [len(pool("blue", rarity, type)) for type in types]
        for rarity in ("common", "uncommon", "rare")
    ] == [[10, 8, 0], [8, 20, 8], [5, 6, 6]]
    assert [len(combat_pool("blue", type)) for type in types] == [23, 34, 13]


@pytest.mark.parametrize(
    "id", [id for id in pool("blue") if CARDS[id].hit_step or CARDS[id].block_step]
)
def test_a_preview_shows_what_the_card_then_does(id):
    name = f"{CARDS[id].name}+"
    hand = ["Zap", "Coolheaded", "Coolheaded", name]
    fight = stage(hand, ["Leap"] * 9, powers={"Strength": 2, "Dexterity": 1}, energy=20)
    fight.orb_slots = 10
    shown = preview(whole_view(play(fight, *hand[:3]))).hand[0]
    play(fight, name)
    assert dealt(fight) == shown.damage_to[0] * shown.hits
    assert fight.hero.block == shown.block * shown.block_times > -dealt(fight)
    assert str(shown.damage or shown.block) in shown.text()
