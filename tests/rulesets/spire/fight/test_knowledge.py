"""What a player knows of a fight beyond what lies open, and that a sample keeps it."""

import pytest

from rulesets.rng import Rng
from rulesets.spire.cards.base import ATTACK, CARDS, ENEMY, CardDef
from rulesets.spire.cards.pickers import Exhausting
from rulesets.spire.cards.steps import Choose, Hit
from rulesets.spire.characters.watcher.powers import FORESIGHT
from rulesets.spire.fight.enemies import leave
from rulesets.spire.fight.picks import PICKERS
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight.start import start_fight
from rulesets.spire.luck.independent_fight import luck
from tests.rulesets.spire.fight import staging
from tests.rulesets.spire.fight.staging import hero_with, names, pick, play, stage, whole_view

DRAW = ["Strike", "Defend", "Anger", "Cleave"]


def known(fight):
    return names(fight.view().draw_top), names(fight.view().draw_bottom)


def samples(fight, **how):
    return [sample_fight(whole_view(fight), Rng(key), **how) for key in range(40)]


def with_known_ends(*hand, seed=0):
    fight = stage(
        ["Headbutt", "Headbutt", "Forethought", "Clash", *hand], DRAW, ["Bash"], seed=seed
    )
    pick(play(pick(play(fight, "Headbutt", "Forethought"), "Clash"), "Headbutt"), "Forethought")
    return fight


def test_cards_put_at_either_end_stay_there_in_every_sample():
    fight = with_known_ends("Wound")
    assert known(fight) == (["Forethought", "Bash"], ["Clash"])
    piles = {tuple(names(each.draw)) for each in samples(fight)}
    assert {(pile[0], *pile[-2:]) for pile in piles} == {("Clash", "Bash", "Forethought")}
    assert len(piles) > 10
    assert len({each.draw[-1] for each in samples(fight, rough=True)}) > 1


@pytest.mark.parametrize(
    ("card", "top", "bottom"),
    [
        ("Pommel Strike", ["Bash"], ["Clash"]),
        ("Wild Strike", ["Forethought"], []),
        ("Secret Technique", ["Bash"], ["Clash"]),
        ("Deep Breath", [], []),
    ],
)
def test_what_stays_known_does_not_depend_on_luck(card, top, bottom):
    for seed in range(20):
        fight = play(with_known_ends(card, seed=seed), card)
        if fight.asking:
            pick(fight, "Forethought")
        assert known(fight) == (top, bottom)


def test_innate_cards_are_still_to_be_drawn_first_at_a_pick_before_the_first_hand():
    hero = hero_with(["Strike"] * 30 + ["Mind Blast"], ["Toolbox"])
    for sample in samples(start_fight(hero, "Cultist", "normal", luck(0))):
        sample.apply(sample.legal_actions()[0])
        assert "Mind Blast" in names(sample.hand)


def test_reactions_that_wait_behind_a_pick_happen_in_a_sample():
    fight = stage(["Armaments", "Strike", "Bash"], against="Gremlin Nob")
    fight.present[0].set_power("Anger", 2)
    fight.hero.set_power("Hex", 1)
    sample = pick(samples(play(fight, "Armaments"))[0], "Bash")
    assert (sample.present[0].amount("Strength"), names(sample.draw)) == (2, ["Dazed"])


@pytest.fixture
def card_that_picks_and_then_hits(monkeypatch):
    CardDef("Trial", "red", "special", ATTACK, 1, ENEMY, Choose(Exhausting("Trial"), ""), Hit(7))
    yield "Trial"
    del CARDS["Trial"], PICKERS["Trial"]


def test_a_card_that_picks_and_then_hits_keeps_its_target(card_that_picks_and_then_hits):
    fight = stage(["Strike", "Trial", "Wound", "Bash"], against="3 Cultists")
    fight.present[0].hp = 1
    play(play(fight, "Strike"), "Trial", at=1)
    sample, rough = (pick(samples(fight, rough=each)[0], "Wound") for each in (False, True))
    assert (staging.dealt(sample, 0), staging.dealt(sample, 1)) == (0, 7)
    assert staging.dealt(rough, 0) + staging.dealt(rough, 1) == 7


def test_a_sample_remembers_that_a_thief_died_before_the_other_fled():
    fight = stage(["Strike"], against="2 Thieves")
    fight.present[0].hp = 1
    sample = samples(play(fight, "Strike"))[0]
    leave(sample, 0)
    assert not sample.present and not sample.all_fled()


def test_magnetism_still_adds_its_card_in_a_sample_taken_at_a_scry():
    fight = stage([], ["Strike"] * 9, powers={FORESIGHT: 1, "Magnetism": 1})
    assert len(pick(samples(staging.end_turn(fight))[0], "Strike").hand) == 6
