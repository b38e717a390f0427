"""The Spire's suite: its item scores, how its items are chosen, and the shipped file."""

from collections import Counter
from math import sinh

import pytest

from rulesets.errors import InputError
from rulesets.spire.actions import DONE, END_TURN
from tests.support.commands import command
from tourney.core.start import RESIGN, Start, open_game
from tourney.core.suite import MOST_DEFAULT_CALLS
from tourney.results.bench import files
from tourney.results.bench.design import Candidate, PlayedItem, design_of, item_score, play_item

DESIGN = design_of("spire")
OPTIONS = DESIGN.options({})


@pytest.fixture(scope="module")
def shipped():
    return files.read(files.find("spire"))


def fight(encounter="Cultist", **setup):
    position = {"encounter": encounter, "room": "normal", "floor": 3, "hp": 50, "potions": []}
    return Start("spire", OPTIONS, 1, position=position | setup, until="fight")


def scored(start, actions, section="fights", forfeited=False):
    return item_score(PlayedItem(start, section, actions, (), forfeited, len(actions)))


def cost(start, actions, forfeited=False):
    """In HP."""
    return round(20 * sinh(-scored(start, actions, forfeited=forfeited) / 20), 2)


def to_the_end(start, *first):
    """After those actions, it only ends its turns."""
    game, actions = open_game(start, first), list(first)
    while not game.over:
        game.apply(END_TURN)
        actions.append(END_TURN.text)
    return actions


def test_a_won_fight_costs_its_hp():
    played = play_item(fight("Jaw Worm"), "fights", "baseline")
    (match,) = played.matches
    assert match.won and match.score > 0
    assert cost(played.start, played.actions) == match.score


def test_a_potion_costs_2_hp_unless_the_run_ends_with_the_fight():
    hero = {"potions": ["Fire Potion"], "deck": ["Searing Blow+30"]}
    for start, price in [(fight(**hero), 2), (fight(room="boss", floor=50, **hero), 0)]:
        assert cost(start, ["play 1 at 1"]) == 0
        assert cost(start, ["use potion 1 at 1", "play 1 at 1"]) == price
        assert cost(start, ["discard potion 1", "play 1 at 1"]) == price


def test_a_death_costs_less_the_nearer_the_win_and_nothing_is_worse_than_a_forfeit():
    start = fight(deck=["Strike"])
    worst = 50 + 20 + 40
    assert cost(start, to_the_end(start)) == worst
    assert 50 + 20 < cost(start, to_the_end(start, "play 1 at 1")) < worst
    assert cost(start, ["play 1 at 1", RESIGN]) == cost(start, [], forfeited=True) == worst


@pytest.mark.extended
def test_a_choice_ends_with_its_room_and_is_scored_by_the_play_after_it(shipped):
    def is_last_rest(position):
        return position["screen"] == "rest" and position["floor"] % 17 == 15

    rests = [e.start for e in shipped.items if e.section == "choices"]
    start = min((e for e in rests if is_last_rest(e.position)), key=lambda e: e.position["hp"])
    assert open_game(start, ["choose 1"]).over
    assert not open_game(start, ["choose 2"]).over
    rested = scored(start, ["choose 1"], "choices")
    assert rested > scored(start, ["choose 2", "choose 1"], "choices") > -60
    assert scored(start, [RESIGN], "choices") == scored(start, [], "choices", True) == -60


def test_a_skipped_card_reward_ends_the_item(shipped):
    start = next(e.start for e in shipped.items if e.start.name.startswith("Card reward"))
    assert open_game(start, [DONE.text]).over


def test_a_run_gives_fights_and_choices_with_luck_of_their_own():
    found = DESIGN.propose(OPTIONS, 904)
    assert {each.section for each in found} == {"fights", "choices"}
    seeds = [904, *(each.start.seed for each in found)]
    assert len(set(seeds)) == len(seeds)
    assert max(Counter(each.stratum for each in found).values()) <= 3


def test_most_runs_give_only_fights():
    assert {each.section for each in DESIGN.propose(OPTIONS, 903)} == {"fights"}


def test_each_stratum_gives_its_share_and_its_most_telling_fights():
    found = [
        Candidate(fight(), "fights", stratum, evidence)
        for stratum in ("normal in act 1", "elite in act 2", "boss in act 3")
        for evidence in range(9)
    ]
    chosen = sorted((each.stratum[0], each.evidence) for each in DESIGN.choose(found, 10))
    assert chosen == [("b", 8), ("e", 6), ("e", 7), ("e", 8), *(("n", e) for e in range(3, 9))]


@pytest.mark.parametrize("options", [{"luck": "game"}, {"acts": 1}])
def test_only_the_ascension_can_be_changed(options):
    assert DESIGN.options({"ascension": 5})["ascension"] == 5
    with pytest.raises(InputError, match="only ascension"):
        DESIGN.options(options)


def test_another_character_is_refused():
    with pytest.raises(InputError, match="only the Ironclad"):
        DESIGN.options({"character": "silent"})


def test_the_default_size_has_all_acts_and_intervals_and_fits_the_calls(shipped):
    items = shipped.items[: shipped.default_size]
    fights = [each.start.position for each in items if each.section == "fights"]
    assert len({(each["room"], (each["floor"] - 1) // 17) for each in fights}) == 9
    assert len(items) - len(fights) >= 20
    assert sum(each.decisions[1] for each in items) <= MOST_DEFAULT_CALLS


def test_the_shipped_results_are_those_of_todays_rules_and_players(shipped):
    """If it fails, make the suite again, with a higher version: see docs/suites.md."""
    assert {each.section for each in shipped.items[:6]} == {"fights", "choices"}
    for each in shipped.items[:6]:
        assert item_score(play_item(each.start, each.section, "random")) == each.random


@pytest.mark.extended
def test_a_bench_of_the_shipped_suite_is_stored_and_verified(capsys, no_processes):
    players = ("-p", "baseline", "-p", "random")
    result = command(capsys, "bench", "spire", *players, "--games", 5, "--json").json
    scores = {each["player"]: each["score"] for each in result["standings"]}
    assert scores["random"] == 0
    assert scores["baseline"] > 50
    assert command(capsys, "verify").status == 0
