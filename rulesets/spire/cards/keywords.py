"""What the words on cards mean."""

import re
from typing import Final

from rulesets.spire.powers.common import FRAIL_PERCENT, VULNERABLE_PERCENT, WEAK_PERCENT

KEYWORDS: Final = {
    "Artifact": "Each point cancels one debuff.",
    "Block": "Soaks up damage. It is lost as your next turn starts.",
    "Burn": "An Unplayable Status that hurts if it is in your hand as your turn ends.",
    "Curse": "A harmful card that stays in your deck.",
    "Dazed": "An Unplayable, Ethereal Status.",
    "Dexterity": "Each point adds 1 to the Block that a card gives.",
    "Ethereal": "It is exhausted if it is in your hand as your turn ends.",
    "Exhaust": "The card leaves play for the rest of the fight.",
    "Fatal": "The hit kills, for good, an enemy that is not a Minion.",
    "Frail": f"Cards give {FRAIL_PERCENT}% less Block.",
    "Innate": "It starts each fight in your hand.",
    "Intangible": "Any damage or HP loss is cut to 1.",
    "Replay": "The card is played a second time, for free.",
    "Status": "A card that is added for one fight only.",
    "Strength": "Each point adds 1 to every attack hit.",
    "Strike": "A Strike card is any with Strike in its name.",
    "Unplayable": "It cannot be played.",
    "Upgrade": "Makes a card better. Most cards can be upgraded once.",
    "Vulnerable": f"Takes {VULNERABLE_PERCENT}% more from attacks.",
    "Weak": f"Its attacks deal {WEAK_PERCENT}% less.",
    "Wound": "An Unplayable Status.",
    "X": "The card takes all your energy, and X is that amount.",
}

_KEYWORD: Final = re.compile(rf"\b({'|'.join(KEYWORDS)})(?:s|d|ed|es)?\b", re.IGNORECASE)


def keywords_in(text: str) -> list[str]:
    """The keys of `KEYWORDS` that a text uses, in order of first use."""
    return list(dict.fromkeys([word.capitalize() for word in _KEYWORD.findall(text)]))
