"""The events in which something is rolled, remembered or kept secret."""

from collections import Counter

import pytest

from rulesets.rng import Rng
from rulesets.spire import RULESET
from rulesets.spire.actions import CHOOSE, DONE, USE_POTION, move
from rulesets.spire.cards.base import CARDS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.view import Visit
from tests.rulesets.spire.events.visiting import effect, visit
from tests.rulesets.spire.run.staging import (
    cards,
    choose,
    done,
    enabled,
    near,
    offered,
    options,
    relics,
    win,
)

TRIALS = 200


def visits(id, trials=TRIALS, **setup):
    return [visit(id, seed=seed, **setup) for seed in range(trials)]


def tiers(game):
    return [RELICS[id].tier for id in offered(game, "relic")]


@pytest.mark.parametrize(
    ("ascension", "chances"), [(0, (0.25, 0.5, 0.75)), (15, (0.35, 0.6, 0.85))]
)
def test_dead_adventurer_yields_each_find_once_by_search_or_by_fight(ascension, chances):
    games, enemies = visits("Dead Adventurer", 400, ascension=ascension), set()
    for chance in chances:
        foretold = [game.view().options[0].outcomes for game in games]
        for game in games:
            choose(game, "Search")
        ambushed = [
            (game, told) for game, told in zip(games, foretold, strict=True) if game.run.fight
        ]
        assert near(len(ambushed), len(games), chance)
        games = [game for game in games if not game.run.fight]
        for game, told in ambushed:
            fight = game.view().fight
            assert fight.room == "elite" and fight.encounter in [outcome.id for outcome in told]
            enemies.add(fight.encounter)
            win(game)
            assert 25 <= game.view().gold + options(game, "gold")[0].amount - 230 <= 35
            assert len(relics(game) + offered(game, "relic")) == 1
            assert done(game).view().screen == "map"
    assert enemies == {"3 Sentries", "Gremlin Nob", "Lagavulin Event"}
    assert {(g.view().screen, g.view().gold, len(relics(g))) for g in games} == {("map", 230, 1)}


def test_wing_statue_pays_50_to_80():
    gains = {effect(g, "Gained Gold")["gold"] for g in visits("Golden Wing", deck=["Bash+"])}
    assert (min(gains), max(gains)) == (50, 80)


@pytest.mark.parametrize(("ascension", "least", "most"), [(0, 20, 50), (15, 35, 75)])
def test_world_of_goop_takes_what_it_showed(ascension, least, most):
    losses = set()
    for game in visits("World of Goop", ascension=ascension):
        shown = game.view().options[1].outcomes[0].amount
        assert effect(game, "Left Gold") == {"gold": shown}
        losses.add(-shown)
    assert least <= min(losses) <= least + 1 and most - 1 <= max(losses) <= most


@pytest.mark.parametrize(("ascension", "cost"), [(0, 3), (15, 5)])
def test_scrap_ooze_gets_dearer_and_likelier(ascension, cost):
    games = visits("Scrap Ooze", ascension=ascension)
    for failures, chance in enumerate((0.26, 0.36, 0.46)):
        assert games[0].view().options[0].outcomes[1].chance == chance
        effects = [effect(game, "Reach") for game in games]
        assert {found["hp"] for found in effects} == {-cost - failures}
        assert all(("relics" in found) != ("screen" in found) for found in effects)
        assert near(sum("relics" in found for found in effects), len(games), chance)
        games = [game for game in games if game.view().screen == "event"]


def test_shining_light_upgrades_two_and_is_the_only_event_that_torii_softens():
    assert len(effect(visit("Shining Light"), "Entered Light")["gain"]) == 2
    frail = {"hp": 20, "max_hp": 20, "relics": ["Torii"]}
    assert effect(visit("Shining Light", **frail), "Entered Light")["hp"] == -1
    assert effect(visit("Designer", **frail), "Punched")["hp"] == -3


