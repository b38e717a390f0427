"""What the words on cards mean."""

import re
from typing import Final

from rulesets.spire.fight.orbs import ORBS
from rulesets.spire.fight.stances import CALM_ENERGY, DIVINITY_ENERGY
from rulesets.spire.fight.terms import DARK, FROST, LIGHTNING, PLASMA
from rulesets.spire.powers.common import FRAIL_PERCENT, VULNERABLE_PERCENT, WEAK_PERCENT

KEYWORDS: Final = {
    "Artifact": "Each point cancels one debuff.",
    "Block": "Soaks up damage. It is lost as your next turn starts.",
    "Burn": "An Unplayable Status that hurts if it is in your hand as your turn ends.",
    "Calm": f"A stance. Leaving it gives {CALM_ENERGY} energy.",
    "Channel": "Puts an orb in an empty slot. If there is none, your oldest orb is evoked first.",
    "Curse": "A harmful card that stays in your deck.",
    "Dark": (
        f"An orb that stores {ORBS[DARK][1]} damage, and {ORBS[DARK][0]} more as each turn ends."
        " Evoked, it deals that to the enemy with the least HP."
    ),
    "Dazed": "An Unplayable, Ethereal Status.",
    "Dexterity": "Each point adds 1 to the Block that a card gives.",
    "Divinity": f"A stance for this turn: gain {DIVINITY_ENERGY} energy, and attack for triple.",
    "Ethereal": "It is exhausted if it is in your hand as your turn ends.",
    "Evoke": "Your oldest orb has its strong effect, and leaves its slot.",
    "Exhaust": "The card leaves play for the rest of the fight.",
    "Fatal": "The hit kills, for good, an enemy that is not a Minion.",
    "Focus": "Each point adds 1 to the numbers of Lightning and Frost, and to Dark's growth.",
    "Frail": f"Cards give {FRAIL_PERCENT}% less Block.",
    "Frost": "An orb that gives {} Block as each turn ends, and {} when evoked.".format(
        *ORBS[FROST]
    ),
    "Innate": "It starts each fight in your hand.",
    "Insight": "A Skill that costs 0, draws 2 cards, and has Retain and Exhaust.",
    "Intangible": "Any damage or HP loss is cut to 1.",
    "Lightning": (
        "An orb that deals {} damage to a random enemy as each turn ends, and {} when evoked."
    ).format(*ORBS[LIGHTNING]),
    "Mantra": "At 10 Mantra, you lose 10 and enter Divinity.",
    "Miracle": "A Skill that costs 0, gives 1 energy, and has Retain and Exhaust.",
    "Plasma": "An orb that gives {} energy as each turn starts, and {} when evoked.".format(
        *ORBS[PLASMA]
    ),
    "Poison": "As its turn starts, an enemy loses 1 HP for each point, and then 1 point.",
    "Replay": "The card is played a second time, for free.",
    "Retain": "It stays in your hand as your turn ends.",
    "Safety": "A Skill that costs 1, gives 12 Block, and has Retain and Exhaust.",
    "Scry": "See that many cards at the top of your draw pile, and discard any of them.",
    "Shiv": "An Attack that costs 0, deals 4 damage (6 if upgraded) and exhausts.",
    "Smite": "An Attack that costs 1, deals 12 damage, and has Retain and Exhaust.",
    "Status": "A card that is added for one fight only.",
    "Strength": "Each point adds 1 to every attack hit.",
    "Strike": "A Strike card is any with Strike in its name.",
    "Unplayable": "It cannot be played.",
    "Upgrade": "Makes a card better. Most cards can be upgraded once.",
    "Vulnerable": f"Takes {VULNERABLE_PERCENT}% more from attacks.",
    "Weak": f"Its attacks deal {WEAK_PERCENT}% less.",
    "Wound": "An Unplayable Status.",
    "Wrath": "A stance. Attacks deal double, both by you and to you.",
    "X": "The card takes all your energy, and X is that amount.",
}

_KEYWORD: Final = re.compile(
    rf"\b(?!Dark Embrace|Dark Shackles)({'|'.join(KEYWORDS)})(?:s|d|ed|es)?\b", re.IGNORECASE
)


def keywords_in(text: str) -> list[str]:
    """The keys of `KEYWORDS` that a text uses, in order of first use."""
    return list(dict.fromkeys([word.capitalize() for word in _KEYWORD.findall(text)]))
