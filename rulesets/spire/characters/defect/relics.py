"""The relics that only the Defect finds."""

from typing import Final

from rulesets.override import override
from rulesets.spire.fight.orbs import ORBS, channel, gain_slots, passives
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DARK, FROST, LIGHTNING, PLASMA
from rulesets.spire.powers.common import FOCUS
from rulesets.spire.relics.base import REPEATS_FIRST_ORB, RelicDef
from rulesets.spire.relics.numbered import KeepsCount, Numbered
from rulesets.spire.relics.opening import StartingPower
from rulesets.spire.relics.run_base import Replacement


class StartingOrb(RelicDef):
    def __init__(self, id: str, tier: str, orb: str) -> None:
        super().__init__(id, tier, f"As each fight starts, channel 1 {orb}.")
        self.orb = orb

    @override
    def before_fight(self, fight: Fight) -> None:
        channel(fight, self.orb)


_CRACKED_CORE: Final = StartingOrb("Cracked Core", "starter", LIGHTNING)
StartingOrb("Symbiotic Virus", "uncommon", DARK)
StartingOrb("Nuclear Battery", "boss", PLASMA)

StartingPower("DataDisk", "common", FOCUS, 1, "Data Disk")

RelicDef(
    "Cables",
    "uncommon",
    "Your oldest orb's passive acts twice.",
    name="Gold-Plated Cables",
    traits=(REPEATS_FIRST_ORB,),
)


class EmotionChip(RelicDef):
    """It remembers whether the hero has lost HP since the turn started."""

    @override
    def hp_lost(self, fight: Fight, amount: int) -> None:
        fight.memory[self.id] = 1

    @override
    def turn_started(self, fight: Fight) -> None:
        if fight.memory.pop(self.id, 0):
            fight.later(passives, tuple(ORBS))


EmotionChip(
    "Emotion Chip",
    "rare",
    "As a turn starts, every orb's passive acts if you lost HP in the round before.",
)


class FrozenCore(Replacement):
    @override
    def turn_ending(self, fight: Fight) -> None:
        if len(fight.orbs) < fight.orb_slots:
            channel(fight, FROST)


FrozenCore(
    "FrozenCore",
    _CRACKED_CORE.id,
    "As each turn ends, channel 1 Frost if an orb slot is empty.",
    "Frozen Core",
)


class Inserter(KeepsCount):
    @override
    def turn_started(self, fight: Fight) -> None:
        if self.count(fight):
            fight.later(gain_slots, self.n)


Inserter("Inserter", "boss", "Every {at} turns, gain {n} orb slot.", 1, 2)


class RunicCapacitor(Numbered):
    @override
    def turn_started(self, fight: Fight) -> None:
        if fight.turn == 1:
            fight.later(gain_slots, self.n)


RunicCapacitor("Runic Capacitor", "shop", "Start each fight with {n} more orb slots.", 3)
