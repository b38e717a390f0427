"""Views as JSON, and a run's log: its first view, then each action with what it changed.

Nothing here needs the engine, so a log can be shown whatever becomes of the rules.
"""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from rulesets.spire.fight_view import (
    Card,
    Effect,
    FightView,
    Gone,
    Monster,
    Orb,
    Pick,
    Power,
    Waiting,
)
from rulesets.spire.narration import Event
from rulesets.spire.view import (
    Feats,
    Floor,
    Node,
    Odds,
    Option,
    Outcome,
    Relic,
    Screen,
    View,
    Visit,
)

LOG_FORMAT: Final = 4  # in format 1, a step holds its own events, each as a kind and a text
# A field that a view gains is listed here, as in {"FightView.orbs": 4}, with the format that first
# holds it. It is then left out where a game is compared with an older log.
ADDED_IN_FORMAT: Final[dict[str, int]] = {
    "View.hp_lost": 3,
    "FightView.effects": 3,
    "FightView.draw_top": 3,
    "FightView.draw_bottom": 3,
    "FightView.gone": 3,
    "FightView.damaged": 3,
    "FightView.overkill": 3,
    "FightView.combo": 3,
    "FightView.discarded": 4,
    "FightView.powers_played": 4,
    "FightView.last_played": 4,
    "FightView.stance": 4,
    "FightView.orbs": 4,
    "View.character": 4,
    "View.orb_slots": 4,
    "FightView.orb_slots": 4,
    "FightView.next_turn_cards": 4,
    "Card.retained": 4,
}
WORDING: Final = ("Option.text",)

# The kind of record that a field of this name holds, alone or in a tuple. Compiling erases the
# annotations that would otherwise tell.
RECORD_IN: Final[dict[str, Any]] = {
    **dict.fromkeys(("card", "held", "playing", "picked", "next_turn_cards"), Card),
    **dict.fromkeys(
        ("deck", "hand", "draw", "discard", "exhaust", "draw_top", "draw_bottom"), Card
    ),
    **dict.fromkeys(("outcomes", "then"), Outcome),
    **dict.fromkeys(("node", "map"), Node),
    "behind": Screen,
    "effects": Effect,
    "feats": Feats,
    "fight": FightView,
    "gone": Gone,
    "history": Floor,
    "monsters": Monster,
    "odds": Odds,
    "options": Option,
    "orbs": Orb,
    "pick": Pick,
    "powers": Power,
    "relics": Relic,
    "visit": Visit,
    "waiting": Waiting,
}


class Step(NamedTuple):
    """An action, what was seen to happen, and the view after it. The first has no action."""

    action: str
    events: tuple[Event, ...]
    view: View


def view_to_json(view: View) -> dict[str, Any]:
    """The view as JSON data, leaving out fields that have their default."""
    data: dict[str, Any] = _encode(view)
    return data


def view_from_json(data: dict[str, Any]) -> View:
    view: View = _decode(data, View)
    return view


def write_log(steps: Sequence[Step]) -> dict[str, Any]:
    """Events repeat, so each is listed once, and a step gives its events' places in that list."""
    entries = []
    listed: dict[Event, int] = {}
    for index, step in enumerate(steps):
        change = _change(steps[index - 1].view, step.view) if index else _encode(step.view)
        places = [listed.setdefault(event, len(listed)) for event in step.events]
        entries.append([step.action, places, change])
    return {"format": LOG_FORMAT, "events": [list(event) for event in listed], "steps": entries}


def read_log(log: dict[str, Any]) -> list[Step]:
    """Every step of a run. An action was chosen on the view of the step before its own."""
    steps: list[Step] = []
    for action, events, change in log["steps"]:
        view = _changed(steps[-1].view if steps else None, change, View)
        rows = [log["events"][place] for place in events] if "events" in log else events
        steps.append(Step(action, tuple([Event(*row) for row in rows]), view))
    return steps


def state_changes(before: View | None, after: View, log_format: int) -> dict[str, Any]:
    """The new value of each field that differs, without wording or what `log_format` lacks."""
    if before is None:
        whole: dict[str, Any] = _state(after, log_format)
        return whole
    changes = {}
    for name, old, new in zip(after._fields, before, after, strict=True):
        if old is not new and old != new and _is_state(after, name, log_format):
            state = _state(new, log_format)
            if state != _state(old, log_format):
                changes[name] = state
    return changes


def _state(value: Any, log_format: int) -> Any:
    if type(value) is tuple:
        return [_state(item, log_format) for item in value]
    if not _is_record(value):
        return value
    defaults = value._field_defaults
    return {
        name: _state(item, log_format)
        for name, item in zip(value._fields, value, strict=True)
        if (name not in defaults or defaults[name] != item) and _is_state(value, name, log_format)
    }


def _is_state(record: Any, name: str, log_format: int) -> bool:
    field = f"{type(record).__name__}.{name}"
    return field not in WORDING and ADDED_IN_FORMAT.get(field, 1) <= log_format


def _encode(value: Any) -> Any:
    if type(value) is tuple:
        return [_encode(item) for item in value]
    if not _is_record(value):
        return value
    defaults = value._field_defaults
    return {
        name: _encode(item)
        for name, item in zip(value._fields, value, strict=True)
        if name not in defaults or defaults[name] != item
    }


def _decode(data: Any, record: Any) -> Any:
    if isinstance(data, list):
        return tuple([_decode(item, record) for item in data])
    if isinstance(data, dict):
        return record(**{name: _decode(item, RECORD_IN.get(name)) for name, item in data.items()})
    return data


def _is_record(value: Any) -> bool:
    return hasattr(value, "_fields")


def _change(old: Any, new: Any) -> Any:
    """A record changes by field. A tuple changes as [kept in front, kept behind, *the new middle],
    or by position where only one item differs."""
    if _is_record(old) and _is_record(new):
        return {
            name: _change(before, after)
            for name, before, after in zip(new._fields, old, new, strict=True)
            if before is not after and before != after
        }
    if type(new) is not tuple:
        return _encode(new)
    shorter = min(len(old), len(new))
    front = back = 0
    while front < shorter and old[front] == new[front]:
        front += 1
    while front + back < shorter and old[-1 - back] == new[-1 - back]:
        back += 1
    if len(old) == len(new) == front + back + 1:
        return {str(front): _change(old[front], new[front])}
    return [front, back, *[_encode(item) for item in new[front : len(new) - back]]]


def _changed(old: Any, change: Any, record: Any) -> Any:
    if isinstance(change, list):
        return old[: change[0]] + _decode(change[2:], record) + old[len(old) - change[1] :]
    if old is None or not isinstance(change, dict):
        return _decode(change, record)
    if _is_record(old):
        return old._replace(
            **{
                name: _changed(getattr(old, name), part, RECORD_IN.get(name))
                for name, part in change.items()
            }
        )
    items = list(old)
    for position, part in change.items():
        items[int(position)] = _changed(old[int(position)], part, record)
    return tuple(items)
