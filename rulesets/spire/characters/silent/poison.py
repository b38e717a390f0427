"""Poison, and the effects that several of the Silent's cards and relics use to spread it."""

from typing import Final

from rulesets.override import override
from rulesets.spire.creature import HERO, NOBODY, Creature
from rulesets.spire.fight.applying import apply_power, reduce_power
from rulesets.spire.fight.damage import enemy_loses_hp, random_enemy
from rulesets.spire.fight.effects import CREATURE, NUMBER, can_wait
from rulesets.spire.fight.state import Fight
from rulesets.spire.powers.base import PowerDef


class Poison(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        fight.later(_tick, owner.index, owner.amount(self.id))


POISON: Final = Poison(
    "Poison", "Loses {n} HP as its turn starts, and the Poison then falls by 1.", debuff=True
).id


def _tick(fight: Fight, target: int, amount: int) -> None:
    if fight.enemies[target].alive:
        if fight.logging:
            fight.note("suffer", POISON, amount, target)
        enemy_loses_hp(fight, target, amount)
        reduce_power(fight, target, POISON, 1)


def poison_random_enemy(fight: Fight, amount: int) -> None:
    target = random_enemy(fight)
    if target != NOBODY:
        apply_power(fight, HERO, target, POISON, amount)


can_wait("poison tick", _tick, CREATURE, NUMBER)
can_wait("poison random enemy", poison_random_enemy, NUMBER)
