"""Read `[players.NAME]` tables from TOML files, and edit `players.toml` in place."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from io import StringIO
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any, Final

from players.entrant import Definition, Entrant, clean_name
from players.files.user_files import read_text
from players.files.whole_files import write_whole
from players.kinds.builtin import builtins_of
from players.roster import HUMAN, Roster
from rulesets import ruleset_names
from rulesets.errors import InputError, OtherGameError, name_key, pick
from rulesets.plugins import installed_names, package_of
from rulesets.settings import Setting, settle
from tourney.planning.derived_players import MAX_PLAYERS, bases_of, worked_out
from tourney.planning.stored_players import StoredPlayers
from tourney.util.saves import Saves
from tourney.util.toml_text import parse_toml

MAX_FILE_BYTES: Final = 1_000_000
PLAYERS_KEY: Final = Setting("players", dict, "a [players.NAME] table for each player")


def read_toml(file: Path, keys: list[Setting]) -> dict[str, Any]:
    """The file's checked top-level keys. Every error names the file."""
    text = read_text(file, MAX_FILE_BYTES)
    try:
        return settle(keys, parse_toml(text), "key")
    except InputError as error:
        raise InputError(f"{file}: {error}") from error


def definitions_in(tables: Mapping[str, Any], file: Path) -> list[Definition]:
    if len(tables) > MAX_PLAYERS:
        raise InputError(
            f"{file}: {len(tables):,} players are too many; the most is {MAX_PLAYERS:,}"
        )
    # A game that is installed later must not spoil the file, so its built-ins can be hidden.
    ours = [name for name in installed_names() if package_of(name) == "tourney"]
    definitions: dict[str, Definition] = {}
    for name, table in tables.items():
        try:
            if not isinstance(table, dict):
                raise InputError(f"players.{name} must be a table such as [players.NAME]")
            if name_key(name) in definitions:
                raise InputError(f"player {name!r} is defined twice, in different spellings")
            definitions[name_key(name)] = Definition(_own_name(name, ours), table, file.resolve())
        except InputError as error:
            raise InputError(f"{file}: {error}") from error
    return list(definitions.values())


def saved_definitions(saves: Saves) -> list[Definition]:
    """Each with its whole table, and the members of sweeps among them."""
    return worked_out(written_definitions(saves))


def written_definitions(saves: Saves) -> list[Definition]:
    file = saves.players_file
    if not file.exists():
        return []
    return definitions_in(read_toml(file, [PLAYERS_KEY]).get("players", {}), file)


def note_key_variables(saves: Saves) -> None:
    """Reading a definition is what keeps its key from bots, and a resume needs to read none."""
    with suppress(InputError):
        written_definitions(saves)


def saved_roster(saves: Saves, ruleset: str) -> Roster:
    return Roster(ruleset, saved_definitions(saves), stored=StoredPlayers(saves))


def in_each_game(
    saves: Saves,
    prepare: Callable[[Roster], Entrant],
    others: Sequence[Definition],
    rulesets: Sequence[str],
) -> Iterator[tuple[Entrant, str]]:
    """One player as an entrant of each of these games that it can play.

    If it can play none, the error is that of the first game that the player was meant for.
    """
    errors = []
    for ruleset in rulesets:
        try:
            roster = Roster(
                ruleset, others, is_guess=len(rulesets) > 1, stored=StoredPlayers(saves)
            )
            yield prepare(roster), ruleset
        except InputError as error:
            errors.append(error)
    if len(errors) == len(rulesets):
        raise next((each for each in errors if not isinstance(each, OtherGameError)), errors[0])


def entrants_of(
    saves: Saves, definition: Definition, others: Sequence[Definition]
) -> dict[str, Entrant]:
    """By the rulesets that this player can play. If there are none, the error says why."""
    found = in_each_game(saves, lambda roster: roster.prepare(definition), others, ruleset_names())
    entrants = {ruleset: entrant for entrant, ruleset in found}
    if any(each.kind == "llm" for each in entrants.values()):
        # A mistake in its keys for one game must not pass for not playing that game.
        for ruleset in {*ruleset_names()} & {*map(name_key, definition.table)} - {*entrants}:
            Roster(ruleset, others).prepare(definition)
    return entrants


