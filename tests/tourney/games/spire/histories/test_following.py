import pytest

from rulesets.spire.fight_setup import open_setup
from rulesets.spire.run.log import read_log, write_log
from tests.support.run_files import played, run_file
from tourney.games.spire.histories.differences import Difference
from tourney.games.spire.histories.following import compare, follow, unknown_content
from tourney.games.spire.histories.guesses import BOSS_UNMET, REWARD_UNLOGGED, Fact
from tourney.games.spire.histories.history import read_history

SEED = 3
STARTERS = ["Strike_R"] * 5 + ["Defend_R"] * 4 + ["Bash"]
NEOWS_CARDS = {"floor": 0, "picked": "Swift Strike"}
NEOWS_CARDS |= {"not_picked": ["Deep Breath", "Jack Of All Trades"]}
FIRST_CARDS = {"floor": 1, "picked": "Headbutt", "not_picked": ["Fire Breathing", "Spot Weakness"]}


def first_floor(**changes):
    """The seed TEST, as the real game plays it, given up after one fight."""
    return read_history(
        {
            "character_chosen": "IRONCLAD",
            "seed_played": "1218623",
            "floor_reached": 1,
            "victory": False,
            "neow_bonus": "RANDOM_COLORLESS",
            "neow_cost": "NONE",
            "path_taken": ["M"],
            "path_per_floor": ["M"],
            "damage_taken": [{"floor": 1, "enemies": "2 Louse", "damage": 9, "turns": 3}],
            "card_choices": [NEOWS_CARDS, FIRST_CARDS],
            "potions_floor_spawned": [1],
            "potions_obtained": [{"floor": 1, "key": "PowerPotion"}],
            "gold_per_floor": [115],
            "current_hp_per_floor": [77],
            "max_hp_per_floor": [80],
            "gold": 115,
            "master_deck": [*STARTERS, "Swift Strike", "Headbutt"],
            "relics": ["Burning Blood"],
            **changes,
        }
    )


def test_a_real_first_floor_follows():
    followed = follow(first_floor())
    assert (followed.difference, followed.room_difference, followed.assumed) == (None, None, ())
    end = followed.floor_ends[1]
    assert (end.result, end.hp, end.gold, end.potions[0]) == ("resigned", 77, 115, "PowerPotion")
    (fight,) = followed.fights
    assert [card.id for card in fight.setup.deck] == [*STARTERS, "Swift Strike"]
    assert fight.deck_is_certain and fight.potions_are_certain
    assert open_setup(fight.setup, seed=1).fight.encounter == "2 Louse"


@pytest.mark.parametrize(
    ("changes", "kind", "is_of_rooms"),
    [
        ({"neow_bonus": "HUNDRED_GOLD"}, "Neow", True),
        ({"neow_cost": "CURSE"}, "Neow", True),
        ({"path_taken": ["?"]}, "path", True),
        ({"damage_taken": [{"floor": 1, "enemies": "Cultist"}]}, "encounter", True),
        ({"card_choices": [NEOWS_CARDS, FIRST_CARDS | {"picked": "Anger"}]}, "card offer", False),
        ({"potions_obtained": [{"floor": 1, "key": "Fire Potion"}]}, "potion", False),
        ({"potions_floor_spawned": []}, "potion", False),
        ({"relics_obtained": [{"floor": 1, "key": "Anchor"}]}, "relic", False),
        ({"items_purchased": ["Anchor"], "item_purchase_floors": [1]}, "shop", False),
        ({"gold_per_floor": [116]}, "gold", False),
        ({"max_hp_per_floor": [88]}, "max HP", False),
        ({"master_deck": [*STARTERS, "Swift Strike", "Headbutt+1"]}, "deck", False),
    ],
)
def test_each_kind_of_difference_is_found(changes, kind, is_of_rooms):
    followed = follow(first_floor(**changes))
    assert followed.difference.kind == kind
    assert followed.room_difference == (followed.difference if is_of_rooms else None)


def test_a_difference_reads_as_a_sentence():
    difference = follow(first_floor(gold_per_floor=[116])).difference
    assert difference == Difference(1, "gold", "116", "115")
    assert str(difference) == "floor 1, gold: the file has 116, and the seed gives 115"


def test_a_run_can_be_given_up_before_its_last_card_reaches_the_deck():
    assert follow(first_floor(master_deck=[*STARTERS, "Swift Strike"])).difference is None
    assert follow(first_floor(master_deck=[*STARTERS, "Headbutt"])).difference.kind == "deck"


def test_after_a_difference_the_hero_gets_what_the_file_says():
    followed = follow(first_floor(card_choices=[NEOWS_CARDS, FIRST_CARDS | {"picked": "Anger"}]))
    assert followed.floor_ends[1].deck[-1].id == "Anger"


def test_a_run_of_our_own_engine_gives_back_the_hero_of_each_fight():
    _, steps = played(SEED)
    starts = {after.floor: after for view, _, _, after in steps if after.fight and not view.fight}
    followed = follow(read_history(run_file(SEED)))
    assert followed.difference is None and len(followed.fights) == len(starts) > 5
    for fight in followed.fights:
        deck = [(card.id, card.upgrades) for card in starts[fight.floor].deck]
        assert sorted(card[:2] for card in fight.setup.deck) == sorted(deck)
    assert [view.floor for view in followed.floor_ends] == list(range(len(followed.floor_ends)))
    assert read_log(write_log(followed.steps)) == list(followed.steps)


def test_a_fact_is_assumed_only_where_it_is_allowed():
    run = run_file(SEED, floors=16)
    (boss,) = [fight for fight in run["damage_taken"] if fight["floor"] == 16]
    met = "Hexaghost" if boss["enemies"] != "Hexaghost" else "Slime Boss"
    run["killed_by"], boss["enemies"] = run.get("killed_by") and met, met
    history = read_history(run)
    assert compare(history, []).stopped_by.kind == "encounter"
    assert compare(history, [Fact(1, REWARD_UNLOGGED)]).stopped_by.kind == "encounter"
    assert compare(history, [Fact(0, BOSS_UNMET)]).stopped_by is None
    followed = follow(history)
    assert (followed.difference, followed.profile.unmet_bosses) == (None, (met,))


def test_content_that_the_engine_lacks_is_named():
    history = first_floor(master_deck=["mod:Zap+1", "Bash"], relics=["mod:Hat"])
    assert unknown_content(history) == ["card 'mod:Zap'", "relic 'mod:Hat'"]
    assert unknown_content(first_floor()) == []
