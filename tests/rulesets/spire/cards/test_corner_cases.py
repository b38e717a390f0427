"""What the rules say of cards in situations that the recorded fights leave out."""

import pytest

from rulesets.spire.actions import DONE
from rulesets.spire.fight.start import start_fight
from rulesets.spire.fight_view import X_COST
from rulesets.spire.luck.independent_fight import luck
from tests.rulesets.spire.fight.staging import (
    dealt,
    end_turn,
    hero_with,
    names,
    pick,
    play,
    stage,
)


def test_upgraded_forethought_frees_any_number_of_cards():
    fight = play(stage(["Forethought+", "Bash", "Anger", "Defend"], ["Wound"]), "Forethought+")
    pick(fight, "Bash", "Anger").apply(DONE)
    assert names(fight.hand) == ["Defend"]
    assert [(card.id, card.free) for card in reversed(fight.draw)] == [
        ("Wound", False),
        ("Bash", True),
        ("Anger", False),
    ]
    play(end_turn(fight), "Bash")
    assert fight.energy == 3
    assert not fight.discard[-1].free


def test_violence_takes_what_attacks_there_are():
    fight = play(stage(["Violence"], ["Defend", "Bash", "Wound"]), "Violence")
    assert (names(fight.hand), names(fight.draw)) == (["Bash"], ["Wound", "Defend"])


def test_metamorphosis_leaves_an_x_cost_alone():
    fights = [play(stage(["Metamorphosis+"], seed=seed), "Metamorphosis+") for seed in range(30)]
    costs = {(card.id == "Whirlwind", card.cost) for fight in fights for card in fight.draw}
    assert costs == {(True, X_COST), (False, 0)}


def test_a_played_pain_does_not_hurt_for_itself():
    fight = play(stage(["Pain", "Pain"], relics=["Blue Candle"]), "Pain")
    assert fight.hero.hp == 80 - 1 - 1


def test_upgraded_enlightenment_leaves_a_free_card_free():
    fight = stage(["Enlightenment+", "Bludgeon"])
    fight.hand[1] = fight.hand[1]._replace(turn_cost=0)
    (bludgeon,) = play(fight, "Enlightenment+").hand
    assert (bludgeon.cost, bludgeon.turn_cost) == (1, 0)


def test_two_bombs_of_one_turn_explode_separately():
    fight = play(stage(["The Bomb", "The Bomb+"]), "The Bomb", "The Bomb+")
    assert [(power.amount, power.extra) for power in fight.view().powers] == [(3, 40), (3, 50)]
    assert dealt(end_turn(end_turn(fight))) == 0
    capped = fight.clone()
    capped.present[0].set_power("Intangible", 1)
    assert (dealt(end_turn(fight)), dealt(end_turn(capped))) == (90, 2)
    assert not fight.hero.powers


def test_a_second_no_draw_spends_no_artifact():
    fight = stage(["Battle Trance"], ["Bash"], powers={"No Draw": 1, "Artifact": 1})
    play(fight, "Battle Trance")
    assert (fight.hand, fight.hero.amount("Artifact")) == ([], 1)


def test_a_cost_for_the_turn_is_gone_after_another_pile():
    fight = stage(["Bash", "Headbutt", "Shrug It Off"])
    fight.hand[0] = fight.hand[0]._replace(turn_cost=0)
    play(fight, "Bash", "Headbutt", "Shrug It Off")
    assert [(card.id, card.turn_cost) for card in fight.hand] == [("Bash", 2)]


def test_the_fight_goes_on_with_no_cards_left():
    fight = end_turn(stage())
    assert (fight.result, fight.turn) == ("", 2)
    assert [each.text for each in fight.legal_actions()] == ["end turn"]


def test_an_attack_of_no_damage_stays_so_against_intangible():
    fight = stage(["Body Slam", "Strike"])
    fight.present[0].set_power("Intangible", 1)
    assert dealt(play(fight, "Body Slam")) == 0
    assert dealt(play(fight, "Strike")) == 1


@pytest.mark.parametrize(("others", "growth"), [([], 3), (["Strike"], 0)])
def test_ritual_dagger_grows_in_the_deck_unless_dual_wield_made_it_a_copy(others, growth):
    hero = hero_with(["Ritual Dagger", "Dual Wield", *others])
    fight = play(start_fight(hero, "Cultist", "normal", luck(0)), "Dual Wield")
    if others:
        pick(fight, "Ritual Dagger")
    fight.present[0].hp = 15
    assert play(fight, "Ritual Dagger").result == "won"
    assert hero.deck[0].growth == growth


def test_an_exhausted_necronomicurse_comes_back():
    fight = play(stage(["True Grit", "Necronomicurse"]), "True Grit")
    assert (names(fight.hand), names(fight.exhaust)) == (["Necronomicurse"], ["Necronomicurse"])
