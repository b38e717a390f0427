"""The Spire's judge, on the blunders that are typical of the other three characters."""

import pytest

from players.spire.judge import SpireJudge
from rulesets.spire.fight.orbs import place_orb
from tests.players.spire.racing import DECK, facing
from tests.rulesets.spire.fight.staging import end_turn, pick, play, whole_view

pytestmark = pytest.mark.extended
JUDGE = SpireJudge()


def judged(fight, action):
    return JUDGE.judge(whole_view(fight), action)


def test_ending_a_turn_in_wrath_before_an_attack():
    fight = facing(["Vigilance", "Strike"], 40, hp=50, energy=2, character="watcher")
    fight.stance = "Wrath"
    found = judged(fight, "end turn")
    assert found.situation == "Jaw Worm, turn 1, 50/80 HP in Wrath, 22 incoming"
    assert found.played.outcome.startswith("takes 22 now")
    assert found.played.outcome.endswith("ends the turn in Wrath")
    assert found.best.words == ("Vigilance", "end turn") and found.loss >= JUDGE.blunder


def test_blasphemy_without_a_kill_is_a_certain_death():
    fight = facing(["Blasphemy", "Strike", "Defend"], 40, hp=50, character="watcher")
    found = judged(fight, "play 1")
    assert (found.loss, found.played.outcome) == (80, "dies")


def test_blasphemy_with_a_kill_loses_nothing_until_the_kill_is_missed():
    fight = facing(["Blasphemy", "Strike", "Strike"], 36, hp=50, character="watcher")
    assert judged(fight, "play 1").loss == 0
    found = judged(play(fight, "Blasphemy"), "end turn")
    assert found.situation.endswith("in Divinity, 11 incoming, Blasphemy kills next turn")
    assert (found.loss, found.played.outcome) == (80, "dies")


def test_a_card_that_ends_the_turn_ends_its_line():
    fight = facing(["Conclude", "Defend", "Defend"], 44, hp=50, character="watcher")
    found = judged(fight, "play 1")
    assert (found.played.words, found.best.words) == (
        ("Conclude",),
        ("Defend", "Defend", "Conclude"),
    )
    assert found.loss == pytest.approx(10, abs=1) and "luck" not in found.played.outcome


def test_a_missed_kill_by_poison():
    fight = facing(["Catalyst", "Defend"], 14, hp=50, energy=1, character="silent")
    fight.present[0].set_power("Poison", 7)
    found = judged(fight, "play 2")
    assert found.best[1:3] == (
        ("Catalyst → Jaw Worm", "end turn"),
        "kills Jaw Worm; no damage taken",
    )
    assert found.loss == pytest.approx(6, abs=1) and found.is_mistake


@pytest.mark.parametrize(
    ("card", "hp", "words"), [("Dualcast", 16, ("Dualcast",)), ("Zap", 6, ("Zap", "end turn"))]
)
def test_a_missed_kill_by_orbs(card, hp, words):
    fight = facing([card, "Defend"], hp, hp=50, energy=1, character="defect")
    place_orb(fight, "Lightning", 0)
    found = judged(fight, "play 2")
    assert found.best[1:3] == (words, "kills Jaw Worm; no damage taken")
    assert found.loss == pytest.approx(6, abs=1) and found.is_mistake


def test_the_wrong_discard():
    hand = ["Survivor", "Tactician", "Dash", "Strike"]
    fight = play(facing(hand, 30, hp=50, energy=2, character="silent"), "Survivor")
    found = judged(fight, "choose 2")
    assert found.played.words[0] == "discard Dash" and found.is_mistake
    assert found.best.words == ("discard Tactician", "Dash → Jaw Worm", "end turn")


def test_a_scry_says_which_cards_go():
    fight = facing(["Third Eye"], 44, draw=["Wound", "Ragnarok", *DECK], character="watcher")
    play(fight, "Third Eye")
    assert judged(fight, "done").played.words[0] == "keep all on top"
    assert judged(fight, "choose 1").played.words[0] == "scry away Wound"
    assert judged(pick(fight, "Wound"), "done").played.words[0] == "keep the rest on top"


def test_a_powers_pick_at_the_end_of_a_turn():
    fight = facing(["Well-Laid Plans", "Dash", "Wound"], 40, energy=1, character="silent")
    lines = JUDGE.lines(whole_view(end_turn(play(fight, "Well-Laid Plans"))))
    assert {each.words for each in lines} == {
        ("retain Dash",),
        ("retain Wound",),
        ("retain nothing",),
    }
    assert all(each.outcome.startswith("takes 11 now") for each in lines)
    assert not any("luck" in each.outcome for each in lines)


def test_a_powers_pick_at_the_start_of_a_turn():
    draw = ["Wound", "Defend", "Strike", *["Wound"] * 9]
    fight = facing(["Tools of the Trade"], 6, draw=draw, character="silent")
    found = judged(end_turn(play(fight, "Tools of the Trade")), "choose 3")
    assert found.played.words[0] == "discard Strike" and found.is_mistake
    assert found.best.outcome == "kills Jaw Worm; no damage taken"
