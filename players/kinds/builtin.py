"""`kind = "builtin"`: one of a game's own players, under any name and with its parameters."""

from collections.abc import Mapping
from typing import Final

from players.base import AnyPlayer
from players.catalog import Builtin, Catalog, RandomPlayer
from players.entrant import Definition, Entrant, fingerprint
from players.kinds import Lookup
from players.support import Support, declared_support, full_support
from rulesets.errors import name_key
from rulesets.plugins import load_part
from rulesets.settings import Setting, settle, settle_one

# A parameter at its default is no part of a fingerprint, so adding one keeps a player's ratings.
# The exception is in the fingerprints that release 0.1.0 stored.
_COUNTED_AT_DEFAULT: Final = {("search", "nodes")}
_PLAYER: Final = Setting("player", str, "the name of a built-in", required=True)
_ONLY_RANDOM: Final = Catalog({"random": Builtin("any legal move", RandomPlayer)}, ("random",))


def _catalog(ruleset: str) -> Catalog:
    return load_part(ruleset, "players") or _ONLY_RANDOM


def builtins_of(ruleset: str) -> Mapping[str, Builtin]:
    return _catalog(ruleset).builtins


def former_holder(ruleset: str, name: str) -> str:
    """The built-in that had this name before today's, or else the name itself."""
    holders = {each.formerly: now for now, each in builtins_of(ruleset).items()}
    return holders.get(name_key(name), name)


def quick_rivals(ruleset: str) -> tuple[str, ...]:
    return _catalog(ruleset).quick_rivals


def levels_of(ruleset: str) -> Mapping[str, str]:
    """The built-in that a person meets at each level, easiest first. A game need have none."""
    return _catalog(ruleset).levels


def support_of(builtin: Builtin, ruleset: str) -> Support:
    if builtin.make is RandomPlayer:
        return full_support(ruleset)
    return declared_support(builtin.declares, ruleset)


def prepare(definition: Definition, roster: Lookup) -> Entrant:
    given, rest = settle_one(_PLAYER, definition.table)
    name = roster.pick("player", given, builtins_of)
    builtin = builtins_of(roster.ruleset)[name]
    settings = settle([_PLAYER, *builtin.parameters], {"player": name, **rest}, "key")
    counted = settings | {"player": builtin.formerly or name}
    for each in builtin.parameters:
        is_default = each.name in settings and settings[each.name] == each.default
        if is_default and (counted["player"], each.name) not in _COUNTED_AT_DEFAULT:
            del counted[each.name]
    digest = fingerprint(builtin.version, counted)
    support = support_of(builtin, roster.ruleset)
    return Entrant(definition.name, "builtin", settings, digest, support=support)


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    parameters = dict(entrant.settings)
    return builtins_of(ruleset)[parameters.pop("player")].make(**parameters)
