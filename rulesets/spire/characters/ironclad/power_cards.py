"""The Ironclad's Power cards."""

from rulesets.spire.cards.base import NO_TARGET, ONCE_UPGRADED, POWER, CardDef, Flag, Number, Step
from rulesets.spire.cards.steps import Gain, gain_named
from rulesets.spire.characters.ironclad.powers import (
    BERSERK,
    BRUTALITY,
    COMBUST,
    CORRUPTION,
    DARK_EMBRACE,
    DEMON_FORM,
    EVOLVE,
    FEEL_NO_PAIN,
    FIRE_BREATHING,
    JUGGERNAUT,
    RUPTURE,
)
from rulesets.spire.powers.common import BARRICADE, METALLICIZE, STRENGTH, VULNERABLE


def _power(id: str, rarity: str, cost: Number, *steps: Step, innate: Flag = False) -> None:
    CardDef(id, "red", rarity, POWER, cost, NO_TARGET, *steps, innate=innate)


_power("Combust", "uncommon", 1, Gain(COMBUST, (5, 7)))
_power("Dark Embrace", "uncommon", (2, 1), Gain(DARK_EMBRACE))
_power("Evolve", "uncommon", 1, Gain(EVOLVE, (1, 2)))
_power("Feel No Pain", "uncommon", 1, Gain(FEEL_NO_PAIN, (3, 4)))
_power("Fire Breathing", "uncommon", 1, Gain(FIRE_BREATHING, (6, 10)))
_power("Inflame", "uncommon", 1, gain_named(STRENGTH, (2, 3)))
_power(
    "Metallicize", "uncommon", 1, Gain(METALLICIZE, (3, 4), "As each turn ends, gain {n} Block.")
)
_power("Rupture", "uncommon", 1, Gain(RUPTURE, (1, 2)))

_power("Barricade", "rare", (3, 2), Gain(BARRICADE))
_power("Berserk", "rare", 0, gain_named(VULNERABLE, (2, 1)), Gain(BERSERK))
_power("Brutality", "rare", 0, Gain(BRUTALITY), innate=ONCE_UPGRADED)
_power("Corruption", "rare", (3, 2), Gain(CORRUPTION))
_power("Demon Form", "rare", 3, Gain(DEMON_FORM, (2, 3)))
_power("Juggernaut", "rare", 2, Gain(JUGGERNAUT, (5, 7)))
