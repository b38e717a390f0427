"""All that a shop or a rewards screen has offered. What is gone keeps its place and its number."""

from typing import NamedTuple

from rulesets.spire.view import Option, View


class Slot(NamedTuple):
    option: Option
    is_gone: bool = False


def slots_of(view: View) -> tuple[Slot, ...]:
    return tuple(map(Slot, view.options))


def identity(option: Option) -> tuple[object, ...]:
    """What stays the same while the options around it are taken."""
    card = option.card and (option.card.id, option.card.uid)
    return option.kind, option.id, option.amount, option.group, card


def restocked(shelf: tuple[Slot, ...], view: View, taken: int) -> tuple[Slot, ...]:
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
    return tuple(
        Slot(options.get(at, slot.option), at not in options) for at, slot in enumerate(shelf)
    )


def _places(shelf: tuple[Slot, ...], held: list[int], view: View) -> list[int]:
    """Where each of the view's options lies, or nothing if one of them is new."""
    ahead = iter(held)
    places = [
        next((at for at in ahead if identity(shelf[at].option) == identity(option)), -1)
        for option in view.options
    ]
    return [] if -1 in places else places
