"""Changing stance. What a stance does to damage is in `damage`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rulesets.spire.cards.base import CARDS
from rulesets.spire.fight.applying import gain_energy
from rulesets.spire.fight.effects import ID, can_wait
from rulesets.spire.fight.terms import CALM, DIVINITY

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight

CALM_ENERGY: Final = 2  # on leaving it
DIVINITY_ENERGY: Final = 3  # on entering it


def enter_stance(fight: Fight, stance: str) -> None:
    left, hero = fight.stance, fight.hero
    if stance == left:
        return
    fight.stance = stance
    if fight.logging:
        fight.note("stance", stance)
    for power in hero.hooks.all:
        power.stance_changed(fight, hero)
    for relic in hero.relic_hooks.all:
        relic.stance_changed(fight, left)
    if left == CALM:
        fight.later(gain_energy, CALM_ENERGY)
    if stance == DIVINITY:
        fight.later(gain_energy, DIVINITY_ENERGY)
    for card in fight.discard:
        CARDS[card.id].stance_changed(fight, card)


can_wait("enter stance", enter_stance, ID)
