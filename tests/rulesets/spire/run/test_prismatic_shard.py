import pytest

from rulesets.rng import Rng
from rulesets.spire import RULESET
from rulesets.spire.cards.base import CARDS
from rulesets.spire.fight_setup import setup_before
from rulesets.spire.luck.profile import GAME, INDEPENDENT, LUCKS
from rulesets.spire.run.card_offers import card_reward, library_cards
from rulesets.spire.run.loot import lose_relic
from tests.rulesets.spire.run.staging import enter, offered, room, staged

SHARD = "PrismaticShard"


def colours(cards):
    return {CARDS[card.id].colour for card in cards}


@pytest.mark.parametrize(("luck", "is_sold"), [(GAME, True), (INDEPENDENT, False)])
def test_only_the_games_luck_sells_it_to_the_ironclad(luck, is_sold):
    stocks = [offered(room("shop", seed=seed, luck=luck), "relic") for seed in range(60)]
    assert {len(stock) for stock in stocks} == {3}
    assert any(SHARD in stock for stock in stocks) == is_sold


@pytest.mark.parametrize("luck", LUCKS)
def test_it_widens_card_rewards_and_nothing_else(luck):
    game = staged(relics=[SHARD], luck=luck)
    rewards = [card_reward(game.run) for _ in range(60)]
    assert {len(set(cards)) for cards in rewards} == {3}
    assert {"red", "colorless"} <= colours(card for cards in rewards for card in cards)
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
