"""A run from start to end: acts, keys, Ascension, the score and the result."""

from collections import Counter
from statistics import fmean

import pytest

from rulesets.errors import IllegalActionError, InputError
from rulesets.rng import Rng, stream
from rulesets.spire import RULESET
from rulesets.spire.actions import CHOOSE, DONE, END_TURN, move
from rulesets.spire.cards.base import CARDS
from rulesets.spire.luck.independent_run import IndependentDraws
from rulesets.spire.run.card_offers import card_reward
from rulesets.spire.run.ending import game_score
from rulesets.spire.run.log import read_log
from rulesets.spire.run.maps import make_map
from rulesets.spire.view import Feats, Odds
from tests.rulesets.spire.run.soaking import leads_to_key
from tests.rulesets.spire.run.staging import (
    STARTERS,
    cards,
    choose,
    done,
    enter,
    near,
    new_game,
    offered,
    options,
    relics,
    room,
    staged,
    win,
)


def walk(game, keys=True, until=lambda view: False):
    """Win every fight at once, and take nothing but keys."""
    while not game.over and not until(view := game.view()):
        wanted = [i for i, option in enumerate(view.options) if keys and leads_to_key(view, option)]
        if game.run.fight:
            win(game)
        elif view.screen == "event":
            game.run.close()
            game.advance()
        elif wanted or DONE not in game.legal_actions():
            game.apply(move(CHOOSE, wanted[0]) if wanted else game.legal_actions()[0])
        else:
            done(game)
    return game


def floors_of(game, room):
    return [floor.number for floor in game.view().history if floor.room == room]


@pytest.mark.parametrize(
    ("ascension", "hp", "max_hp", "slots", "banes"),
    [
        (5, 80, 80, 3, 0),
        (6, 72, 80, 3, 0),
        (9, 72, 80, 3, 0),
        (10, 72, 80, 3, 1),
        (11, 72, 80, 2, 1),
        (13, 72, 80, 2, 1),
        (14, 68, 75, 2, 1),
    ],
)
def test_the_start(ascension, hp, max_hp, slots, banes):
    game = new_game(ascension=ascension)
    assert game.view()[4:7] == (hp, max_hp, 99) and game.view().potions == (None,) * slots
    assert cards(game) == Counter(STARTERS + ("AscendersBane",) * banes)
    assert relics(game) == ["Burning Blood"]


def test_options_are_checked():
    assert RULESET.settle_options({}) == {
        "ascension": 0,
        "acts": 3,
        "luck": "independent",
        "character": "ironclad",
    }
    with pytest.raises(InputError, match="ascension must be at most 20"):
        RULESET.settle_options({"ascension": "21"})


@pytest.mark.parametrize(
    ("acts", "ascension", "keys", "bosses", "last"),
    [
        (1, 0, True, [16], 17),
        (2, 0, True, [16, 33], 34),
        (3, 19, True, [16, 33, 50], 51),
        (3, 20, True, [16, 33, 50, 51], 52),
        (4, 0, False, [16, 33, 50], 51),
        (4, 0, True, [16, 33, 50, 55], 56),
        (4, 20, True, [16, 33, 50, 51, 56], 57),
    ],
)
def test_floors(acts, ascension, keys, bosses, last):
    game = walk(new_game(acts=acts, ascension=ascension), keys)
    view = game.view()
    assert (floors_of(game, "boss"), view.floor, view.result) == (bosses, last, "won")
    assert len({view.history[floor].name for floor in bosses}) == len(bosses)
    assert {9, 26, 43} & set(floors_of(game, "chest")) == set([9, 26, 43][:acts])
    assert bool(view.keys) == (acts == 4 and keys)
    if view.act == 4:
        ending = [floor.name or floor.room for floor in view.history[-6:]]
        assert ending == ["door", "rest", "shop", "Shield and Spear", "The Heart", "victory"]


def test_nothing_comes_between_the_two_last_bosses():
    view = win(room("boss", act=3, floor=49, ascension=20)).view()
    assert (view.screen, view.floor, view.hp, view.boss) == ("fight", 51, 50, view.fight.encounter)


