"""What channelling and evoking orbs is worth, in HP saved."""

from typing import Final

from players.spire.baseline.habits import Habit
from players.spire.baseline.situation import Situation, amount
from rulesets.spire.fight.orbs import orb_numbers
from rulesets.spire.fight.terms import FROST, PLASMA
from rulesets.spire.fight_view import Orb

_TURNS_HELD: Final = 3.0  # at most
_PER_ENERGY: Final = 3.0
_LATER_BLOCK: Final = 0.7  # the share of it that meets an attack


def orbs_worth(now: Situation, habit: Habit, threat: int, urgency: float) -> float:
    focus = amount(now.fight.powers, "Focus")

    def evoking(orb: Orb, times: int) -> float:
        number = times * orb_numbers(orb, focus)[1]
        if orb.id == FROST:
            return urgency * min(number, threat)
        return _PER_ENERGY * number if orb.id == PLASMA else now.haste * min(number, now.enemy_hp)

    def holding(orb: Orb) -> float:
        rate = {FROST: _LATER_BLOCK, PLASMA: _PER_ENERGY}.get(orb.id, now.haste)
        return rate * orb_numbers(orb, focus)[0] * min(_TURNS_HELD, now.turns_left + 0.5)

    orbs, worth = list(now.fight.orbs), 0.0
    if habit.evokes and orbs:
        worth += evoking(orbs[0], habit.evokes) - holding(orbs[0]) / 2
    for id in habit.orbs if now.fight.orb_slots else ():
        orbs.append(Orb(id))
        worth += holding(orbs[-1])
        if len(orbs) > now.fight.orb_slots:
            first = orbs.pop(0)
            worth += evoking(first, 1) - holding(first) / 2
    return worth