def test_an_event_can_kill_and_what_saves_in_fights_saves_there():
    game = choose(visit("World of Goop", hp=11), "Gather Gold")
    assert (game.view().result, game.view().gold) == ("died", 200)
    assert game.results()[0].matches[0].details["killed_by"] == "World of Goop"
    for helper, hp in [({"potions": ["FairyPotion"]}, 24), ({"relics": ["Lizard Tail"]}, 41)]:
        assert choose(visit("World of Goop", hp=11, **helper), "Gather Gold").view().hp == hp
    assert effect(visit("Cursed Tome", relics=["TungstenRod"]), "Read")["hp"] == -3


def test_percentages_are_of_the_max_hp_on_entering():
    game = visit("Ghosts", potions=["Fruit Juice"])
    game.apply(move(USE_POTION, 0))
    assert effect(game, "Became a Ghost")["max_hp"] == -42


def test_colosseum():
    game = visit("Colosseum", act=2, relics=["Burning Blood"])
    assert game.legal_actions() == (move(CHOOSE, 0),)
    assert choose(game, "Fight").view().fight[9:11] == ("Colosseum Slavers", "normal")
    assert win(game).view().hp == 56
    assert game.run.odds.potion != 40 and game.view().odds.potion == 40
    assert effect(game.clone(), "Fled From Nobs") == {}
    assert choose(game, "Fought Nobs").view().fight[9:11] == ("Colosseum Nobs", "elite")
    assert tiers(win(game)) == ["rare", "uncommon"]
    assert options(game, "gold")[0].amount == 100
    assert done(game).view().screen == "map"


@pytest.mark.parametrize(("ascension", "gold"), [(12, 50), (13, 25)])
def test_mind_bloom_fights_a_first_boss(ascension, gold):
    games = [choose(game, "Fight") for game in visits("MindBloom", 20, ascension=ascension, act=3)]
    bosses = {game.view().fight[9:11] for game in games}
    assert bosses == {(boss, "boss") for boss in ("The Guardian", "Hexaghost", "Slime Boss")}
    game = win(games[0])
    assert (tiers(game), options(game, "gold")[0].amount) == (["rare"], gold)
    assert game.view().feats.bosses == 0 and done(game).view().act == 3


def test_mysterious_sphere_gives_a_rare_relic():
    assert tiers(win(choose(visit("Mysterious Sphere"), "Fight"))) == ["rare"]


def test_cursed_tome_and_face_trader_give_what_is_not_owned():
    books = visits("Cursed Tome", 20, relics=["Enchiridion"])
    found = {id for game in books for id in offered(choose(game, "Read", "Obtained Book"))}
    assert found == {"Necronomicon", "Nilry's Codex"}
    faces = visits("FaceTrader", 40, relics=["GremlinMask"])
    found = {tuple(effect(game, "Trade")["relics"]) for game in faces}
    assert found == {("CultistMask",), ("FaceOfCleric",), ("NlothsMask",), ("SsserpentHead",)}


def test_forgotten_altar_keeps_the_slot():
    game = visit("Forgotten Altar", relics=["Anchor", "Golden Idol", "Vajra"])
    assert relics(choose(game, "Gave Idol")) == ["Anchor", "Bloody Idol", "Vajra"]


def test_the_library():
    game = choose(visit("The Library", act=2), "Read")
    titles = offered(game)
    assert len(set(titles)) == 20 and DONE not in game.legal_actions()
    assert not any(option.card.upgrades for option in game.view().options)
    assert effect(game, titles[7]) == {"gain": [titles[7]]}
    assert game.run.odds.rare_offset == 5


def test_the_mausoleum_curses_half_the_time():
    effects = [effect(game, "Opened") for game in visits("The Mausoleum")]
    assert all(found["relics"] == ["?"] for found in effects)
    assert near(sum("gain" in found for found in effects), TRIALS, 0.5)


def test_a_random_relic_is_never_a_bottle_or_whetstone():
    game = visit("Addict", deck=["Anger", "Flex", "Inflame"])
    barred = {"Whetstone", "Bottled Flame", "Bottled Lightning", "Bottled Tornado"}
    game.run.relics_gone = frozenset(RELICS) - barred
    assert relics(choose(game, "Stole Relic")) == ["Circlet"]


