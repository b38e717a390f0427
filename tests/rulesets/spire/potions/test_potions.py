"""Potions between fights, with Sacred Bark, and in the cases that recorded fights leave out."""

import re
from collections import Counter

import pytest

from rulesets.rng import Rng
from rulesets.spire.actions import CHOOSE, DISCARD_POTION, DONE, USE_POTION, move
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import found_by
from rulesets.spire.luck.independent_run import IndependentDraws
from rulesets.spire.potions.base import POTIONS, potion_by_rarity
from tests.rulesets.spire.relics.arena import arena, dealt, drink, ids, pick, struck
from tests.rulesets.spire.run.staging import near, room

USE = move(USE_POTION, 0)


def drunk_at_a_rest_site(potion, *relics):
    game = room("rest", potions=[potion], relics=relics, hp=40, max_hp=84)
    game.apply(USE)
    return game.view()


def test_there_are_as_many_as_in_the_game():
    rarities = Counter(potion.rarity for potion in found_by(IRONCLAD, POTIONS).values())
    assert rarities == {"common": 17, "uncommon": 9, "rare": 7}
    aimed = {id for id, potion in found_by(IRONCLAD, POTIONS).items() if potion.targeted}
    assert aimed == {"FearPotion", "Fire Potion", "Weak Potion"}


def test_a_text_follows_the_potency():
    for potion in POTIONS.values():
        plain, doubled = potion.text(potion.potency), potion.text(2 * potion.potency)
        assert re.fullmatch(r"[^{}]+\.", plain)
        assert str(2 * potion.potency) in doubled if potion.potency else plain == doubled


def test_the_odds_of_a_random_potion():
    rng = Rng(5)
    drawn = Counter(POTIONS[potion_by_rarity(rng, IRONCLAD)].rarity for _ in range(4000))
    for rarity, chance in (("common", 0.65), ("uncommon", 0.25), ("rare", 0.10)):
        assert near(drawn[rarity], 4000, chance)


def test_only_three_work_between_fights():
    usable = {
        id
        for id in found_by(IRONCLAD, POTIONS)
        if USE in room("rest", potions=[id]).legal_actions()
    }
    assert usable == {"BloodPotion", "EntropicBrew", "Fruit Juice"}


@pytest.mark.parametrize(
    ("potion", "relics", "after"),
    [
        ("BloodPotion", [], (56, 84)),
        ("BloodPotion", ["SacredBark"], (73, 84)),
        ("BloodPotion", ["Magic Flower", "Toy Ornithopter"], (61, 84)),
        ("Fruit Juice", [], (45, 89)),
        ("Fruit Juice", ["SacredBark"], (50, 94)),
    ],
)
def test_between_fights(potion, relics, after):
    view = drunk_at_a_rest_site(potion, *relics)
    assert (view.hp, view.max_hp, view.potions) == (*after, (None, None, None))


def test_entropic_brew_fills_every_slot_unless_sozu_forbids():
    assert None not in drunk_at_a_rest_site("EntropicBrew").potions
    assert drunk_at_a_rest_site("EntropicBrew", "Sozu").potions == (None, None, None)


def test_entropic_brew_makes_fruit_juice_only_between_fights():
    inside, outside = set(), set()
    for seed in range(150):
        fight = drink(arena(potions=["EntropicBrew"], seed=seed))
        inside.update(fight.hero.potions)
        fight.hero.potions = [None] * 3
        POTIONS["EntropicBrew"].use_outside(fight.hero, 0, IndependentDraws(Rng(seed)))
        outside.update(fight.hero.potions)
    assert "Fruit Juice" in outside - inside


def test_a_fairy_cannot_be_drunk_and_the_leftmost_is_spent():
    fight = arena("SacredBark", potions=["Fire Potion", "FairyPotion", "FairyPotion"])
    assert move(USE_POTION, 1) not in fight.legal_actions()
    assert move(DISCARD_POTION, 1) in fight.legal_actions()
    hero = struck(fight, 99).hero
    assert (hero.hp, hero.potions) == (48, ["Fire Potion", None, "FairyPotion"])
    assert struck(arena(hp=3, max_hp=3, potions=["FairyPotion"]), 99).hero.hp == 1


def test_a_smoke_bomb_ends_the_fight_with_its_heals():
    fight = drink(arena("Burning Blood", potions=["SmokeBomb"], place=["Cultist", "elite"]))
    assert (fight.result, fight.hero.hp) == ("fled", 56)


@pytest.mark.parametrize("place", [["Hexaghost", "boss"], ["Shield and Spear", "elite"]])
def test_there_is_no_escape_from_a_boss_or_when_surrounded(place):
    assert USE not in arena(potions=["SmokeBomb"], place=place).legal_actions()


def test_liquid_memories_with_sacred_bark_returns_two():
    pile = ["Bash", "Bludgeon", "Strike_R"]
    fight = drink(arena("SacredBark", potions=["LiquidMemories"], hand=[], discard=pile))
    assert DONE not in pick(fight, "Bludgeon").legal_actions()
    pick(fight, "Bash")
    assert [(each.cost, each.turn_cost) for each in fight.hand] == [(3, 0), (2, 0)]
    assert ids(fight.discard) == ["Strike_R"]


@pytest.mark.parametrize("pile", [[], ["Bash"]])
def test_liquid_memories_does_not_ask_where_there_is_no_choice(pile):
    fight = drink(arena(potions=["LiquidMemories"], hand=[], discard=pile))
    assert (fight.asking, ids(fight.hand), fight.discard) == (None, pile, [])
    assert all(each.turn_cost == 0 for each in fight.hand)


@pytest.mark.parametrize("type", ["attack", "skill", "power"])
def test_a_card_potion_may_be_skipped_and_the_bark_doubles_its_card(type):
    fight = drink(arena("SacredBark", potions=[f"{type.title()}Potion"], hand=[]))
    offered = ids(fight.asking.cards)
    assert len(set(offered)) == 3 and {CARDS[id].type for id in offered} == {type}
    assert DONE in fight.legal_actions()
    fight.apply(move(CHOOSE, 2))
    assert ids(fight.hand) == [offered[2]] * 2 and fight.hand[0].turn_cost <= 0


def test_a_colorless_potion_cannot_be_skipped():
    assert DONE not in drink(arena(potions=["ColorlessPotion"])).legal_actions()


def test_the_forge_leaves_statuses_and_curses_alone():
    fight = arena(potions=["BlessingOfTheForge"], hand=["Burn", "Regret", "Bash", "Strike_R+"])
    assert [each.upgrades for each in drink(fight).hand] == [0, 0, 1, 1]


def test_distilled_chaos_plays_in_order_and_pays_nothing():
    fight = drink(arena(potions=["DistilledChaos"], draw=["Bash", "Wound", "Whirlwind", "Anger"]))
    assert (dealt(fight), fight.energy, ids(fight.draw)) == (8 + 3 * 7, 3, ["Anger"])
    assert ids(fight.discard) == ["Bash", "Wound", "Whirlwind"]


def test_snecko_oil_rolls_every_numeric_cost():
    costs = Counter()
    for seed in range(10):
        fight = drink(arena(potions=["SneckoOil"], hand=["Whirlwind", "Wound"], seed=seed))
        assert [each.cost for each in fight.hand[:2]] == [-1, -2] and len(fight.hand) == 7
        costs.update((each.cost, each.turn_cost) for each in fight.hand[2:])
    assert set(costs) == {(0, 0), (1, 1), (2, 2), (3, 3)}
