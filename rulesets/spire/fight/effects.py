"""The effects that wait in the queue during a pick, as data that a view can hold."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from rulesets.spire.fight_view import Card, Effect
from rulesets.spire.registry import register

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight

# Kinds of argument. HITS and IDS take all that is left of their kind.
CREATURE: Final = "creature"
NUMBER: Final = "number"
ID: Final = "id"
CARD: Final = "card"
HITS: Final = "hits"  # pairs of a creature and a number
IDS: Final = "ids"

EFFECTS: Final[dict[str, Callable[..., object]]] = {}
_SIGNATURES: Final[dict[Callable[..., object], tuple[str, tuple[str, ...]]]] = {}


def can_wait(name: str, effect: Callable[..., object], *kinds: str) -> None:
    """Declare an effect that can be queued behind a pick. Stored positions hold its name."""
    register(EFFECTS, name, effect)
    _SIGNATURES[effect] = (name, kinds)


def waiting_effects(fight: Fight, order: list[int]) -> tuple[Effect, ...]:
    """`order` has the enemies' indexes as the view lists them.

    With an effect that was not declared, it gives none, and a sample then guesses them.
    """
    effects = []
    for function, arguments in fight.queue.calls():
        if function not in _SIGNATURES:
            return ()
        name, kinds = _SIGNATURES[function]
        creatures: list[int] = []
        numbers: list[int] = []
        ids: list[str] = []
        card: Card | None = None
        for kind, argument in zip(kinds, arguments, strict=True):
            if kind == CREATURE:
                creatures.append(argument)
            elif kind == NUMBER:
                numbers.append(argument)
            elif kind == HITS:
                creatures += [pair[0] for pair in argument]
                numbers += [pair[1] for pair in argument]
            elif kind == CARD:
                card = argument
            elif kind == ID:
                ids.append(argument)
            else:
                ids.extend(argument)
        places = tuple([each if each < 0 else order.index(each) for each in creatures])
        effects.append(Effect(name, places, tuple(numbers), tuple(ids), card))
    return tuple(effects)


def queue_effect(fight: Fight, effect: Effect) -> None:
    """In a sample, whose enemies are indexed as its view lists them."""
    function = EFFECTS[effect.name]
    creatures, numbers, ids = list(effect.creatures), list(effect.numbers), list(effect.ids)
    arguments: list[Any] = []
    for kind in _SIGNATURES[function][1]:
        if kind == CREATURE:
            arguments.append(creatures.pop(0))
        elif kind == NUMBER:
            arguments.append(numbers.pop(0))
        elif kind == HITS:
            arguments.append(tuple(zip(creatures, numbers, strict=True)))
        elif kind == CARD:
            arguments.append(effect.card)
        else:
            arguments.append(ids.pop(0) if kind == ID else tuple(ids))
    fight.later(function, *arguments)
