"""The relics that act outside fights."""

from collections import Counter

import pytest

from rulesets.spire.actions import CHOOSE, DONE, END_TURN, PLAY, move
from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.relics.base import RELICS, RelicDef
from rulesets.spire.run.loot import draw_relic, lose_relic
from rulesets.spire.run.unknown_rooms import roll_room
from rulesets.spire.view import Odds
from tests.rulesets.spire.run.staging import (
    STARTERS,
    cards,
    choose,
    counter,
    done,
    enabled,
    enter,
    event,
    near,
    offered,
    options,
    pick_up,
    relics,
    room,
    staged,
    win,
)

MIXED = ("Anger", "Flex", "Inflame", "Doubt")


def test_all_150_relics_are_defined_once():
    tiers = Counter(relic.tier for relic in RELICS.values())
    assert tiers == {
        "starter": 1,
        "common": 33,
        "uncommon": 30,
        "rare": 28,
        "boss": 22,
        "shop": 16,
        "special": 20,
    }
    # A second definition would silently replace the first, so making one is refused.
    with pytest.raises(ValueError, match="Anchor is defined twice"):
        RelicDef("Anchor", "common", "")
    assert len({relic.name for relic in RELICS.values() if relic.text}) == 150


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
    assert {id: relic.last_floor for id, relic in RELICS.items() if relic.last_floor} == expected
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


# Rewards.


def rewards(node="monster", *held, **setup):
    return win(room(node, relics=held, **setup))


@pytest.mark.parametrize(
    ("held", "count"),
    [
        (["Question Card"], 4),
        (["Busted Crown"], 1),
        (["Busted Crown", "Question Card"], 2),
        (["Prayer Wheel"], 6),
    ],
)
def test_cards_on_offer(held, count):
    assert len(offered(rewards("monster", *held), "card")) == count


def test_prayer_wheel_leaves_elites_alone_and_black_star_does_not():
    game = rewards("elite", "Prayer Wheel", "Black Star")
    assert (len(offered(game, "card")), len(offered(game, "relic"))) == (3, 2)
    game = room("elite", relics=["Black Star"])
    game.run.relics_gone = frozenset(RELICS) - {"Girya", "Shovel"}
    assert offered(win(game), "relic")[1] == "Circlet"


def test_singing_bowl_trades_each_card_reward():
    game = rewards("monster", "Singing Bowl", "Prayer Wheel")
    assert [option.group for option in options(game, "max_hp")] == [1, 2]
    assert choose(game, "max_hp").view().max_hp == 82
    assert (len(offered(game, "card")), len(offered(game, "max_hp"))) == (3, 1)


def test_nloths_gift_triples_the_rare_threshold_except_in_shops_and_rest_sites():
    gift = RELICS["Nloth's Gift"]
    thresholds = [gift.rare_threshold(3, place) for place in ("monster", "event", "shop", "rest")]
    assert thresholds == [9, 9, 3, 3]
    firsts = [offered(rewards("elite", gift.id, seed=seed), "card")[0] for seed in range(150)]
    assert near(sum(CARDS[id].rarity == "rare" for id in firsts), 150, 0.25)


def test_white_beast_statue_and_sozu():
    for seed in range(8):
        game = rewards("monster", "White Beast Statue", "Sozu", seed=seed)
        assert [option.enabled for option in options(game, "potion")] == [False]
        assert game.view().odds.potion == 30
    assert not any(o.enabled for o in options(room("shop", relics=["Sozu"]), "potion"))


def test_chest_relics():
    game = staged(relics=["Matryoshka"])
    assert [len(offered(choose(enter(game, "chest"), "open"), "relic")) for _ in "123"] == [2, 2, 1]
    game = staged(relics=["NlothsMask"], acts=4)
    assert set(offered(choose(enter(game, "chest"), "open"))) <= {"gold", "node"}
    assert "sapphire" in offered(choose(enter(game, "chest"), "open"))
    game = choose(room("chest", relics=["NlothsMask", "Matryoshka"], acts=4), "open")
    assert [option.group for option in game.view().options if option.kind != "gold"] == [1, 1]


