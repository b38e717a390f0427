"""The HP that the rest of a fight will cost, estimated as a race between average turns.

The hero's average turn comes from the cards still in the fight and the powers in play, so what a
power, a debuff or an exhausted card is worth follows from how long the fight has to run.
"""

from typing import Final

from players.spire.search.yields import ANY_MENACE, MENACES, PLAIN_YIELDS, UPGRADED_YIELDS
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import TURN_DRAW, TURN_ENERGY
from rulesets.spire.fight_view import Card

_MOST_TURNS: Final = 24
_LONG_FIGHT: Final = 25  # turns, after which each one counts for more, lest a fight stand still
_LEAST_DAMAGE: Final = 4.0
_OVERKILL: Final = 3.0


class Weights:
    def __init__(self) -> None:
        self.damage = 1.35  # of an average turn's, for choosing well among the cards drawn
        self.block = 1.3
        self.choice = 0.52  # the power to which a shortage of energy is raised
        self.tempo = 1.0  # HP for each turn that the fight goes on
        self.survival = 0.8  # the chance of acting in a turn for a monster that should just die
        self.future = 0.92
        self.growth = 1.0
        self.vulnerable = 0.42
        self.weak = 0.25


WEIGHTS: Final = Weights()


class Pace:
    """The hero's average turn."""

    def __init__(self, fight: Fight) -> None:
        self.damage = 0.0
        self.hits = 0.0
        self.block = 0.0
        self.blocks = 0.0
        self.cost = 0.0
        self.skill_cost = 0.0
        self.skills = 0.0
        self.room = 0.0
        self.exhausts = 0.0
        self.junk = 0.0
        self.passive = 0.0  # damage that no modifier changes
        self.strength_gain = 0.0
        self.self_harm = 0.0
        self._count(fight.hand)
        self._count(fight.draw)
        self._count(fight.discard)
        self._scale_to_a_turn(fight)

    def _count(self, pile: list[Card]) -> None:
        for card in pile:
            gives = (UPGRADED_YIELDS if card.upgrades else PLAIN_YIELDS)[card.id]
            self.damage += gives.damage
            self.hits += gives.hits
            self.block += gives.block
            self.blocks += gives.blocks
            self.cost += gives.cost
            self.room += gives.room
            self.exhausts += gives.exhausts
            if gives.skill:
                self.skills += 1.0
                self.skill_cost += gives.cost
            elif gives.junk:
                self.junk += 1.0

    def _scale_to_a_turn(self, fight: Fight) -> None:
        hero = fight.hero
        powers, relics = hero.powers, hero.relic_hooks
        if "Corruption" in powers:
            self.cost -= 0.8 * self.skill_cost
            self.exhausts += 0.6 * self.skills
        room = self.room - powers.get("Evolve", 0) * self.junk
        room -= 0.7 * powers.get("Dark Embrace", 0) * self.exhausts
        drawn = TURN_DRAW + powers.get("Brutality", 0) + (2 if "Confusion" in powers else 0)
        share = drawn / max(room, float(drawn))
        energy = TURN_ENERGY + relics.energy + powers.get("Berserk", 0)
        energy += powers.get("Mayhem", 0)
        played = share * (energy / max(share * self.cost, float(energy))) ** WEIGHTS.choice

        strength = powers.get("Strength", 0) - powers.get("Flex", 0)
        dexterity = powers.get("Dexterity", 0) - powers.get("DexLoss", 0)
        self.hits *= played * WEIGHTS.damage
        self.damage = played * WEIGHTS.damage * self.damage + strength * self.hits
        self.block = played * WEIGHTS.block * max(0.0, self.block + dexterity * self.blocks)
        if "Barricade" in powers:
            self.block *= 1.6
        armour = powers.get("Metallicize", 0) + 0.6 * powers.get("Plated Armor", 0)
        exhausted = played * self.exhausts if "Feel No Pain" in powers else 0.0
        self.block += 1.5 * (armour + (exhausted + 0.2) * powers.get("Feel No Pain", 0))
        self.passive = (
            powers.get("Combust", 0)
            + powers.get("Thorns", 0)
            + powers.get("Juggernaut", 0) * (played * self.blocks + exhausted + min(armour, 1.0))
            + powers.get("Fire Breathing", 0) * (share * self.junk + 0.2)
            + 0.4 * (powers.get("Sadistic", 0) + powers.get("Magnetism", 0) * 8)
            + (3 if "Panache" in powers else 0)
        )
        self.self_harm = float(powers.get("Brutality", 0) + (1 if "Combust" in powers else 0))
        self.strength_gain = powers.get("Demon Form", 0) + powers.get("Ritual", 0) * 0.9
        self.strength_gain += powers.get("Rupture", 0) * (self.self_harm + 0.15)


class Foe:
    def __init__(self, enemy: Enemy, pace: Pace) -> None:
        powers = enemy.powers
        menace = MENACES.get(enemy.kind.id, ANY_MENACE)
        strength = float(powers.get("Strength", 0) + powers.get("Shackled", 0))
        strength += powers.get("Time Warp", 0) / 6
        self.damage = max(1.0, menace.damage + menace.hits * strength)
        self.growth = menace.hits * menace.growth * WEIGHTS.growth
        self.hp = _hp_to_get_through(enemy, pace) + _OVERKILL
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
        foe = Foe(enemy, pace)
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
        while left > 0.0:
            rate = pace.damage + pace.hits * pace.strength_gain * turn
            if turn <= foe.vulnerable:
                rate *= 1.0 + WEIGHTS.vulnerable
            if turn <= weak_turns:
                rate *= 0.75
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
