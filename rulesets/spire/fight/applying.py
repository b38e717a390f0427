"""Effects that give and take powers and energy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from rulesets.override import override
from rulesets.spire.creature import HERO, Creature
from rulesets.spire.fight.effects import CREATURE, ID, NUMBER, can_wait
from rulesets.spire.fight.queue import Call, Entry
from rulesets.spire.fight.terms import CAP
from rulesets.spire.powers.base import POWERS

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight


def apply_power(fight: Fight, source: int, target: int, power: str, amount: int) -> None:
    hero = fight.hero
    owner: Creature = hero if target == HERO else fight.enemies[target]
    kind = POWERS[power]
    if not owner.alive or not amount or (not kind.stacks and power in owner.powers):
        return
    if source == HERO and target != HERO:
        for relic in hero.relic_hooks.inflicting:
            amount = relic.inflicting(power, amount)
    debuff = kind.is_debuff(amount)
    if debuff and _resists(fight, owner, power):
        if fight.logging:
            fight.note("resist", kind.name, amount, target, source)
        return
    if fight.logging:
        gained, lost = ("gain", "lose") if kind.stacks else ("get", "part with")
        fight.note(gained if amount > 0 else lost, kind.name, abs(amount), target, source)
    kind.stack(fight, owner, amount, source)
    if debuff and source == HERO and target != HERO:
        enemy = fight.enemies[target]
        for held in hero.hooks.debuff_landed:
            held.debuff_landed(fight, hero, enemy, power)
        for relic in hero.relic_hooks.debuff_landed:
            relic.debuff_landed(fight, enemy, power)


@mypyc_attr(acyclic=True, free_list_len=1)
class QueuedPower(Entry):
    def __init__(self, source: int, target: int, power: str, amount: int) -> None:
        super().__init__()
        self.source = source
        self.target = target
        self.power = power
        self.amount = amount

    @override
    def call(self) -> Call:
        return apply_power, (self.source, self.target, self.power, self.amount)

    @override
    def resolve(self, fight: Fight) -> None:
        apply_power(fight, self.source, self.target, self.power, self.amount)


def _resists(fight: Fight, owner: Creature, power: str) -> bool:
    if owner.index == HERO:
        for relic in fight.hero.relic_hooks.refuses:
            if relic.refuses(power):
                return True
    for held in owner.hooks.cancels_debuff:  # noqa: SIM110 - a generator would cost more
        if held.cancels_debuff(fight, owner):
            return True
    return False


def gain_power(fight: Fight, power: str, amount: int) -> None:
    """The hero gives itself a power."""
    apply_power(fight, HERO, HERO, power, amount)


def apply_to_all(fight: Fight, source: int, power: str, amount: int) -> None:
    """To every living enemy."""
    for enemy in fight.present:
        apply_power(fight, source, enemy.index, power, amount)


def reduce_power(fight: Fight, target: int, power: str, amount: int) -> None:
    """Not a debuff. At 0 the power goes."""
    owner = fight.creature(target)
    left = owner.amount(power) - amount
    if left > 0:
        owner.powers[power] = left
    else:
        owner.drop_power(power)


def remove_power(fight: Fight, target: int, power: str) -> None:
    fight.creature(target).drop_power(power)


def remove_debuffs(fight: Fight, target: int) -> None:
    owner = fight.creature(target)
    for kind in owner.hooks.all:
        if kind.is_debuff(owner.amount(kind.id)):
            owner.drop_power(kind.id)


def gain_energy(fight: Fight, amount: int) -> None:
    """A negative amount is a loss."""
    energy = max(0, min(CAP, fight.energy + amount))
    if fight.logging and energy != fight.energy:
        fight.note("gain" if amount > 0 else "lose", "energy", abs(energy - fight.energy))
    fight.energy = energy


can_wait("apply power", apply_power, CREATURE, CREATURE, ID, NUMBER)
can_wait("gain power", gain_power, ID, NUMBER)
can_wait("apply to all", apply_to_all, CREATURE, ID, NUMBER)
can_wait("reduce power", reduce_power, CREATURE, ID, NUMBER)
can_wait("remove power", remove_power, CREATURE, ID)
can_wait("remove debuffs", remove_debuffs, CREATURE)
can_wait("gain energy", gain_energy, NUMBER)
