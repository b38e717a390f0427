"""A screen's options as the moves that take them, and what all the rules ask of a view."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from rulesets.spire.actions import CHOOSE, Move
from rulesets.spire.view import Option, View

Offers: TypeAlias = dict[Move, Option]


def enabled_offers(view: View, actions: Sequence[Move]) -> Offers:
    return {
        action: view.options[action.index]
        for action in actions
        if action.kind == CHOOSE and action.index < len(view.options)
    }


def best(offers: Offers, worth: Callable[[Option], float], above: float = -1e9) -> Move | None:
    """The first of the offers that are worth most, if that is more than `above`."""
    chosen = None
    for action, option in offers.items():
        if (value := worth(option)) > above:
            chosen, above = action, value
    return chosen


def owns(view: View, relic: str) -> bool:
    return any(held.id == relic for held in view.relics)


def health(view: View) -> float:
    return view.hp / view.max_hp


def needs_key(view: View, key: str) -> bool:
    return view.acts == 4 and key not in view.keys
