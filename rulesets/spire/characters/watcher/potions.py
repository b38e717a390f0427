"""The potions that only the Watcher finds."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import new_card
from rulesets.spire.characters.watcher.options import STANCES, Choosing, offer_options
from rulesets.spire.characters.watcher.powers import MIRACLE
from rulesets.spire.fight.piles import create
from rulesets.spire.fight.stances import enter_stance
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DIVINITY, HAND
from rulesets.spire.potions.base import PotionDef


class BottledMiracle(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(create, new_card(MIRACLE), HAND, potency)


BottledMiracle(
    "BottledMiracle", "common", 2, "Add {n} Miracles to your hand.", name="Bottled Miracle"
)


class StancePotion(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(offer_options, self.id, STANCES, 0)


_STANCE_POTION: Final = StancePotion(
    "StancePotion", "uncommon", 0, "Enter Wrath or Calm.", name="Stance Potion"
)
Choosing(_STANCE_POTION.id)


class Ambrosia(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(enter_stance, DIVINITY)


Ambrosia("Ambrosia", "rare", 0, "Enter Divinity.")
