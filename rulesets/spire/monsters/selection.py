"""The kinds of rule by which monsters pick their next move."""

from typing import TypeAlias

from rulesets.override import override
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import ENEMY_TURN
from rulesets.spire.monsters.base import Scaled, Selection, Weights, by_level
from rulesets.spire.monsters.procedures import NO_LIMIT
from rulesets.spire.monsters.rules import Rule, fixed

# A move's name, its weight, and the most times running that it can be picked.
Limited: TypeAlias = tuple[str, int, Scaled]


def only(move: str) -> Weights:
    return {move: 1.0}


def _as_weights(choice: str | Weights) -> Weights:
    return only(choice) if isinstance(choice, str) else choice


def _without(weights: Weights, barred: str) -> Weights:
    return {move: weight for move, weight in weights.items() if move != barred}


def coming_turn(fight: Fight) -> int:
    """The turn on which a move that is picked now will be made."""
    return fight.round() + 1 if fight.phase == ENEMY_TURN else fight.round()


def forgotten_moves(fight: Fight, enemy: Enemy) -> int:
    """How many moves are missing from the history of a monster that was there from the start."""
    return max(0, fight.round() - 1 - len(enemy.past))


def shifted(weights: Weights, barred: str, heir: str) -> Weights:
    """The same odds, but with one move's share given to another."""
    rest = dict(weights)
    rest[heir] = rest.get(heir, 0.0) + rest.pop(barred, 0.0)
    return rest


class Cycle(Selection):
    """A step for each turn: the opening, then the loop for ever.

    Where a step offers several moves, the one just made is left out.
    """

    def __init__(self, *loop: str | Weights, opening: tuple[str, ...] = ()) -> None:
        self.opening = [only(move) for move in opening]
        self.loop = [_as_weights(step) for step in loop]

    @override
    def weights(self, fight: Fight, before: str, last: str) -> Weights:
        turn = coming_turn(fight) - 1
        if turn < len(self.opening):
            return self.opening[turn]
        step = self.loop[(turn - len(self.opening)) % len(self.loop)]
        if len(step) > 1 and last in step:
            return _without(step, last)
        return step

    @override
    def rules(self, level: int) -> list[Rule]:
        rules = [Rule(step, turn=at + 1) for at, step in enumerate(self.opening)]
        period = len(self.loop)
        if period == 1:
            return [*rules, Rule(self.loop[0])]
        for at, step in enumerate(self.loop):
            turn = len(self.opening) + at + 1
            for last in [move for move in step if len(step) > 1 and move in self.loop[at - 1]]:
                rules.append(Rule(_without(step, last), "", (last,), turn, period))
            if len(step) == 1 or step != self.loop[at - 1]:
                rules.append(Rule(step, turn=turn, every=period))
        return rules


class Transitions(Selection):
    """The `base` odds, replaced on turn 1, `after` a move, or after one made `twice` running."""

    def __init__(
        self,
        base: str | Weights,
        *,
        first: str | Weights = "",
        after: dict[str, str | Weights] | None = None,
        twice: dict[str, str | Weights] | None = None,
    ) -> None:
        self.base = _as_weights(base)
        self.first = _as_weights(first or base)
        self.after = {move: _as_weights(odds) for move, odds in (after or {}).items()}
        self.twice = {move: _as_weights(odds) for move, odds in (twice or {}).items()}

    @override
    def weights(self, fight: Fight, before: str, last: str) -> Weights:
        if not last:
            return self.first if coming_turn(fight) == 1 else self.base
        if before == last and last in self.twice:
            return self.twice[last]
        return self.after.get(last, self.base)

    @override
    def rules(self, level: int) -> list[Rule]:
        rules = [] if self.first == self.base else [Rule(self.first, turn=1)]
        rules += [Rule(odds, after=(move, move)) for move, odds in self.twice.items()]
        rules += [Rule(odds, after=(move,)) for move, odds in self.after.items()]
        return [*rules, Rule(self.base)]


class Pair(Selection):
    """Two moves, of which each takes over when the other reaches its limit."""

    def __init__(self, one: Limited, other: Limited, first: str = "") -> None:
        self.first = first
        self.base: Weights = {one[0]: float(one[1]), other[0]: float(other[1])}
        self.limits = {one[0]: by_level(one[2]), other[0]: by_level(other[2])}
        self.instead = {one[0]: only(other[0]), other[0]: only(one[0])}

    @override
    def weights(self, fight: Fight, before: str, last: str) -> Weights:
        if last in self.limits:
            if (2 if before == last else 1) >= self.limits[last][fight.hero.ascension]:
                return self.instead[last]
        elif self.first and coming_turn(fight) == 1:
            return only(self.first)
        return self.base

    @override
    def rules(self, level: int) -> list[Rule]:
        rules = [fixed(self.first, turn=1)] if self.first else []
        for move, limits in self.limits.items():
            if limits[level] < NO_LIMIT:
                rules.append(Rule(self.instead[move], after=(move,) * limits[level]))
        return [*rules, Rule(self.base)]


class ByAscension(Selection):
    """One rule below an Ascension level, and another from there up."""

    def __init__(self, usual: Selection, level: int, harder: Selection) -> None:
        self.usual = usual
        self.level = level
        self.harder = harder

    @override
    def weights(self, fight: Fight, before: str, last: str) -> Weights:
        rule = self.harder if fight.hero.ascension >= self.level else self.usual
        return rule.weights(fight, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        return (self.harder if level >= self.level else self.usual).rules(level)