def test_cursed_key_curses_only_an_opened_chest():
    cursed = {"relics": ["Cursed Key"], "deck": []}
    assert [CARDS[id].type for id in cards(choose(room("chest", **cursed), "open"))] == ["curse"]
    assert not cards(done(room("chest", **cursed))) and not cards(room("boss chest", **cursed))


# The map.


def test_juzu_bracelet_turns_a_fight_into_an_event_and_hides_that_it_did():
    run = staged(relics=["Juzu Bracelet"]).run
    run.odds = run.counted_odds = Odds(fight=100)
    assert roll_room(run) == "event"
    assert (run.odds.fight, run.view().odds.fight) == (10, 110)


def test_tiny_chest():
    run = staged(relics=["Tiny Chest"]).run
    assert [roll_room(run) for _ in range(12)][3::4] == ["chest"] * 3
    assert run.odds.chest == 2


def test_ssserpent_head():
    assert {room("unknown", seed=s, relics=["SsserpentHead"]).view().gold for s in range(9)} == {
        250
    }
    assert room("shop", relics=["SsserpentHead"]).view().gold == 200


def test_wing_boots_spend_a_charge_only_off_the_edges():
    game, flights = staged(relics=["WingedGreaves"]), 0
    game.run.room = "neow"
    game.run.room_name = "Neow Event"
    game.advance()
    for row in range(1, 9):
        view = game.view()
        if flights < 3:
            assert [o.node for o in view.options] == [node for node in view.map if node.row == row]
        index = max(range(len(view.options)), key=lambda index: view.options[index].amount)
        flights += view.options[index].amount
        game.apply(move(CHOOSE, index))
        if game.run.fight:
            win(game)
        game.run.screens = ()
        game.advance()
        assert counter(game, "WingedGreaves") == 3 - flights
    assert flights == 3


# Shops.


def test_maw_bank_pays_until_gold_is_spent_in_a_shop():
    game = room("rest", relics=["MawBank"])
    assert enter(game, "shop").view().gold == 224
    choose(game, "removal", "Bash")
    assert enter(game, "rest").view().gold == 224 - 75


def test_meal_ticket():
    assert [room(node, relics=["MealTicket"]).view().hp for node in ("shop", "rest")] == [65, 50]


@pytest.mark.parametrize(
    ("held", "price"),
    [
        (["The Courier"], 100),
        (["Membership Card"], 63),
        (["Membership Card", "The Courier"], 63),
        (["Smiling Mask", "Membership Card"], 50),
    ],
)
def test_removal_prices(held, price):
    game = staged(relics=held, ascension=16)
    game.run.removals = 2
    assert options(enter(game, "shop"), "removal")[0].price == price


def prices(game):
    return [option.price for option in game.view().options[:-1]]


