"""Counters, picks, and the cases that recorded fights leave out."""

import pickle
import re

import pytest

from rulesets.rng import Rng
from rulesets.spire.actions import CHOOSE, DONE, move
from rulesets.spire.cards.base import CARDS
from rulesets.spire.fight.enemies import summon
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.run_base import RunRelic
from tests.rulesets.spire.fight.staging import whole_view
from tests.rulesets.spire.relics.arena import (
    arena,
    begin,
    dealt,
    do,
    drink,
    end_turn,
    hero_with,
    ids,
    pick,
    play,
    playable,
    struck,
    win,
)

FIGHT_RELICS = [id for id, relic in RELICS.items() if not isinstance(relic, RunRelic)]
MIXED_DECK = ("Strike_R", "Defend_R", "Inflame", "Pummel", "Bash", "Wound", "Regret") * 2


def test_every_text_is_filled_in():
    assert [id for id in FIGHT_RELICS if not re.fullmatch(r"[^{}]+\.", RELICS[id].text)] == []


def test_a_view_holds_all_that_the_relics_remember():
    fight = begin(hero_with(*FIGHT_RELICS, deck=MIXED_DECK, hp=30), "Hexaghost", "boss")
    rng = Rng(1)
    remembered = set()
    while not fight.result:
        twin = sample_fight(whole_view(fight), rng)
        assert (twin.memory, twin.hero.relics) == (fight.memory, fight.hero.relics)
        remembered |= set(fight.memory)
        fight.apply(rng.choice(fight.legal_actions()))
    assert {"OrangePellets", "Art of War"} & remembered
    assert pickle.loads(pickle.dumps(fight.hero)).relics == fight.hero.relics


def test_counters_of_a_turn_show_in_the_fight_and_vanish_after_it():
    relics = [
        "Kunai",
        "Letter Opener",
        "Velvet Choker",
        "Pocketwatch",
        "StoneCalendar",
        "HornCleat",
    ]
    fight = arena(*relics, hand=["Anger"] * 4 + ["Defend_R"])
    counters = fight.hero.relics
    assert list(counters.values()) == [0, 0, 0, 0, 1, 1]
    play(fight, *["Anger"] * 4, "Defend_R")
    assert list(counters.values()) == [1, 1, 5, 5, 1, 1]
    end_turn(fight)
    assert list(counters.values()) == [0, 0, 0, 0, 2, -1]
    assert set(win(fight).relics.values()) == {-1}


def test_kept_counters_carry_into_the_next_fight():
    counters = {"Pen Nib": 8, "Happy Flower": 1, "Incense Burner": 4}
    hero = win(play(arena(*counters, counters=counters, hand=["Strike_R"]), "Strike_R"))
    assert hero.relics == {"Pen Nib": 9, "Happy Flower": 2, "Incense Burner": 5}
    fight = begin(hero)
    assert (fight.energy, hero.powers) == (4, {"Pen Nib": 1, "IntangiblePlayer": 1})


def test_what_is_remembered_for_a_fight_is_forgotten_after_it():
    fight = struck(arena("Centennial Puzzle", "Art of War", "Pocketwatch"), 1)
    assert len(struck(fight, 1).hand) == 8
    fight = begin(win(end_turn(fight)))
    assert (len(fight.hand), fight.energy) == (5, 3)
    assert len(struck(fight, 1).hand) == 8


def test_unceasing_top_waits_for_all_that_its_draw_sets_off():
    fight = arena("Unceasing Top", hand=["Evolve"], draw=["Wound", "Bash", "Strike_R"])
    assert ids(play(fight, "Evolve").hand) == ["Wound", "Bash"]


def test_unceasing_top_stops_where_no_draw_is_possible():
    assert play(arena("Unceasing Top", hand=["Inflame"], draw=[]), "Inflame").hand == []
    fight = arena("Unceasing Top", hand=["Battle Trance"], draw=["Anger"] * 5)
    assert play(fight, "Battle Trance", *["Anger"] * 3).hand == []


def test_an_auto_plays_reshuffle_counts_as_a_shuffle():
    fight = arena(
        "Sundial", "TheAbacus", hand=["Havoc"], draw=[], discard=["Anger"], counters={"Sundial": 2}
    )
    play(fight, "Havoc")
    assert (fight.energy, fight.hero.block, fight.hero.relics["Sundial"]) == (4, 6, 0)


