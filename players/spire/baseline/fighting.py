"""A turn of a fight, by priority.

1. If the attacks in hand can finish a monster, or break off its attack, set them aside for that.
2. Spend the other energy on the cards that are worth most for their cost. Block counts only up to
   the damage that is coming.
3. Drink a potion if this is the time for it.
4. Of the cards set aside, play the one whose stage comes first. Then look again.
"""

from collections.abc import Sequence
from typing import Final

from players.spire.baseline.habits import FUEL, habit_of
from players.spire.baseline.orbs import orbs_worth
from players.spire.baseline.potions import potion_in_fight
from players.spire.baseline.situation import Situation, amount
from rulesets.spire.actions import END_TURN, NONE, PLAY, Move, move
from rulesets.spire.cards.base import ALL, CARDS, POWER, SKILL
from rulesets.spire.fight.damage import WRATH_FACTOR
from rulesets.spire.fight.preview import CardPreview
from rulesets.spire.fight.stances import CALM_ENERGY
from rulesets.spire.fight.terms import CALM, DIVINITY, WRATH
from rulesets.spire.fight_view import NEUTRAL, X_COST, FightView, Monster
from rulesets.spire.powers.common import VULNERABLE_PERCENT, WEAK_PERCENT
from rulesets.spire.view import View

# Free cards that draw can go round for ever.
_MOST_CARDS_IN_A_TURN: Final = 40
_FREE: Final = 0.1  # the cost by which a free card's worth is divided
_BLOCK_WHEN_DYING: Final = 5.0
_SPLITTERS: Final = ("SlimeBoss", "AcidSlime_L", "SpikeSlime_L")
_VULNERABLE: Final = 1 + VULNERABLE_PERCENT / 100
# Of a usual turn's damage: what a turn of Vulnerable adds, and how much of this turn has gone.
_VULNERABLE_ADDS: Final = 0.4
_TURN_GONE: Final = 0.6
_ALREADY_VULNERABLE: Final = 0.4
_LATER_TURN_OF_WEAK: Final = 2.5
# Strength given to a monster costs HP for this many turns at most.
_TURNS_OF_ANGER: Final = 3.0
_TICKS_OF_POISON: Final = 3.5  # at most, allowing for its fall
_IN_CALM: Final = 3.0
_OUT_OF_WRATH: Final = 2.0  # against the next turn's attacks
_ANGERED_BY: Final = {SKILL: "Anger", POWER: "Curiosity"}


def choose_play(view: View, fight: FightView, actions: Sequence[Move]) -> Move:
    if fight.cards_played >= _MOST_CARDS_IN_A_TURN:
        return END_TURN
    now = Situation(view, fight)
    plan = _Plan(now, {action.index for action in actions if action.kind == PLAY})
    plan.add_a_kill()
    if not plan.wins:
        plan.fill()
        potion = potion_in_fight(now, actions, plan.threat)
        if potion is not None:
            return potion
    if not plan.targets:
        return END_TURN
    position = min(plan.targets, key=lambda position: habit_of(now.hand[position]).stage)
    return move(PLAY, position, plan.targets[position] if now.hand[position].targeted else NONE)


