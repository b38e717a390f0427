"""Relics whose effect in a fight depends on what happened outside it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, Play
from rulesets.spire.fight.applying import gain_energy, gain_power
from rulesets.spire.fight.playing import is_free, replay
from rulesets.spire.fight.terms import REPLAY
from rulesets.spire.fight_view import X_COST
from rulesets.spire.powers.common import STRENGTH
from rulesets.spire.relics.rooms import CampRelic
from rulesets.spire.relics.run_base import RunRelic
from rulesets.spire.view import Option, Outcome, Room

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight
    from rulesets.spire.hero import Hero

_MOST_LIFTS: Final = 3
_CURSE_OF_THE_BOOK: Final = "Necronomicurse"


class AncientTeaSet(RunRelic):
    """Its counter is 1 while it is armed."""

    @override
    def floor_entered(self, hero: Hero, node: Room, room: Room) -> tuple[Outcome, ...]:
        if room == "rest":
            hero.relics[self.id] = 1
        return ()

    @override
    def fight_started(self, fight: Fight) -> None:
        if self.use_charge(fight.hero):
            fight.later(gain_energy, 2)


AncientTeaSet(
    "Ancient Tea Set",
    "common",
    "After you enter a rest site, the next fight starts with 2 more energy.",
    counter=0,
    last_floor=48,
)


class Girya(CampRelic):
    @override
    def rest_option(self, hero: Hero, act: int) -> Option | None:
        text = "Start every fight with 1 more Strength."
        return Option("rest", "lift", text, enabled=hero.relics[self.id] < _MOST_LIFTS)

    @override
    def rest_option_chosen(self, hero: Hero, option: str) -> tuple[Outcome, ...]:
        if option == "lift":
            hero.relics[self.id] += 1
        return ()

    @override
    def fight_started(self, fight: Fight) -> None:
        lifts = fight.hero.relics[self.id]
        if lifts > 0:
            fight.first(gain_power, STRENGTH, lifts)


Girya(
    "Girya",
    f"At a rest site you can lift, up to {_MOST_LIFTS} times. Start each fight with 1 Strength "
    "for every lift.",
    counter=0,
)


class NeowsLament(RunRelic):
    @override
    def fight_started(self, fight: Fight) -> None:
        if self.use_charge(fight.hero):
            for enemy in fight.present:
                enemy.hp = 1


NeowsLament(
    "NeowsBlessing",
    "special",
    "In the next 3 fights, the enemies start with 1 HP.",
    name="Neow's Lament",
    counter=3,
)


class Necronomicon(RunRelic):
    """In a fight it remembers 1 once it has acted this turn."""

    @override
    def picked_up(self, hero: Hero) -> tuple[Outcome, ...]:
        return (Outcome("curse", id=_CURSE_OF_THE_BOOK),)

    @override
    def lost(self, hero: Hero) -> tuple[Outcome, ...]:
        return (Outcome("lose_card", id=_CURSE_OF_THE_BOOK),)

    @override
    def turn_started(self, fight: Fight) -> None:
        fight.memory.pop(self.id, None)

    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        if play.kind.type != ATTACK or play.how == REPLAY or fight.memory.get(self.id):
            return
        card = play.card
        if play.x >= 2 if card.cost == X_COST else card.turn_cost >= 2 and not is_free(fight, card):
            fight.memory[self.id] = 1
            replay(fight, play)


Necronomicon(
    "Necronomicon",
    "special",
    "Each turn, the first Attack that costs 2 or more is played twice. On pickup, gain a curse "
    "that cannot be removed.",
)