def test_velvet_choker_counts_and_stops_replays_and_auto_plays():
    fight = arena("Velvet Choker", hand=["Anger"] * 4 + ["Double Tap", "Strike_R", "Defend_R"])
    play(fight, *["Anger"] * 4, "Double Tap", "Strike_R")
    assert (dealt(fight), playable(fight)) == (30, set())
    fight = arena("Velvet Choker", "SacredBark", potions=["DistilledChaos"], hand=["Anger"])
    assert drink(play(fight, "Anger")).hero.block == 25


def test_gambling_chip_swaps_cards_of_the_opening_hand_only():
    fight = begin(hero_with("Gambling Chip", "Bag of Preparation"))
    assert len(fight.asking.cards) == 7
    pick(fight, "Defend_R", "Defend_R").apply(DONE)
    assert (len(fight.hand), len(fight.discard), len(fight.draw)) == (7, 2, 11)
    assert end_turn(fight).asking is None


def test_toolbox_asks_before_the_draw_and_cannot_be_skipped():
    fight = begin(hero_with("Toolbox"))
    offered = fight.asking.cards
    assert {CARDS[each.id].colour for each in offered} == {"colorless"}
    assert fight.hand == [] and DONE not in fight.legal_actions()
    fight.apply(move(CHOOSE, 1))
    assert fight.hand[0]._replace(uid=0) == offered[1] and len(fight.hand) == 6


def test_enchiridions_power_is_free_for_the_first_turn_only():
    fight = arena("Enchiridion", "Runic Pyramid", seed=1)
    power = fight.hand[0]
    assert (CARDS[power.id].type, power.turn_cost, len(fight.hand)) == ("power", 0, 6)
    assert end_turn(fight).hand[0].turn_cost == power.cost > 0


def test_nilrys_codex_may_be_skipped():
    fight = end_turn(arena("Nilry's Codex"))
    skipped, name = fight.clone(), fight.asking.cards[0].id
    skipped.apply(DONE)
    pick(fight, name)
    assert set(ids(skipped.hand + skipped.draw)) == {"Defend_R"}
    assert name in ids(fight.hand + fight.draw)


def test_mummified_hand_frees_only_a_card_with_a_price():
    for seed in range(8):
        hand = ["Inflame", "Anger", "Whirlwind", "Wound", "Bash"]
        fight = play(arena("Mummified Hand", hand=hand, seed=seed), "Inflame")
        assert [(each.cost, each.turn_cost) for each in fight.hand][-1] == (2, 0)
        assert fight.energy == 2


def test_strange_spoon_spares_half_of_the_played_cards_and_no_other():
    spared = 0
    for seed in range(200):
        fight = arena("Strange Spoon", hand=["Fiend Fire", "Wound"], seed=seed)
        assert "Wound" in ids(play(fight, "Fiend Fire").exhaust)
        spared += len(fight.discard)
    assert 72 <= spared <= 128


def test_philosophers_stone_reaches_later_arrivals():
    fight = do(arena("Philosopher's Stone"), summon, "Cultist", 1, 0)
    assert [enemy.amount("Strength") for enemy in fight.present] == [1, 1]


@pytest.mark.parametrize(("room", "energy"), [("normal", 3), ("elite", 4), ("boss", 4)])
def test_slavers_collar(room, energy):
    assert end_turn(arena("SlaversCollar", place=["Cultist", room])).energy == energy


@pytest.mark.parametrize(("room", "elite"), [("normal", False), ("elite", True), ("boss", False)])
def test_the_insect_and_the_sling_are_for_elites(room, elite):
    fight = begin(hero_with("PreservedInsect", "Sling"), "Hexaghost", room)
    assert (fight.enemies[0].hp, fight.enemies[0].max_hp) == (187 if elite else 250, 250)
    assert fight.hero.amount("Strength") == 2 * elite


def test_the_dome_hides_intents_and_the_eye_shows_the_draw_pile():
    draw = ["Strike_R", "Anger", "Bash"]
    plain = arena(draw=draw, place=["Jaw Worm"]).view()
    other = arena("Runic Dome", "Frozen Eye", draw=draw, place=["Jaw Worm"]).view()
    assert (plain.monsters[0].damage, ids(plain.draw)) == (11, sorted(draw))
    assert (other.monsters[0].intent, other.monsters[0].damage) == ("NONE", 0)
    assert (other.energy, ids(other.draw)) == (4, draw)


@pytest.mark.parametrize(("hit", "lost"), [(1, 0), (5, 0), (6, 5)])
def test_torii_acts_before_the_rod_whichever_came_first(hit, lost):
    assert struck(arena("TungstenRod", "Torii"), hit).hero.hp == 50 - lost
