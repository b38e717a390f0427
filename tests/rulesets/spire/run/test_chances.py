"""The chances that a player is shown are those with which the run rolls."""

from collections import Counter

import pytest

from rulesets.rng import Rng
from rulesets.spire import RULESET
from rulesets.spire.run import chances
from rulesets.spire.run.card_offers import card_reward
from rulesets.spire.run.deck import rarity_of
from rulesets.spire.run.rewards import roll_potion
from rulesets.spire.run.unknown_rooms import roll_room
from rulesets.spire.view import Floor, Odds, Relic

START = RULESET.new_game(RULESET.settle_options({}), 1).view()
ROLLS = 1500


def with_odds(relics=(), **odds):
    return START._replace(odds=Odds(**odds), relics=tuple(relics))


def runs(view, **fields):
    for seed in range(ROLLS):
        run = RULESET.sample(view, Rng(seed)).run
        for name, value in fields.items():
            setattr(run, name, value)
        yield run


@pytest.mark.extended
@pytest.mark.parametrize(
    ("room", "relics"),
    [("monster", []), ("elite", [Relic("Question Card"), Relic("Nloth's Gift")])],
)
def test_a_fights_rewards(room, relics):
    view, rares, potions = with_odds(relics, rare_offset=-6, potion=70), 0, 0
    for run in runs(view, room=room):
        rares += "rare" in map(rarity_of, card_reward(run))
        potions += len(roll_potion(run, 0))
    assert rares / ROLLS == pytest.approx(chances.rare_card_chance(view, room), abs=0.035)
    assert potions / ROLLS == pytest.approx(chances.potion_chance(view), abs=0.035)


def test_the_first_offer_of_a_run_can_hold_no_rare_card():
    assert chances.rare_card_chance(START, "monster") == pytest.approx(0)


@pytest.mark.extended
def test_an_unknown_room():
    view = with_odds(fight=30, shop=12, chest=8)
    rolled = Counter(map(roll_room, runs(view)))
    shares = {room: count / ROLLS for room, count in rolled.items()}
    assert shares == pytest.approx(chances.unknown_room_chances(view), abs=0.035)


def test_what_rules_out_a_kind_of_unknown_room():
    after_shop = START._replace(room="", history=(Floor(3, "shop", "", 80, 80),))
    assert chances.unknown_room_chances(after_shop) == {
        "monster": 0.1,
        "chest": 0.02,
        "event": 0.88,
    }
    assert "monster" not in chances.unknown_room_chances(with_odds([Relic("Juzu Bracelet")]))
    assert chances.unknown_room_chances(with_odds([Relic("Tiny Chest", 3)])) == {"chest": 1.0}
