"""The Silent's Power cards."""

from rulesets.spire.cards.base import NO_TARGET, ONCE_UPGRADED, POWER, CardDef, Flag, Number, Step
from rulesets.spire.cards.steps import Gain, gain_named
from rulesets.spire.characters.silent.powers import (
    AFTER_IMAGE,
    ENVENOM,
    NOXIOUS_FUMES,
    RETAIN_CARDS,
    THOUSAND_CUTS,
    TOOLS_OF_THE_TRADE,
    WRAITH_FORM,
)
from rulesets.spire.characters.silent.shivs import ACCURACY, INFINITE_BLADES
from rulesets.spire.powers.common import DEXTERITY, INTANGIBLE, THORNS


def _power(
    id: str, rarity: str, cost: Number, *steps: Step, name: str = "", innate: Flag = False
) -> None:
    CardDef(id, "green", rarity, POWER, cost, NO_TARGET, *steps, name=name, innate=innate)


_power("Accuracy", "uncommon", 1, Gain(ACCURACY, (4, 6)))
_power("Caltrops", "uncommon", 1, Gain(THORNS, (3, 5)))
_power("Footwork", "uncommon", 1, gain_named(DEXTERITY, (2, 3)))
_power("Infinite Blades", "uncommon", 1, Gain(INFINITE_BLADES), innate=ONCE_UPGRADED)
_power("Noxious Fumes", "uncommon", 1, Gain(NOXIOUS_FUMES, (2, 3)))
_power("Well Laid Plans", "uncommon", 1, Gain(RETAIN_CARDS, (1, 2)), name="Well-Laid Plans")

_power("A Thousand Cuts", "rare", 2, Gain(THOUSAND_CUTS, (1, 2)))
_power("After Image", "rare", 1, Gain(AFTER_IMAGE), innate=ONCE_UPGRADED)
_power("Envenom", "rare", (2, 1), Gain(ENVENOM))
_power("Tools of the Trade", "rare", (1, 0), Gain(TOOLS_OF_THE_TRADE))
_power(
    "Wraith Form v2",
    "rare",
    3,
    gain_named(INTANGIBLE, (2, 3)),
    Gain(WRAITH_FORM),
    name="Wraith Form",
)
