"""What `baseline` and `search` must both know of the Silent, the Defect and the Watcher."""

import pytest

from players.spire.baseline.likings import LIKINGS
from players.spire.baseline.relics import BOSS_RELICS
from players.spire.search.extras import CARD_EXTRAS, POWER_EXTRAS
from rulesets.spire.actions import END_TURN, PLAY
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.fight.orbs import channel
from rulesets.spire.powers.base import POWERS
from tests.players.spire.racing import decisions, facing, new_run, seated
from tests.rulesets.spire.fight.staging import names, whole_view

OTHERS = ("silent", "defect", "watcher")
both = pytest.mark.parametrize("name", ["baseline", "search"])


def turn(name, fight):
    """The cards that it plays and picks before the turn ends."""
    player, played, number = seated(name), [], fight.turn
    while not fight.result and fight.turn == number:
        action = player.choose(whole_view(fight), fight.legal_actions())
        if action is END_TURN:
            break
        if action.kind == PLAY or action.index >= 0:
            cards = fight.hand if action.kind == PLAY else fight.pending().cards
            played.append(names(cards)[action.index])
        fight.apply(action)
    return played


def test_the_tables_name_only_what_exists():
    assert set(CARD_EXTRAS) <= set(CARDS)
    assert set(POWER_EXTRAS) <= set(POWERS)


@pytest.mark.parametrize("character", OTHERS)
def test_every_card_and_boss_relic_is_ranked(character):
    own = CHARACTERS[character]
    assert {id for id, kind in CARDS.items() if kind.colour == own.colour} <= set(LIKINGS)
    assert set(own.relics["boss"]) <= set(BOSS_RELICS)


@both
def test_it_enters_wrath_to_kill(name):
    fight = facing(["Strike", "Strike", "Eruption+"], 33, character="watcher")
    assert (turn(name, fight), fight.result) == (["Eruption+", "Strike", "Strike"], "won")


@both
def test_it_leaves_wrath_before_it_is_attacked(name):
    fight = facing(["Empty Fist", "Strike", "Eruption+"], 200, character="watcher")
    assert turn(name, fight) == ["Eruption+", "Strike", "Empty Fist"]


@both
def test_it_stays_out_of_a_wrath_that_would_kill_it(name):
    fight = facing(["Eruption", "Strike", "Strike"], 200, hp=15, character="watcher")
    assert turn(name, fight) == ["Strike", "Strike"]


@both
def test_it_does_not_blaspheme_without_a_kill(name):
    assert "Blasphemy" not in turn(name, facing(["Blasphemy", "Strike"], 200, character="watcher"))


def test_search_blasphemes_for_a_kill():
    fight = facing(["Strike", "Strike", "Blasphemy", "Defend"], 36, hp=5, character="watcher")
    turn("search", fight)
    assert fight.result == "won"


@both
def test_it_poisons_in_a_long_fight(name):
    hand = ["Strike", "Deadly Poison"]
    fight = facing(hand, 120, against="Cultist", energy=1, character="silent")
    assert turn(name, fight) == ["Deadly Poison"]


@both
def test_it_discards_what_likes_to_be_discarded(name):
    fight = facing(["Survivor", "Strike", "Tactician"], 120, energy=1, character="silent")
    assert turn(name, fight) == ["Survivor", "Tactician", "Strike"]


@both
def test_it_evokes_frost_to_live(name):
    fight = facing(["Strike", "Dualcast"], 120, hp=4, energy=1, character="defect")
    channel(fight, "Frost")
    assert turn(name, fight) == ["Dualcast"]


@pytest.mark.extended
def test_search_ends_a_turn_that_could_go_on_for_ever():
    fight = facing(
        ["Eruption+", "Inner Peace"],
        100_000,
        draw=(),
        powers={"Adaptation": 2},
        character="watcher",
    )
    assert 20 <= len(turn("search", fight)) <= 60


@pytest.mark.extended
@pytest.mark.parametrize("character", OTHERS)
def test_baseline_usually_passes_the_first_act(character):
    games = [new_run(seed, character=character, acts=1) for seed in range(12)]
    for game in games:
        list(decisions(seated("baseline"), game))
    assert sum(game.view(0).result == "won" for game in games) >= 8
