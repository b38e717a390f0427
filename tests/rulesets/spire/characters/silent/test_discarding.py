"""What counts as a discard, and in which order its effects come."""

import pytest

from rulesets.rng import Rng
from rulesets.spire.actions import DONE
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight.start import start_fight
from rulesets.spire.luck.independent_fight import luck
from tests.rulesets.spire.characters.silent.staging import stage
from tests.rulesets.spire.fight.staging import (
    dealt,
    drink,
    end_turn,
    hero_with,
    names,
    pick,
    play,
    whole_view,
)

DISCARD_RELICS = ["HoveringKite", "Tingsha", "Tough Bandages"]


def costs(fight, name="Eviscerate"):
    return [card.turn_cost for card in fight.hand if card.id == name]


def test_with_no_choice_the_hand_goes_from_the_right():
    fight = play(stage(["Concentrate", "Slice", "Bane", "Dash"]), "Concentrate")
    assert names(fight.discard) == ["Dash", "Bane", "Slice", "Concentrate"]


def test_a_reflex_draw_can_reshuffle_the_card_that_discarded_it():
    fight = play(stage(["Survivor", "Reflex"]), "Survivor")
    assert sorted(names(fight.hand)) == ["Reflex", "Survivor"]


def test_gamblers_brew_discards_and_draws_before_reflex_does():
    draw = ["Slice", "Bane", "Dash", "Blur", "Choke"]
    fight = stage(["Reflex", "Tactician"], draw, relics=DISCARD_RELICS, potions=["GamblersBrew"])
    fight.logging = True
    pick(drink(fight), "Reflex", "Tactician")
    assert (fight.discarded, fight.energy, fight.hero.block, dealt(fight)) == (2, 11, 6, 6)
    types = [event.type for event in fight.events if event.kind == "effect"]
    assert types[:4] == ["discard card", "discard card", "draw", "gain"]
    # The relics of the first card come before its own draw.
    assert types[4:9] == ["gain", "lose hp", "gain block", "draw", "lose hp"]


def test_gambling_chip_counts_toward_the_first_turn():
    deck = ["Eviscerate"] * 7 + ["Backstab"] * 2
    hero = hero_with(deck, ["Gambling Chip", *DISCARD_RELICS], character="silent")
    fight = pick(start_fight(hero, "Cultist", "normal", luck(0)), "Backstab", "Backstab")
    fight.apply(DONE)
    assert (fight.discarded, fight.energy, fight.hero.block, costs(fight)) == (2, 4, 6, [1] * 5)


def test_other_ways_into_the_discard_pile_are_not_discards():
    fight = stage(["Blade Dance", *["Reflex"] * 8, "Tactician"], relics=DISCARD_RELICS)
    assert names(play(fight, "Blade Dance").discard) == ["Shiv", "Shiv", "Blade Dance"]
    assert (fight.discarded, fight.energy, dealt(end_turn(fight))) == (0, 8, 0)


@pytest.mark.parametrize("name", ["Reflex", "Tactician"])
def test_nothing_can_play_a_card_that_is_only_for_discarding(name):
    fight = play(stage(["Havoc"], [name, "Slice"], relics=["Medical Kit", "Blue Candle"]), "Havoc")
    assert (fight.cards_played, fight.discarded, fight.energy, fight.hand) == (1, 0, 8, [])


def test_eviscerate_gets_cheaper_in_any_pile_until_the_next_turn():
    hand = ["Survivor", "Slice", "Hologram", "Hologram"]
    fight = stage(hand, ["Hologram"] * 5, ["Eviscerate"] * 2)
    pick(play(pick(play(fight, "Survivor"), "Slice"), "Hologram"), "Eviscerate")
    assert costs(fight) == [2]
    end_turn(fight)
    assert {card.turn_cost for card in fight.discard if card.id == "Eviscerate"} == {3}


def test_confusion_keeps_eviscerates_discount_only_if_it_rolls_the_same_cost():
    found = set()
    for seed in range(30):
        fight = stage(["Quick Slash"], ["Eviscerate"], powers={"Confusion": 1}, seed=seed)
        fight.discarded = 2
        (card,) = play(fight, "Quick Slash").hand
        found.add((card.cost, card.turn_cost))
    assert found == {(0, 0), (1, 1), (2, 2), (3, 1)}


def test_a_copy_of_eviscerate_starts_from_the_turns_discards():
    fight = stage(["Dual Wield", "Eviscerate"])
    fight.discarded = 1
    fight.hand[1] = fight.hand[1]._replace(turn_cost=0)
    assert costs(play(fight, "Dual Wield")) == [0, 2]


def test_tools_of_the_trade_comes_after_the_other_draws_and_counts_toward_its_turn():
    fight = stage([], ["Slice"] * 9, powers={"Tools Of The Trade": 1, "Draw Card": 2})
    assert len(end_turn(fight).pending().cards) == 8
    assert (pick(fight, "Slice").turn, fight.discarded) == (2, 1)


def test_mayhem_still_plays_in_a_sample_taken_at_the_pick_of_tools_of_the_trade():
    fight = end_turn(stage([], ["Slice"] * 9, powers={"Mayhem": 1, "Tools Of The Trade": 1}))
    assert dealt(pick(sample_fight(whole_view(fight), Rng(0)), "Slice")) == 6
