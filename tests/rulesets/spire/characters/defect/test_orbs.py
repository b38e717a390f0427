"""The rules of orbs that the recorded fights do not show."""

from collections import Counter

import pytest

from rulesets.rng import Rng
from rulesets.spire.actions import DONE
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight.start import start_fight
from rulesets.spire.luck.independent_fight import luck
from tests.rulesets.spire.characters.defect.staging import orbs, stage
from tests.rulesets.spire.fight import staging
from tests.rulesets.spire.fight.staging import (
    dealt,
    drink,
    end_turn,
    game_luck,
    hero_with,
    play,
    whole_view,
)

BOTH_LUCKS = pytest.mark.parametrize("luck", [luck, game_luck])


def lost(fight):
    return fight.hero.max_hp - fight.hero.hp


def test_orb_relics_channel_in_their_order_before_the_capacitor_adds_slots():
    relics = ["Runic Capacitor", "Nuclear Battery", "Cracked Core", "Symbiotic Virus"]
    hero = hero_with(relics=relics, character="defect")
    fight = start_fight(hero, "Cultist", "normal", luck(0))
    assert (orbs(fight), fight.orb_slots) == (["Plasma", "Lightning", "Dark 6"], 6)
    assert fight.energy == 4
    assert hero.orb_slots == 3


def test_frost_block_absorbs_a_burn():
    assert lost(end_turn(stage(["Burn"], orbs=["Frost"]))) == 0


def test_orichalcum_stacks_with_frost():
    fight = stage(orbs=["Frost"], relics=["Orichalcum"], powers={"Barricade": 1})
    assert end_turn(fight).hero.block == 8


def test_dark_grows_once_in_a_sample_at_a_pick_as_the_turn_ends():
    view = whole_view(end_turn(stage(orbs=["Dark 6"], relics=["Nilry's Codex"])))
    for rough in (False, True):
        sample = sample_fight(view, Rng(0), rough=rough)
        sample.apply(DONE)
        assert orbs(sample) == ["Dark 12"]


def test_slots_stop_at_ten():
    fight = stage(["Capacitor+"] * 3, potions=["PotionOfCapacity"])
    assert play(fight, "Capacitor+", "Capacitor+").orb_slots == 9
    assert play(fight, "Capacitor+").orb_slots == 10
    assert drink(fight).orb_slots == 10


def test_loop_and_the_emotion_chip_take_their_figures_before_bias_acts():
    powers = {"Bias": 2, "Focus": 4, "Loop": 1}
    fight = end_turn(stage(["Burn"], orbs=["Lightning"], powers=powers, relics=["Emotion Chip"]))
    assert (dealt(fight), fight.hero.amount("Focus")) == (7 + 7 + 7, 2)


def test_a_channel_without_slots_is_not_counted_but_focus_is_held():
    fight = play(staging.stage(["Zap", "Consume", "Thunder Strike"]), "Zap", "Consume")
    assert (fight.orbs, fight.orb_slots, fight.hero.amount("Focus")) == ((), 0, 2)
    assert dealt(play(fight, "Thunder Strike")) == 0


def test_another_character_gets_slots_from_a_capacitor():
    assert orbs(play(staging.stage(["Capacitor", "Zap"]), "Capacitor", "Zap")) == ["Lightning"]


def test_channels_that_wait_are_dropped_after_the_last_kill():
    fight = stage(["Cold Snap"])
    fight.present[0].hp = 1
    assert (play(fight, "Cold Snap").result, fight.orbs) == ("won", ())


def test_dark_passes_over_an_enemy_that_is_down():
    fight = stage(["Strike", "Dualcast"], orbs=["Dark 10"], against="3 Darklings")
    fight.present[0].hp, fight.present[2].hp = 1, 400
    play(fight, "Strike", "Dualcast")
    assert [enemy.hp for enemy in fight.present] == [0, 500, 380]


@BOTH_LUCKS
def test_chaos_gives_each_orb_as_often(luck):
    made = Counter(
        orb.id
        for seed in range(300)
        for orb in play(stage(["Chaos+"], seed=seed, luck=luck), "Chaos+").orbs
    )
    assert len(made) == 4 and list(made.values()) == pytest.approx([150] * 4, abs=35)


def bashed(fight):
    """By the Spire Shield, with the Spear out of the way."""
    shield, spear = fight.present
    shield.move, spear.move = 1, 2
    return tuple(end_turn(fight).hero.amount(stat) for stat in ("Focus", "Strength"))


@BOTH_LUCKS
def test_the_spire_shield_lowers_focus_half_the_time_if_there_is_a_slot(luck):
    how = {"against": "Shield and Spear", "luck": luck}
    drained = Counter(bashed(stage(seed=seed, **how)) for seed in range(200))
    assert set(drained) == {(-1, 0), (0, -1)} and drained[-1, 0] == pytest.approx(100, abs=22)
    assert {bashed(staging.stage(seed=seed, **how)) for seed in range(20)} == {(0, -1)}


def test_orbs_are_in_the_log():
    fight = stage(["Glacier", "Consume", "Fission"], orbs=["Lightning", "Plasma"])
    fight.logging = True
    told = [
        each.text for name in ("Glacier", "Consume", "Fission") for each in play(fight, name).events
    ]
    assert [text for text in told if "orb" in text or "channel" in text or "evoke" in text] == [
        "You channel Frost.",
        "You evoke Lightning.",
        "You channel Frost.",
        "You lose 1 orb slot.",
        "You lose 2 orbs.",
    ]
