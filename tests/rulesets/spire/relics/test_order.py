"""Relics react in the order obtained, and those that jump the queue in the reverse order."""

import pytest

from tests.rulesets.spire.relics.arena import arena, end_turn, play, struck


def told(fight, *words):
    """Those words, in the order that the fight's latest events mention them."""
    return [word for event in fight.events for word in words if word in event.text]


def test_a_later_souvenir_cancels_the_mutagens_strength_down():
    assert arena("MutagenicStrength", "ClockworkSouvenir").hero.powers == {"Strength": 3}
    fight = arena("ClockworkSouvenir", "MutagenicStrength")
    assert fight.hero.powers == {"Strength": 3, "Flex": 3, "Artifact": 1}


@pytest.mark.parametrize(
    ("relics", "landed"),
    [(["Bag of Marbles", "Red Mask"], "Weakened"), (["Red Mask", "Bag of Marbles"], "Vulnerable")],
)
def test_the_earlier_debuff_takes_the_artifact(relics, landed):
    assert arena(*relics, place=["3 Sentries"]).enemies[0].powers == {landed: 1}


@pytest.mark.parametrize("order", [1, -1])
def test_reactions_to_a_card(order):
    relics = ["Kunai", "Ornamental Fan", "Shuriken"][::order]
    words = ["Dexterity", "Block", "Strength"][::order]
    fight = play(arena(*relics, hand=["Strike_R"] * 3), *["Strike_R"] * 3)
    assert told(fight, *words) == words


@pytest.mark.parametrize("order", [1, -1])
def test_reactions_at_the_front(order):
    fight = struck(arena(*["Runic Cube", "Self Forming Clay"][::order]), 5)
    assert told(fight, "draw", "Next Turn")[-2:] == ["Next Turn", "draw"][::order]


def test_confusion_comes_before_any_artifact():
    for relics in (["Snecko Eye", "ClockworkSouvenir"], ["ClockworkSouvenir", "Snecko Eye"]):
        assert arena(*relics).hero.powers == {"Confusion": 1, "Artifact": 1}


def test_ginger_saves_the_artifact():
    assert arena("ClockworkSouvenir", "GremlinMask", "Ginger").hero.powers == {"Artifact": 1}


def test_orichalcum_looks_before_plated_armor_acts():
    fight = end_turn(arena("Thread and Needle", "Orichalcum"))
    assert told(fight, "6 Block", "4 Block") == ["6 Block", "4 Block"]
