"""What a run takes from the profile: two events, reloads, and the position that gives it."""

import pytest

from rulesets.errors import InputError
from rulesets.rng import Rng
from rulesets.spire import RULESET
from rulesets.spire.luck.profile import DEFAULT, GAME, INDEPENDENT, NOTE, PORTAL, Profile
from rulesets.spire.profile_start import (
    ProfileStart,
    profile_start_from_json,
    profile_start_to_json,
)
from rulesets.spire.run.unknown_rooms import draw_event
from rulesets.spire.view import Floor
from tests.rulesets.spire.run.soaking import without_defaults
from tests.rulesets.spire.run.staging import (
    cards,
    choose,
    done,
    enter,
    event,
    new_game,
    offered,
    options,
    room,
    staged,
    win,
)


def possible_events(run):
    found = []
    while id := draw_event(run):
        found.append(id)
        run.history += (Floor(run.floor, "event", id, 1, 1),)
    return set(found)


@pytest.mark.parametrize(
    ("setup", "present"),
    [
        ({}, {NOTE}),
        ({"ascension": 1}, set()),
        ({"ascension": 1, "profile": Profile(note=True)}, {NOTE}),
        ({"act": 3, "floor": 40}, {NOTE, PORTAL}),
        ({"act": 3, "floor": 40, "profile": Profile(note=False, portal_floor=40)}, {PORTAL}),
        ({"act": 3, "floor": 40, "profile": Profile(portal_floor=41)}, {NOTE}),
        ({"act": 3, "floor": 40, "profile": Profile(portal_floor=0)}, {NOTE}),
        ({"act": 3, "floor": 40, "luck": INDEPENDENT}, set()),
    ],
)
def test_when_the_two_events_appear(setup, present):
    run = staged(**{"luck": GAME} | setup).run
    assert possible_events(run) & {NOTE, PORTAL} == present


def test_a_reload_brings_back_the_shrines_alone():
    run = staged(luck=GAME, floor=5, profile=Profile(reloads=(7,))).run
    assert len(possible_events(run)) > 6
    run.floor = 6
    assert not possible_events(run)
    run.floor = 7
    back = possible_events(run) - {"Dead Adventurer", "Mushrooms"}  # which wait for floor 7
    assert len(back) == 6 and "Purifier" in back


def test_the_note_swaps_its_card_for_one_of_yours():
    game = event(NOTE, luck=GAME, profile=Profile(note_card="Feed+"), deck=["Bash", "Anger"])
    assert game.view().options[0].text == "Gain Feed+. Remove a card."
    for each in (RULESET.sample(game.view(), Rng(1)), game):
        assert cards(choose(each, "Took Card", "Anger")) == {"Bash": 1, "Feed+": 1}


@pytest.mark.parametrize(("ascension", "bosses"), [(0, 1), (20, 2)])
def test_the_portal_leads_to_the_boss_on_the_next_floor(ascension, bosses):
    game = event(PORTAL, luck=GAME, act=3, acts=4, floor=37, ascension=ascension)
    game.run.keys = ("ruby", "sapphire", "emerald")
    game.run.path = (game.run.map[0].column,) * 3
    choose(game, "Took Portal")
    assert [option.node.room for option in options(game, "node")] == ["boss"]
    choose(game, "node")
    for _ in range(bosses):
        assert RULESET.game_from(RULESET.position_of(game.view()), 1).view() == game.view()
        win(game)
    view = choose(game, "node").view()
    assert (view.act, view.floor, view.room) == (4, 39 + bosses, "rest")
    assert len({floor.name for floor in view.history if floor.room == "boss"}) == bosses
    assert RULESET.game_from(RULESET.position_of(view), 1).view() == view


def test_a_position_gives_a_run_its_profile():
    profile = Profile(("The Guardian",), True, True, "Feed+", 0, (3, 20))
    position = profile_start_to_json(ProfileStart(profile, 5, 4))
    game = RULESET.game_from(position, 1218623)
    assert (game.run.profile, game.view().boss, len(offered(game))) == (profile, "The Guardian", 2)
    assert RULESET.options_at(position) == {
        "ascension": 5,
        "acts": 4,
        "luck": GAME,
        "character": "ironclad",
    }
    assert RULESET.under_todays_rules(position) == position


def test_a_boss_is_named_as_in_a_fight_setup():
    typed = ["The\u00a0Guardian", "the champ", "automaton"]
    start = profile_start_from_json({"profile": {"unmet_bosses": typed}})
    assert start.profile.unmet_bosses == ("The Guardian", "Champ", "Automaton")


def test_an_empty_profile_gives_the_plain_run():
    assert profile_start_from_json({"profile": {}}) == ProfileStart(DEFAULT, 0, 3)
    assert RULESET.game_from({"profile": {}}, 7).view() == new_game(7, luck=GAME).view()


@pytest.mark.parametrize(
    ("profile", "cause"),
    [
        ([], "profile must be a table"),
        ({"short_neo": True}, "short_neow"),
        ({"unmet_bosses": ["Cultist"]}, "boss"),
        ({"unmet_bosses": "Champ"}, "must be a list"),
        ({"note_card": "Defend_X"}, "card"),
        ({"note_card": "Searing Blow+2"}, "only once"),
        ({"portal_floor": -1}, "at least 0"),
        ({"reloads": [1.5]}, "whole number"),
    ],
)
def test_a_wrong_profile_is_refused_with_the_cause(profile, cause):
    with pytest.raises(InputError, match=cause):
        RULESET.game_from({"profile": profile}, 1)


def test_a_bare_view_from_after_the_portal_can_be_sampled_and_played_on():
    view = room("elite", luck=GAME, act=4, acts=4, floor=44).view()
    game = done(win(RULESET.sample(without_defaults(view), Rng(1))))
    assert enter(game, "elite").view().fight.encounter == "Shield and Spear"
