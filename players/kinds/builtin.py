"""`kind = "builtin"`: one of our own players, under any name and with its parameters."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from players.base import AnyPlayer
from players.entrant import Definition, Entrant, fingerprint
from rulesets.settings import Setting, settle, settle_one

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


def prepare(definition: Definition, roster: "Roster") -> Entrant:
    builtins = builtins_of(roster.ruleset)
    which = Setting("player", str, "the name of a built-in", required=True, choices=tuple(builtins))
    builtin = builtins[settle_one(which, definition.table)[0]]
    settings = settle([which, *builtin.parameters], definition.table, "key")
    return Entrant(definition.name, "builtin", settings, fingerprint(builtin.version, settings))


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    parameters = dict(entrant.settings)
    return builtins_of(ruleset)[parameters.pop("player")].make(**parameters)
