import pytest

from rulesets.rng import Rng
from rulesets.spire import RULESET
from rulesets.spire.cards.base import CARDS
from rulesets.spire.cards.pools import ANY_COLOUR, pool
from rulesets.spire.characters.base import CHARACTERS, DEFECT, IRONCLAD, SILENT
from rulesets.spire.fight_setup import setup_before
from rulesets.spire.luck.draws import MISC
from rulesets.spire.luck.profile import INDEPENDENT, LUCKS
from rulesets.spire.run.card_offers import card_reward, library_cards
from rulesets.spire.run.changes import transform_card
from rulesets.spire.run.loot import lose_relic
from tests.rulesets.spire.run.staging import enter, pick_up, staged

SHARD = "PrismaticShard"


def colours(cards):
    return {CARDS[card.id].colour for card in cards}


@pytest.mark.parametrize("luck", LUCKS)
@pytest.mark.parametrize("character", CHARACTERS)
def test_all_shops_can_have_it_but_the_ironclads_with_the_default_luck(character, luck):
    run = staged(luck=luck, character=character).run
    shop_relics = run.luck.relic_pool(run, "shop")
    is_sold = (character, luck) != (IRONCLAD, INDEPENDENT)
    assert (SHARD in shop_relics, len(shop_relics)) == (is_sold, 16 + is_sold)


def test_its_pools_have_the_rules_sizes():
    sizes = [len(pool(ANY_COLOUR, rarity)) for rarity in ("common", "uncommon", "rare")]
    assert sizes == [76, 160, 84]


@pytest.mark.parametrize(("character", "slots"), [(SILENT, 1), (DEFECT, 3)])
def test_it_gives_an_orb_slot_to_whoever_has_none(character, slots):
    assert enter(pick_up(SHARD, character=character), "monster").view().fight.orb_slots == slots


@pytest.mark.parametrize("luck", LUCKS)
def test_another_characters_card_is_transformed_into_ones_own(luck):
    run = staged(deck=["Backflip"] * 20, luck=luck).run
    for card in run.hero.deck.copy():
        transform_card(run, card, False, MISC)
    assert colours(run.hero.deck) == {"red"}


@pytest.mark.parametrize("luck", LUCKS)
def test_it_widens_card_rewards_and_nothing_else(luck):
    game = staged(relics=[SHARD], luck=luck)
    rewards = [card_reward(game.run) for _ in range(60)]
    assert {len(set(cards)) for cards in rewards} == {3}
    assert colours(card for cards in rewards for card in cards) == {
        "red",
        "green",
        "blue",
        "purple",
        "colorless",
    }
    assert colours(library_cards(game.run, 20)) == {"red"}
    goods = enter(game, "shop").view().options
    assert colours(option.card for option in goods[:5]) == {"red"}


def test_its_orb_slot_outlasts_it():
    game = staged(relics=[SHARD])
    lose_relic(game.run, SHARD)
    before = game.view()
    first = enter(game, "monster").view()
    assert (first.relics, first.fight.orb_slots) == ((), 1)
    assert enter(RULESET.sample(before, Rng(0)), "monster").view().fight.orb_slots == 1
    assert RULESET.game_from(setup_before(before, first), 0).view().fight.orb_slots == 1
