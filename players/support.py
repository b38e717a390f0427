"""Which values of a ruleset's options a player supports, such as the Spire's characters.

This concerns only an option with a `declared_as`. A player supports its default and no other value,
unless it declares more under that key. A declaration is no part of a fingerprint.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, TypeAlias

from players.entrant import STAND_IN, Entrant
from rulesets import get_ruleset, ruleset_names
from rulesets.errors import InputError, name_key
from rulesets.game import Options
from rulesets.settings import Setting, check_value

ALL: Final = "all"

# The supported values, by the option's name.
Support: TypeAlias = Mapping[str, Sequence[str]]


def declarable(ruleset: str) -> list[Setting]:
    return [each for each in get_ruleset(ruleset).options if each.declared_as]


def full_support(ruleset: str) -> Support:
    return {each.name: list(each.choices) for each in declarable(ruleset)}


def declared_support(declarations: Mapping[str, Any], ruleset: str) -> Support:
    """From a player's table, or the attributes of its class. Other keys are ignored."""
    given = {name_key(key): value for key, value in declarations.items()}
    return {
        each.name: _values(each, given[each.declared_as])
        for each in declarable(ruleset)
        if each.declared_as in given
    }


def without_declarations(table: Mapping[str, Any], known: Sequence[Setting]) -> dict[str, Any]:
    """Those for any game are left out, since one player may play several."""
    if not (others := set(map(name_key, table)) - {each.name for each in known}):
        return dict(table)
    keys = others & {each.declared_as for game in ruleset_names() for each in declarable(game)}
    return {key: value for key, value in table.items() if name_key(key) not in keys}


def common_support(entrants: Sequence[Entrant], ruleset: str) -> Support:
    return {
        option.name: [
            value
            for value in option.choices
            if all(value in _supported(each.support, option) for each in entrants)
        ]
        for option in declarable(ruleset)
    }


def unsupported(support: Support, ruleset: str, options: Options) -> Setting | None:
    """An option whose value is not supported, if there is one."""
    for each in declarable(ruleset):
        if options.get(each.name, each.default) not in _supported(support, each):
            return each
    return None


def refuse_unsupported(entrants: Iterable[Entrant], ruleset: str, options: Options) -> None:
    """A stand-in is let through, as it only brings runs that it has played."""
    for each in entrants:
        if each.kind != STAND_IN and unsupported(each.support, ruleset, options):
            raise InputError(f"player {each.name!r} {_refusal(each, ruleset, options)}")


def _refusal(entrant: Entrant, ruleset: str, options: Options) -> str:
    if entrant.kind == "hybrid":
        for part in [Entrant(**each) for each in entrant.settings["parts"]]:
            if unsupported(part.support, ruleset, options):
                return f"uses {part.name!r}, which {_refusal(part, ruleset, options)}"
    option = unsupported(entrant.support, ruleset, options)
    assert option is not None
    wanted, supported = (
        options.get(option.name, option.default),
        _supported(entrant.support, option),
    )
    refusal = f"plays only {option.name}={' or '.join(supported)}, not {wanted}"
    if not entrant.is_outside or entrant.version_of:
        return f"{refusal}; choose another player"
    declaration = f"{option.declared_as} = {json.dumps([*supported, wanted])}"
    return f"{refusal}; if it can, put {declaration} in its table in players.toml"


def _supported(support: Support, option: Setting) -> Sequence[str]:
    return support.get(option.name, [option.default])


def _values(option: Setting, given: Any) -> list[str]:
    words = given.replace(",", " ").split() if isinstance(given, str) else given
    is_list = isinstance(words, list | tuple | set) and all(isinstance(e, str) for e in words)
    if not (is_list and words):
        example = json.dumps(option.choices[:2])
        raise InputError(f'{option.declared_as} must be "{ALL}" or a list such as {example}')
    chosen = {check_value(option, word) for word in words if name_key(word) != ALL}
    return [each for each in option.choices if each in chosen or ALL in map(name_key, words)]
