"""How relics turn up, and what they do on pickup and to the deck, gold and HP."""

from collections import Counter

import pytest

from rulesets.spire.actions import DONE
from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import found_by
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.loot import draw_relic, lose_relic
from tests.rulesets.spire.run.staging import (
    STARTERS,
    cards,
    choose,
    counter,
    done,
    enter,
    event,
    offered,
    options,
    pick_up,
    room,
    staged,
)

MIXED = ("Anger", "Flex", "Inflame", "Doubt")


def test_the_ironclads_151_relics_are_defined_once():
    tiers = Counter(relic.tier for relic in found_by(IRONCLAD, RELICS).values())
    assert tiers == {
        "starter": 1,
        "common": 33,
        "uncommon": 30,
        "rare": 28,
        "boss": 22,
        "shop": 17,
        "special": 20,
    }
    assert len({relic.name for relic in found_by(IRONCLAD, RELICS).values() if relic.text}) == 151


# Spawning.


def spawns(id, place="", **setup):
    run = staged(**setup).run
    run.room, run.relics_gone = place, frozenset(RELICS) - {id}
    drawn = draw_relic(run, RELICS[id].tier)
    assert id in run.relics_gone
    return drawn == id


def test_last_floors():
    by_floor = {
        35: "Tiny Chest",
        40: "Matryoshka/WingedGreaves",
        47: "Girya/Peace Pipe/Shovel",
        48: "Ancient Tea Set/CeramicFish/Dream Catcher/Juzu Bracelet/MawBank/MealTicket/Omamori/"
        "Potion Belt/Regal Pillow/Smiling Mask/Darkstone Periapt/Frozen Egg 2/Molten Egg 2/"
        "Toxic Egg 2/Meat on the Bone/Question Card/Singing Bowl/The Courier/Old Coin/Prayer Wheel",
        52: "PreservedInsect",
    }
    expected = {id: floor for floor, ids in by_floor.items() for id in ids.split("/")}
    assert {
        id: relic.last_floor for id, relic in found_by(IRONCLAD, RELICS).items() if relic.last_floor
    } == expected
    assert spawns("Tiny Chest", floor=35) and not spawns("Tiny Chest", floor=36)


@pytest.mark.parametrize(
    ("id", "fit", "unfit"),
    [
        *[
            (id, {}, {"place": "shop"})
            for id in ("MawBank", "Smiling Mask", "The Courier", "Old Coin")
        ],
        ("Bottled Flame", {"deck": MIXED}, {}),
        ("Bottled Lightning", {"deck": MIXED}, {}),
        ("Bottled Tornado", {"deck": MIXED}, {}),
        ("Girya", {"relics": ["Shovel"]}, {"relics": ["Shovel", "Peace Pipe"]}),
        ("Black Blood", {"relics": ["Burning Blood"]}, {}),
        ("Ectoplasm", {}, {"act": 2}),
    ],
)
def test_spawn_conditions(id, fit, unfit):
    assert spawns(id, **fit) and not spawns(id, **unfit)


def test_pools_never_repeat_and_pass_on_when_empty():
    run = staged(deck=MIXED).run
    drawn = [draw_relic(run, "common") for _ in range(92)]
    assert len(set(drawn)) == 92 and drawn[-1] == "Circlet"
    tiers = [RELICS[id].tier for id in drawn[:-1]]
    assert tiers == ["common"] * 33 + ["uncommon"] * 30 + ["rare"] * 28
    assert RELICS[draw_relic(staged().run, "shop")].tier == "shop"
    assert counter(pick_up("Circlet", relics=["Circlet"]), "Circlet") == 2


# On pickup.


@pytest.mark.parametrize(
    ("id", "hp", "max_hp", "gold"),
    [
        ("Strawberry", 57, 87, 200),
        ("Pear", 60, 90, 200),
        ("Mango", 64, 94, 200),
        ("Lee's Waffle", 87, 87, 200),
        ("Old Coin", 50, 80, 500),
        ("Tiny House", 55, 85, 200),
        *[(id, 50, 80, 200) for id in ("Circlet", "Red Circlet", "CultistMask", "Spirit Poop")],
    ],
)
def test_pickups_that_change_numbers(id, hp, max_hp, gold):
    assert pick_up(id).view()[4:7] == (hp, max_hp, gold)


@pytest.mark.parametrize(("id", "card_type"), [("War Paint", "skill"), ("Whetstone", "attack")])
def test_random_upgrades(id, card_type):
    deck = pick_up(id).view().deck
    assert [CARDS[card.id].type for card in deck if card.upgrades] == [card_type] * 2


def test_potion_belt():
    assert pick_up("Potion Belt").view().potions == (None,) * 5


@pytest.mark.parametrize(
    ("id", "card"),
    [("Bottled Flame", "Anger"), ("Bottled Lightning", "Flex"), ("Bottled Tornado", "Inflame")],
)
def test_a_bottled_card_starts_in_hand_until_the_bottle_is_lost(id, card):
    game = pick_up(id, deck=MIXED + ("Injury",) * 40)
    assert offered(game) == [card]
    hand = enter(choose(game, card), "monster").view().fight.hand
    assert card in [held.id for held in hand]
    lose_relic(game.run, id)
    assert not any(held.bottled for held in game.view().deck)


