import re

import pytest

from rulesets.spire.cards.base import CARDS, card_text, new_card
from rulesets.spire.narration import new_event
from rulesets.spire.notes import name_of
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS

STIFF = re.compile(
    r"(?<!next) [12] times?|\b(next|first|any|top) 1\b|\b1 random| 1 \w+ cards|\d x |"
    r"\b[Aa]dd [^.]* into\b|\ba [AEIO]|[{}]"
)


def test_no_text_counts_as_a_machine_would():
    texts = [card_text(new_card(id, upgrades)) for id in CARDS for upgrades in (0, 1)]
    texts += [power.text(amount) for power in POWERS.values() for amount in (1, 2)]
    texts += [potion.text(potion.potency * n) for potion in POTIONS.values() for n in (1, 2)]
    texts += [relic.text for relic in RELICS.values()]
    assert [text for text in texts if STIFF.search(text)] == []


@pytest.mark.parametrize(
    ("id", "upgrades", "text"),
    [
        ("Twin Strike", 0, "Deal 5 damage twice."),
        ("Double Tap", 0, "This turn, replay your next Attack."),
        ("Double Tap", 1, "This turn, replay your next 2 Attacks."),
        ("Chaos", 0, "Channel a random orb."),
        ("Chaos", 1, "Channel 2 random orbs."),
        ("Evaluate", 0, "Gain 6 Block. Put an Insight into your draw pile."),
    ],
)
def test_a_card_says_its_number_in_plain_words(id, upgrades, text):
    assert card_text(new_card(id, upgrades)) == text


def test_encounters_are_named_as_their_monsters_are():
    names = [name_of(id) for id in ("2 Louse", "Shell Parasite", "3 Cultists")]
    assert names == ["2 Lice", "Shelled Parasite", "3 Cultists"]


def test_a_loss_to_come_is_not_told_as_a_gain():
    told = new_event("gain", "Strength Down", 3).text
    assert told == "You will lose 3 Strength as this turn ends."
