"""Effects and sums for damage, Block, healing and death."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from rulesets.override import override
from rulesets.spire.cards.base import HURT_WATCHERS
from rulesets.spire.creature import HERO, NOBODY, Creature, Enemy
from rulesets.spire.fight.effects import CREATURE, HITS, NUMBER, can_wait
from rulesets.spire.fight.piles import tell_piles
from rulesets.spire.fight.queue import Call, Entry
from rulesets.spire.fight.terms import CAP, DIED, DIVINITY, HIT, HP_LOSS, PLAIN, WRATH
from rulesets.spire.fight_view import NEUTRAL, Card

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight

# Keeps a product such as 30 x 1.1 from rounding down to one less than it is.
_SLACK: Final = 1e-6

WRATH_FACTOR: Final = 2  # of attack damage, both dealt and taken
DIVINITY_FACTOR: Final = 3  # of attack damage dealt


def hero_damage(fight: Fight, card: Card, base: int, enemy: Enemy | None) -> int:
    """One hit of a card, after every modifier. With no enemy, after the hero's own."""
    hero = fight.hero
    for relic in hero.relic_hooks.base_damage:
        base = relic.base_damage(fight, card, base)
    stance, factor = fight.stance, 1
    if stance != NEUTRAL:
        factor = WRATH_FACTOR if stance == WRATH else DIVINITY_FACTOR if stance == DIVINITY else 1
    if not hero.hooks.dealing and (enemy is None or not enemy.hooks.receiving):
        return base * factor
    return _modified(fight, hero, enemy, base, factor)


def enemy_damage(fight: Fight, enemy: Enemy, base: int) -> int:
    """One hit of an enemy's attack, after every modifier."""
    factor = WRATH_FACTOR if fight.stance == WRATH else 1
    damage = base * factor
    if enemy.hooks.dealing or fight.hero.hooks.receiving:
        damage = _modified(fight, enemy, fight.hero, base, factor)
    for power in enemy.hooks.dealing_rounded:
        damage = power.dealing_rounded(damage)
    return damage


def _modified(
    fight: Fight, attacker: Creature, victim: Creature | None, base: int, stance_factor: int
) -> int:
    damage = float(base)
    for power in attacker.hooks.dealing:
        damage = power.dealing(fight, attacker, damage)
    if stance_factor != 1:
        damage *= stance_factor
    if victim is not None:
        for power in victim.hooks.receiving:
            damage = power.receiving(fight, victim, damage)
    return int(damage + _SLACK) if damage > 0 else 0


def card_block(fight: Fight, base: int) -> int:
    """A card's Block, after every modifier."""
    hero = fight.hero
    if not hero.hooks.card_block:
        return base if base > 0 else 0
    block = float(base)
    for power in hero.hooks.card_block:
        block = power.card_block(hero, block)
    return int(block) if block > 0 else 0


def hit(fight: Fight, target: int, amount: int) -> int:
    """The hero's attack hit, of an amount from `hero_damage`. Returns the HP lost."""
    return _damage_enemy(fight, HERO, fight.enemies[target], amount, HIT)


@mypyc_attr(acyclic=True, free_list_len=1)
class QueuedHit(Entry):
    def __init__(self, target: int, amount: int) -> None:
        super().__init__()
        self.target = target
        self.amount = amount

    @override
    def call(self) -> Call:
        return hit, (self.target, self.amount)

    @override
    def resolve(self, fight: Fight) -> None:
        hit(fight, self.target, self.amount)


def hit_each(fight: Fight, amounts: tuple[tuple[int, int], ...]) -> int:
    """One hit on each of some enemies, by index and amount. Returns the HP lost in all."""
    lost = 0
    for target, amount in amounts:
        lost += _damage_enemy(fight, HERO, fight.enemies[target], amount, HIT)
    return lost


def enemy_hit(fight: Fight, source: int, base: int) -> int:
    """An enemy's attack hit, modified as it lands. Returns the HP lost."""
    enemy = fight.enemies[source]
    if not enemy.alive:
        return 0
    return _damage_hero(fight, source, enemy_damage(fight, enemy, base), HIT)


@mypyc_attr(acyclic=True, free_list_len=1)
class QueuedEnemyHit(Entry):
    def __init__(self, source: int, base: int) -> None:
        super().__init__()
        self.source = source
        self.base = base

    @override
    def call(self) -> Call:
        return enemy_hit, (self.source, self.base)

    @override
    def resolve(self, fight: Fight) -> None:
        enemy_hit(fight, self.source, self.base)