@pytest.mark.parametrize(("ascension", "hp"), [(4, 80), (5, 73)])
def test_a_new_act_heals_and_resets_all_odds_but_the_offset(ascension, hp):
    game = room("boss chest", ascension=ascension, floor=16)
    game.run.odds = Odds(-7, 90, 50, 12, 8)
    assert done(game).view()[2:5] == (2, 17, hp) and game.run.odds == Odds(rare_offset=-7)


def test_one_elite_burns_while_the_emerald_key_is_missing():
    assert not any(node.burning for node in new_game(acts=3).view().map)
    game = new_game(acts=4)
    (burning,) = [node for node in game.view().map if node.burning]
    assert burning.room == "elite"
    walk(game, until=lambda view: view.floor == burning.row)
    marked = game.view().fight.monsters
    unmarked = new_game(acts=3)
    unmarked.run.floor, unmarked.run.luck.uses = (
        burning.row - 1,
        game.run.luck.uses | {"elites": game.run.luck.uses["elites"] - 1},
    )
    unmarked.run.history = game.run.history
    plain = enter(unmarked, "elite").view().fight.monsters
    assert [m.id for m in marked] == [m.id for m in plain] and marked != plain
    assert "emerald" in offered(win(game))
    walk(game, until=lambda view: view.act == 2)
    assert not any(node.burning for node in game.view().map)


@pytest.mark.parametrize(("ascension", "mean"), [(0, 4.5), (1, 7.1)])
def test_more_elites_from_ascension_1(ascension, mean):
    maps = [make_map(IndependentDraws(stream(seed)), ascension, False) for seed in range(150)]
    assert fmean(sum(n.room == "elite" for n in nodes) for nodes in maps) == pytest.approx(
        mean, abs=0.25
    )


@pytest.mark.parametrize(
    ("act", "ascension", "chance"), [(2, 11, 0.25), (2, 12, 0.125), (4, 12, 0.25)]
)
def test_fewer_upgraded_rewards_from_ascension_12(act, ascension, chance):
    run = staged(act=act, ascension=ascension).run
    seen = [card for _ in range(300) for card in card_reward(run)]
    assert not any(card.upgrades for card in seen if CARDS[card.id].rarity == "rare")
    lesser = [card.upgrades for card in seen if CARDS[card.id].rarity != "rare"]
    assert near(sum(lesser), len(lesser), chance)


def test_less_boss_gold_from_ascension_13():
    usual, less = [options(win(room("boss", ascension=a)), "gold")[0].amount for a in (12, 13)]
    assert 95 <= usual <= 105 and less == int(usual * 0.75 + 0.5)


