"""`kind = "program"`: any command that speaks JSON lines. docs/bot-protocol.md is the contract."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import msgspec

from players.base import AnyPlayer
from players.entrant import Definition, Entrant, fingerprint
from players.outside.commands import check_installed, digest_of, is_path, locate_executable
from players.outside.player import EXIT_SECONDS, Message, OutsidePlayer
from players.outside.process import BotProcess, Launch
from players.outside.settings import RULESET, check_words, listed_files, settle_bot
from players.user_files import portable_path
from rulesets.errors import InputError
from rulesets.settings import Setting

if TYPE_CHECKING:
    from players.roster import Roster

# Raise it whenever the same program could play differently.
_VERSION: Final = 1
_COMMAND: Final = Setting(
    "command", list, 'the program and its arguments, as in ["./bot", "--fast"]', required=True
)
# An argument that names any other file may be where the program writes.
_SCRIPT_SUFFIXES: Final = (
    *(".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".lua", ".r", ".jl", ".sh"),
    *(".ps1", ".go", ".java", ".jar", ".dll", ".exe", ".wasm"),
)


def prepare(definition: Definition, roster: "Roster") -> Entrant:
    settings = settle_bot([_COMMAND, RULESET], definition, roster.ruleset)
    check_words(settings, "command")
    if not settings["command"]:
        raise InputError(f"command is empty: it is {_COMMAND.help}")
    program, *arguments = settings["command"]
    scripts = _scripts(arguments, definition)
    spelt = {word: str(portable_path(word)) if "\\" in word else word for word in scripts}
    command = [locate_executable(program, definition), *(spelt.get(w, w) for w in arguments)]
    settings["command"] = command
    code = {spelt[word]: file for word, file in scripts.items()}
    if is_path(program):
        code[command[0]] = Path(command[0])
    listed = listed_files(settings, definition)
    digests = {str(file): digest_of(file) for file in (*code.values(), *listed)}
    settings |= {"folder": str(definition.locate(".")), "digests": digests}
    # A file stands for its contents, so that moving the program changes nothing.
    words = [digests[str(code[word])] if word in code else word for word in command]
    further = sorted(digests[str(file)] for file in listed)
    digest = fingerprint("program", _VERSION, words, further, settings["reuse"])
    return Entrant(definition.name, "program", settings, digest, is_outside=True)


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    return _Program(entrant)


def _scripts(arguments: Sequence[str], definition: Definition) -> dict[str, Path]:
    """One that comes first is surely meant as a file, so it is an error if it is missing."""
    named = {
        word: definition.locate(word)
        for word in arguments
        if word.lower().endswith(_SCRIPT_SUFFIXES) and not word.startswith("-")
    }
    return {word: file for word, file in named.items() if word == arguments[0] or file.is_file()}


class _Program(OutsidePlayer):
    def launch(self) -> Launch:
        check_installed(self.settings["command"][0], self.settings["digests"])
        return Launch(self.settings["command"], Path(self.settings["folder"]))

    def observe(self, event: Any) -> None:
        self.news.append(as_json(event))

    def question(self, news: list[Any], view: Any, actions: Sequence[Any]) -> Message:
        return {"events": news, "view": as_json(view), "actions": [each.text for each in actions]}

    def farewell(self, process: BotProcess, news: list[Any], view: Any) -> bool:
        process.send(msgspec.json.encode({"type": "end", "events": news, "view": as_json(view)}))
        if not self.settings["reuse"]:
            process.let_exit(EXIT_SECONDS)
        return bool(self.settings["reuse"])


def as_json(value: Any) -> Any:
    """A record becomes an object with all its fields, so that a program need know no defaults."""
    if not isinstance(value, tuple):
        return value
    items = [as_json(item) for item in value]
    fields = getattr(value, "_fields", None)
    return dict(zip(fields, items, strict=True)) if fields else items
