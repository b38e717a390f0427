"""Like monsters are numbered, and each keeps its number for the whole fight.

A view does not say which monster is which, so the numbers are carried from one view to the next.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Final

from rulesets.spire.fight_view import Gone, Monster
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.narration import Event
from rulesets.spire.notes import monster_names
from rulesets.spire.view import View

_DEPARTURES: Final = ("die", "leave")


def names(view: View, numbers: Sequence[int] = ()) -> list[str]:
    """Without `numbers`, they are counted from the left."""
    if view.fight is None:
        return []
    kinds = _kinds(view.fight.monsters)
    return _numbered(kinds, numbers or _from_left(kinds), _kinds(view.fight.gone))


def numbers_after(
    old: View, numbers: Sequence[int], events: Sequence[Event], view: View
) -> tuple[int, ...]:
    """An arrival takes a number that no monster has had."""
    if not (old.fight and view.fight) or _fight_of(old) != _fight_of(view):
        return ()
    departed = _departed(events)
    numbered = zip(
        old.fight.monsters, numbers or _from_left(_kinds(old.fight.monsters)), strict=True
    )
    stayed = [each for at, each in enumerate(numbered) if at not in departed]
    used, found = _kinds([*old.fight.monsters, *old.fight.gone]), []
    for monster, kind in zip(view.fight.monsters, _kinds(view.fight.monsters), strict=True):
        if match := [(m, n) for m, n in stayed if (m.id, m.max_hp) == (monster.id, monster.max_hp)]:
            stayed.remove(match[0])
            found.append(match[0][1])
        else:
            used.append(kind)
            found.append(used.count(kind))
    return tuple(found)


def renamed(
    old: View, numbers: Sequence[int], events: Sequence[Event], view: View
) -> tuple[Event, ...]:
    """The events that led from `old` to `view`, with the monsters' numbers in their sentences."""
    departed = _departed(events)
    if not old.fight:
        return _renamed(events, {} if departed else _named(view, ()))
    named = _named(old, numbers)
    after = numbers_after(old, numbers, events, view)
    # The events count arrivals as they came. Like ones are taken to have come from the left.
    kinds = _kinds([*old.fight.monsters, *old.fight.gone])
    arrivals = [
        (kind, name)
        for (kind, name), number in zip(_named(view, after).values(), after, strict=False)
        if number > kinds.count(kind)
    ]
    for event in events:
        found = [each for each in arrivals if event.type == "appear" and each[0] in event.text]
        if found and event.target not in departed:
            named[event.target] = found[0]
            arrivals.remove(found[0])
    return _renamed(events, named)


def renumbered(text: str, view: View, numbers: Sequence[int]) -> str:
    """A text that counts the monsters from the left, with their own numbers in its place."""
    own = dict(zip(monster_names(view), names(view, numbers), strict=True))
    counted = "|".join(map(re.escape, sorted(own, key=len, reverse=True)))
    return re.sub(counted, lambda match: own[match[0]], text) if own else text


def recalled(
    view: View, past: Sequence[tuple[int, Event]]
) -> tuple[tuple[int, ...], tuple[Event, ...]]:
    """The numbers and the log of a run that is opened in mid-fight.

    Those that have gone are put back in their places, as far back as the last arrival.
    """
    earlier = [[event for _, event in step] for _, step in groupby(past, itemgetter(0))]
    kinds = _kinds(view.fight.monsters) if view.fight else []
    gone = _kinds(view.fight.gone) if view.fight else []
    steps: list[list[Event]] = []
    while kinds and earlier and not any(e.type in ("floor", "appear") for e in earlier[-1]):
        departed = _departed(earlier[-1])
        named = {at: [kind for kind in gone if kind in departed[at].text] for at in departed}
        if not all(named.values()):
            break
        for at in sorted(named):
            kinds.insert(at, max(named[at], key=len))
        steps.insert(0, earlier.pop())
    numbers = _from_left(kinds)
    shown = _numbered(kinds, numbers, [])
    log = [event for step in earlier for event in step]
    for step in steps:
        log += _renamed(step, dict(enumerate(zip(kinds, shown, strict=True))))
        for at in sorted(_departed(step), reverse=True):
            del kinds[at : at + 1], numbers[at : at + 1], shown[at : at + 1]
    return tuple(numbers), tuple(log)


def _fight_of(view: View) -> tuple[int, str]:
    return view.floor, view.fight.encounter if view.fight else ""


def _kinds(monsters: Sequence[Monster | Gone]) -> list[str]:
    return [MONSTERS[each.id].name if each.id in MONSTERS else each.id for each in monsters]


def _from_left(kinds: Sequence[str]) -> list[int]:
    return [kinds[: at + 1].count(kind) for at, kind in enumerate(kinds)]


def _numbered(kinds: list[str], numbers: Sequence[int], gone: list[str]) -> list[str]:
    return [
        kind + f" {number}" * (number > 1 or (kinds + gone).count(kind) > 1)
        for kind, number in zip(kinds, numbers, strict=True)
    ]


def _departed(events: Sequence[Event]) -> dict[int, Event]:
    return {each.target: each for each in events if each.type in _DEPARTURES and each.target >= 0}


def _named(view: View, numbers: Sequence[int]) -> dict[int, tuple[str, str]]:
    """By place: each monster's name without its number, and with it."""
    kinds = _kinds(view.fight.monsters) if view.fight else []
    return dict(enumerate(zip(kinds, names(view, numbers), strict=True)))


def _renamed(events: Sequence[Event], named: dict[int, tuple[str, str]]) -> tuple[Event, ...]:
    def with_number(event: Event) -> Event:
        at = event.target if event.target >= 0 else event.source
        return event._replace(text=event.text.replace(*named[at], 1)) if at in named else event

    return tuple(map(with_number, events))