def plain_damage(fight: Fight, source: int, target: int, amount: int) -> None:
    """The hero as both source and target makes it self-inflicted. A source may be NOBODY."""
    if target == HERO:
        _damage_hero(fight, source, amount, PLAIN)
    else:
        _damage_enemy(fight, source, fight.enemies[target], amount, PLAIN)


def damage_all(fight: Fight, amount: int) -> None:
    """Plain damage to every living enemy."""
    for enemy in fight.living():
        _damage_enemy(fight, HERO, enemy, amount, PLAIN)


def damage_random_enemy(fight: Fight, amount: int) -> None:
    target = random_enemy(fight)
    if target != NOBODY:
        plain_damage(fight, HERO, target, amount)


def lose_hp(fight: Fight, amount: int) -> None:
    """The hero's self-inflicted HP loss."""
    _damage_hero(fight, HERO, amount, HP_LOSS)


def enemy_loses_hp(fight: Fight, target: int, amount: int) -> None:
    """HP loss that the hero causes. Block does not absorb it."""
    _damage_enemy(fight, HERO, fight.enemies[target], amount, HP_LOSS)


def _damage_hero(fight: Fight, source: int, amount: int, how: int) -> int:
    hero = fight.hero
    for power in hero.hooks.capping:
        amount = power.capping(amount)
    blocked = 0
    if hero.block and how != HP_LOSS:
        blocked = amount if amount < hero.block else hero.block
        hero.block -= blocked
        amount -= blocked
    if amount:
        for power in hero.hooks.unblocked:
            amount = power.unblocked(fight, hero, amount)
    if how == HIT:
        for power in hero.hooks.attacked:
            power.attacked(fight, hero, source, amount)
        for relic in hero.relic_hooks.hit_taken:
            amount = relic.hit_taken(amount)
    if amount:
        for relic in hero.relic_hooks.losing_hp:
            amount = relic.losing_hp(hero, amount)
    if fight.logging:
        type = "block" if blocked and not amount else "lose hp"
        fight.note(type, "", amount, HERO, source, blocked)
    if amount <= 0:
        return 0
    lost = amount if amount < hero.hp else hero.hp
    hero.hp -= lost
    fight.tally.hp_lost += lost
    _react_to_hp_drop(fight, source, amount, how)
    if not hero.hp:
        _face_death(fight, source)
    return lost


def _react_to_hp_drop(fight: Fight, source: int, amount: int, how: int) -> None:
    hero = fight.hero
    fight.tally.times_hurt += 1
    if how != HP_LOSS:
        fight.tally.damaged = True
    for power in hero.hooks.hp_lost:
        power.hp_lost(fight, hero, source, amount, how)
    for relic in hero.relic_hooks.hp_lost:
        relic.hp_lost(fight, amount)
    if how == HIT:
        attacker = fight.enemies[source]
        for power in attacker.hooks.wounded_hero:
            power.wounded_hero(fight, attacker)
    tell_piles(fight, HURT_WATCHERS, "hero_hurt")


def _face_death(fight: Fight, source: int) -> None:
    hero = fight.hero
    saviour = hero.save_from_death()
    if saviour:
        if fight.logging:
            fight.note("revive", saviour, hero.hp)
        _react_to_healing(fight)
    else:
        hero.alive = False
        fight.result = DIED
        fight.tally.killer = fight.enemies[source].name if source >= 0 else ""
        if fight.logging:
            fight.note("die", source=source)


def _damage_enemy(fight: Fight, source: int, enemy: Enemy, amount: int, how: int) -> int:
    if not enemy.alive:
        return 0
    relics = fight.hero.relic_hooks
    for power in enemy.hooks.capping:
        amount = power.capping(amount)
    blocked = 0
    if enemy.block and amount and how != HP_LOSS:
        blocked = amount if amount < enemy.block else enemy.block
        enemy.block -= blocked
        amount -= blocked
        if not enemy.block:
            for relic in relics.block_broken:
                relic.block_broken(fight, enemy)
    if how == HIT:
        for relic in relics.hit_dealt:
            amount = relic.hit_dealt(amount)
    if amount:
        for power in enemy.hooks.unblocked:
            amount = power.unblocked(fight, enemy, amount)
    if how == HIT:
        for power in fight.hero.hooks.hit_landed:
            power.hit_landed(fight, fight.hero, enemy, amount)
        for power in enemy.hooks.attacked:
            power.attacked(fight, enemy, source, amount)
    lost = amount if amount < enemy.hp else enemy.hp
    if fight.logging:
        type = "block" if blocked and not lost else "lose hp"
        fight.note(type, "", lost, enemy.index, source, blocked)
    if lost <= 0:
        return 0
    enemy.hp -= lost
    if amount > fight.tally.biggest_hit:
        fight.tally.biggest_hit = amount
    for power in enemy.hooks.hp_lost:
        power.hp_lost(fight, enemy, source, amount, how)
    if enemy.hp:
        enemy.kind.hp_lost(fight, enemy, amount)
    else:
        kill(fight, enemy.index)
    return lost


