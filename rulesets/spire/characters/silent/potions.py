"""The potions that only the Silent finds."""

from rulesets.override import override
from rulesets.spire.cards.base import new_card
from rulesets.spire.characters.silent.poison import POISON
from rulesets.spire.characters.silent.shivs import SHIV
from rulesets.spire.fight.piles import create
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND
from rulesets.spire.potions.base import PotionDef
from rulesets.spire.potions.granting import Thrown, Tonic
from rulesets.spire.powers.common import INTANGIBLE

Thrown("Poison Potion", "common", 6, POISON)


class CunningPotion(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(create, new_card(SHIV, 1), HAND, potency)


CunningPotion(
    "CunningPotion", "uncommon", 3, "Add {n} upgraded Shivs to your hand.", name="Cunning Potion"
)

Tonic("GhostInAJar", "rare", 1, INTANGIBLE, "Ghost in a Jar")
