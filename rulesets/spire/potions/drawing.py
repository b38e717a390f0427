"""The odds of a random potion."""

from typing import Final

from rulesets.rng import Rng
from rulesets.spire.potions.base import POTIONS

_COMMON_PERCENT: Final = 65
_UNCOMMON_PERCENT: Final = 25


def potion_by_rarity(rng: Rng, without: str = "") -> str:
    """A rarity by its odds, and then any potion of it other than `without`."""
    roll = rng.below(100) - _COMMON_PERCENT
    rarity = "common" if roll < 0 else "uncommon" if roll < _UNCOMMON_PERCENT else "rare"
    ids = [id for id, potion in POTIONS.items() if potion.rarity == rarity and id != without]
    return rng.choice(sorted(ids))
