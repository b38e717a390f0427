"""The Shiv, and the powers that make and strengthen it."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, ENEMY, CardDef, new_card
from rulesets.spire.cards.steps import Hit
from rulesets.spire.creature import Creature
from rulesets.spire.fight.piles import create
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND
from rulesets.spire.fight_view import Card
from rulesets.spire.powers.base import PowerDef

ACCURACY: Final = PowerDef("Accuracy", "Each Shiv deals {n} more damage.").id


class ShivHit(Hit):
    @override
    def base(self, fight: Fight, card: Card) -> int:
        return self.n(card) + fight.hero.amount(ACCURACY)


SHIV: Final = CardDef(
    "Shiv", "colorless", "special", ATTACK, 0, ENEMY, ShivHit((4, 6)), exhaust=True
).id


class InfiniteBlades(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        fight.later(create, new_card(SHIV), HAND, owner.amount(self.id))


INFINITE_BLADES: Final = InfiniteBlades(
    "Infinite Blades", "As each turn starts, add {a} Shiv{s} to your hand."
).id
