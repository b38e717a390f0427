"""The odds of a monster's next move, set out for people to read. No fight depends on them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Rule(NamedTuple):
    """Of a monster's rules, the first whose conditions all hold gives the weights of its moves."""

    weights: dict[str, float]
    state: str = ""  # in words, such as "alone"
    after: tuple[str, ...] = ()  # its latest moves, oldest first
    turn: int = 0  # on which the move is made, or 0 for any
    every: int = 0  # and again after so many turns


def fixed(
    move: str, state: str = "", after: tuple[str, ...] = (), turn: int = 0, every: int = 0
) -> Rule:
    return Rule({move: 1.0}, state, after, turn, every)


def given(state: str, rules: list[Rule]) -> list[Rule]:
    return [Rule(rule.weights, state, rule.after, rule.turn, rule.every) for rule in rules]


def by_history(moves: Iterable[str], weights: Callable[[str, str], dict[str, float]]) -> list[Rule]:
    """For `weights` that depend only on the last move, and on whether it was made twice."""
    usual = weights("", "")
    rules = []
    for move in moves:
        once, twice = weights("", move), weights(move, move)
        if twice != once:
            rules.append(Rule(twice, after=(move, move)))
        if once != usual:
            rules.append(Rule(once, after=(move,)))
    return [*rules, Rule(usual)]