def kill(fight: Fight, target: int) -> None:
    """The enemy dies, or goes down if its kind says so. One that is already down dies for good."""
    enemy = fight.enemies[target]
    if enemy not in fight.present:
        return
    if not enemy.alive:
        fight.present.remove(enemy)
        return
    down = enemy.kind.goes_down(fight, enemy)
    enemy.hp = enemy.block = 0
    enemy.alive = False
    if not down:
        fight.present.remove(enemy)
    if fight.logging:
        fight.note("fall" if down else "die", target=target)
    powers = enemy.powers.copy()
    for power in enemy.hooks.all:
        power.died(fight, enemy)
    enemy.kind.died(fight, enemy)
    if fight.present:
        for relic in fight.hero.relic_hooks.all:
            relic.enemy_died(fight, powers)


def hit_is_fatal(fight: Fight, target: int, amount: int) -> bool:
    """Land a hit, and say whether it killed, for good, an enemy that is not a minion."""
    enemy = fight.enemies[target]
    counts = enemy.alive and not any(power.minion for power in enemy.hooks.all)
    hit(fight, target, amount)
    return counts and enemy not in fight.present


def random_enemy(fight: Fight) -> int:
    """A living enemy's index, or NOBODY."""
    living = fight.living()
    return fight.luck.target(living).index if living else NOBODY


def gain_block(fight: Fight, target: int, amount: int) -> None:
    """Unmodified: a card's amount comes from `card_block`."""
    owner: Creature = fight.hero if target == HERO else fight.enemies[target]
    if amount <= 0 or not owner.alive:
        return
    block = owner.block + amount
    owner.block = block if block < CAP else CAP
    if fight.logging:
        fight.note("gain block", "", amount, target)
    for power in owner.hooks.block_gained:
        power.block_gained(fight, owner)


@mypyc_attr(acyclic=True, free_list_len=1)
class QueuedBlock(Entry):
    def __init__(self, target: int, amount: int) -> None:
        super().__init__()
        self.target = target
        self.amount = amount

    @override
    def call(self) -> Call:
        return gain_block, (self.target, self.amount)

    @override
    def resolve(self, fight: Fight) -> None:
        gain_block(fight, self.target, self.amount)


def heal(fight: Fight, target: int, amount: int) -> None:
    owner = fight.creature(target)
    if not owner.alive or amount <= 0:
        return
    if target == HERO:
        amount = fight.hero.heal(amount)
        _react_to_healing(fight)
    else:
        amount = min(amount, owner.max_hp - owner.hp)
        owner.hp += amount
    if fight.logging and amount:
        fight.note("heal", "", amount, target)


def gain_max_hp(fight: Fight, amount: int) -> None:
    fight.hero.gain_max_hp(amount)
    if fight.logging:
        fight.note("gain", "max HP", amount)
    _react_to_healing(fight)


def gain_gold(fight: Fight, amount: int) -> None:
    hero = fight.hero
    gold, hp = hero.gold, hero.hp
    hero.gain_gold(amount)
    if fight.logging and hero.gold != gold:
        fight.note("gain", "gold", hero.gold - gold)
    if hero.hp != hp:
        _react_to_healing(fight)


def _react_to_healing(fight: Fight) -> None:
    for relic in fight.hero.relic_hooks.all:
        relic.healed(fight)


# The effects that still resolve once no enemy is left. Content may add its own.
OUTLASTING: Final[set[Callable[..., object]]] = {plain_damage, lose_hp, gain_block, heal}


can_wait("hit", hit, CREATURE, NUMBER)
can_wait("hit each", hit_each, HITS)
can_wait("damage", plain_damage, CREATURE, CREATURE, NUMBER)
can_wait("damage all", damage_all, NUMBER)
can_wait("damage random enemy", damage_random_enemy, NUMBER)
can_wait("lose hp", lose_hp, NUMBER)
can_wait("enemy loses hp", enemy_loses_hp, CREATURE, NUMBER)
can_wait("gain block", gain_block, CREATURE, NUMBER)
can_wait("heal", heal, CREATURE, NUMBER)
