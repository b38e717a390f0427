"""Healing in and after fights, revival, and what depends on HP."""

import pytest

from rulesets.spire.creature import HERO
from rulesets.spire.fight.damage import heal
from tests.rulesets.spire.relics.arena import (
    arena,
    begin,
    do,
    drink,
    hero_with,
    play,
    struck,
    win,
)


@pytest.mark.parametrize(
    ("relics", "hp", "after"),
    [
        (["Burning Blood"], 50, (56, 80)),
        (["Burning Blood"], 77, (80, 80)),
        (["Meat on the Bone"], 40, (52, 80)),
        (["Meat on the Bone"], 41, (41, 80)),
        (["Burning Blood", "Meat on the Bone"], 40, (58, 80)),
        (["FaceOfCleric"], 50, (51, 81)),
        (["Burning Blood", "Magic Flower"], 50, (59, 80)),
        (["Magic Flower", "Meat on the Bone", "FaceOfCleric"], 10, (30, 81)),
        (["Burning Blood", "FaceOfCleric", "Mark of the Bloom"], 50, (50, 81)),
    ],
)
def test_after_a_fight(relics, hp, after):
    hero = win(arena(*relics, hp=hp))
    assert (hero.hp, hero.max_hp) == after


def test_the_dead_are_not_healed():
    fight = struck(arena("Burning Blood", "Meat on the Bone"), 99)
    assert (fight.result, fight.hero.hp) == ("died", 0)


@pytest.mark.parametrize(("amount", "healed"), [(1, 2), (2, 3), (5, 8), (25, 38)])
def test_magic_flower_rounds_half_up(amount, healed):
    assert do(arena("Magic Flower", hp=10), heal, HERO, amount).hero.hp == 10 + healed


def test_magic_flower_does_nothing_between_fights():
    assert win(arena("Magic Flower")).heal(5) == 5


@pytest.mark.parametrize(("room", "hp"), [("normal", 50), ("elite", 50), ("boss", 75)])
def test_pantograph_is_for_bosses(room, hp):
    assert begin(hero_with("Pantograph"), room=room).hero.hp == hp


def test_the_fairy_goes_before_the_tail_and_the_tail_works_once_a_run():
    fight = struck(arena("Lizard Tail", max_hp=81, potions=["FairyPotion"]), 99)
    assert (fight.hero.hp, fight.hero.potions[0], fight.hero.relics["Lizard Tail"]) == (
        24,
        None,
        -1,
    )
    assert struck(fight, 99).hero.hp == 40
    hero = win(fight)
    assert hero.relics["Lizard Tail"] == -2
    assert struck(begin(hero), 99).result == "died"


def test_magic_flower_strengthens_a_revival_and_the_bloom_forbids_one():
    assert struck(arena("Lizard Tail", "Magic Flower"), 99).hero.hp == 60
    assert struck(arena("Lizard Tail", "Mark of the Bloom"), 99).result == "died"


def test_red_skull_comes_and_goes_with_half_hp():
    fight = arena("Red Skull", hp=41)
    strengths = [fight.hero.amount("Strength")]
    for change in (-1, -5, 5, 1, 1, -2):
        struck(fight, -change) if change < 0 else do(fight, heal, HERO, change)
        strengths.append(fight.hero.amount("Strength"))
    assert strengths == [0, 3, 3, 3, 0, 0, 3]


def test_artifact_keeps_red_skulls_strength():
    fight = do(arena("Red Skull", "ClockworkSouvenir", hp=40), heal, HERO, 1)
    assert fight.hero.powers == {"Strength": 3}


def test_red_skull_looks_after_blood_vial_has_healed():
    assert arena("Red Skull", "Blood Vial", hp=39).hero.powers == {}
    assert arena("Red Skull", "Blood Vial", hp=38).hero.powers == {"Strength": 3}


def test_pain_sets_off_red_skull():
    fight = play(arena("Red Skull", hp=41, hand=["Pain", "Defend_R"]), "Defend_R")
    assert fight.hero.powers == {"Strength": 3}


@pytest.mark.parametrize(
    "potion", ["Explosive Potion", "Swift Potion", "SmokeBomb", "AttackPotion"]
)
def test_toy_ornithopter_heals_for_any_potion(potion):
    assert drink(arena("Toy Ornithopter", potions=[potion])).hero.hp == 55


def test_toy_ornithopter_heals_for_the_potion_that_wins_but_not_for_a_fairy():
    fight = arena("Toy Ornithopter", potions=["Fire Potion", "FairyPotion"])
    assert struck(fight, 99).hero.hp == 24
    fight.enemies[0].hp = 20
    assert (drink(fight).result, fight.hero.hp) == ("won", 29)
