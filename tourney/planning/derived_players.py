"""Work out `extends` and `grid`, so that every player has a whole table of its own.

That table is what a tournament stores, so a later edit of a base changes no stored player.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any, Final

from players.entrant import Definition
from players.llm import tables
from players.llm.tables import KeyPath, Table
from players.roster import is_checkpoint_path
from players.secrets.settings import refuse_secrets
from rulesets.errors import InputError, name_key, pick
from rulesets.plugins import installed_names
from tourney.planning.member_names import labels_of, member_name

MAX_PLAYERS: Final = 1_000
# As many as a tournament can seat.
MAX_MEMBERS: Final = 500
MAX_BASES: Final = 10
# As a value, it takes out a key that a base or the rest of a sweep would give.
_UNSET: Final = ""
_BOT_KINDS: Final = ("program", "python", "chefshatgym")


def worked_out(written: Sequence[Definition], known: Sequence[Definition] = ()) -> list[Definition]:
    """The same players, each sweep followed by its members. A base may be among those `known`.

    A table that cannot be worked out gets a `fault`, and spoils no other.
    """
    bases, result = _Bases(written, known), []
    taken = {name_key(each.name) for each in written}
    for definition in written:
        if not {"extends", "grid"} & set(map(name_key, definition.table)):
            result.append(definition)
            continue
        try:
            # Before any value is quoted, or becomes part of a name.
            refuse_secrets(definition.table)
            table = tables.normalised(definition.table)
            if "grid" not in table:
                result.append(replace(definition, table=bases.whole(definition, table)))
                continue
            members = _members(definition, table, bases)
            names = tuple(each.name for each in members)
            if clash := next((name for name in names if name_key(name) in taken), None):
                raise InputError(f"its member {clash!r} has the name of another player")
            if len(taken) + len(names) > MAX_PLAYERS:
                raise InputError(f"its members make over {MAX_PLAYERS:,} players in one file")
            taken.update(map(name_key, names))
            result += [replace(definition, members=names), *members]
        except InputError as error:
            result.append(replace(definition, fault=str(error)))
    return result


def bases_of(definition: Definition) -> set[str]:
    """The keys of the names that a table, as it is written, extends."""
    table = {name_key(key): value for key, value in definition.table.items()}
    grid = table.get("grid")
    axes = {name_key(key): value for key, value in grid.items()} if isinstance(grid, dict) else {}
    varied = axes.get("extends")
    names = [table.get("extends"), *(varied if isinstance(varied, list) else [])]
    return {name_key(name) for name in names if isinstance(name, str)}


class _Bases:
    def __init__(self, written: Sequence[Definition], known: Sequence[Definition]) -> None:
        self._known = {name_key(each.name): each for each in known}
        self._by_name = self._known | {name_key(each.name): each for each in written}

    def whole(self, own: Definition, table: Table, heirs: Sequence[Definition] = ()) -> Table:
        """The table, with what it inherits. `heirs` are being worked out, each from the next."""
        changes = dict(table)
        name = changes.pop("extends", _UNSET)
        if name == _UNSET:
            return _merged({}, changes)
        base = self._base(name, own, heirs)
        start = self.whole(base, tables.normalised(base.table), [*heirs, own])
        if base.file and not (own.file and own.file.parent == base.file.parent):
            start = _with_whole_paths(start, base)
        if not _is_llm(start | changes):
            return _merged(start, changes)
        whole = _merged(tables.inherited(start, changes), changes)
        return _less(whole, tables.idle_keys(whole) - set(_paths(changes)))

    def _base(self, name: Any, own: Definition, heirs: Sequence[Definition]) -> Definition:
        if not isinstance(name, str):
            raise InputError("extends must be one player's name; for several, use grid.extends")
        key = name_key(pick("player to extend", name, [e.name for e in self._by_name.values()]))
        base = self._by_name[key]
        if base is own:
            # An experiment's table may change the saved player whose name it takes.
            base = self._known.get(key, own)
        chain = [*heirs, own]
        if any(base is each for each in chain):
            circle = " extends ".join(repr(each.name) for each in (*chain, base))
            raise InputError(f"a player cannot extend itself: {circle}")
        if len(chain) > MAX_BASES:
            raise InputError(f"extends goes more than {MAX_BASES} players deep")
        if base.fault:
            raise InputError(f"its base {base.name!r} is broken: {base.fault}")
        if "grid" in map(name_key, base.table):
            raise InputError(f"{base.name!r} is a sweep, and only one player can be extended")
        refuse_secrets(base.table)
        return base


def _members(sweep: Definition, table: Table, bases: _Bases) -> list[Definition]:
    axes = _axes(table.pop("grid"))
    if twice := axes.keys() & set(_paths(table)):
        raise InputError(f"{'.'.join(min(twice))} is both set and in the grid")
    points = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    wholes = []
    for point in points:
        changes = _nested(point)
        own = _merged(tables.overridden(table, changes), changes, keeps_unset=True)
        wholes.append(bases.whole(sweep, own))
        if _is_llm(wholes[-1]):
            tables.refuse_any_keys(wholes[-1])
    # A setting that only some of the agents have is left out for the others. If none has it, it
    # stays, and is refused as any player's would be.
    idle = [tables.idle_keys(each) if _is_llm(each) else set() for each in wholes]
    used = {key for each, own in zip(wholes, idle, strict=True) for key in set(_paths(each)) - own}
    labels = {path: labels_of(path, values) for path, values in axes.items()}
    members: dict[str, Definition] = {}
    for point, whole, own_idle in zip(points, wholes, idle, strict=True):
        left_out = own_idle & used
        words = [labels[e][axes[e].index(value)] for e, value in point.items() if e not in left_out]
        member = Definition(member_name(sweep.name, words), _less(whole, left_out), sweep.file)
        if members.setdefault(name_key(member.name), member).table != member.table:
            raise InputError(f"two of its members would both be called {member.name!r}")
    return list(members.values())


def _axes(grid: Any) -> dict[KeyPath, list[Any]]:
    axes = dict(_leaves(tables.normalised(grid))) if isinstance(grid, dict) else {}
    if not axes:
        raise InputError("grid must be a table of lists, as in grid.temperature = [0, 1]")
    for path, values in axes.items():
        if not isinstance(values, list) or not values:
            raise InputError(f"grid.{'.'.join(path)} must be a list of one value or more")
    if (size := prod(map(len, axes.values()))) > MAX_MEMBERS:
        many = f"{size:,}" if size < 10**9 else "too many"
        raise InputError(f"its grid has {many} combinations; the most is {MAX_MEMBERS}")
    for path, values in axes.items():
        if any(value in values[:at] for at, value in enumerate(values)):
            raise InputError(f"grid.{'.'.join(path)} has the same value twice")
    return axes


def _leaves(table: Mapping[str, Any], within: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*within, key))
        else:
            yield (*within, key), value


def _paths(table: Table) -> list[KeyPath]:
    return [path for path, _ in _leaves(table)]


def _nested(leaves: Mapping[KeyPath, Any]) -> Table:
    table: Table = {}
    for (*within, key), value in leaves.items():
        inner = table
        for each in within:
            inner = inner.setdefault(each, {})
        inner[key] = value
    return table


def _merged(table: Table, changes: Table, *, keeps_unset: bool = False) -> Table:
    """Tables within it are merged key by key."""
    result = dict(table)
    for key, value in changes.items():
        if isinstance(value, dict):
            inner = result[key] if isinstance(result.get(key), dict) else {}
            result[key] = _merged(inner, value, keeps_unset=keeps_unset)
        elif value == _UNSET and not keeps_unset:
            result.pop(key, None)
        else:
            result[key] = value
    return result


def _less(table: Table, paths: set[KeyPath]) -> Table:
    table = deepcopy(table)
    for *within, key in paths:
        (table[within[0]] if within else table).pop(key)
    return table


def _kind(table: Table) -> str:
    return name_key(str(table.get("kind")))


def _is_llm(table: Table) -> bool:
    return _kind(table) == "llm"


def _with_whole_paths(table: Table, base: Definition) -> Table:
    """For a table in another folder than its base."""
    if _kind(table) in _BOT_KINDS:
        raise InputError(f"the bot {base.name!r} can be extended only in its own folder")

    def whole(key: str, value: Any) -> Any:
        if key in installed_names() and isinstance(value, dict):
            return _with_whole_paths(value, base)
        if not isinstance(value, str):
            return value
        is_part = _kind(table) == "hybrid" and is_checkpoint_path(value)
        return str(base.locate(value)) if is_part or key in ("path", "prompts") else value

    return {key: whole(key, value) for key, value in table.items()}
