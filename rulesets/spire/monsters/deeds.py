"""The parts that most moves are made of."""

from rulesets.spire.cards.base import new_card
from rulesets.spire.creature import HERO, Enemy
from rulesets.spire.fight.applying import apply_power
from rulesets.spire.fight.damage import enemy_hit, gain_block
from rulesets.spire.fight.piles import create
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DISCARD
from rulesets.spire.monsters.base import Deed, Scaled, by_level


class Attack(Deed):
    def __init__(self, damage: Scaled, hits: Scaled = 1) -> None:
        self._damage = by_level(damage)
        self._hits = by_level(hits)

    def damage(self, fight: Fight, enemy: Enemy) -> int:
        return self._damage[fight.hero.ascension]

    def hits(self, fight: Fight, enemy: Enemy) -> int:
        return self._hits[fight.hero.ascension]

    def queue(self, fight: Fight, enemy: Enemy) -> None:
        damage = self.damage(fight, enemy)
        for _ in range(self.hits(fight, enemy)):
            fight.later(enemy_hit, enemy.index, damage)


class Block(Deed):
    def __init__(self, amount: Scaled) -> None:
        self.amount = by_level(amount)

    def queue(self, fight: Fight, enemy: Enemy) -> None:
        fight.later(gain_block, enemy.index, self.amount[fight.hero.ascension])


class Gain(Deed):
    """A power for the monster itself."""

    def __init__(self, power: str, amount: Scaled = 1) -> None:
        self.power = power
        self.amount = by_level(amount)

    def queue(self, fight: Fight, enemy: Enemy) -> None:
        amount = self.amount[fight.hero.ascension]
        fight.later(apply_power, enemy.index, enemy.index, self.power, amount)


class Inflict(Deed):
    """A power for the hero. An amount of 0 does nothing."""

    def __init__(self, power: str, amount: Scaled = 1) -> None:
        self.power = power
        self.amount = by_level(amount)

    def queue(self, fight: Fight, enemy: Enemy) -> None:
        fight.later(apply_power, enemy.index, HERO, self.power, self.amount[fight.hero.ascension])


class AddCards(Deed):
    def __init__(self, card: str, count: Scaled = 1, place: str = DISCARD) -> None:
        self.card = card
        self.count = by_level(count)
        self.place = place

    def queue(self, fight: Fight, enemy: Enemy) -> None:
        fight.later(create, new_card(self.card), self.place, self.count[fight.hero.ascension])
