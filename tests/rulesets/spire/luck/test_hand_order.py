"""The hand's order decides the discard pile's, and so the next shuffle."""

import pytest

from rulesets.spire.actions import CHOOSE, PLAY, move
from rulesets.spire.luck.game_fight import GameFightLuck
from rulesets.spire.luck.generator import seeded
from rulesets.spire.luck.streams import floor_streams
from tests.rulesets.spire.fight.staging import stage


@pytest.mark.parametrize(
    ("hand", "after"),
    [
        ("Armaments, Wound, Bash, Flex", "Flex, Bash, Wound"),
        ("Armaments, Bash, Wound", "Bash, Wound"),
        ("Dual Wield, Wound, Bash, Anger", "Anger, Wound, Bash, Bash"),
        ("Dual Wield, Bash, Wound", "Bash, Wound, Bash"),
    ],
)
def test_cards_that_cannot_be_picked_move_back_only_if_there_is_a_choice(hand, after):
    fight = stage(hand.split(", "))
    fight.luck = GameFightLuck(floor_streams(1, 1, seeded(1), seeded(1)))
    fight.apply(move(PLAY, 0))
    if fight.asking:
        fight.apply(move(CHOOSE, 0))
    assert [card.id for card in fight.hand] == after.split(", ")
