"""Relics that change a number or a rule of the fight, just by being held."""

from rulesets.override import override
from rulesets.spire.cards.base import CARDS
from rulesets.spire.creature import HERO, Creature
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Card
from rulesets.spire.hero import Hero
from rulesets.spire.powers.base import POWERS
from rulesets.spire.powers.common import FRAIL, WEAK
from rulesets.spire.relics.base import (
    HIDES_INTENTS,
    KEEPS_ENERGY,
    KEEPS_HAND,
    SHOWS_DRAW_ORDER,
    RelicDef,
)
from rulesets.spire.relics.numbered import Numbered, with_energy

RelicDef("Ice Cream", "rare", "Unspent energy is kept for the next turn.", traits=(KEEPS_ENERGY,))
RelicDef("Runic Pyramid", "boss", "You keep your hand as your turn ends.", traits=(KEEPS_HAND,))
RelicDef("Frozen Eye", "shop", "You can see your draw pile's order.", traits=(SHOWS_DRAW_ORDER,))
RelicDef(
    "Runic Dome",
    "boss",
    with_energy(1, "You cannot see what enemies intend."),
    energy=1,
    traits=(HIDES_INTENTS,),
)


class SlaversCollar(Numbered):
    @override
    def turn_energy(self, fight: Fight, energy: int) -> int:
        return energy + self.n if fight.room in ("elite", "boss") else energy


SlaversCollar(
    "SlaversCollar",
    "boss",
    "Gain {n} more energy each turn in elite and boss fights.",
    1,
    name="Slaver's Collar",
)


class Boot(Numbered):
    @override
    def hit_dealt(self, amount: int) -> int:
        return self.n if 0 < amount < self.n else amount


Boot(
    "Boot", "common", "Your attack hits that get past Block deal at least {n}.", 5, name="The Boot"
)


class StrikeDummy(Numbered):
    @override
    def base_damage(self, fight: Fight, card: Card, damage: int) -> int:
        return damage + self.n if CARDS[card.id].strike else damage


StrikeDummy(
    "StrikeDummy",
    "uncommon",
    "Cards with Strike in their name deal {n} more damage.",
    3,
    name="Strike Dummy",
)


class OddMushroom(Numbered):
    @override
    def vulnerability(self, victim: Creature, factor: float) -> float:
        return 1 + self.n / 100 if victim.index == HERO else factor


OddMushroom(
    "Odd Mushroom", "special", "While Vulnerable, you take only {n}% more from attacks.", 25
)


class Torii(Numbered):
    @override
    def hit_taken(self, amount: int) -> int:
        return self.n if self.n < amount <= self.at else amount


Torii("Torii", "rare", "An attack hit that would cost you up to {at} HP costs {n}.", 1, at=5)


class TungstenRod(Numbered):
    @override
    def losing_hp(self, hero: Hero, amount: int) -> int:
        return max(0, amount - self.n)


TungstenRod("TungstenRod", "rare", "Whenever you lose HP, lose {n} less.", 1, name="Tungsten Rod")


class Calipers(Numbered):
    @override
    def block_kept(self, block: int) -> int:
        return max(0, block - self.n)


Calipers("Calipers", "rare", "As your turn starts, you lose only {n} of your Block.", 15)


class ChemicalX(Numbered):
    @override
    def x_value(self, x: int) -> int:
        return x + self.n


ChemicalX("Chemical X", "shop", "X counts as {n} higher on cards that cost X.", 2)


class Immunity(RelicDef):
    def __init__(self, id: str, power: str) -> None:
        super().__init__(id, "rare", f"You cannot become {POWERS[power].name}.")
        self.power = power

    @override
    def refuses(self, power: str) -> bool:
        return power == self.power


Immunity("Ginger", WEAK)
Immunity("Turnip", FRAIL)


class SacredBark(Numbered):
    @override
    def potency(self, potency: int) -> int:
        return potency * self.n


SacredBark("SacredBark", "boss", "Potions are twice as strong.", 2, name="Sacred Bark")
