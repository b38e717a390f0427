"""All that a shop or a rewards screen has offered. What is gone keeps its place and its number."""

from collections import Counter
from typing import NamedTuple

from rulesets.spire.view import Option, View


class Slot(NamedTuple):
    option: Option
    is_gone: bool = False
    is_taken: bool = False  # and did not merely go with the rest of its group


def slots_of(view: View) -> tuple[Slot, ...]:
    return tuple(map(Slot, view.options))


def identity(option: Option) -> tuple[object, ...]:
    """What stays the same while the options around it are taken."""
    card = option.card and (option.card.id, option.card.uid)
    return option.kind, option.id, option.amount, option.group, card


def restocked(shelf: tuple[Slot, ...], old: View, view: View, taken: int) -> tuple[Slot, ...]:
    """`taken` is the option under the cursor, which tells which of two like things has gone."""
    held = [at for at, slot in enumerate(shelf) if not slot.is_gone]
    if len(held) == len(view.options):
        places = held
    else:
        places = _places(shelf, held[:taken] + held[taken + 1 :], view)
        places = places or _places(shelf, held, view)
    if not places:
        return slots_of(view)
    options = dict(zip(places, view.options, strict=True))
    gained = _holdings(view) - _holdings(old)
    return tuple(
        Slot(options[at]) if at in options else _gone(slot, gained) for at, slot in enumerate(shelf)
    )


def _gone(slot: Slot, gained: Counter[str]) -> Slot:
    option = slot.option
    is_taken = not option.group or (option.card or option).id in gained
    return slot if slot.is_gone else Slot(option, True, is_taken)


def _holdings(view: View) -> Counter[str]:
    return Counter([*(each.id for each in view.deck), *(r.id for r in view.relics), *view.keys])


def _places(shelf: tuple[Slot, ...], held: list[int], view: View) -> list[int]:
    """Where each of the view's options lies, or nothing if one of them is new."""
    ahead = iter(held)
    places = [
        next((at for at in ahead if identity(shelf[at].option) == identity(option)), -1)
        for option in view.options
    ]
    return [] if -1 in places else places
