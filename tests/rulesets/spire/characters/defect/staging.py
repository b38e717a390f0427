"""Staged fights of the Defect, with its orbs written as in "Frost" or "Dark 18"."""

from rulesets.spire.characters.base import DEFECT
from rulesets.spire.fight_view import Orb
from tests.rulesets.spire.fight import staging


def stage(*piles, orbs=(), **how):
    fight = staging.stage(*piles, character=DEFECT, **how)
    for text in orbs:
        id, _, stored = text.partition(" ")
        fight.orbs += (Orb(id, int(stored or 0)),)
    return fight


def orbs(fight):
    return [f"{orb.id} {orb.stored}" if orb.stored else orb.id for orb in fight.orbs]
