from collections import Counter

import pytest

from rulesets.spire.actions import DONE
from rulesets.spire.cards.base import CARDS
from rulesets.spire.events.neow import NEOW
from rulesets.spire.relics.base import RELICS
from rulesets.spire.view import Visit
from tests.rulesets.spire.events.visiting import effect, visit
from tests.rulesets.spire.run.staging import choose, near, new_game, offered, relics


def neow(reward, cost="NO_GOLD", **setup):
    """With no gold, the default cost takes nothing."""
    game = visit(NEOW, **{"gold": 0, "hp": 75, "max_hp": 75, "relics": ["Burning Blood"]} | setup)
    game.run.visit = Visit(ids=(reward, reward, reward, cost), max_hp=75)
    game.advance()
    return game


def test_a_run_starts_with_one_offer_from_each_group():
    games = [new_game(seed) for seed in range(400)]
    assert games[0].view()[:4] == ("event", "event", 1, 0) and DONE not in games[0].legal_actions()
    groups = [Counter(ids) for ids in zip(*map(offered, games), strict=True)]
    assert [len(group) for group in groups] == [6, 5, 7, 1]
    assert all(near(count, 400, 1 / len(group)) for group in groups[:2] for count in group.values())
    pairs = {game.view().visit.ids[2:] for game in games}
    assert len(pairs) == 4 * 7 - 3
    assert not pairs & {
        ("REMOVE_TWO", "CURSE"),
        ("TWO_FIFTY_GOLD", "NO_GOLD"),
        ("TWENTY_PERCENT_HP_BONUS", "TEN_PERCENT_HP_LOSS"),
    }


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ("REMOVE_CARD/Bash", {"lose": ["Bash"]}),
        ("UPGRADE_CARD/Bash", {"lose": ["Bash"], "gain": ["Bash+"]}),
        ("TEN_PERCENT_HP_BONUS", {"hp": 7, "max_hp": 7}),
        ("THREE_ENEMY_KILL", {"relics": ["NeowsBlessing"]}),
        ("HUNDRED_GOLD", {"gold": 100}),
        ("REMOVE_TWO/Bash/Defend_R", {"lose": ["Bash", "Defend_R"]}),
        ("TWO_FIFTY_GOLD", {"gold": 250}),
        ("TWENTY_PERCENT_HP_BONUS", {"hp": 14, "max_hp": 14}),
    ],
)
def test_fixed_rewards(choices, expected):
    reward, *picks = choices.split("/")
    assert effect(neow(reward), reward, *picks) == expected


@pytest.mark.parametrize(
    ("cost", "expected"),
    [
        ("TEN_PERCENT_HP_LOSS", {"hp": -7, "max_hp": -7}),
        ("NO_GOLD", {"gold": -99}),
        ("PERCENT_DAMAGE", {"hp": -21}),
    ],
)
def test_costs(cost, expected):
    assert effect(neow("REMOVE_TWO", cost, gold=99), "REMOVE_TWO") == expected | {"screen": "pick"}


def test_the_curse_cannot_be_transformed_away():
    game = choose(neow("TRANSFORM_TWO_CARDS", "CURSE"), "TRANSFORM_TWO_CARDS")
    assert len(offered(game)) == 10
    gained = effect(game, "Bash", "Strike_R")["gain"]
    assert sorted(CARDS[id].colour for id in gained) == ["curse", "red", "red"]


@pytest.mark.parametrize(
    ("reward", "colour", "rarities"),
    [
        ("THREE_CARDS", "red", {"common", "uncommon"}),
        ("RANDOM_COLORLESS", "colorless", {"uncommon"}),
        ("RANDOM_COLORLESS_2", "colorless", {"rare"}),
        ("THREE_RARE_CARDS", "red", {"rare"}),
    ],
)
def test_card_picks_are_distinct_skippable_and_leave_the_offset(reward, colour, rarities):
    games = [choose(neow(reward, seed=seed), reward) for seed in range(10)]
    seen = {(CARDS[id].colour, CARDS[id].rarity) for game in games for id in offered(game)}
    assert seen == {(colour, rarity) for rarity in rarities}
    for game in games:
        assert len(set(offered(game))) == 3 and DONE in game.legal_actions()
        assert game.run.odds.rare_offset == 5


def test_random_cards_and_potions():
    (card,) = effect(neow("ONE_RANDOM_RARE_CARD"), "ONE_RANDOM_RARE_CARD")["gain"]
    assert CARDS[card].rarity == "rare"
    found = effect(neow("TRANSFORM_CARD"), "TRANSFORM_CARD", "Bash")
    assert (found["lose"], len(found["gain"])) == (["Bash"], 1)
    games = [choose(neow("THREE_SMALL_POTIONS", seed=s), "THREE_SMALL_POTIONS") for s in range(5)]
    games = [choose(game, *["potion"] * 3) for game in games]
    assert all(all(game.view().potions) and game.view().odds.rare_offset == 5 for game in games)
    assert any(game.run.odds.rare_offset < 5 for game in games)


@pytest.mark.parametrize(
    ("reward", "tiers"),
    [
        ("RANDOM_COMMON_RELIC", ["starter", "common"]),
        ("ONE_RARE_RELIC", ["starter", "rare"]),
        ("BOSS_RELIC", ["boss"]),
    ],
)
def test_relics(reward, tiers):
    assert [RELICS[id].tier for id in relics(choose(neow(reward), reward))] == tiers


def test_the_swap_never_gives_black_blood():
    game = neow("BOSS_RELIC")
    game.run.relics_gone = frozenset(RELICS) - {"Black Blood"}
    assert relics(choose(game, "BOSS_RELIC")) == ["Red Circlet"]
