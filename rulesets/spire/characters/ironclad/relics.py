"""The relics that only the Ironclad finds."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import new_card
from rulesets.spire.creature import HERO, NOBODY, Creature, Enemy
from rulesets.spire.fight.applying import apply_power, apply_to_all, gain_power
from rulesets.spire.fight.damage import damage_all
from rulesets.spire.fight.piles import create, draw_cards
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DRAW
from rulesets.spire.fight_view import Card
from rulesets.spire.hero import Hero
from rulesets.spire.powers.common import NEXT_TURN_BLOCK, STRENGTH, VULNERABLE, WEAK
from rulesets.spire.relics.numbered import Numbered
from rulesets.spire.relics.run_base import Replacement


class BurningBlood(Numbered):
    @override
    def fight_ended(self, fight: Fight) -> None:
        fight.hero.heal(self.n)


_BURNING_BLOOD: Final = BurningBlood("Burning Blood", "starter", "Heal {n} HP after each fight.", 6)


class RedSkull(Numbered):
    """It remembers whether it has given its Strength."""

    @override
    def after_opening_draw(self, fight: Fight) -> None:
        if self._wakes(fight):
            fight.later(gain_power, STRENGTH, self.n)

    @override
    def hp_lost(self, fight: Fight, amount: int) -> None:
        if self._wakes(fight):
            fight.first(gain_power, STRENGTH, self.n)

    @override
    def healed(self, fight: Fight) -> None:
        if 2 * fight.hero.hp > fight.hero.max_hp and fight.memory.pop(self.id, 0):
            fight.first(gain_power, STRENGTH, -self.n)

    def _wakes(self, fight: Fight) -> bool:
        if fight.memory.get(self.id) or 2 * fight.hero.hp > fight.hero.max_hp:
            return False
        fight.memory[self.id] = 1
        return True


RedSkull("Red Skull", "common", "You have {n} more Strength while at half your HP or less.", 3)


class PaperPhrog(Numbered):
    @override
    def vulnerability(self, victim: Creature, factor: float) -> float:
        return factor if victim.index == HERO else 1 + self.n / 100


PaperPhrog(
    "Paper Frog",
    "uncommon",
    "Vulnerable enemies take {n}% more from attacks.",
    75,
    name="Paper Phrog",
)


class SelfFormingClay(Numbered):
    @override
    def hp_lost(self, fight: Fight, amount: int) -> None:
        fight.first(gain_power, NEXT_TURN_BLOCK, self.n)


SelfFormingClay(
    "Self Forming Clay",
    "uncommon",
    "Whenever you lose HP in a fight, gain {n} Block next turn.",
    3,
    name="Self-Forming Clay",
)


class ChampionBelt(Numbered):
    @override
    def debuff_landed(self, fight: Fight, enemy: Enemy, power: str) -> None:
        if power == VULNERABLE:
            fight.later(apply_power, HERO, enemy.index, WEAK, self.n)


ChampionBelt("Champion Belt", "rare", "Whenever you apply Vulnerable, also apply {n} Weak.", 1)


class CharonsAshes(Numbered):
    @override
    def card_exhausted(self, fight: Fight, card: Card) -> None:
        fight.first(damage_all, self.n)


CharonsAshes(
    "Charon's Ashes", "rare", "Whenever a card is exhausted, deal {n} damage to all enemies.", 3
)


class MagicFlower(Numbered):
    @override
    def healing(self, hero: Hero, amount: int) -> int:
        return amount + (amount * self.n + 50) // 100 if hero.in_fight else amount


MagicFlower("Magic Flower", "rare", "Healing in fights, and as they end, is {n}% stronger.", 50)


class BlackBlood(Replacement):
    @override
    def fight_ended(self, fight: Fight) -> None:
        fight.hero.heal(12)


BlackBlood("Black Blood", _BURNING_BLOOD.id, "Heal 12 HP after each fight.")


class MarkOfPain(Numbered):
    @override
    def after_opening_draw(self, fight: Fight) -> None:
        fight.later(create, new_card("Wound"), DRAW, self.n)


MarkOfPain(
    "Mark of Pain", "boss", "Each fight starts with {n} Wounds in your draw pile.", 2, energy=1
)


class RunicCube(Numbered):
    @override
    def hp_lost(self, fight: Fight, amount: int) -> None:
        fight.first(draw_cards, self.n)


RunicCube("Runic Cube", "boss", "Whenever you lose HP in a fight, draw {n} card.", 1)


_BRIMSTONE_FOR_ENEMIES: Final = 1


class Brimstone(Numbered):
    """It acts ahead of everything else, so on turn 1 before the draw."""

    @override
    def fight_started(self, fight: Fight) -> None:
        self._kindle(fight)

    @override
    def turn_started(self, fight: Fight) -> None:
        if fight.turn > 1:
            self._kindle(fight)

    def _kindle(self, fight: Fight) -> None:
        fight.first(gain_power, STRENGTH, self.n)
        fight.first(apply_to_all, NOBODY, STRENGTH, _BRIMSTONE_FOR_ENEMIES)


Brimstone(
    "Brimstone",
    "shop",
    f"As each turn starts, gain {{n}} Strength, and every enemy gains {_BRIMSTONE_FOR_ENEMIES}.",
    2,
)
