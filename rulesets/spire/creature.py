"""Whoever has HP, Block and powers. Effects name a creature by its `index`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from rulesets.spire.fight_view import Card
from rulesets.spire.powers.base import NO_POWERS, power_hooks

if TYPE_CHECKING:
    from rulesets.spire.monsters.base import MonsterDef

HERO: Final = -1  # enemies count from 0, in order of arrival
NOBODY: Final = -2
AT_RANDOM: Final = -3  # a waiting card's target, if it is picked only as the card is played

NO_MOVE: Final = -1


@mypyc_attr(serializable=True, acyclic=True)
class Creature:
    def __init__(self, index: int, name: str, hp: int, max_hp: int) -> None:
        self.index = index
        self.name = name
        self.hp = hp
        self.max_hp = max_hp
        self.block = 0
        self.alive = True  # not dead, down or gone
        self.powers: dict[str, int] = {}  # id to amount, in the order gained
        self.extras: dict[str, int] = {}  # a power's second number, if it needs one
        self.hooks = NO_POWERS

    def amount(self, power: str) -> int:
        return self.powers.get(power, 0)

    def set_power(self, power: str, amount: int) -> None:
        """Nothing reacts, and an amount of 0 stays."""
        known = power in self.powers
        self.powers[power] = amount
        if not known:
            self.hooks = power_hooks(tuple(self.powers))

    def drop_power(self, power: str) -> None:
        if power in self.powers:
            del self.powers[power]
            self.extras.pop(power, None)
            self.hooks = power_hooks(tuple(self.powers))

    def drop_powers(self) -> None:
        self.powers = {}
        self.extras = {}
        self.hooks = NO_POWERS

    def copy_condition(self, other: Creature) -> None:
        self.block = other.block
        self.alive = other.alive
        self.powers = other.powers.copy()
        self.extras = other.extras.copy()
        self.hooks = other.hooks


@mypyc_attr(serializable=True, acyclic=True)
class Enemy(Creature):
    """One monster in a fight. It is down while it is present but not `alive`."""

    def __init__(self, index: int, kind: MonsterDef, hp: int, max_hp: int) -> None:
        super().__init__(index, kind.name, hp, max_hp)
        self.kind = kind
        self.move = NO_MOVE  # what it intends
        self.past: tuple[int, ...] = ()  # its earlier intents, performed or replaced
        self.done: tuple[int, ...] = ()  # the moves that it has performed
        self.memory: dict[str, int] = {}
        self.held: Card | None = None
        self.left = False  # it went without dying

    def intend(self, move: int) -> None:
        """Change the intent. The old one joins the history."""
        if self.move != NO_MOVE:
            self.past += (self.move,)
        self.move = move

    def clone(self) -> Enemy:
        twin = Enemy(self.index, self.kind, self.hp, self.max_hp)
        twin.copy_condition(self)
        twin.move = self.move
        twin.past = self.past
        twin.done = self.done
        twin.memory = self.memory.copy()
        twin.held = self.held
        twin.left = self.left
        return twin
