"""The powers that colorless cards give."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import Play
from rulesets.spire.cards.pools import combat_pool
from rulesets.spire.creature import HERO, Creature, Enemy
from rulesets.spire.fight.applying import reduce_power
from rulesets.spire.fight.damage import damage_all, plain_damage
from rulesets.spire.fight.effects import NUMBER, can_wait
from rulesets.spire.fight.piles import create, random_card
from rulesets.spire.fight.playing import auto_play
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND
from rulesets.spire.powers.base import LAST, PowerDef
from rulesets.spire.powers.common import SHACKLED


def add_colorless(fight: Fight, count: int) -> None:
    for _ in range(count):
        create(fight, random_card(fight, combat_pool("colorless")), HAND, 1)


class Magnetism(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        fight.later(add_colorless, owner.amount(self.id))


MAGNETISM: Final = Magnetism(
    "Magnetism", "As each turn starts, add {a} random colorless card{s} to your hand."
).id


class Mayhem(PowerDef):
    @override
    def turn_drawn(self, fight: Fight, owner: Creature) -> None:
        fight.later(auto_play, owner.amount(self.id))


MAYHEM: Final = Mayhem(
    "Mayhem", "After each turn's draw, play the top {many}card{s} of your draw pile.", order=LAST
).id

PANACHE_CARDS: Final = 5


class Panache(PowerDef):
    """Its amount is the cards to go, and its extra the damage."""

    @override
    def stack(self, fight: Fight, owner: Creature, amount: int, source: int) -> None:
        owner.extras[self.id] = owner.extras.get(self.id, 0) + amount
        owner.set_power(self.id, owner.amount(self.id) or PANACHE_CARDS)

    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        owner.set_power(self.id, PANACHE_CARDS)

    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        to_go = owner.amount(self.id) - 1
        owner.set_power(self.id, to_go or PANACHE_CARDS)
        if not to_go:
            fight.later(damage_all, owner.extras.get(self.id, self.extra))


PANACHE: Final = Panache(
    "Panache", "After {n} more card{s} this turn, deal {extra} damage to all enemies.", extra=10
).id


class Sadistic(PowerDef):
    @override
    def debuff_landed(self, fight: Fight, owner: Creature, enemy: Enemy, power: str) -> None:
        if power != SHACKLED:
            fight.later(plain_damage, HERO, enemy.index, owner.amount(self.id))


SADISTIC: Final = Sadistic(
    "Sadistic", "An enemy takes {n} damage for each debuff that you give it."
).id

BOMB_TURNS: Final = 3


class Bomb(PowerDef):
    """Its amount is the turns to go, and its extra the damage."""

    @override
    def stack(self, fight: Fight, owner: Creature, amount: int, source: int) -> None:
        owner.extras[self.id] = owner.extras.get(self.id, 0) + amount
        owner.set_power(self.id, owner.amount(self.id) or BOMB_TURNS)

    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        fight.later(reduce_power, HERO, self.id, 1)
        if owner.amount(self.id) == 1:
            fight.later(damage_all, owner.extras.get(self.id, self.extra))


# Each Bomb is a power of its own, with a serial number. Any beyond these join the newest.
BOMBS: Final = tuple(
    [
        Bomb(
            f"TheBomb{serial}",
            "After {n} turn{s}, deal {extra} damage to all enemies.",
            name="The Bomb",
            extra=40,
        ).id
        for serial in range(20)
    ]
)


def next_bomb(owner: Creature) -> str:
    for id in BOMBS:
        if id not in owner.powers:
            return id
    return max(BOMBS, key=owner.amount)


can_wait("add colorless", add_colorless, NUMBER)
