"""Runs with the real game's luck, against what the real game gives for the seed TEST."""

import pytest

from rulesets.spire.cards.pools import pool
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.characters.owners import found_by
from rulesets.spire.events import EVENTS
from rulesets.spire.luck import lists
from rulesets.spire.luck.profile import GAME, Profile
from rulesets.spire.potions.base import potion_pool
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.fights import decide_fight
from rulesets.spire.run.game import Spire
from rulesets.spire.run.travel import lay_out_act, new_run
from tests.rulesets.spire.run.staging import choose, new_game, offered, options

TEST = 1218623


def with_profile(seed=TEST, ascension=0, **facts):
    game = Spire(new_run(ascension, 3, seed, False, GAME, Profile(**facts)))
    game.advance()
    return game


def first_fight():
    return choose(new_game(TEST, luck=GAME), "RANDOM_COLORLESS", "Swift Strike", "node")


@pytest.mark.parametrize("character", CHARACTERS)
def test_a_characters_lists_hold_all_its_content_and_nothing_else(character):
    own, relics = CHARACTERS[character], found_by(character, RELICS)
    for rarity, ids in own.cards.items():
        assert tuple(sorted(ids)) == pool(own.colour, rarity)
    assert tuple(sorted(lists.all_potions(character))) == potion_pool(character)
    for tier, shared in lists.SHARED_RELICS.items():
        assert {*shared, *own.relics[tier]} == {id for id in relics if relics[id].tier == tier}


def test_the_shared_lists_hold_all_the_content_and_nothing_else():
    assert tuple(sorted(lists.COLORLESS)) == pool("colorless")
    assert tuple(sorted(lists.CURSES)) == pool("curse")
    events = sum(lists.ACT_EVENTS.values(), lists.FIRST_SHRINES + lists.ONE_TIME_EVENTS)
    assert sorted([*events, "Neow Event"]) == sorted(EVENTS)
    assert sorted(lists.FIRST_SHRINES) == sorted(lists.LATER_SHRINES)


def test_neow():
    game = new_game(TEST, luck=GAME)
    assert offered(game) == ["RANDOM_COLORLESS", "THREE_ENEMY_KILL", "ONE_RARE_RELIC", "BOSS_RELIC"]
    assert game.view().visit.ids[3] == "TEN_PERCENT_HP_LOSS"
    choose(game, "RANDOM_COLORLESS")
    assert offered(game) == ["Deep Breath", "Swift Strike", "Jack Of All Trades"]


def test_the_map():
    nodes = new_game(TEST, luck=GAME, acts=4).view().map
    signs = {"monster": "M", "shop": "$", "unknown": "?"}
    rooms = {(node.row, node.column): signs.get(node.room) for node in nodes}
    rows = ["".join(rooms.get((row, column), ".") for column in range(7)) for row in (1, 2, 3)]
    assert rows == ["M..M.MM", "$?.M.MM", ".M?.M.M"]
    assert [(node.row, node.column) for node in nodes if node.burning] == [(10, 0)]


def test_the_encounters_and_the_relics():
    run = new_game(TEST, luck=GAME).run
    luck = run.luck
    assert luck.fights[:5] == ("2 Louse", "Small Slimes", "Cultist", "Looter", "Exordium Wildlife")
    assert luck.elites[:3] == ("Lagavulin", "Gremlin Nob", "Lagavulin")
    fronts = ["Dream Catcher", "Toxic Egg 2", "StoneCalendar", "Cauldron", "Cursed Key"]
    assert [order[0] for order in luck.relics] == fronts
    acts = [(run.boss, luck.counters()["monster"])]
    for run.act in (2, 3):
        lay_out_act(run)
        acts.append((run.boss, luck.counters()["monster"]))
    assert acts == [("Hexaghost", 36), ("Champ", 71), ("Time Eater", 106)]


def test_the_first_fight_and_its_rewards():
    game = first_fight()
    fight = game.view().fight
    assert [(each.id, each.hp) for each in fight.monsters] == [
        ("FuzzyLouseNormal", 13),
        ("FuzzyLouseNormal", 10),
    ]
    assert [card.id for card in fight.hand] == ["Defend_R"] * 3 + ["Swift Strike", "Bash"]
    decide_fight(game.run, "won")
    game.advance()
    assert options(game, "gold")[0].amount == 16
    assert offered(game)[1:] == ["PowerPotion", "Fire Breathing", "Spot Weakness", "Headbutt"]


@pytest.mark.parametrize(
    ("ending", "screen", "gold"),
    [("won", "rewards", 1), ("all fled", "rewards", 0), ("fled", "map", 0), ("died", "over", 0)],
)
def test_a_fight_can_be_decided_unplayed(ending, screen, gold):
    game = first_fight()
    game.run.hero.hp = 50
    decide_fight(game.run, ending)
    game.advance()
    assert (game.view().screen, len(options(game, "gold"))) == (screen, gold)
    assert game.view().hp == (0 if ending == "died" else 56)
    assert game.run.luck.counters()["treasure"] == (ending in ("won", "fled"))


def test_an_unmet_boss_is_met_without_a_draw():
    run = with_profile(unmet_bosses=("Champ", "The Guardian", "Slime Boss")).run
    assert (run.boss, run.luck.counters()["monster"]) == ("The Guardian", 35)


def test_neows_short_form_draws_nothing():
    game = with_profile(short_neow=True)
    assert offered(game) == ["THREE_ENEMY_KILL", "TEN_PERCENT_HP_BONUS"]
    assert choose(game, "TEN_PERCENT_HP_BONUS").view().max_hp == 88
    assert game.run.luck.counters()["neow"] == 0


def test_a_seed_gives_the_same_run_signed_or_not():
    assert new_game(-1, luck=GAME).view() == new_game(2**64 - 1, luck=GAME).view()


def test_ascenders_bane_is_first_in_the_deck():
    assert new_game(luck=GAME, ascension=10).view().deck[0].id == "AscendersBane"


def test_a_node_that_got_no_room_does_not_keep_its_sibling_from_being_a_monster():
    nodes = new_game(215, luck=GAME, ascension=20).view().map
    assert [node.room for node in nodes if (node.row, node.column) == (14, 4)] == ["monster"]
