"""`kind = "builtin"`: one of our own players, under any name and with its parameters."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from players.base import AnyPlayer
from players.entrant import Definition, Entrant, fingerprint
from rulesets import RULESET_NAMES
from rulesets.errors import OtherGameError, name_key
from rulesets.settings import Setting, check_value, settle, settle_one

if TYPE_CHECKING:
    from players.roster import Roster


class Builtin(NamedTuple):
    """`make` takes the parameters by name. Raise `version` whenever its play changes."""

    summary: str
    make: Callable[..., AnyPlayer]
    version: int = 1
    parameters: tuple[Setting, ...] = ()


def builtins_of(ruleset: str) -> Mapping[str, Builtin]:
    builtins: Mapping[str, Builtin] = import_module(f"players.{ruleset}").BUILTINS
    return builtins


def quick_rivals(ruleset: str) -> tuple[str, ...]:
    rivals: tuple[str, ...] = import_module(f"players.{ruleset}").QUICK_RIVALS
    return rivals


def levels_of(ruleset: str) -> Mapping[str, str]:
    """The built-in that a person meets at each level, easiest first. A game need have none."""
    return getattr(import_module(f"players.{ruleset}"), "LEVELS", {})


def refuse_other_games(name: str, ruleset: str) -> None:
    """For a name that `ruleset` does not know: say so if it is a built-in of another."""
    for other in RULESET_NAMES:
        if other != ruleset and name_key(name) in builtins_of(other):
            raise OtherGameError(f"{name!r} plays {other}, not {ruleset}")


def prepare(definition: Definition, roster: "Roster") -> Entrant:
    builtins = builtins_of(roster.ruleset)
    which = Setting("player", str, "the name of a built-in", required=True, choices=tuple(builtins))
    name, _ = settle_one(which._replace(choices=()), definition.table)
    if name_key(name) not in builtins:
        refuse_other_games(name, roster.ruleset)
    builtin = builtins[check_value(which, name)]
    settings = settle([which, *builtin.parameters], definition.table, "key")
    return Entrant(definition.name, "builtin", settings, fingerprint(builtin.version, settings))


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    parameters = dict(entrant.settings)
    return builtins_of(ruleset)[parameters.pop("player")].make(**parameters)