def test_discounts_are_rounded_in_turn():
    courier = [int(price * 0.8 + 0.5) for price in prices(room("shop"))]
    assert prices(room("shop", relics=["The Courier"])) == courier
    both = room("shop", relics=["Membership Card", "The Courier"])
    assert prices(both) == [(price + 1) // 2 for price in courier]


def test_membership_card_works_at_once():
    game = staged()
    game.run.relics_gone = frozenset(id for id in RELICS if RELICS[id].tier == "shop") - {
        "Membership Card"
    }
    before = prices(enter(game, "shop"))
    del before[offered(game).index("Membership Card")]
    assert prices(choose(game, "Membership Card")) == [(price + 1) // 2 for price in before]
    assert options(game, "removal")[0].price == 38


def test_the_courier_restocks_in_kind():
    game = room("shop", relics=["The Courier"], gold=5000, seed=3)
    game.run.relics_gone = frozenset(id for id in RELICS if RELICS[id].tier == "shop")
    old = game.view().options
    for index in (0, 4, 6, 10):
        game.apply(move(CHOOSE, index))
    new = game.view().options
    assert [option.kind for option in new] == [option.kind for option in old]
    assert [CARDS[new[index].card.id].type for index in (0, 4)] == ["attack", "power"]
    assert CARDS[new[6].card.id].colour == "colorless"
    game.apply(move(CHOOSE, 9))
    stock = (game.run.screens[0]).options
    assert RELICS[stock[9].id].tier in ("common", "uncommon", "rare")


# Rest sites.


def test_resting_relics():
    assert choose(room("rest", hp=10, relics=["Regal Pillow"]), "rest").view().hp == 49
    assert room("rest", deck=["Bash"] * 14, relics=["Eternal Feather"]).view().hp == 56
    game = room("rest", relics=["Dream Catcher"])
    assert choose(game.clone(), "smith", "Bash").view().screen == "map"
    assert len(offered(choose(game, "rest"), "card")) == 3


def test_barred_rest_options():
    assert enabled(room("rest", relics=["Coffee Dripper"])) == ["smith"]
    assert enabled(room("rest", relics=["Fusion Hammer"])) == ["rest"]
    assert room("rest", relics=["Coffee Dripper", "Fusion Hammer"]).legal_actions() == (DONE,)


def test_peace_pipe_and_shovel():
    assert "Bash" not in cards(choose(room("rest", relics=["Peace Pipe"]), "toke", "Bash"))
    assert "toke" not in enabled(room("rest", relics=["Peace Pipe"], deck=["AscendersBane"]))
    for act, tiers in [(3, {"common", "uncommon", "rare"}), (4, {"uncommon"})]:
        digs = [choose(room("rest", seed=s, act=act, relics=["Shovel"]), "dig") for s in range(25)]
        assert {RELICS[id].tier for game in digs for id in offered(game)} == tiers


# Those that reach into fights.


def test_girya():
    game = staged(relics=["Girya"])
    for _ in range(3):
        choose(enter(game, "rest"), "lift")
    assert "lift" not in enabled(enter(game, "rest"))
    assert enter(game, "monster").view().fight.powers[0][:2] == ("Strength", 3)


def test_ancient_tea_set_waits_for_the_next_fight():
    game = enter(room("rest", relics=["Ancient Tea Set"]), "shop")
    assert enter(game, "monster").view().fight.energy == 5
    assert enter(win(game), "monster").view().fight.energy == 3


@pytest.mark.parametrize(
    "id", ["Busted Crown", "Coffee Dripper", "Cursed Key", "Ectoplasm", "Fusion Hammer", "Sozu"]
)
def test_energy_relics(id):
    assert room("monster", relics=[id]).view().fight.energy == 4


def test_black_blood():
    game = pick_up("Black Blood", relics=["Burning Blood", "Anchor"])
    assert relics(game) == ["Black Blood", "Anchor"]
    assert win(enter(game, "monster")).view().hp == 62


def test_neows_lament():
    game, weakened = staged(relics=["NeowsBlessing"]), []
    for _ in range(4):
        monsters = enter(game, "monster").view().fight.monsters
        weakened.append(all(monster.hp == 1 < monster.max_hp for monster in monsters))
        win(game)
    assert weakened == [True, True, True, False]


def test_necronomicon_comes_and_goes_with_its_curse():
    game = pick_up("Necronomicon", deck=[])
    assert cards(game) == {"Necronomicurse": 1}
    game = event("N'loth", relics=["Necronomicon"], deck=["Necronomicurse"])
    assert not cards(choose(game, "Traded Relic"))


@pytest.mark.parametrize(
    ("card", "energy", "plays"),
    [
        ("Carnage", 4, [2, 3]),
        ("Strike_R", 4, [1, 2]),
        ("Whirlwind", 2, [2, 3]),
        ("Whirlwind", 1, [1, 2]),
    ],
)
def test_necronomicon_replays_the_first_dear_attack_of_each_turn(card, energy, plays):
    game = room("monster", relics=["Necronomicon"], deck=[card] * 10)
    fight = game.run.fight
    for enemy in fight.enemies:
        enemy.hp = enemy.max_hp = 999
    for _ in range(2):
        fight.energy, played = energy, []
        for _ in plays:
            game.apply(next(action for action in game.legal_actions() if action.kind == PLAY))
            played.append(fight.cards_played)
        assert played == plays
        game.apply(END_TURN)