def add_player(saves: Saves, name: str, table: Mapping[str, Any]) -> list[str]:
    """Check a new player and write it to `players.toml`. Paths are relative to that file.

    Returns the names of its members, if it is a sweep.
    """
    name, written = _own_name(name, ruleset_names()), written_definitions(saves)
    others = worked_out(written)
    if name_key(name) in [name_key(each.name) for each in others]:
        raise InputError(f"there is already a player {name!r}; remove it first")
    if len(others) >= MAX_PLAYERS:
        raise InputError(f"{saves.players_file} has {MAX_PLAYERS:,} players, which is the most")
    everyone = worked_out([*written, Definition(name, table, saves.players_file.resolve())])
    own = next(each for each in everyone if each.name == name)
    for each in everyone:
        if each.name in (own.members or [name]):
            entrants_of(saves, each, others)
    _edit(saves, lambda players: players.update({name: dict(table)}))
    return list(own.members)


def remove_player(saves: Saves, name: str) -> str:
    """Take a player out of `players.toml`, and return its name. Its games and ratings stay."""
    written = written_definitions(saves)
    everyone = worked_out(written)
    name = pick("player", name, [each.name for each in everyone])
    for each in everyone:
        if name in each.members:
            raise InputError(f"{name!r} is of the sweep {each.name!r}; edit or remove that")
    for each in written:
        if name_key(name) in bases_of(each) and not any(
            e.fault for e in everyone if e.name == name
        ):
            raise InputError(f"{each.name!r} extends {name!r}; edit or remove that first")
    _edit(saves, lambda players: players.pop(pick("player", name, players)))
    return name


def _own_name(name: str, rulesets: Iterable[str]) -> str:
    name = clean_name(name)
    # A user may have had a name before a built-in was renamed to it.
    builtins = [
        name_key(builtin)
        for ruleset in rulesets
        for builtin, each in builtins_of(ruleset).items()
        if not each.formerly
    ]
    if name_key(name) in builtins or name_key(name.partition(":")[0]) == HUMAN:
        raise InputError(f"{name!r} is the name of a built-in player; choose another")
    return name


def _edit(saves: Saves, change: Callable[[Any], object]) -> None:
    """Keep the user's comments and layout, and never leave half a file."""
    import tomlkit
    from filelock import FileLock

    file = saves.players_file.resolve()
    saves.folder.mkdir(parents=True, exist_ok=True)
    with FileLock(saves.folder / "locks" / "players.lock"):
        document = tomlkit.parse(read_text(file, MAX_FILE_BYTES) if file.exists() else "")
        key = next((key for key in document if name_key(key) == "players"), "players")
        if key not in document:
            document[key] = tomlkit.table(is_super_table=True)
        before = tomlkit.dumps(document)
        change(document[key])
        write_whole(file, _readable(_with_cut_comments(before, tomlkit.dumps(document)), file))


def _with_cut_comments(before: str, after: str) -> str:
    """tomlkit removes a table with all up to the next, the comments about that one included."""
    old, new = list(StringIO(before)), list(StringIO(after))
    at = len(list(takewhile(bool, map(eq, old, new))))
    cut = old[at : at + max(0, len(old) - len(new))]
    comments = [line for line in cut if line.lstrip().startswith("#")]
    return "".join([*new[:at], *comments, *new[at:]])


def _readable(text: str, file: Path) -> bytes:
    """Writing what cannot be read back would lose every player."""
    try:
        content = text.replace("\n", os.linesep).encode()
    except UnicodeEncodeError as error:
        raise InputError("a value has bytes that are not text in the system's encoding") from error
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{file} would be larger than {MAX_FILE_BYTES:,} bytes")
    return content
