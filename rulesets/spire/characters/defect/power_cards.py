"""The Defect's Power cards."""

from rulesets.spire.cards.base import (
    NO_TARGET,
    ONCE_UPGRADED,
    POWER,
    UNLESS_UPGRADED,
    CardDef,
    Flag,
    Number,
    Step,
)
from rulesets.spire.cards.steps import Does, Gain, gain_named
from rulesets.spire.characters.defect.powers import (
    BIAS,
    CREATIVE_AI,
    DRAW_UP,
    ECHO_FORM,
    ELECTRO,
    HEATSINK,
    HELLO,
    LOOP,
    REPAIR,
    STATIC_DISCHARGE,
    STORM,
)
from rulesets.spire.characters.defect.steps import Channel
from rulesets.spire.fight.orbs import gain_slots
from rulesets.spire.fight.terms import LIGHTNING
from rulesets.spire.powers.common import BUFFER, FOCUS


def _power(id: str, rarity: str, cost: Number, *steps: Step, innate: Flag = False) -> None:
    CardDef(id, "blue", rarity, POWER, cost, NO_TARGET, *steps, innate=innate)


_power("Capacitor", "uncommon", 1, Does(gain_slots, "Gain {n} orb slots.", (2, 3)))
_power("Defragment", "uncommon", 1, gain_named(FOCUS, (1, 2)))
_power("Heatsinks", "uncommon", 1, Gain(HEATSINK, (1, 2)))
_power("Hello World", "uncommon", 1, Gain(HELLO), innate=ONCE_UPGRADED)
_power("Loop", "uncommon", 1, Gain(LOOP, (1, 2)))
CardDef("Self Repair", "blue", "uncommon", POWER, 1, NO_TARGET, Gain(REPAIR, (7, 10)), heals=True)
_power("Static Discharge", "uncommon", 1, Gain(STATIC_DISCHARGE, (1, 2)))
_power("Storm", "uncommon", 1, Gain(STORM), innate=ONCE_UPGRADED)

_power("Biased Cognition", "rare", 1, gain_named(FOCUS, (4, 5)), Gain(BIAS))
_power("Buffer", "rare", 2, Gain(BUFFER, (1, 2)))
_power("Creative AI", "rare", (3, 2), Gain(CREATIVE_AI))
CardDef("Echo Form", "blue", "rare", POWER, 3, NO_TARGET, Gain(ECHO_FORM), ethereal=UNLESS_UPGRADED)
_power("Electrodynamics", "rare", 2, Gain(ELECTRO), Channel(LIGHTNING, (2, 3)))
_power("Machine Learning", "rare", 1, Gain(DRAW_UP), innate=ONCE_UPGRADED)