def test_astrolabe_transforms_three_at_once_and_upgrades_them():
    game = choose(pick_up("Astrolabe", deck=MIXED), "Anger", "Doubt")
    assert cards(game) == Counter(MIXED) and offered(game) == ["Flex", "Inflame"]
    assert DONE not in game.legal_actions()
    kept, *new = choose(game, "Flex").view().deck
    assert kept.id == "Inflame" and [card.upgrades for card in new] == [1, 0, 1]


def test_empty_cage_and_dollys_mirror():
    game = choose(pick_up("Empty Cage", deck=MIXED), "Flex", "Doubt")
    assert cards(game) == {"Anger": 1, "Inflame": 1}
    assert cards(choose(pick_up("Empty Cage", deck=["Bash"]), "Bash")) == {}
    assert cards(choose(pick_up("DollysMirror"), "Bash"))["Bash"] == 2


def test_pandoras_box():
    deck = pick_up("Pandora's Box", deck=(*STARTERS, "Strike_R+")).view().deck
    assert len(deck) == 11 and [c.id for c in deck if CARDS[c.id].rarity == "basic"] == ["Bash"]


def test_pickups_that_offer_things():
    game = pick_up("Calling Bell")
    assert cards(game)["CurseOfTheBell"] == 1
    assert [RELICS[id].tier for id in offered(game)] == ["common", "uncommon", "rare"]
    game = pick_up("Tiny House")
    assert [option.kind for option in game.view().options] == ["gold", "potion", *["card"] * 3]
    assert options(game, "gold")[0].amount == 50
    assert sum(card.upgrades for card in game.view().deck) == 1
    assert len(offered(pick_up("Cauldron"), "potion")) == 5
    groups = Counter(option.group for option in pick_up("Orrery").view().options)
    assert list(groups.values()) == [3] * 5


@pytest.mark.parametrize("id", ["Cauldron", "Calling Bell"])
def test_an_unseen_card_reward_moves_the_offset_but_not_the_view(id):
    games = [pick_up(id, seed=seed) for seed in range(5)]
    assert {game.view().odds.rare_offset for game in games} == {5}
    assert min(game.run.odds.rare_offset for game in games) < 5


# Cards, gold and healing.


def add(ids, *held):
    game = staged(deck=[], relics=held)
    for id in ids:
        game.run.hero.add_card(new_card(id))
    return game


def test_relics_that_watch_the_deck():
    assert add(MIXED, "CeramicFish").view().gold == 236
    assert add(MIXED, "Darkstone Periapt").view()[4:6] == (56, 86)
    curses = ["Doubt", "Necronomicurse", "Pain"]
    game = add(curses, "CeramicFish", "Darkstone Periapt", "Omamori")
    assert cards(game) == {"Pain": 1} and game.view()[4:7] == (56, 86, 209)
    game = event("Transmorgrifier", relics=["CeramicFish"])
    assert choose(game, "Transformed", "Bash").view().gold == 209


@pytest.mark.parametrize(
    ("id", "card"),
    [("Molten Egg 2", "Anger"), ("Toxic Egg 2", "Flex"), ("Frozen Egg 2", "Inflame")],
)
def test_eggs_upgrade_what_is_added_or_offered(id, card):
    assert [held.id for held in add(MIXED, id).view().deck if held.upgrades] == [card]
    for option in options(room("shop", relics=[id]), "card"):
        assert option.card.upgrades == (CARDS[option.card.id].type == CARDS[card].type)


def test_an_egg_upgrades_searing_blow_only_once():
    game = event("Duplicator", deck=["Searing Blow+"], relics=["Molten Egg 2"])
    assert cards(choose(game, "Copied", "card")) == {"Searing Blow+": 2}


def test_gold_relics():
    assert pick_up("Old Coin", relics=["Ectoplasm", "Bloody Idol"]).view()[4:7] == (50, 80, 200)
    assert pick_up("Old Coin", relics=["Bloody Idol"]).view()[4:7] == (55, 80, 500)
    assert options(pick_up("Tiny House", relics=["Golden Idol"]), "gold")[0].amount == 63
    for seed in range(8):
        plain, rich = [room("chest", seed=seed, relics=held) for held in ([], ["Golden Idol"])]
        assert options(choose(plain, "open"), "gold") == options(choose(rich, "open"), "gold")


def test_mark_of_the_bloom():
    marked = {"relics": ["Mark of the Bloom"]}
    assert pick_up("Mango", **marked).view()[4:6] == (50, 94)
    assert choose(room("rest", **marked), "rest").view().hp == 50
    assert done(room("boss chest", **marked)).view().hp == 50
    assert choose(event("Nest", hp=6, potions=["FairyPotion"], **marked), "Joined the Cult").over
