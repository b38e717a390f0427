"""The Watcher's Power cards."""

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
from rulesets.spire.cards.steps import Gain, gain_named
from rulesets.spire.characters.watcher.powers import (
    BATTLE_HYMN,
    DEVA,
    DEVOTION,
    ENERGY_DOWN,
    ESTABLISHMENT,
    FORESIGHT,
    LIKE_WATER,
    MASTER_REALITY,
    MENTAL_FORTRESS,
    NIRVANA,
    RUSHDOWN,
    STUDY,
)
from rulesets.spire.powers.common import DEXTERITY, STRENGTH


def _power(
    name: str,
    rarity: str,
    cost: Number,
    *steps: Step,
    id: str = "",
    innate: Flag = False,
    ethereal: Flag = False,
) -> None:
    CardDef(
        id or name.replace(" ", ""),
        "purple",
        rarity,
        POWER,
        cost,
        NO_TARGET,
        *steps,
        name=name,
        innate=innate,
        ethereal=ethereal,
    )


_power("Battle Hymn", "uncommon", 1, Gain(BATTLE_HYMN), innate=ONCE_UPGRADED)
_power(
    "Fasting",
    "uncommon",
    2,
    gain_named(STRENGTH, (3, 4)),
    gain_named(DEXTERITY, (3, 4)),
    Gain(ENERGY_DOWN),
    id="Fasting2",
)
_power("Foresight", "uncommon", 1, Gain(FORESIGHT, (3, 4)), id="Wireheading")
_power("Like Water", "uncommon", 1, Gain(LIKE_WATER, (5, 7)))
_power("Mental Fortress", "uncommon", 1, Gain(MENTAL_FORTRESS, (4, 6)))
_power("Nirvana", "uncommon", 1, Gain(NIRVANA, (3, 4)))
_power("Rushdown", "uncommon", (1, 0), Gain(RUSHDOWN, 2), id="Adaptation")
_power("Study", "uncommon", (2, 1), Gain(STUDY))

_power("Deva Form", "rare", 3, Gain(DEVA), ethereal=UNLESS_UPGRADED)
_power("Devotion", "rare", 1, Gain(DEVOTION, (2, 3)))
_power("Establishment", "rare", 1, Gain(ESTABLISHMENT), innate=ONCE_UPGRADED)
_power("Master Reality", "rare", (1, 0), Gain(MASTER_REALITY))
