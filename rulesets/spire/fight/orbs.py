"""Orbs: their slots, their numbers, and channelling and evoking them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rulesets.spire.creature import HERO, NOBODY, Enemy
from rulesets.spire.fight.applying import gain_energy
from rulesets.spire.fight.damage import gain_block, plain_damage, random_enemy
from rulesets.spire.fight.effects import CREATURE, ID, IDS, NUMBER, can_wait
from rulesets.spire.fight.terms import DARK, FROST, LIGHTNING, MOST_ORB_SLOTS, PLASMA
from rulesets.spire.fight_view import Orb
from rulesets.spire.relics.base import REPEATS_FIRST_ORB

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight

# The passive and evoke numbers before Focus. Dark's second is what it starts with in store.
ORBS: Final = {LIGHTNING: (3, 8), FROST: (2, 5), DARK: (6, 6), PLASMA: (1, 2)}


def orb_numbers(orb: Orb, focus: int) -> tuple[int, int]:
    """Of its passive, and of evoking it."""
    passive, evoked = ORBS[orb.id]
    if orb.id == PLASMA:
        return passive, evoked
    return max(0, passive + focus), orb.stored if orb.id == DARK else max(0, evoked + focus)


def hero_focus(fight: Fight) -> int:
    total = 0
    for power in fight.hero.hooks.all:
        total += power.focus(fight.hero)
    return total


def channelled_key(id: str) -> str:
    """In `fight.memory`."""
    return f"{id} channelled"


def channelled(fight: Fight, id: str) -> int:
    """How many orbs of that kind this fight has had."""
    return fight.memory.get(channelled_key(id), 0)


def channel(fight: Fight, id: str) -> None:
    place_orb(fight, id, ORBS[DARK][1] if id == DARK else 0)


def channel_later(fight: Fight, id: str, count: int) -> None:
    for _ in range(count):
        fight.later(channel, id)


def place_orb(fight: Fight, id: str, stored: int) -> None:
    if not fight.orb_slots:
        return
    if len(fight.orbs) >= fight.orb_slots:
        fight.first(place_orb, id, stored)
        evoke(fight, 1)
        return
    fight.orbs += (Orb(id, stored),)
    fight.memory[channelled_key(id)] = channelled(fight, id) + 1
    if fight.logging:
        fight.note("channel", id)


def evoke(fight: Fight, times: int) -> None:
    """The first orb, if there is one. It leaves with the last time."""
    if not fight.orbs or times < 1:
        return
    orb = fight.orbs[0]
    amount = orb_numbers(orb, hero_focus(fight))[1]
    if times > 1:
        fight.first(evoke, times - 1)
    else:
        fight.orbs = fight.orbs[1:]
    if fight.logging:
        fight.note("evoke", orb.id)
    if orb.id == LIGHTNING:
        fight.first(_lightning, amount)
    elif orb.id == FROST:
        fight.first(gain_block, HERO, amount)
    elif orb.id == PLASMA:
        fight.first(gain_energy, amount)
    elif fight.living():
        fight.first(_orb_damage, min(fight.living(), key=_hp).index, amount)


def passive(fight: Fight, slot: int) -> None:
    """Set off the passive of the orb in that slot, whichever kind it is."""
    orb = fight.orbs[slot]
    amount = orb_numbers(orb, hero_focus(fight))[0]
    if orb.id == LIGHTNING:
        fight.later(_lightning, amount)
    elif orb.id == FROST:
        fight.later(gain_block, HERO, amount)
    elif orb.id == PLASMA:
        fight.later(gain_energy, amount)
    else:
        orbs = list(fight.orbs)
        orbs[slot] = Orb(DARK, orb.stored + amount)
        fight.orbs = tuple(orbs)


def passives(fight: Fight, ids: tuple[str, ...]) -> None:
    """Of each orb of those kinds, first to last, and then of the first again if a relic says so."""
    for slot, orb in enumerate(fight.orbs):
        if orb.id in ids:
            passive(fight, slot)
    if (
        fight.orbs
        and fight.orbs[0].id in ids
        and REPEATS_FIRST_ORB in fight.hero.relic_hooks.traits
    ):
        passive(fight, 0)


def turn_start_passives(fight: Fight) -> None:
    passives(fight, (PLASMA,))


def turn_ending_passives(fight: Fight) -> None:
    """As an effect, so that Dark has not grown yet at a pick that comes first."""
    fight.later(passives, (LIGHTNING, FROST, DARK))


def gain_slots(fight: Fight, count: int) -> None:
    """A negative count is a loss, which destroys any orb in the last slots."""
    slots = max(0, min(MOST_ORB_SLOTS, fight.orb_slots + count))
    change = slots - fight.orb_slots
    if fight.logging and change:
        name = "orb slot" if abs(change) == 1 else "orb slots"
        fight.note("gain" if change > 0 else "lose", name, abs(change))
    fight.orb_slots = slots
    fight.orbs = fight.orbs[:slots]


def _lightning(fight: Fight, amount: int) -> None:
    if any(power.chains_lightning() for power in fight.hero.hooks.all):
        for enemy in fight.living():
            _orb_damage(fight, enemy.index, amount)
        return
    target = random_enemy(fight)
    if target != NOBODY:
        _orb_damage(fight, target, amount)


def _orb_damage(fight: Fight, target: int, amount: int) -> None:
    for power in fight.enemies[target].hooks.all:
        amount = power.orb_damage(amount)
    plain_damage(fight, HERO, target, amount)


def _hp(enemy: Enemy) -> int:
    return enemy.hp


can_wait("channel", channel, ID)
can_wait("channel later", channel_later, ID, NUMBER)
can_wait("passives", passives, IDS)
can_wait("place orb", place_orb, ID, NUMBER)
can_wait("evoke", evoke, NUMBER)
can_wait("gain slots", gain_slots, NUMBER)
can_wait("lightning", _lightning, NUMBER)
can_wait("orb damage", _orb_damage, CREATURE, NUMBER)