class _Plan:
    """The cards set aside for this turn, and the energy and the threat that they leave."""

    def __init__(self, now: Situation, playable: set[int]) -> None:
        self.now = now
        self.left = [
            position for position in sorted(playable) if _is_sensible(now, now.hand[position])
        ]
        self.targets: dict[int, int] = {}  # by position in hand
        self.energy = now.fight.energy
        self.threat = now.threat
        self.target = now.target
        self.wins = False
        self.stance = now.fight.stance

    def add_a_kill(self) -> None:
        now = self.now
        ways = {place: self._attacks_to_stop(place) for place in now.standing}
        stoppable = [place for place, attacks in ways.items() if attacks]
        if not stoppable:
            return
        place = max(stoppable, key=lambda place: (now.blow(now.standing[place]), -len(ways[place])))
        monster = now.standing[place]
        self.wins = len(now.standing) == 1 and _damage_to_stop(monster) == monster.hp
        others_blows = now.threat - now.blow(monster)
        if others_blows >= now.view.hp and self._blocking_would_save():
            return
        for position in ways[place]:
            self._add(position, place)
        self.threat = max(0, self.threat - now.blow(monster))
        others = [other for other in now.standing if other != place]
        if others and place == self.target:
            self.target = min(others, key=lambda other: now.standing[other].hp)

    def _blocking_would_save(self) -> bool:
        block = sum(_block(self.now.hand[position]) for position in self.left)
        return self.threat - block < self.now.view.hp

    def _attacks_to_stop(self, place: int) -> list[int]:
        """The cheapest single attack that is enough, or else the most damage for the energy."""
        now, monster = self.now, self.now.standing[place]
        needed = _damage_to_stop(monster) - amount(monster.powers, "Poison")
        if needed <= 0:
            return []
        needed += monster.block
        damage = {position: self._sure_damage(now.hand[position], place) for position in self.left}
        attacks = [position for position in self.left if damage[position]]
        enough = [position for position in attacks if damage[position] >= needed]
        if enough:
            hand = now.hand
            return [min(enough, key=lambda at: (-habit_of(hand[at]).stage, self._cost(at)))]
        by_rate = sorted(attacks, key=lambda at: -damage[at] / (self._cost(at) or _FREE))
        by_stage = sorted(by_rate, key=lambda at: not habit_of(now.hand[at]).vulnerable)
        for order in (by_rate, by_stage):
            chosen, energy, total, factor = [], self.energy, 0, 1.0
            for position in order:
                if self._cost(position) <= energy:
                    chosen.append(position)
                    energy -= self._cost(position)
                    total += int(damage[position] * factor)
                    if total >= needed:
                        return chosen
                    if habit_of(now.hand[position]).vulnerable and _can_be_exposed(monster):
                        factor = _VULNERABLE
        return self._attacks_in_wrath(by_rate, damage, needed)

    def _attacks_in_wrath(
        self, by_rate: list[int], damage: dict[int, int], needed: int
    ) -> list[int]:
        hand = self.now.hand
        entries = [at for at in self.left if habit_of(hand[at]).stance == WRATH]
        if not entries or self.stance in (WRATH, DIVINITY):
            return []
        entry = min(entries, key=self._cost)
        chosen, total, energy = [entry], damage[entry], self._energy_after(entry)
        for position in by_rate:
            if position != entry and self._cost(position) <= energy:
                chosen.append(position)
                energy -= self._cost(position)
                total += WRATH_FACTOR * damage[position]
                if total >= needed:
                    return chosen
        return []

    def _energy_after(self, position: int) -> int:
        leaves_calm = self.stance == CALM and habit_of(self.now.hand[position]).stance == WRATH
        return self.energy - self._cost(position) + CALM_ENERGY * leaves_calm

    def _sure_damage(self, shown: CardPreview, place: int) -> int:
        aimed = shown.targeted or _hits_all(shown) or len(self.now.standing) == 1
        return shown.damage_to[place] * shown.hits if aimed else 0

    def fill(self) -> None:
        while True:
            rates = {
                position: self._worth(self.now.hand[position]) / (self._cost(position) or _FREE)
                for position in self.left
                if self._cost(position) <= self.energy
            }
            position = max(rates, key=rates.__getitem__, default=None)
            if position is None or rates[position] <= 0:
                return
            self._add(position, self.target)
            # Either changes what the other cards are worth.
            if habit_of(self.now.hand[position]).stage == FUEL or self._enters_wrath():
                return

    def _enters_wrath(self) -> bool:
        return self.stance == WRATH != self.now.fight.stance

    def _add(self, position: int, target: int) -> None:
        self.left.remove(position)
        self.targets[position] = target
        self.energy = self._energy_after(position)
        shown = self.now.hand[position]
        stance = habit_of(shown).stance or self.stance
        if self.stance == WRATH != stance:
            self.threat = max(0, self.threat - self.now.blows() // WRATH_FACTOR)
        self.stance = stance
        self.threat = 0 if habit_of(shown).stops_all else max(0, self.threat - _block(shown))

    def _cost(self, position: int) -> int:
        card = self.now.hand[position].card
        if card.free:
            return 0
        return self.now.fight.energy if card.turn_cost == X_COST else max(0, card.turn_cost)

    def _worth(self, shown: CardPreview) -> float:
        now, habit = self.now, habit_of(shown)
        urgency = _BLOCK_WHEN_DYING if self.threat >= now.view.hp else 1.0
        worth = habit.worth + habit.per_turn * now.turns_left - habit.hp_cost
        worth += urgency * min(_block(shown), self.threat)
        if habit.stops_all:
            worth += urgency * self.threat
        if habit.orbs or habit.evokes:
            worth += orbs_worth(now, habit, self.threat, urgency)
        if habit.stance not in ("", self.stance):
            worth += self._stance_worth(shown, habit.stance, urgency)
        for place, monster in now.standing.items():
            if place == self.target or _hits_all(shown):
                worth += self._worth_against(shown, place, monster, urgency)
            angered = amount(monster.powers, _ANGERED_BY.get(CARDS[shown.card.id].type, ""))
            worth -= angered * min(_TURNS_OF_ANGER, now.turns_left + 0.5)
        return worth

    def _stance_worth(self, shown: CardPreview, stance: str, urgency: float) -> float:
        now = self.now
        if stance != WRATH:
            spared = min(self.threat, now.blows() // WRATH_FACTOR) + _OUT_OF_WRATH
            return urgency * spared * (self.stance == WRATH) + _IN_CALM * (stance == CALM)
        entry = now.hand.index(shown)
        energy = self._energy_after(entry)
        others = [at for at in self.left if at != entry]
        exits = [at for at in others if habit_of(now.hand[at]).stance in (CALM, NEUTRAL)]
        way_out = min([self._cost(at) for at in exits], default=energy + 1)
        harm = now.blows() + _OUT_OF_WRATH
        if way_out <= energy:
            energy, harm = energy - way_out, 0.0
        elif self.threat + harm >= now.view.hp:
            harm *= _BLOCK_WHEN_DYING
        added = 0.0
        damage = {at: now.hand[at].damage_to[self.target] * now.hand[at].hits for at in others}
        for at in sorted(others, key=lambda at: -damage[at] / (self._cost(at) or _FREE)):
            if self._cost(at) <= energy:
                energy -= self._cost(at)
                added += damage[at]
        return now.haste * added + _IN_CALM * (self.stance == CALM) - harm

    def _worth_against(
        self, shown: CardPreview, place: int, monster: Monster, urgency: float
    ) -> float:
        now, habit = self.now, habit_of(shown)
        damage = min(shown.damage_to[place] * shown.hits, monster.hp + monster.block)
        worth = now.haste * (damage + habit.damage)
        if shown.hits:
            # Always less than the attack's worth, or a fight could stand still.
            worth -= min(_recoil(shown, monster), 0.9 * worth)
        if amount(monster.powers, "Artifact"):
            return worth + bool(habit.vulnerable) + bool(habit.weak)
        if habit.poison:
            ticks = min(now.turns_left + 1, _TICKS_OF_POISON)
            worth += now.haste * min((habit.poison + shown.card.upgrades) * ticks, monster.hp)
        if habit.vulnerable:
            turns = habit.vulnerable + shown.card.upgrades - _TURN_GONE
            raised = min(turns * now.turn_damage, monster.hp)
            fresh = 1.0 if _can_be_exposed(monster) else _ALREADY_VULNERABLE
            worth += fresh * now.haste * raised * _VULNERABLE_ADDS
        if habit.weak and not amount(monster.powers, "Weakened"):
            worth += urgency * min(self.threat, now.blow(monster) * WEAK_PERCENT / 100)
            worth += _LATER_TURN_OF_WEAK * min(habit.weak - 1, now.turns_left)
        return worth


def _is_sensible(now: Situation, shown: CardPreview) -> bool:
    habit = habit_of(shown)
    if habit.needs is not None and not habit.needs(now):
        return False
    if habit.hp_cost and now.view.hp <= 2 * habit.hp_cost:
        return False
    if not shown.hits:
        return True
    recoil = max([_recoil(shown, monster) for monster in now.standing.values()], default=0)
    # A sleeper is left alone while the hero sets up, unless it can be woken with Vulnerable.
    waits = now.asleep and now.fight.turn < 3 and not habit.vulnerable
    return recoil < now.view.hp + now.fight.block and not waits


def _damage_to_stop(monster: Monster) -> int:
    """What kills it, or else makes it give up the attack that it intends."""
    if monster.hits and amount(monster.powers, "Mode Shift"):
        return min(monster.hp, amount(monster.powers, "Mode Shift"))
    if monster.hits and monster.id in _SPLITTERS and 2 * monster.hp > monster.max_hp:
        return monster.hp - monster.max_hp // 2
    return monster.hp


def _recoil(shown: CardPreview, monster: Monster) -> int:
    return amount(monster.powers, "Thorns") * shown.hits + amount(monster.powers, "Sharp Hide")


def _can_be_exposed(monster: Monster) -> bool:
    return not amount(monster.powers, "Vulnerable") and not amount(monster.powers, "Artifact")


def _hits_all(shown: CardPreview) -> bool:
    return CARDS[shown.card.id].target(shown.card.upgrades) == ALL


def _block(shown: CardPreview) -> int:
    return shown.block * shown.block_times
