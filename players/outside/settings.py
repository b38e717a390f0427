"""The keys that the kinds of outside bot share. Checking them runs none of a bot's code."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Final

from players.entrant import Definition
from players.files.user_files import full_path, is_file, is_folder, is_link, portable_path
from players.outside.layout import MOST_IN_A_FOLDER, all_below
from players.support import without_declarations
from rulesets.errors import InputError, OtherGameError, name_key, pick
from rulesets.plugins import installed_names
from rulesets.settings import Setting, settle

_A_DAY: Final = 86_400

RULESET: Final = Setting("ruleset", str, "the only game that it plays")
CLASS: Final = Setting("class", str, "the name of the bot's class", required=True)
PARAMETERS: Final = Setting("parameters", dict, "keyword arguments for the class", {})
_SHARED: Final = (
    Setting("files", list, "further files or folders that decide its play", []),
    Setting("env", list, "variables that it may have although they look secret", []),
    Setting("move_seconds", float, "the time limit for a move", 5.0, low=0.01, high=_A_DAY),
    Setting("start_seconds", float, "the time limit for starting", 30.0, low=0.01, high=_A_DAY),
    Setting("reuse", bool, "one process may play game after game", False),
    Setting("sandbox", bool, "confine it to its own files, with no network", False),
    Setting("memory_mb", int, "its memory in the sandbox", 1024, low=64, high=1_000_000),
)


def settle_bot(own: Sequence[Setting], definition: Definition, ruleset: str) -> dict[str, Any]:
    known = [*own, *_SHARED]
    settings = settle(known, without_declarations(definition.table, known), "key")
    if "ruleset" in settings:
        settings["ruleset"] = pick("ruleset", settings["ruleset"], installed_names())
    if (only := settings.get("ruleset", ruleset)) != ruleset:
        raise OtherGameError(f"it plays {only}, not {ruleset}")
    check_words(settings, "files")
    check_words(settings, "env")
    # The word is not quoted, since it may be the secret itself.
    if not all(re.fullmatch(r"[A-Za-z_]\w*", name) for name in settings["env"]):
        raise InputError('env lists the names of variables and no values, as in ["MY_KEY"]')
    try:
        json.dumps(settings.get("parameters"))
    except TypeError as error:
        raise InputError("parameters cannot hold a date or a time; put it in quotes") from error
    return settings


def check_words(settings: Mapping[str, Any], key: str) -> None:
    for word in settings[key]:
        if not isinstance(word, str) or "\0" in word:
            raise InputError(f"{key} must be a list of text in quotes, but it holds {word!r}")


def listed_files(settings: Mapping[str, Any], definition: Definition) -> list[Path]:
    """A folder stands for the files in it and below it."""
    files: list[Path] = []
    for word in settings["files"]:
        path = locate_file(word, settings, definition)
        below = []
        for each in islice(all_below(path), MOST_IN_A_FOLDER + 1):
            if settings["sandbox"] and not full_path(each).is_relative_to(path):
                raise _leads_out(each)
            below.append(each)
        if len(below) > MOST_IN_A_FOLDER:
            raise InputError(f"{path} holds more than {MOST_IN_A_FOLDER:,} files; name fewer")
        files += filter(is_file, below) if is_folder(path) else [path]
    return files


def locate_file(word: str, settings: Mapping[str, Any], definition: Definition) -> Path:
    """A link must not bring a file of someone else's into a sandbox."""
    file, folder = definition.locate(word), definition.locate(".")
    written = folder / portable_path(word)
    if settings["sandbox"]:
        for part in (written, *written.parents):
            if (part == written or folder in part.parents) and is_link(part):
                raise _leads_out(part)
    return file


def _leads_out(link: Path) -> InputError:
    return InputError(f"{link} is a symbolic link, which the sandbox does not follow; copy it")


def texts_in(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each text in a bot's parameters, with the key that it stands under."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for inner, each in value.items():
            yield from texts_in(each, inner)
    elif isinstance(value, list):
        for each in value:
            yield from texts_in(each, key)


def adjustments(table: Mapping[str, Any]) -> dict[str, Any]:
    """The settings of this table that may change while a tournament is under way."""
    names = ("env", "move_seconds", "start_seconds", "memory_mb")
    free = [each for each in _SHARED if each.name in names]
    settings = settle(free, {key: table[key] for key in table if name_key(key) in names}, "key")
    check_words(settings, "env")
    return settings
