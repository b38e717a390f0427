"""Every card's printed numbers and flags against the real game's."""

import json
import re
from collections import Counter

import pytest

from rulesets.spire.cards.base import ALL, CARDS, ENEMY, RANDOM, card_text, new_card
from rulesets.spire.cards.pools import combat_pool, pool
from rulesets.spire.characters.base import CHARACTERS
from tests.reference.shared import shared_path

COLOURS = {each.name: each.colour for each in CHARACTERS.values()}
COLOURS |= {"Colorless": "colorless", "Curse": "curse"}
RARITIES = ("common", "uncommon", "rare")
NEVER_OCCURS = {"Pride"}
STANCE_POTION_OPTIONS = ("Wrath", "Calm")
LISTED = {id: kind for id, kind in CARDS.items() if id not in STANCE_POTION_OPTIONS}
NEITHER_DAMAGE_NOR_BLOCK = {"Wish"}  # the file has its Strength and Plated Armor there
UNUSED_THIRD_NUMBER = {"Corruption"}


@pytest.fixture(scope="module")
def facts():
    listed = json.loads(shared_path("spire/characters/oracle/cards.json").read_text("utf-8"))
    return {fact["id"]: fact for fact in listed if fact["id"] not in NEVER_OCCURS}


def defined(facts):
    """Each definition with its facts, plain and then upgraded."""
    for id, kind in LISTED.items():
        for level in range(1 + min(1, kind.most_upgrades)):
            pairs = {key: value[level] for key, value in facts[id].items() if type(value) is list}
            yield kind, new_card(id, level), facts[id] | pairs


def test_every_card_is_defined_and_no_other(facts):
    assert set(LISTED) == set(facts)


def test_names_costs_and_flags(facts):
    for kind, card, fact in defined(facts):
        level = card.upgrades
        ours = {
            "name": kind.name,
            "rarity": kind.rarity,
            "type": kind.type,
            "upgraded_cost" if level else "cost": card.cost,
            "exhaust": kind.exhausts(level),
            "ethereal": kind.ethereal(level),
            "innate": kind.innate(level),
            "retain": kind.retains(level),
            "strike": kind.strike,
            "no_combat_pool": kind.heals,
        }
        assert ours == {key: fact[key] or type(ours[key])() for key in ours}, card
        assert kind.colour == COLOURS[fact["character"]], card


def test_targets(facts):
    for id, kind in LISTED.items():
        target = facts[id]["target"]
        assert (kind.target(0) == ENEMY) == (target in ("enemy", "self_and_enemy")), id
        if kind.hit_step:
            assert (kind.target(0) in (ALL, RANDOM)) == (target in ("all_enemy", "all")), id


def test_damage_and_block(facts):
    for kind, card, fact in defined(facts):
        if kind.id not in NEITHER_DAMAGE_NOR_BLOCK:
            assert kind.damage(card) == (fact["damage"] or 0), card
            assert kind.block(card) == (fact["block"] or 0), card


def test_the_third_number_is_in_the_text(facts):
    """A text is made from the numbers that the card plays with. A 1 can go without saying."""
    for kind, card, fact in defined(facts):
        if (fact["magic"] or 0) > 1 and kind.id not in UNUSED_THIRD_NUMBER:
            text = card_text(card).replace("twice", "2 times")
            printed = Counter(map(int, re.findall(r"\d+", text)))
            printed -= Counter([kind.damage(card), kind.block(card)])
            assert fact["magic"] in printed, (card, text)


@pytest.mark.parametrize(
    ("colour", "by_rarity", "in_combat"),
    [
        ("red", [20, 36, 16], 70),
        ("green", [19, 33, 19], 70),
        ("blue", [18, 36, 17], 70),
        ("purple", [19, 35, 17], 69),
        ("colorless", [0, 20, 15], 34),
    ],
)
def test_pool_sizes(colour, by_rarity, in_combat):
    assert [len(pool(colour, rarity)) for rarity in RARITIES] == by_rarity
    assert len(combat_pool(colour)) == in_combat
