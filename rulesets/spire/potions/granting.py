"""Potions that give the hero or an enemy a power."""

from rulesets.override import override
from rulesets.spire.creature import HERO
from rulesets.spire.fight.applying import apply_power, gain_power
from rulesets.spire.fight.state import Fight
from rulesets.spire.potions.base import PotionDef
from rulesets.spire.powers.base import POWERS
from rulesets.spire.powers.common import (
    ARTIFACT,
    DEXTERITY,
    DEXTERITY_DOWN,
    PLATED_ARMOR,
    REGEN,
    RITUAL,
    STRENGTH,
    STRENGTH_DOWN,
    THORNS,
    VULNERABLE,
    WEAK,
)
from rulesets.spire.powers.next_card import DUPLICATION


class Tonic(PotionDef):
    """`undone_by` is a second power, which takes the first back as the turn ends."""

    def __init__(
        self, id: str, rarity: str, potency: int, power: str, name: str = "", undone_by: str = ""
    ) -> None:
        until = " until the end of this turn" if undone_by else ""
        super().__init__(id, rarity, potency, f"Gain {{n}} {POWERS[power].name}{until}.", name=name)
        self.power = power
        self.undone_by = undone_by

    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(gain_power, self.power, potency)
        if self.undone_by:
            fight.later(gain_power, self.undone_by, potency)


Tonic("Dexterity Potion", "common", 2, DEXTERITY)
Tonic("Strength Potion", "common", 2, STRENGTH)
Tonic("SteroidPotion", "common", 5, STRENGTH, "Flex Potion", STRENGTH_DOWN)
Tonic("SpeedPotion", "common", 5, DEXTERITY, "Speed Potion", DEXTERITY_DOWN)
Tonic("Ancient Potion", "uncommon", 1, ARTIFACT)
Tonic("EssenceOfSteel", "uncommon", 4, PLATED_ARMOR, "Essence of Steel")
Tonic("LiquidBronze", "uncommon", 3, THORNS, "Liquid Bronze")
Tonic("Regen Potion", "uncommon", 5, REGEN)


class CultistPotion(Tonic):
    @override
    def text(self, potency: int) -> str:
        return f"Gain {potency} Strength as each of your turns ends."


CultistPotion("CultistPotion", "rare", 1, RITUAL, "Cultist Potion")


class DuplicationPotion(Tonic):
    @override
    def text(self, potency: int) -> str:
        cards = "card is" if potency == 1 else f"{potency} cards are"
        return f"Your next {cards} played twice."


DuplicationPotion("DuplicationPotion", "uncommon", 1, DUPLICATION, "Duplication Potion")


class Thrown(PotionDef):
    def __init__(self, id: str, rarity: str, potency: int, power: str, name: str = "") -> None:
        wording = f"Apply {{n}} {POWERS[power].name}."
        super().__init__(id, rarity, potency, wording, name=name, targeted=True)
        self.power = power

    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(apply_power, HERO, target, self.power, potency)


Thrown("FearPotion", "common", 3, VULNERABLE, "Fear Potion")
Thrown("Weak Potion", "common", 3, WEAK)
