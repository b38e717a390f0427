"""The keys that the kinds of outside bot share. Checking them runs none of a bot's code."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from players.entrant import Definition
from rulesets import RULESET_NAMES
from rulesets.errors import InputError, OtherGameError
from rulesets.settings import Setting, settle

_A_DAY: Final = 86_400

RULESET: Final = Setting("ruleset", str, "the only game that it plays", choices=RULESET_NAMES)
CLASS: Final = Setting("class", str, "the name of the bot's class", required=True)
PARAMETERS: Final = Setting("parameters", dict, "keyword arguments for the class", {})
_SHARED: Final = (
    Setting("files", list, "further files that decide its play", []),
    Setting("move_seconds", float, "the time limit for a move", 5.0, low=0.01, high=_A_DAY),
    Setting("start_seconds", float, "the time limit for starting", 30.0, low=0.01, high=_A_DAY),
    Setting("reuse", bool, "one process may play game after game", False),
)


def settle_bot(own: Sequence[Setting], definition: Definition, ruleset: str) -> dict[str, Any]:
    settings = settle([*own, *_SHARED], definition.table, "key")
    if (only := settings.get("ruleset", ruleset)) != ruleset:
        raise OtherGameError(f"it plays {only}, not {ruleset}")
    check_words(settings, "files")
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
    return [definition.locate(path) for path in settings["files"]]
