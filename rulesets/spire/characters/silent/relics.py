"""The relics that only the Silent finds."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import new_card
from rulesets.spire.characters.silent.poison import POISON, poison_random_enemy
from rulesets.spire.characters.silent.shivs import SHIV
from rulesets.spire.creature import HERO, Creature
from rulesets.spire.fight.applying import apply_to_all, gain_energy
from rulesets.spire.fight.damage import damage_random_enemy, gain_block
from rulesets.spire.fight.piles import create
from rulesets.spire.fight.playing import is_free
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND
from rulesets.spire.fight_view import X_COST, Card
from rulesets.spire.relics.base import RelicDef
from rulesets.spire.relics.numbered import Numbered
from rulesets.spire.relics.opening import BagOfPreparation
from rulesets.spire.relics.run_base import Replacement

_RING_OF_THE_SNAKE: Final = BagOfPreparation(
    "Ring of the Snake", "starter", "Draw {n} more cards as each fight starts.", 2
)


class SneckoSkull(Numbered):
    @override
    def inflicting(self, power: str, amount: int) -> int:
        return amount + self.n if power == POISON else amount


SneckoSkull(
    "Snake Skull", "common", "Whenever you apply Poison, apply {n} more.", 1, name="Snecko Skull"
)


class NinjaScroll(Numbered):
    @override
    def before_opening_draw(self, fight: Fight) -> None:
        fight.later(create, new_card(SHIV), HAND, self.n)


NinjaScroll("Ninja Scroll", "uncommon", "Start each fight with {n} Shivs in your hand.", 3)


class PaperKrane(Numbered):
    @override
    def weakness(self, attacker: Creature, factor: float) -> float:
        return factor if attacker.index == HERO else 1 - self.n / 100


PaperKrane(
    "Paper Crane", "uncommon", "The attacks of Weak enemies deal {n}% less.", 40, name="Paper Krane"
)


class TheSpecimen(RelicDef):
    @override
    def enemy_died(self, fight: Fight, powers: dict[str, int]) -> None:
        if POISON in powers:
            fight.later(poison_random_enemy, powers[POISON])


TheSpecimen("The Specimen", "rare", "When an enemy dies, its Poison passes to a random enemy.")


class Tingsha(Numbered):
    @override
    def card_discarded(self, fight: Fight) -> None:
        fight.later(damage_random_enemy, self.n)


Tingsha("Tingsha", "rare", "Whenever you discard a card, deal {n} damage to a random enemy.", 3)


class ToughBandages(Numbered):
    @override
    def card_discarded(self, fight: Fight) -> None:
        fight.later(gain_block, HERO, self.n)


ToughBandages("Tough Bandages", "rare", "Whenever you discard a card, gain {n} Block.", 3)


class HoveringKite(Numbered):
    @override
    def card_discarded(self, fight: Fight) -> None:
        if fight.discarded == 1:
            fight.later(gain_energy, self.n)


HoveringKite(
    "HoveringKite",
    "boss",
    "The first card that you discard in each turn gives {n} energy.",
    1,
    name="Hovering Kite",
)


class RingOfTheSerpent(Replacement):
    @override
    def turn_draw(self, cards: int) -> int:
        return cards + 1


RingOfTheSerpent("Ring of the Serpent", _RING_OF_THE_SNAKE.id, "Draw 1 more card each turn.")


class WristBlade(Numbered):
    @override
    def base_damage(self, fight: Fight, card: Card, damage: int) -> int:
        costs_nothing = card.cost != X_COST and (card.turn_cost == 0 or is_free(fight, card))
        return damage + self.n if costs_nothing else damage


WristBlade("WristBlade", "boss", "Attacks that cost 0 deal {n} more damage.", 4, name="Wrist Blade")


class TwistedFunnel(Numbered):
    @override
    def after_opening_draw(self, fight: Fight) -> None:
        fight.later(apply_to_all, HERO, POISON, self.n)


TwistedFunnel(
    "TwistedFunnel",
    "shop",
    "As each fight starts, apply {n} Poison to all enemies.",
    4,
    name="Twisted Funnel",
)
