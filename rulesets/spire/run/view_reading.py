"""Reading a view that a person may have edited. Each error names the field at fault."""

from collections.abc import Collection
from typing import Any, Final, get_args

from rulesets.errors import InputError, pick
from rulesets.spire.cards.base import ATTACK, CARDS, CURSE, POWER, SKILL, STATUS, new_card
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.events import EVENTS
from rulesets.spire.fight import terms
from rulesets.spire.fight.effects import EFFECTS
from rulesets.spire.fight.orbs import ORBS
from rulesets.spire.fight_view import NEUTRAL, Card, FightRoom
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.log import RECORD_IN
from rulesets.spire.view import CONTEXTS, MapRoom, Room, ScreenName, View

MOST_ITEMS: Final = 5000
GREATEST_NUMBER: Final = 1_000_000

# Compiling erases the annotations, so these say what a field holds where its default does not.
_SINGLE_RECORDS: Final = (
    "card",
    "held",
    "playing",
    "node",
    "fight",
    "pick",
    "feats",
    "odds",
    "visit",
)
_TEXTS: Final = ("id", "name", "kind", "context", "screen", "room", "how", "purpose", "source")
_LISTS_OF_TEXTS: Final = ("keys", "ids", "relics_seen")

_PHASES: Final = (
    *(terms.PLAYING, terms.ARRIVING, terms.OPENING, terms.FIRST_DRAW),
    *(terms.CUT_SHORT, terms.ENDING, terms.DISCARDING, terms.ENEMY_TURN),
)
_FATES: Final = (terms.DISCARD, terms.EXHAUST, terms.VANISH, terms.DRAW, terms.DRAW_TOP)
_KNOWN: Final[dict[str, tuple[str, Collection[str]]]] = {
    "Card.id": ("card", CARDS),
    "Relic.id": ("relic", RELICS),
    "Power.id": ("power", POWERS),
    "Monster.id": ("monster", MONSTERS),
    "Gone.id": ("monster", MONSTERS),
    "Effect.name": ("effect", (*EFFECTS, terms.ENEMIES_TO_ACT)),
    "Waiting.how": ("way", (terms.REPLAY, terms.AUTO, terms.AUTO_EXHAUST, terms.LINGER)),
    "FightView.encounter": ("encounter", ENCOUNTERS),
    "FightView.room": ("room", get_args(FightRoom)),
    "FightView.phase": ("phase", _PHASES),
    "FightView.fate": ("fate", _FATES),
    "FightView.last_played": ("card type", (ATTACK, SKILL, POWER, STATUS, CURSE)),
    "FightView.stance": ("stance", (NEUTRAL, terms.CALM, terms.WRATH, terms.DIVINITY)),
    "Orb.id": ("orb", ORBS),
    "Node.room": ("room", get_args(MapRoom)),
    "Screen.name": ("screen", get_args(ScreenName)),
    "Screen.context": ("context", CONTEXTS),
    "View.character": ("character", CHARACTERS),
    "View.screen": ("screen", get_args(ScreenName)),
    "View.context": ("context", CONTEXTS),
    "View.room": ("room", get_args(Room)),
    "View.event": ("event", EVENTS),
    "View.boss": ("encounter", ENCOUNTERS),
    "View.potions": ("potion", POTIONS),
    "View.keys": ("key", ("ruby", "sapphire", "emerald")),
    "View.result": ("result", ("won", "died", "resigned", "won fight", "fled")),
}
# By the `kind` of an option or an outcome, what its `id` names.
_NAMED_BY_KIND: Final[dict[str, tuple[str, Collection[str]]]] = {
    "card": ("card", CARDS),
    "curse": ("card", CARDS),
    "relic": ("relic", RELICS),
    "potion": ("potion", POTIONS),
    "fight": ("encounter", ENCOUNTERS),
}


def read_view(data: Any) -> View:
    """From JSON data, from a view, or from any mixture of the two."""
    view: View = _record(data, View, "")
    return view