@pytest.mark.parametrize(
    ("id", "choice", "allowed"),
    [
        ("Purifier", "Purged", False),
        ("Living Wall", "Change", False),
        ("Drug Dealer", "Became Test Subject", True),
        ("Upgrade Shrine", "Upgraded", True),
        ("Duplicator", "Copied", True),
    ],
)
def test_which_picks_allow_a_bottled_card(id, choice, allowed):
    game = visit(id)
    game.run.hero.deck[-1] = game.run.hero.deck[-1]._replace(bottled=True)
    assert ("Bash" in offered(choose(game, choice))) == allowed


def test_a_duplicate_keeps_its_growth_and_is_not_bottled():
    game = visit("Duplicator", deck=["RitualDagger"])
    game.run.hero.deck[0] = game.run.hero.deck[0]._replace(bottled=True, growth=9)
    first, second = choose(game, "Copied", "card").view().deck
    assert (second.growth, second.bottled) == (9, False) and second.uid != first.uid


@pytest.mark.parametrize(
    ("card", "colour", "size"),
    [("Anger+", "red", 71), ("Bite", "colorless", 35), ("Pain", "curse", 9)],
)
def test_a_transform_stays_in_its_colour_and_changes_the_card(card, colour, size):
    games = visits("Transmorgrifier", size * 8, deck=[card])
    results = {choose(game, "Transformed", "card").view().deck[0][:2] for game in games}
    assert {(CARDS[id].colour, upgrades) for id, upgrades in results} == {(colour, 0)}
    assert size - 1 <= len(results) <= size and (card.rstrip("+"), 0) not in results


def test_falling_takes_the_card_that_it_showed():
    shown = set()
    for game in visits("Falling", 20, deck=["Anger", "Anger+", "Bash"]):
        card = game.view().options[2].outcomes[0].card
        assert card not in choose(game, "Removed Attack").view().deck
        shown.add(card)
    assert len(shown) == 3


def test_sensory_stone_offers_colorless_rewards():
    games = [
        choose(g, "Memory 3") for g in visits("SensoryStone", 40, act=3, relics=["Question Card"])
    ]
    assert Counter(option.group for option in games[0].view().options) == {1: 4, 2: 4, 3: 4}
    seen = [option.card for game in games for option in game.view().options]
    assert {(CARDS[card.id].colour, card.upgrades) for card in seen} == {("colorless", 0)}
    assert near(sum(CARDS[card.id].rarity == "rare" for card in seen), len(seen), 0.3)


@pytest.mark.parametrize(("ascension", "wound"), [(0, -8), (15, -12)])
def test_wheel_of_change(ascension, wound):
    games = visits("Wheel of Change", act=2, ascension=ascension)
    counts = Counter(str(effect(game, "Spin")) for game in games)
    slices = [{"gold": 200}, {"screen": "rewards"}, {"hp": 33}, {"gain": ["Decay"]}]
    assert set(counts) == {str(each) for each in [*slices, {"screen": "pick"}, {"hp": wound}]}
    assert all(near(count, TRIALS, 1 / 6) for count in counts.values())


@pytest.mark.parametrize(("ascension", "extra"), [(0, "colorless uncommon"), (15, "curse curse")])
def test_match_and_keep(ascension, extra):
    game = visit("Match and Keep!", ascension=ascension, deck=[])
    board = game.run.secret
    kinds = ["red rare", "red uncommon", "red common", "red basic", "curse curse", extra]
    assert sorted(f"{CARDS[id].colour} {CARDS[id].rarity}" for id in board) == sorted(kinds * 2)
    assert not any(id in repr(game.view()) for id in board)

    first, second = [f"Card {place + 1}" for place, id in enumerate(board) if id == "Bash"]
    other = next(f"Card {place + 1}" for place, id in enumerate(board) if id != "Bash")
    assert first not in enabled(choose(game, first))
    assert len(enabled(choose(game, other))) == 12 and not cards(game)
    assert sum(option.card is not None for option in game.view().options) == 2
    samples = [RULESET.sample(game.view(), Rng(seed)).run.secret for seed in range(5)]
    assert len(set(samples)) == 5 and {each[board.index("Bash")] for each in samples} == {"Bash"}

    assert cards(choose(game, first, second)) == {"Bash": 1} and len(enabled(game)) == 10
    for _ in range(3 * 2):
        assert game.view().screen == "event"
        game.apply(game.legal_actions()[0])
    assert game.view().screen == "map"


