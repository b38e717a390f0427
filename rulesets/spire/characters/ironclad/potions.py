"""The potions that only the Ironclad finds."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.pickers import Exhausting
from rulesets.spire.creature import HERO
from rulesets.spire.fight.damage import heal
from rulesets.spire.fight.state import Fight
from rulesets.spire.hero import Hero
from rulesets.spire.luck.draws import Draws
from rulesets.spire.potions.base import PotionDef
from rulesets.spire.potions.granting import Tonic
from rulesets.spire.potions.picking import AnyFromHand
from rulesets.spire.powers.common import METALLICIZE


class BloodPotion(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(heal, HERO, fight.hero.max_hp * potency // 100)

    @override
    def use_outside(self, hero: Hero, potency: int, draws: Draws) -> None:
        hero.heal(hero.max_hp * potency // 100)


BloodPotion(
    "BloodPotion", "common", 20, "Heal {n}% of your max HP.", name="Blood Potion", anytime=True
)

_ELIXIR: Final = AnyFromHand(
    "ElixirPotion", "uncommon", 0, "Exhaust any cards from your hand.", name="Elixir"
)
Exhausting(_ELIXIR.id)

Tonic("HeartOfIron", "rare", 6, METALLICIZE, "Heart of Iron")
