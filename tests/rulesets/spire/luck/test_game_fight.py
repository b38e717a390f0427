"""The real game's draws in a fight. What is expected is worked out from a generator of its own."""

from collections import Counter

import pytest

from rulesets.rng import Rng
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.fight.start import start_fight
from rulesets.spire.luck.generator import seeded
from rulesets.spire.luck.lists import COLORLESS, all_cards, all_potions
from rulesets.spire.potions.base import POTIONS
from tests.rulesets.spire.fight.staging import (
    drink,
    end_turn,
    game_luck,
    hero_with,
    names,
    play,
    stage,
)
from tests.rulesets.spire.monsters.facing import force, intent, line_up, slay

COMBAT = [id for id in all_cards(IRONCLAD) if id not in ("Feed", "Reaper")]
FIVE = ["Strike", "Defend", "Bash", "Cleave", "Flex"]


def staged(*piles, **settings):
    """A fight, and copies of its streams as they now stand."""
    fight = stage(*piles, luck=game_luck, **settings)
    return fight, fight.luck.streams.clone()


def draws_since(streams, fight):
    counts = {
        name: getattr(fight.luck.streams, name).counter - getattr(streams, name).counter
        for name in ("hp", "ai", "pile", "effect", "misc", "potion")
    }
    return {name: count for name, count in counts.items() if count}


def test_the_first_fight_of_the_seed_test():
    hero = hero_with(["Strike"] * 5 + ["Defend"] * 4 + ["Bash", "Swift Strike"])
    fight = start_fight(hero, "2 Louse", "normal", game_luck(1218623))
    lice = [(enemy.name, enemy.hp, intent(enemy)) for enemy in fight.present]
    assert lice == [("Red Louse", 13, "Grow"), ("Red Louse", 10, "Grow")]
    assert names(fight.hand) == ["Defend", "Defend", "Defend", "Swift Strike", "Bash"]


def test_line_ups_have_the_same_odds_under_both_kinds_of_luck():
    tries = 600
    for encounter in ENCOUNTERS.values():
        if all(len(bag) == 1 for bag in encounter.bags()):
            continue
        ours, games, rng, misc = Counter(), Counter(), Rng(1), seeded(1)
        for _ in range(tries):
            ours.update(enumerate(encounter.line_up(rng)))
            games.update(enumerate(id for id, stands in encounter.game_line_up(misc) if stands))
        assert dict(games) == pytest.approx(dict(ours), abs=0.1 * tries), encounter.name


@pytest.mark.parametrize(
    ("bonus", "power"), [(0, "Strength"), (1, None), (2, "Metallicize"), (3, "Regenerate")]
)
def test_a_burning_elite_has_the_bonus_that_the_map_drew(bonus, power):
    (nob,) = start_fight(hero_with(), "Gremlin Nob", "elite", game_luck(bonus), 1).present
    assert (next(iter(nob.powers), None), nob.max_hp > 100) == (power, power is None)


def test_the_hand_is_discarded_from_the_right_and_ethereal_cards_draw_nothing():
    fight, before = staged(["Strike", "Dazed", "Bash", "Carnage"], FIVE, ["Flex"])
    assert names(end_turn(fight).discard) == ["Flex", "Bash", "Strike"]
    assert draws_since(before, fight) == {"ai": 1}


@pytest.mark.parametrize(
    ("hand", "draw", "draws"),
    [
        (["Sword Boomerang"], [], {"effect": 3}),
        (["Havoc"], ["Defend"], {"effect": 1}),
        (["Havoc"], [], {"effect": 1}),
        (["True Grit", "Strike"], [], {}),
        (["True Grit", "Strike", "Bash"], [], {"effect": 1}),
        (["Warcry"], ["Strike"], {"effect": 1}),
        (["Warcry", "Bash"], ["Strike"], {}),
        (["Wild Strike"], [], {}),
        (["Wild Strike"], ["Strike"], {"effect": 1}),
        (["Secret Weapon"], FIVE, {"effect": 2}),
        (["Violence"], ["Strike", "Bash", "Flex"], {"effect": 1, "pile": 2}),
        (["Chrysalis"], ["Strike"], {"effect": 6}),
        (["Shrug It Off"], [], {}),
        (["Battle Trance"], ["Strike"], {"pile": 1}),
    ],
)
def test_how_many_numbers_a_card_draws(hand, draw, draws):
    fight, before = staged(hand, draw)
    assert draws_since(before, play(fight, hand[0])) == draws


