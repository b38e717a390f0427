"""The parts that most moves are made of."""

from collections.abc import Callable

from rulesets.override import override
from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.creature import HERO, Enemy
from rulesets.spire.fight.applying import QueuedPower, apply_to_all
from rulesets.spire.fight.damage import QueuedBlock, QueuedEnemyHit, enemy_damage
from rulesets.spire.fight.piles import create
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DISCARD
from rulesets.spire.monsters.base import MonsterDef, MoveStep, Scaled, by_level
from rulesets.spire.phrases import how_often
from rulesets.spire.powers.base import POWERS


class Attack(MoveStep):
    def __init__(self, damage: Scaled, hits: Scaled = 1) -> None:
        self._damage = by_level(damage)
        self._hits = by_level(hits)

    def printed(self, ascension: int) -> tuple[int, int]:
        """The damage of each hit, and the hits. A subclass may work them out in the fight."""
        return self._damage[ascension], self._hits[ascension]

    @override
    def damage(self, fight: Fight, enemy: Enemy) -> int:
        return self._damage[fight.hero.ascension]

    @override
    def hits(self, fight: Fight, enemy: Enemy) -> int:
        return self._hits[fight.hero.ascension]

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        damage = self.damage(fight, enemy)
        for _ in range(self.hits(fight, enemy)):
            fight.queue.append(QueuedEnemyHit(enemy.index, damage))

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        damage, hits = self.printed(level)
        return f"Deals {damage} damage{how_often(max(hits, 1))}."


class RolledAttack(Attack):
    """One hit, of the damage that its monster rolled in secret. See `known_roll`."""

    def __init__(self) -> None:
        super().__init__(0)

    @override
    def damage(self, fight: Fight, enemy: Enemy) -> int:
        return enemy.memory["damage"]

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        roll = self.damage(fight, enemy)
        if "shown" not in enemy.memory:
            # Weak, lost Strength or Intangible can make two rolls look the same.
            dealt = enemy_damage(fight, enemy, roll)
            if enemy_damage(fight, enemy, roll - 1) < dealt < enemy_damage(fight, enemy, roll + 1):
                enemy.memory["shown"] = 1
        fight.queue.append(QueuedEnemyHit(enemy.index, roll))

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        low, high = kind.lowest_damage[level], kind.highest_damage[level]
        return f"Deals {low} to {high} damage, the same for the whole fight."


def known_roll(enemy: Enemy) -> dict[str, int]:
    """The memory of a monster with a `RolledAttack`, once a hit has given the roll away."""
    return enemy.memory if "shown" in enemy.memory else {}


class Block(MoveStep):
    def __init__(self, amount: Scaled) -> None:
        self.amount = by_level(amount)

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        fight.queue.append(QueuedBlock(enemy.index, self.amount[fight.hero.ascension]))

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return f"Gains {self.amount[level]} Block." if self.amount[level] else ""


class BlockAll(Block):
    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        for ally in fight.living():
            super().queue(fight, ally)

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return f"All enemies gain {self.amount[level]} Block."


class BlockAlly(Block):
    """For a random other monster, or for itself if it is alone."""

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        allies = [ally for ally in fight.living() if ally is not enemy]
        super().queue(fight, fight.luck.ally(allies) if allies else enemy)

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return f"Gives {self.amount[level]} Block to a random ally, or to itself if it is alone."


def power_words(power: str, amount: int) -> str:
    kind = POWERS[power]
    return f"{amount} {kind.name}" if kind.stacks and amount else kind.name


def _power_text(verb: str, power: str, amount: int) -> str:
    return f"{verb} {power_words(power, amount)}." if amount else ""


class Gain(MoveStep):
    """A power for the monster itself."""

    def __init__(self, power: str, amount: Scaled = 1) -> None:
        self.power = power
        self.amount = by_level(amount)

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        amount = self.amount[fight.hero.ascension]
        fight.queue.append(QueuedPower(enemy.index, enemy.index, self.power, amount))

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return _power_text("Gains", self.power, self.amount[level])


class GainAll(Gain):
    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        fight.later(apply_to_all, enemy.index, self.power, self.amount[fight.hero.ascension])

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return _power_text("All enemies gain", self.power, self.amount[level])


class Inflict(MoveStep):
    """A power for the hero. An amount of 0 does nothing."""

    def __init__(self, power: str, amount: Scaled = 1) -> None:
        self.power = power
        self.amount = by_level(amount)

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        fight.queue.append(
            QueuedPower(enemy.index, HERO, self.power, self.amount[fight.hero.ascension])
        )

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        amount = self.amount[level]
        return _power_text("You lose" if amount < 0 else "Applies", self.power, abs(amount))


class AddCards(MoveStep):
    def __init__(self, card: str, count: Scaled = 1, place: str = DISCARD) -> None:
        self.card = card
        self.count = by_level(count)
        self.place = place

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        fight.later(create, new_card(self.card), self.place, self.count[fight.hero.ascension])

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        count, pile = self.count[level], "discard" if self.place == DISCARD else "draw"
        return f"Adds {count} {CARDS[self.card].name} to your {pile} pile." if count else ""


class Do(MoveStep):
    """Any effect that takes the monster's index. `{n}` in the wording stands for the number."""

    def __init__(
        self, effect: Callable[[Fight, int], object], wording: str, number: Scaled = 0
    ) -> None:
        self.effect = effect
        self.wording = wording
        self.number = by_level(number)

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        fight.later(self.effect, enemy.index)

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return self.wording.format(n=self.number[level])
