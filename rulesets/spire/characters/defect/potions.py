"""The potions that only the Defect finds."""

from rulesets.override import override
from rulesets.spire.fight.orbs import channel_later, gain_slots
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DARK
from rulesets.spire.potions.base import PotionDef
from rulesets.spire.potions.granting import Tonic
from rulesets.spire.powers.common import FOCUS

Tonic("FocusPotion", "common", 2, FOCUS, "Focus Potion")


class PotionOfCapacity(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(gain_slots, potency)


PotionOfCapacity(
    "PotionOfCapacity", "uncommon", 2, "Gain {n} orb slots.", name="Potion of Capacity"
)


class EssenceOfDarkness(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        channel_later(fight, DARK, potency * fight.orb_slots)


EssenceOfDarkness(
    "EssenceOfDarkness",
    "rare",
    1,
    "Channel {n} Dark for each orb slot.",
    name="Essence of Darkness",
)