@pytest.mark.parametrize(("ascension", "adjust", "clean"), [(0, 40, 60), (15, 50, 75)])
def test_designer_has_two_independent_variants(ascension, adjust, clean):
    games = {tuple(offered(g)[:2]): g for g in visits("Designer", 30, ascension=ascension)}
    assert len(games) == 4
    single, double = games["Upgrade", "Single Remove"], games["Upgraded Two", "Transformed Cards"]
    upgrade = {"gold": -adjust, "lose": ["Bash"], "gain": ["Bash+"]}
    assert effect(single.clone(), "Upgrade", "Bash") == upgrade
    assert effect(single, "Single Remove", "Bash") == {"gold": -clean, "lose": ["Bash"]}
    found = effect(double.clone(), "Upgraded Two")
    assert (found["gold"], len(found["gain"])) == (-adjust, 2)
    found = effect(double, "Transformed Cards", "Bash", "Strike_R")
    assert (found["gold"], found["lose"], len(found["gain"])) == (-clean, ["Bash", "Strike_R"], 2)


def test_knowing_skull_gifts():
    game = visit("Knowing Skull")
    (card,) = effect(game, "Card")["gain"]
    assert (CARDS[card].colour, CARDS[card].rarity) == ("colorless", "uncommon")
    assert effect(game, *["Potion"] * 4)["hp"] == -6 - 7 - 8 - 9
    assert all(game.view().potions)
    assert choose(visit("Knowing Skull", relics=["Sozu"]), "Potion").view().potions == (None,) * 3


def test_potions_on_offer():
    assert len(offered(choose(visit("Lab"), "Got Potions"), "potion")) == 3
    assert len(offered(choose(visit("Lab", ascension=15), "Got Potions"), "potion")) == 2
    assert len(offered(choose(visit("The Woman in Blue"), "Bought 2 Potions"), "potion")) == 2


def test_nloth_takes_one_of_the_two_relics_shown():
    game = visit("N'loth", relics=["Anchor", "Vajra", "Burning Blood"])
    first, second = [option.outcomes[0].id for option in game.view().options[:2]]
    assert first != second
    assert effect(game, "Traded Relic") == {"relics": ["Nloth's Gift"], "lost_relics": [first]}


@pytest.mark.parametrize(
    ("bet", "prize", "chance"), [("Bet on Murderer", 100, 0.7), ("Bet on Owner", 250, 0.3)]
)
def test_the_joust(bet, prize, chance):
    results = Counter(effect(game, bet)["gold"] for game in visits("The Joust"))
    assert set(results) == {-50, prize - 50} and near(results[prize - 50], TRIALS, chance)


def test_we_meet_again_names_its_prices_and_forbids_potions():
    games = visits("WeMeetAgain", potions=["Fruit Juice", "Fire Potion"])
    asked = {-game.view().options[1].outcomes[0].amount for game in games}
    assert 50 <= min(asked) < 55 and 145 < max(asked) <= 150
    game = games[0]
    assert {action.kind for action in game.legal_actions()} == {CHOOSE}
    potion = game.view().options[0].outcomes[0].id
    assert potion not in choose(game, "Gave Potion").view().potions


@pytest.mark.parametrize(
    ("id", "choice"),
    [("Falling", "Removed Skill"), ("WeMeetAgain", "Gave Potion"), ("N'loth", "Traded Relic")],
)
def test_a_sample_can_pay_a_price_that_its_view_did_not_name(id, choice):
    view = visit(id, potions=["Fire Potion"], relics=["Anchor", "Vajra"]).view()
    vague = tuple(option._replace(outcomes=()) for option in view.options)
    after = choose(
        RULESET.sample(view._replace(options=vague, visit=Visit()), Rng(1)), choice
    ).view()
    assert (
        set(view.deck + view.relics + view.potions) - {*after.deck, *after.relics, *after.potions}
    ) != set()