def test_dearer_shops_from_ascension_16():
    *usual, removal = [option.price for option in room("shop", ascension=15).view().options]
    dearer = [option.price for option in room("shop", ascension=16).view().options]
    assert dearer == [(price * 11 + 5) // 10 for price in usual] + [removal]


@pytest.mark.parametrize(
    ("setup", "feats", "points"),
    [
        ({"floor": 7}, Feats(fights=4), 35 + 8),
        ({"floor": 7, "ascension": 3}, Feats(fights=4, unknown_nodes=15), 43 + 6 + 25),
        ({}, Feats(elites=(1, 2, 3, 4), unhurt_elites=2, unknown_nodes=14), 60 + 50),
        ({}, Feats(bosses=2, unhurt_bosses=2), 150 + 100),
        ({}, Feats(bosses=5, unhurt_bosses=5), 750 + 200),
        ({}, Feats(overkill=True, combo=True), 50),
        ({"deck": ["Anger"] * 3 + ["Anger+"] + ["Flex"] * 4 + ["Havoc"] * 3}, Feats(), 50),
        ({"deck": ["Bash"] * 35}, Feats(), 25),
        ({"deck": ["Bash"] * 50}, Feats(), 50),
        ({"deck": ["Doubt", "Pain", "Shame", "Decay", "AscendersBane"]}, Feats(), 100),
        ({"max_hp": 95}, Feats(), 25),
        ({"max_hp": 110}, Feats(), 50),
        ({"relics": ["Spirit Poop"]}, Feats(), -1),
    ],
)
def test_score(setup, feats, points):
    run = staged(**setup).run
    run.feats = feats
    assert game_score(run) == points


def test_score_for_gold_and_victory():
    run = staged(deck=[*STARTERS, "Anger"]).run
    run.hero.gain_gold(2000)
    assert game_score(run) == 50
    run.result, run.act = "won", 4
    assert game_score(run) == 50 + 100 + 50 + 250
    run = staged(deck=["Feed", "Feed+"]).run
    run.result = "won"
    assert game_score(run) == 0


def test_fights_report_their_feats():
    game = room("elite")
    game.run.fight.tally.biggest_hit, game.run.fight.tally.most_cards_in_turn = 99, 20
    assert win(game).view().feats == Feats(elites=(1,), unhurt_elites=1, overkill=True, combo=True)
    game = room("boss")
    game.run.fight.tally.damaged = True
    assert win(game).view().feats == Feats(bosses=1)


def die(enemy_hp, floor=0):
    game = room("monster", hp=1, floor=floor)
    for enemy in game.run.fight.enemies:
        enemy.hp, enemy.max_hp = enemy_hp, 100
    while not game.over:
        game.apply(END_TURN)
    return game


def test_results_rank_a_win_then_the_floor_then_what_was_left():
    wins = [win(room("boss", acts=1, floor=15, hp=hp)) for hp in (9, 10)]
    ranked = [die(90), die(10), die(90, floor=1), die(10, floor=16), *wins]
    merits = [game.results()[0].merit for game in ranked]
    assert merits == sorted(set(merits))
    (result,) = ranked[1].results()
    (match,) = result.matches
    assert (result.score, match.score, match.won) == (1, 1, False)
    details = match.details
    assert details["killed_by"] in ("Cultist", "Jaw Worm", "2 Louse", "Small Slimes")
    assert details["enemy_hp"] * 10 == details["enemy_max_hp"]
    assert [(floor["room"], floor["hp"]) for floor in details["floors"]] == [("monster", 0)]
    assert (details["deck"], details["score"]) == (list(STARTERS), 5)


@pytest.mark.parametrize("screen", ["event", "map", "fight", "rewards"])
def test_resigning_ends_the_run_where_it_stands(screen):
    game = walk(new_game(logging=True), until=lambda view: view.screen == screen)
    floor = game.view().floor
    game.resign()
    view = game.view()
    assert game.over and not game.legal_actions()
    assert (view.result, view.floor, len(view.history)) == ("resigned", floor, floor + 1)
    assert read_log(game.log())[-1] == ("resign", game.recent_events(), view)
    with pytest.raises(IllegalActionError):
        game.apply(DONE)


def test_events_tell_what_happened_only_when_logging():
    game = room("rest", logging=True, relics=["MawBank"])
    assert [event.text for event in game.recent_events()] == [
        "Floor 1: a rest site.",
        "You gain 12 gold.",
    ]
    assert [event.text for event in choose(game, "rest").recent_events()] == [
        "You stop to rest.",
        "You heal 24 HP.",
    ]
    quiet = choose(room("rest"), "rest")
    assert (quiet.recent_events(), quiet.log(), quiet.steps) == ((), None, [])


def test_two_players_on_one_seed_meet_the_same_luck():
    direct, roundabout = staged(), staged()
    for node in ("shop", "rest", "chest"):
        enter(roundabout, node)
    fights = [enter(game, "monster").view().fight.encounter for game in (direct, roundabout)]
    assert fights[0] == fights[1]
    assert win(direct).view().options == win(roundabout).view().options


@pytest.mark.parametrize("node", ["elite", "chest"])
def test_a_view_does_not_tell_what_a_room_will_give(node):
    game, futures = room(node), set()
    for seed in range(5):
        other = game.clone()
        other.run.seed, other.run.odds = 100 + seed, Odds(rare_offset=-seed)
        other.run.relics_gone |= {"Anchor"}
        for each in (other, RULESET.sample(game.view(), Rng(seed))):
            assert each.view() == game.view()
            futures.add((win(each) if node == "elite" else choose(each, "open")).view().options)
    assert len(futures) >= 8


def test_a_sample_in_mid_pick_goes_back_to_the_screen_behind():
    game = choose(room("shop"), "removal")
    sample = RULESET.sample(game.view(), Rng(1))
    assert choose(sample, "Bash").view() == choose(game, "Bash").view()
