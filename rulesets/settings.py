"""Named, typed settings: a game's options, a player's parameters, an experiment's keys."""

import math
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, Final, NamedTuple

from rulesets.errors import InputError, name_key, pick

# Beyond every limit, and still a number that Python will print or make a float of.
_ABSURD: Final = 10**100
_TYPE_NAMES: Final[dict[type, str]] = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class Setting(NamedTuple):
    """One key, with enough about it to check a value and to draw a form for it."""

    name: str
    type: type
    help: str
    default: Any = None
    required: bool = False
    choices: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None
    # The setting that this one excludes, so that a form offers one or the other.
    instead_of: str | None = None
    # What a form starts with where there is no default.
    suggested: Any = None
    # Whether titles leave it out while it is at its default.
    is_quiet: bool = False
    # For a game's option whose other choices need a player that knows them, the key under which a
    # player lists those that it plays. One that lists none plays only the default.
    declared_as: str = ""


def settle(settings: Sequence[Setting], given: Mapping[str, Any], what: str) -> dict[str, Any]:
    """Check `given` and fill in defaults. A key with neither a value nor a default is left out."""
    by_name = {setting.name: setting for setting in settings}
    values: dict[str, Any] = {}
    for key, value in given.items():
        name = pick(what, key, by_name)
        if name in values:
            raise InputError(f"{what} {name!r} is given twice")
        values[name] = check_value(by_name[name], value)
    for setting in settings:
        if setting.required and setting.name not in values:
            raise InputError(f"{what} {setting.name!r} is missing: {setting.help}")
        if setting.default is not None:
            values.setdefault(setting.name, setting.default)
    return {name: values[name] for name in by_name if name in values}


def settle_one(setting: Setting, given: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
    """A required key that decides which others are allowed, and those others, unchecked."""
    own = {key: value for key, value in given.items() if name_key(key) == setting.name}
    # Where it is missing, a near miss is the likely cause and gives the better message.
    misspelt = {key: given[key] for key in get_close_matches(setting.name, list(given), n=1)}
    value = settle([setting], own or misspelt, "key")[setting.name]
    return value, {key: value for key, value in given.items() if key not in own}


def check_value(setting: Setting, given: Any) -> Any:
    """The value in the setting's own type. Text is read as that type, as flags and forms need."""
    value: Any = _from_text(setting.type, given) if isinstance(given, str) else given
    if type(value) is int and abs(value) >= _ABSURD:
        raise InputError(f"{setting.name} has too many digits")
    if setting.type is float and type(value) is int:
        value = float(value)
    right_type = type(value) is setting.type
    if not right_type or (setting.type is float and not math.isfinite(value)):
        raise InputError(f"{setting.name} must be {_TYPE_NAMES[setting.type]}, not {given!r}")
    if setting.choices:
        return pick(setting.name, value, setting.choices)
    if setting.low is not None and value < setting.low:
        raise InputError(f"{setting.name} must be at least {_plain(setting.low)}, not {value}")
    if setting.high is not None and value > setting.high:
        raise InputError(f"{setting.name} must be at most {_plain(setting.high)}, not {value}")
    return value


def _from_text(wanted: type, text: str) -> Any:
    """The text as the wanted type, or unchanged if it is not one."""
    if wanted is bool:
        return {"true": True, "false": False}.get(name_key(text), text)
    if wanted is int or wanted is float:
        try:
            return wanted(text)
        except ValueError:
            return text
    return text


def _plain(number: float) -> str:
    return f"{number:,.0f}" if number == int(number) else str(number)
