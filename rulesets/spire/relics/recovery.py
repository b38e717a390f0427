"""Relics that heal in and after fights, or bring the hero back."""

from typing import Final

from rulesets.override import override
from rulesets.spire.creature import HERO
from rulesets.spire.fight.damage import heal
from rulesets.spire.fight.state import Fight
from rulesets.spire.hero import Hero
from rulesets.spire.relics.numbered import Numbered

USED_UP: Final = -2  # the real game's counter for a relic that is spent


class MeatOnTheBone(Numbered):
    @override
    def fight_ending(self, fight: Fight) -> None:
        if 2 * fight.hero.hp <= fight.hero.max_hp:
            fight.hero.heal(self.n)


MeatOnTheBone(
    "Meat on the Bone",
    "uncommon",
    "If you end a fight at half your HP or less, heal {n} HP.",
    12,
    last_floor=48,
)


class FaceOfCleric(Numbered):
    @override
    def fight_ended(self, fight: Fight) -> None:
        fight.hero.gain_max_hp(self.n)


FaceOfCleric(
    "FaceOfCleric", "special", "Gain {n} max HP after each fight.", 1, name="Face Of Cleric"
)


class BloodVial(Numbered):
    @override
    def fight_started(self, fight: Fight) -> None:
        fight.first(heal, HERO, self.n)


BloodVial("Blood Vial", "common", "Heal {n} HP as each fight starts.", 2)


class Pantograph(Numbered):
    @override
    def fight_started(self, fight: Fight) -> None:
        if fight.room == "boss":
            fight.first(heal, HERO, self.n)


Pantograph("Pantograph", "uncommon", "Heal {n} HP as each boss fight starts.", 25)


class ToyOrnithopter(Numbered):
    @override
    def potion_used(self, hero: Hero, fight: Fight | None) -> None:
        if fight is None:
            hero.heal(self.n)
        else:
            # At the front, since the potion may end the fight or wait for a pick.
            fight.first(heal, HERO, self.n)


ToyOrnithopter("Toy Ornithopter", "common", "Heal {n} HP whenever you use a potion.", 5)


class LizardTail(Numbered):
    @override
    def revive(self, hero: Hero) -> bool:
        if hero.relics[self.id] == USED_UP:
            return False
        hero.relics[self.id] = USED_UP
        hero.heal(max(1, hero.max_hp * self.n // 100))
        return True


LizardTail("Lizard Tail", "rare", "Once, instead of dying, heal to {n}% of your max HP.", 50)
