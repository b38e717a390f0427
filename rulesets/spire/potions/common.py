"""The common potions."""

from rulesets.spire.creature import HERO
from rulesets.spire.fight.damage import plain_damage
from rulesets.spire.fight.state import Fight
from rulesets.spire.potions.base import PotionDef


class FirePotion(PotionDef):
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(plain_damage, HERO, target, potency)


FirePotion("Fire Potion", "common", 20, "Deal {n} damage.", targeted=True)