def test_deep_breath_shuffles_the_discard_pile_and_then_the_whole():
    fight, streams = staged(["Deep Breath"], ["Anger", "Clash"], FIVE)
    part = FIVE.copy()
    streams.pile.shuffle(part)
    whole = ["Clash", "Anger", *part]
    streams.pile.shuffle(whole)
    play(fight, "Deep Breath")
    assert names(fight.draw + fight.hand) == whole


def test_fiend_fire_and_dead_branch_take_turns_to_draw():
    fight, streams = staged(["Fiend Fire", *FIVE], relics=["Dead Branch"])
    hand, burnt, grown = FIVE.copy(), [], []
    while hand:
        burnt.append(hand.pop(streams.effect.below(len(hand)) if len(hand) > 1 else 0))
        grown.append(streams.effect.choice(COMBAT))
    grown.append(streams.effect.choice(COMBAT))
    play(fight, "Fiend Fire")
    assert names(fight.exhaust) == [*burnt, "Fiend Fire"]
    assert [card.id for card in fight.hand] == grown


def test_a_card_that_was_drawn_ahead_stays_with_a_clone():
    luck = game_luck(0)
    luck.reserve_card(COMBAT)
    assert luck.clone().reserved_card(COMBAT) == luck.reserved_card(COMBAT)


def test_random_cards_come_from_the_games_lists():
    fight, streams = staged(["Infernal Blade", "Jack of All Trades"])
    attacks = [id for id in COMBAT if CARDS[id].type == "attack"]
    colorless = [id for id in reversed(COLORLESS) if id != "Bandage Up"]
    expected = [streams.effect.choice(attacks), streams.effect.choice(colorless)]
    assert [
        card.id for card in play(fight, "Infernal Blade", "Jack of All Trades").hand
    ] == expected


def test_madness_picks_from_the_whole_hand_until_a_card_qualifies():
    fight, streams = staged(["Madness", "Flex", "Anger", "Wound", "Clash", "Bash"])
    while streams.effect.below(5) != 4:
        pass
    assert play(fight, "Madness").hand[-1].cost == 0
    assert not draws_since(streams, fight)


def test_snecko_oil_draws_only_for_cards_with_a_number_for_a_cost():
    fight, streams = staged(["Strike", "Wound", "Whirlwind", "Bash"], potions=["SneckoOil"])
    expected = [streams.effect.below(4), streams.effect.below(4)]
    assert [card.cost for card in drink(fight).hand if card.cost >= 0] == expected
    assert not draws_since(streams, fight)


def test_entropic_brew_draws_for_every_slot_and_wastes_each_first_pick():
    fight, streams = staged(potions=["EntropicBrew", "Fire Potion"])
    brewed = []
    for _ in range(3):
        roll = streams.potion.below(100)
        rarity = "common" if roll < 65 else "uncommon" if roll < 90 else "rare"
        streams.potion.skip()
        id = "Fruit Juice"
        while id == "Fruit Juice" or POTIONS[id].rarity != rarity:
            id = streams.potion.choice(all_potions(IRONCLAD))
        brewed.append(id)
    assert drink(fight).hero.potions == [brewed[0], "Fire Potion", brewed[1]]
    assert not draws_since(streams, fight)


def test_stasis_picks_among_the_rarest_cards_in_the_order_of_their_ids():
    fight, _ = staged(against="Automaton")
    orb, automaton, other = end_turn(fight).present
    slay(fight, other)
    fight.draw = stage([], ["Offering", "Strike", "Feed", "Bludgeon", "Flex"]).draw
    expected = fight.luck.streams.effect.clone().choice(["Bludgeon", "Feed", "Offering"])
    force(orb, "Stasis")
    assert end_turn(fight).present == [orb, automaton] and orb.held.id == expected


def test_a_monster_that_dies_in_its_own_turn_still_rolls():
    fight, before = staged(against="2 Fungi Beasts", powers={"Thorns": 999})
    force(fight.present[0], "Bite")
    force(fight.present[1], "Grow")
    assert line_up(end_turn(fight)) == ["Fungi Beast"]
    assert draws_since(before, fight) == {"ai": 2}


def test_the_thieves_waste_draws_as_they_mug_and_the_mugger_as_it_dies():
    fight, before = staged(against="2 Thieves")
    assert draws_since(before, end_turn(fight)) == {"ai": 2}
    assert draws_since(before, end_turn(fight)) == {"ai": 2 + 1 + 3}
    slay(fight, fight.present[1])
    assert draws_since(before, fight) == {"ai": 7}
