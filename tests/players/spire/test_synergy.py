"""The simulator as a judge of card pairs. Expected amounts follow from the cards' text."""

import pytest

from players.spire.synergy.fit import deck_fits, offered_cards, pairs_for_fit
from players.spire.synergy.stages import STAGES, stages
from players.spire.synergy.trial import APART, TOGETHER, WAYS, WHOLE_HAND, Payoff, measure, play_arm
from players.spire.synergy.verdict import LEAST, decide, judge, judge_all, read
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import CHARACTERS, WATCHER
from rulesets.spire.characters.owners import found_by
from rulesets.spire.fight_view import Pick
from tests.tourney.games.spire.tui.views import REWARDS, SHOP, SMITH, cards, offered

NOTHING = Payoff(0, 0, 0, 0)


@pytest.mark.parametrize(
    "pair",
    [
        ("Bludgeon", "Cleave"),
        ("Impervious", "Defend_R"),
        ("Pommel Strike", "Shrug It Off"),
        ("Wild Strike", "Metallicize"),
        ("Deadly Poison", "Dash"),
        ("Defragment", "Leap"),
        ("ThirdEye", "BowlingBash"),
    ],
)
def test_plain_stacking_adds_nothing_in_any_fight(pair):
    assert measure(*pair) == {way: [NOTHING] * STAGES for way in WAYS}


@pytest.mark.parametrize(
    ("first", "second", "gain"),
    [
        ("Defend_R", "Entrench", Payoff(0, 5, 0, 0)),
        ("Feel No Pain", "Pummel", Payoff(0, 3, 0, 0)),
        ("Battle Trance", "Pommel Strike", Payoff(0, 0, -1, 0)),
        ("Corruption", "Impervious", Payoff(0, 0, 0, 2)),
        ("Deadly Poison", "Catalyst", Payoff(5 * 3, 0, 0, 0)),
        ("Defragment", "Ball Lightning", Payoff(1 * 3, 0, 0, 0)),
        ("Adaptation", "Eruption", Payoff(0, 0, 2, 0)),  # Rushdown
    ],
)
def test_a_pair_adds_exactly_what_its_text_says(first, second, gain):
    assert set(measure(first, second)[TOGETHER]) == {gain}


@pytest.mark.parametrize(
    ("first", "second", "label", "way"),
    [
        ("Bash", "Heavy Blade", 1, APART),
        ("Demon Form", "Twin Strike", 1, APART),
        ("Rupture", "Combust", 1, TOGETHER),
        ("Seeing Red", "Battle Trance", 1, WHOLE_HAND),
        ("Clash", "Inflame", -1, TOGETHER),
        ("Ghostly Armor", "Blood for Blood", -1, APART),
        ("Accuracy", "Blade Dance", 1, WHOLE_HAND),
        ("Survivor", "Tactician", 1, TOGETHER),
        ("Zap", "Dualcast", 1, APART),
    ],
)
def test_each_way_of_playing_finds_its_kind_of_effect(first, second, label, way):
    verdict = judge(first, second)
    assert (verdict.label, verdict.reading.way) == (label, way)


def test_the_order_matters():
    assert (judge("Bash", "Heavy Blade").label, judge("Heavy Blade", "Bash").label) == (1, 0)


def test_a_card_that_is_exhausted_before_its_turn_is_judged_a_turn_later():
    effects = measure("Fiend Fire", "Bludgeon")
    assert [len(effects[way]) for way in (TOGETHER, APART, WHOLE_HAND)] == [0, STAGES, 0]
    assert decide(read(effects)).label == 0


@pytest.mark.extended
@pytest.mark.parametrize("card", ["Conclude", "Meditate", "Vault", "Blasphemy"])
def test_ending_the_turn_or_ones_life_is_no_effect_of_a_pair(card):
    for pair in ((card, "Defend_P"), ("Defend_P", card)):
        effects = measure(*pair)
        assert set(effects[TOGETHER] + effects[APART]) == {NOTHING}


def test_an_effect_must_be_both_steady_and_large_enough():
    def label(way, *damages):
        return decide(read({way: [Payoff(each, 0, 0, 0) for each in damages]})).label

    assert (label(TOGETHER, 3, 4, 5), label(APART, -3, -4, -5)) == (1, -1)
    assert label(TOGETHER, 30, -20, 2) == 0
    assert label(TOGETHER, *[LEAST / 2] * 3) == 0
    assert (label(WHOLE_HAND, 8, 9, 10), label(WHOLE_HAND, -8, -9, -10)) == (1, 0)


def test_the_seed_decides_the_fights():
    assert measure("Bash", "Havoc") == measure("Bash", "Havoc") != measure("Bash", "Havoc", 1)


@pytest.mark.parametrize("character", CHARACTERS)
def test_any_card_of_a_run_can_be_tried(character):
    stage, end_the_turn = stages(0, character)[-1], []
    for card in found_by(character, CARDS):
        assert play_arm(stage, APART, card, card) is not None
        if play_arm(stage, WHOLE_HAND, None, card) is None:
            end_the_turn.append(card)
    assert sorted(end_the_turn) == ["Conclude", "Meditate", "Vault"] * (character == WATCHER)


def test_a_fit_counts_each_copy_in_the_deck():
    deck = cards("Defend_R", "Defend_R+", "Defend_R", "Wound")
    view = REWARDS._replace(deck=deck, options=offered("Entrench", "Entrench"))
    (fit,) = deck_fits(view, judge_all(pairs_for_fit(view)))
    assert [each.phrase for each in fit.partners.best] == ["after Defend"]
    assert (fit.worth, fit.partners.worst) == (5 * 3 / 4, [])
    assert deck_fits(view._replace(deck=()), {})[0].worth == 0


def test_only_cards_that_could_join_the_deck_are_offers():
    assert offered_cards(REWARDS) == ["Pommel Strike", "Battle Trance", "Demon Form"]
    assert len(offered_cards(SHOP)) == 7
    assert offered_cards(SMITH) == []
    library = SMITH._replace(pick=Pick("obtain", "offer", 1, 1), options=offered("Feed"))
    assert offered_cards(library) == ["Feed"]
