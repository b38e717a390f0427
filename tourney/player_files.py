"""Read `[players.NAME]` tables from TOML files, and edit `players.toml` in place."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from players.entrant import Definition, clean_name
from players.kinds.builtin import builtins_of
from players.roster import HUMAN, Roster
from rulesets import RULESET_NAMES
from rulesets.errors import InputError, OtherGameError, UnknownNameError, name_key, pick
from rulesets.settings import Setting, settle
from tourney.saves import Saves

MAX_FILE_BYTES: Final = 1_000_000
PLAYERS_KEY: Final = Setting("players", dict, "a [players.NAME] table for each player")


def read_toml(file: Path, keys: list[Setting]) -> dict[str, Any]:
    """The file's checked top-level keys. Every error names the file."""
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"it is larger than {MAX_FILE_BYTES:,} bytes")
        return settle(keys, tomllib.loads(file.read_text(encoding="utf-8-sig")), "key")
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{file}: it is not UTF-8 text; save it as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{file}: not valid TOML: {error}") from error
    except InputError as error:
        raise InputError(f"{file}: {error}") from error


def definitions_in(tables: Mapping[str, Any], file: Path) -> list[Definition]:
    definitions: dict[str, Definition] = {}
    for name, table in tables.items():
        try:
            if not isinstance(table, dict):
                raise InputError(f"players.{name} must be a table such as [players.NAME]")
            if name_key(name) in definitions:
                raise InputError(f"player {name!r} is defined twice, in different spellings")
            definitions[name_key(name)] = Definition(_own_name(name), table, file.resolve())
        except InputError as error:
            raise InputError(f"{file}: {error}") from error
    return list(definitions.values())


def saved_definitions(saves: Saves) -> list[Definition]:
    file = saves.players_file
    if not file.exists():
        return []
    return definitions_in(read_toml(file, [PLAYERS_KEY]).get("players", {}), file)


def saved_roster(saves: Saves, ruleset: str) -> Roster:
    return Roster(ruleset, saved_definitions(saves))


def rulesets_of(definition: Definition, saves: Saves) -> list[str]:
    """The rulesets that this player can play. If there are none, the error says why."""
    playable, errors = [], []
    for ruleset in RULESET_NAMES:
        try:
            saved_roster(saves, ruleset).prepare(definition)
            playable.append(ruleset)
        except InputError as error:
            errors.append(error)
    if not playable:
        raise most_helpful(errors)
    return playable


def most_helpful(errors: Sequence[InputError]) -> InputError:
    """Of one player's errors under each ruleset, that of the ruleset it was most likely for."""
    return max(errors, key=_aptness)


def _aptness(error: InputError) -> tuple[float, int]:
    """By the root cause, and then by how far into a player's parts the check had come."""
    depth = 0
    while isinstance(error.__cause__, InputError):
        error, depth = error.__cause__, depth + 1
    if isinstance(error, OtherGameError):
        return -1, depth
    return error.closeness if isinstance(error, UnknownNameError) else 1, depth


def add_player(saves: Saves, name: str, table: Mapping[str, Any]) -> None:
    """Check a new player and write it to `players.toml`. Paths are relative to that file."""
    name = _own_name(name)
    if name_key(name) in [name_key(each.name) for each in saved_definitions(saves)]:
        raise InputError(f"there is already a player {name!r}; remove it first")
    rulesets_of(Definition(name, table, saves.players_file.resolve()), saves)
    _edit(saves, lambda players: players.update({name: dict(table)}))


def remove_player(saves: Saves, name: str) -> str:
    """Take a player out of `players.toml`, and return its name. Its games and ratings stay."""
    name = pick("player", name, [each.name for each in saved_definitions(saves)])
    _edit(saves, lambda players: players.pop(pick("player", name, players)))
    return name


def _own_name(name: str) -> str:
    name = clean_name(name)
    builtins = [builtin for ruleset in RULESET_NAMES for builtin in builtins_of(ruleset)]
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
        document = tomlkit.parse(file.read_text(encoding="utf-8-sig") if file.exists() else "")
        key = next((key for key in document if name_key(key) == "players"), "players")
        if key not in document:
            document[key] = tomlkit.table(is_super_table=True)
        change(document[key])
        draft = file.with_suffix(".toml.new")
        draft.write_text(tomlkit.dumps(document), encoding="utf-8")
        draft.replace(file)
