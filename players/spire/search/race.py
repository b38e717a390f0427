"""The HP that the rest of a fight will cost, estimated as a race between average turns.

What a power, a debuff or an exhausted card is worth follows from how long the fight has to run.
"""

from typing import Final

from mypy_extensions import mypyc_attr

from players.spire.search.pace import WEIGHTS, Pace
from players.spire.search.yields import ANY_MENACE, MENACES
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import PLAYING

_MOST_TURNS: Final = 24
_LONG_FIGHT: Final = 25  # turns, after which each one counts for more, lest a fight stand still
_LEAST_DAMAGE: Final = 4.0
_OVERKILL: Final = 3.0
_MARK_REPEATS: Final = 0.7


@mypyc_attr(acyclic=True, free_list_len=1)
class Foe:
    def __init__(self, enemy: Enemy, pace: Pace, ticks: bool) -> None:
        """With `ticks`, its Poison has yet to act in this round."""
        powers = enemy.powers
        menace = MENACES.get(enemy.kind.id, ANY_MENACE)
        strength = float(powers.get("Strength", 0) + powers.get("Shackled", 0))
        strength += powers.get("Time Warp", 0) / 6
        self.damage = max(1.0, menace.damage + menace.hits * strength)
        self.growth = menace.hits * menace.growth * WEIGHTS.growth
        self.hp = _hp_to_get_through(enemy, pace) + _OVERKILL
        self.poison = powers.get("Poison", 0)
        if ticks and self.poison:
            self.hp = max(0.1, self.hp - self.poison)
            self.poison -= 1
        # Each Pressure Points to come deals its Mark again.
        self.hp = max(0.1, self.hp - _MARK_REPEATS * powers.get("PathToVictoryPower", 0))
        # A debuff's last turn is the present one.
        self.vulnerable = powers.get("Vulnerable", 0) - 1
        self.weak = powers.get("Weakened", 0) - 1
        self.minion = "Minion" in powers
        self.urgency = (self.damage + 3 * self.growth) / self.hp
        self.falls = 0.0  # after that many turns


def _hp_to_get_through(enemy: Enemy, pace: Pace) -> float:
    powers, hp, id = enemy.powers, float(enemy.hp), enemy.kind.id
    half = enemy.max_hp / 2
    if not enemy.alive:
        return float(enemy.max_hp) if enemy.kind.boss else 0.4 * half
    if "Split" in powers:
        offspring = 2.6 if enemy.kind.boss else 2.0
        return offspring * hp if hp <= half else hp - half + 0.8 * offspring * half
    if "Fading" in powers:
        return (powers["Fading"] - 1) * 30.0
    if "Unawakened" in powers:
        return hp + enemy.max_hp
    if id == "TimeEater" and hp < half and not enemy.kind.has_used(enemy, "Haste"):
        return half - 0.1 * (half - hp)
    if "Barricade" in powers:
        hp += enemy.block
    if "Flight" in powers:
        hp *= 1.4
    return hp + 3 * powers.get("Artifact", 0) + 3 * powers.get("Plated Armor", 0)


def future_loss(fight: Fight, spare_block: int) -> float:
    """From the next turn on. `spare_block` is what the hero will still have then."""
    pace = Pace(fight)
    foes: list[Foe] = []
    for enemy in fight.present:
        foe = Foe(enemy, pace, fight.phase == PLAYING)
        place = 0
        while place < len(foes) and foes[place].urgency >= foe.urgency:
            place += 1
        foes.insert(place, foe)
    leaders = [foe for foe in foes if not foe.minion]
    if 0 < len(leaders) < len(foes):
        # Minions leave with their leader, so they may be ignored or dealt with first.
        minions = [foe for foe in foes if foe.minion]
        ignoring = _race(fight, pace, leaders + minions, len(leaders), spare_block)
        return min(ignoring, _race(fight, pace, minions + leaders, len(foes), spare_block))
    return _race(fight, pace, foes, len(foes), spare_block)


def _race(fight: Fight, pace: Pace, foes: list[Foe], to_kill: int, spare_block: int) -> float:
    powers = fight.hero.powers
    length = _time_the_kills(pace, foes, to_kill, powers.get("Weakened", 0) - 1)
    exposed = powers.get("Vulnerable", 0) - 1
    intangible = powers.get("IntangiblePlayer", 0) - 1
    no_block = powers.get("NoBlockPower", 0) - 1
    impatience = max(0, fight.turn - _LONG_FIGHT)
    loss = length * (WEIGHTS.tempo + pace.self_harm + impatience)
    for turn in range(1, min(_MOST_TURNS, int(length) + 1) + 1):
        threat = 0.0
        for foe in foes:
            acts = min(1.0, foe.falls - turn + WEIGHTS.survival)
            if acts > 0.0:
                blow = acts * (foe.damage + foe.growth * turn)
                threat += blow * (1.0 - WEIGHTS.weak) if turn <= foe.weak else blow
        if threat > 0.0 and turn > intangible:
            if turn <= exposed:
                threat *= 1.5
            # Block is never all in the right turn, so some damage always gets through.
            loss += threat * threat / (threat + (0.0 if turn <= no_block else pace.block))
    return WEIGHTS.future * (loss - min(0.7 * spare_block, 0.8 * loss))


def _time_the_kills(pace: Pace, foes: list[Foe], to_kill: int, weak_turns: int) -> float:
    """Set when each falls, attacked in this order. Returns the turns that the fight lasts."""
    now = 0.0
    turn = 1
    for place in range(len(foes)):
        foe = foes[place]
        left = foe.hp if place < to_kill else 0.0
        began = now
        if not place:
            left -= min(pace.head_start, 0.9 * left)
        elif foe.poison:
            ticks = min(now, float(foe.poison))
            left -= ticks * (foe.poison - (ticks - 1.0) / 2)
        while left > 0.0:
            rate = pace.damage + pace.hits * pace.strength_gain * turn
            if turn <= foe.vulnerable:
                rate *= 1.0 + WEIGHTS.vulnerable
            if turn <= weak_turns:
                rate *= 0.75
            if foe.poison or pace.poison:
                rate += max(pace.poison, foe.poison + 1 - turn + pace.poison * (turn - began))
            rate = max(_LEAST_DAMAGE, rate + pace.passive)
            possible = rate * (turn - now)
            if possible >= left or turn >= _MOST_TURNS:
                now += left / rate
                break
            left -= possible
            now = float(turn)
            turn += 1
        foe.falls = now
    return now
