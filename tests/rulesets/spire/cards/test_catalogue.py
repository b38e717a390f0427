from collections import Counter

import pytest

from rulesets.spire.cards.base import CARDS, can_upgrade, card_name, card_text, new_card, upgraded
from rulesets.spire.cards.keywords import keywords_in
from rulesets.spire.cards.pools import combat_pool, pool
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import found_by
from rulesets.spire.powers.base import POWERS
from tests.rulesets.spire.fight.staging import card


def test_every_card_is_there():
    kinds = Counter((kind.colour, kind.rarity) for kind in found_by(IRONCLAD, CARDS).values())
    assert kinds == {
        ("red", "basic"): 3,
        ("red", "common"): 20,
        ("red", "uncommon"): 36,
        ("red", "rare"): 16,
        ("colorless", "common"): 5,
        ("colorless", "uncommon"): 20,
        ("colorless", "rare"): 15,
        ("colorless", "special"): 4,
        ("curse", "curse"): 10,
        ("curse", "special"): 3,
    }


def test_the_pools_have_the_rules_sizes():
    types = ("attack", "skill", "power")
    assert [len(pool(colour)) for colour in ("red", "colorless", "curse")] == [72, 35, 10]
    assert [
        [len(pool("red", rarity, type)) for type in types]
        for rarity in ("common", "uncommon", "rare")
    ] == [[14, 6, 0], [11, 17, 8], [5, 5, 6]]
    assert [len(combat_pool("red", type)) for type in types] == [28, 28, 14]
    assert set(pool("red")) - set(combat_pool("red")) == {"Feed", "Reaper"}
    assert set(pool("colorless")) - set(combat_pool("colorless")) == {"Bandage Up"}


def test_strike_cards_and_innate_cards():
    assert {kind.name for kind in found_by(IRONCLAD, CARDS).values() if kind.strike} == {
        f"{word} Strike".strip() for word in ("", "Perfected", "Pommel", "Twin", "Wild", "Swift")
    }
    innate = {id for id, kind in found_by(IRONCLAD, CARDS).items() if kind.innate(0)}
    assert innate == {"Dramatic Entrance", "Mind Blast", "Writhe"}
    assert {id for id, kind in found_by(IRONCLAD, CARDS).items() if kind.innate(1)} == innate | {
        "Brutality"
    }


def test_every_upgrade_shows_in_the_text_or_the_cost():
    for id in CARDS:
        plain = new_card(id)
        assert "{" not in card_text(plain)
        fixed = CARDS[id].type in ("status", "curse") or id in ("Wrath", "Calm")
        assert can_upgrade(plain) != fixed
        if can_upgrade(plain):
            better = upgraded(plain)
            assert better == new_card(id, 1)
            assert (card_text(better), better.cost) != (card_text(plain), plain.cost), id
            assert can_upgrade(better) == (id == "Searing Blow")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Bash+", "Deal 10 damage. Apply 3 Vulnerable."),
        ("Pummel+", "Deal 2 damage 5 times. Exhaust."),
        ("Trip+", "Apply 2 Vulnerable to all enemies."),
        ("Dark Embrace", "Draw 1 card for each card exhausted."),
        ("Combust+", "As each turn ends, lose 1 HP and deal 7 damage to all enemies."),
        ("Void", "Unplayable. Ethereal. Lose 1 energy when you draw it."),
    ],
)
def test_text(name, text):
    assert card_text(card(name)) == text


def test_searing_blow_keeps_growing():
    blows = [new_card("Searing Blow", upgrades) for upgrades in range(5)]
    assert [CARDS["Searing Blow"].damage(blow) for blow in blows] == [12, 16, 21, 27, 34]
    assert card_name(blows[3]) == "Searing Blow+3"


@pytest.mark.parametrize(
    ("name", "costs", "after"),
    [
        ("Barricade", (1, 1), (2, 2)),
        ("Barricade", (3, 0), (2, 0)),
        ("Barricade", (3, 1), (2, 0)),
        ("Bash", (0, 0), (0, 0)),
        ("Blood for Blood", (2, 2), (1, 1)),
        ("Blood for Blood", (0, 0), (0, 0)),
    ],
)
def test_upgrading_a_card_whose_cost_was_altered(name, costs, after):
    better = upgraded(card(name)._replace(cost=costs[0], turn_cost=costs[1]))
    assert (better.cost, better.turn_cost) == after


def test_every_power_has_a_text():
    for kind in POWERS.values():
        assert kind.text(2).endswith(".") and "{" not in kind.text(2)
    assert POWERS["Strength"].text(-2) == "Each attack hit deals -2 damage."


def test_keywords_are_found_in_any_form():
    assert keywords_in("Exhaust 2 Wounds, then exhausted Statuses. Weakness, X") == [
        "Exhaust",
        "Wound",
        "Status",
        "X",
    ]