def _record(data: Any, record: Any, path: str) -> Any:
    given = data._asdict() if isinstance(data, record) else data
    if not isinstance(given, dict):
        raise _wrong_type(path or "a position", "an object", data)
    prefix = path + "." if path else ""
    values = {}
    for name, value in given.items():
        if name not in record._fields:
            require_known(path or "the position", "key", str(name), record._fields)
        values[name] = _field(value, record, name, prefix + name)
    if record is Card and "id" in values:
        values = new_card(values["id"], values.get("upgrades", 0))._asdict() | values
        values["turn_cost"] = given.get("turn_cost", values["cost"])
    if values.get("id") and values.get("kind") in _NAMED_BY_KIND:
        what, known = _NAMED_BY_KIND[values["kind"]]
        require_known(prefix + "id", what, values["id"], known)
    for name in record._fields:
        if name not in values and name not in record._field_defaults:
            raise InputError(f"{prefix}{name} is missing")
    return record(**values)


def _field(value: Any, record: Any, name: str, path: str) -> Any:
    default = record._field_defaults.get(name, ...)
    if value is None and default is None:
        return None
    if name in RECORD_IN and not isinstance(default, int):
        if name in _SINGLE_RECORDS:
            return _record(value, RECORD_IN[name], path)
        return tuple([_record(item, RECORD_IN[name], at) for at, item in _items(value, path)])
    field = f"{record.__name__}.{name}"
    if name in _TEXTS or isinstance(default, str):
        return value if value == default else _text(value, field, path)
    if name == "potions" or name in _LISTS_OF_TEXTS:
        return tuple(
            [
                None if item is None and name == "potions" else _text(item, field, at)
                for at, item in _items(value, path)
            ]
        )
    if name == "memory":
        return tuple([_pair(item, at) for at, item in _items(value, path)])
    if isinstance(default, tuple):
        return tuple([_number(item, at) for at, item in _items(value, path)])
    if isinstance(default, bool) or name == "damaged":
        if not isinstance(value, bool):
            raise _wrong_type(path, "true or false", value)
        return value
    if isinstance(default, float):
        if type(value) not in (int, float) or not 0 <= value <= 1:
            raise _wrong_type(path, "a number from 0 to 1", value)
        return float(value)
    return _number(value, path)


def _items(value: Any, path: str) -> list[tuple[str, Any]]:
    """Each with its own path."""
    if type(value) not in (list, tuple):
        raise _wrong_type(path, "a list", value)
    if len(value) > MOST_ITEMS:
        raise InputError(f"{path} has {len(value):,} items, and the limit is {MOST_ITEMS:,}")
    return [(f"{path}[{index}]", item) for index, item in enumerate(value)]


def _text(value: Any, field: str, path: str) -> str:
    if not isinstance(value, str):
        raise _wrong_type(path, "text", value)
    if field in _KNOWN:
        what, known = _KNOWN[field]
        require_known(path, what, value, known)
    return value


def _number(value: Any, path: str) -> int:
    if type(value) is not int:
        raise _wrong_type(path, "a whole number", value)
    number: int = value
    if abs(number) > GREATEST_NUMBER:
        raise InputError(f"{path} is past the limit of {GREATEST_NUMBER:,}")
    return number


def _pair(value: Any, path: str) -> tuple[str, int]:
    if type(value) not in (list, tuple) or len(value) != 2:
        raise _wrong_type(path, "a name and a number", value)
    return _text(value[0], "", f"{path}[0]"), _number(value[1], f"{path}[1]")


def require_known(path: str, what: str, given: str, known: Collection[str]) -> None:
    """A view holds exact ids, so a mere difference of letter case is refused too."""
    if given not in known:
        try:
            nearest = pick(what, given, [each for each in known if each])
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        raise InputError(f"{path}: unknown {what} {given!r}; the nearest is {nearest!r}")


def _wrong_type(path: str, wanted: str, value: Any) -> InputError:
    return InputError(f"{path} must be {wanted}, not {brief(value)}")


def brief(value: Any) -> str:
    shown = "null" if value is None else repr(value)
    return shown if len(shown) <= 60 else shown[:59] + "…"
