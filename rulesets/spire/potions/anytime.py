"""Potions that also work outside fights."""

from typing import Final

from rulesets.override import override
from rulesets.spire.fight.damage import gain_max_hp
from rulesets.spire.fight.state import Fight
from rulesets.spire.hero import Hero
from rulesets.spire.luck.draws import Draws
from rulesets.spire.potions.base import POTIONS, PotionDef
from rulesets.spire.relics.base import NO_NEW_POTIONS


class FruitJuice(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(gain_max_hp, potency)

    @override
    def use_outside(self, hero: Hero, potency: int, draws: Draws) -> None:
        hero.gain_max_hp(potency)


_FRUIT_JUICE: Final = FruitJuice("Fruit Juice", "rare", 5, "Gain {n} max HP.", anytime=True)


class EntropicBrew(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(brew, len(fight.hero.potions))

    @override
    def use_outside(self, hero: Hero, potency: int, draws: Draws) -> None:
        if NO_NEW_POTIONS not in hero.relic_hooks.traits:
            empty, slots = hero.potions.count(None), len(hero.potions)
            for id in draws.brewed_potions(hero.character, empty, slots):
                hero.potions[hero.potions.index(None)] = id


def brew(fight: Fight, count: int) -> None:
    """An effect: that many random potions, of which those without an empty slot are lost."""
    potions = fight.hero.potions
    room = 0 if NO_NEW_POTIONS in fight.hero.relic_hooks.traits else potions.count(None)
    for id in fight.luck.potions(fight.hero.character, min(count, room), count, _FRUIT_JUICE.id):
        potions[potions.index(None)] = id
        if fight.logging:
            fight.note("get", POTIONS[id].name)


EntropicBrew(
    "EntropicBrew",
    "rare",
    0,
    "Fill your empty potion slots with random potions.",
    name="Entropic Brew",
    anytime=True,
)


class Fairy(PotionDef):
    @override
    def usable(self, fight: Fight) -> bool:
        return False

    @override
    def revive(self, hero: Hero, potency: int) -> bool:
        hero.heal(max(1, hero.max_hp * potency // 100))
        return True


Fairy(
    "FairyPotion",
    "rare",
    30,
    "Instead of dying, spend this to heal to {n}% of your max HP.",
    name="Fairy in a Bottle",
)
