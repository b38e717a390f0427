"""Relics that react to harm, deaths, debuffs, exhausts and shuffles."""

from rulesets.override import override
from rulesets.spire.cards.pools import combat_pool
from rulesets.spire.creature import HERO, Enemy
from rulesets.spire.fight.applying import apply_power, gain_energy
from rulesets.spire.fight.damage import gain_block
from rulesets.spire.fight.effects import can_wait
from rulesets.spire.fight.piles import create, draw_cards, fresh_card
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND
from rulesets.spire.fight_view import Card
from rulesets.spire.powers.common import VULNERABLE
from rulesets.spire.relics.base import RelicDef
from rulesets.spire.relics.numbered import KeepsCount, Numbered


class CentennialPuzzle(Numbered):
    @override
    def hp_lost(self, fight: Fight, amount: int) -> None:
        if not fight.memory.get(self.id):
            fight.memory[self.id] = 1
            fight.first(draw_cards, self.n)


CentennialPuzzle(
    "Centennial Puzzle", "common", "The first time that you lose HP in a fight, draw {n} cards.", 3
)


class GremlinHorn(Numbered):
    @override
    def enemy_died(self, fight: Fight, powers: dict[str, int]) -> None:
        fight.later(gain_energy, self.n)
        fight.later(draw_cards, self.n)


GremlinHorn(
    "Gremlin Horn", "uncommon", "Whenever an enemy dies, gain {n} energy and draw {n} card.", 1
)


class HandDrill(Numbered):
    @override
    def block_broken(self, fight: Fight, enemy: Enemy) -> None:
        fight.later(apply_power, HERO, enemy.index, VULNERABLE, self.n)


HandDrill(
    "HandDrill",
    "shop",
    "Whenever an enemy's Block is broken, apply {n} Vulnerable to it.",
    2,
    name="Hand Drill",
)


class DeadBranch(RelicDef):
    @override
    def card_exhausted(self, fight: Fight, card: Card) -> None:
        fight.luck.reserve_card(combat_pool(fight.hero.colour))
        fight.later(_sprout)


def _sprout(fight: Fight) -> None:
    create(
        fight, fresh_card(fight, fight.luck.reserved_card(combat_pool(fight.hero.colour))), HAND, 1
    )


DeadBranch("Dead Branch", "rare", "Whenever a card is exhausted, add a random card to your hand.")


class Sundial(KeepsCount):
    @override
    def shuffled(self, fight: Fight) -> None:
        if self.count(fight):
            fight.later(gain_energy, self.n)


Sundial("Sundial", "uncommon", "For every {at} shuffles of your draw pile, gain {n} energy.", 2, 3)


class Abacus(Numbered):
    @override
    def shuffled(self, fight: Fight) -> None:
        fight.later(gain_block, HERO, self.n)


Abacus(
    "TheAbacus",
    "shop",
    "Whenever you shuffle your draw pile, gain {n} Block.",
    6,
    name="The Abacus",
)


can_wait("sprout", _sprout)
