"""`kind = "program"`: any command that speaks JSON lines. docs/bot-protocol.md is the contract."""

import os
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Final

import msgspec

from players.base import AnyPlayer
from players.entrant import Definition, Entrant, fingerprint
from players.files.user_files import portable_path
from players.kinds import Lookup
from players.outside.bot_files import BotFiles
from players.outside.commands import check_installed, is_path, locate_executable
from players.outside.launching import launch, private_copy
from players.outside.layout import is_installed
from players.outside.mentions import SCRIPT_SUFFIXES
from players.outside.player import EXIT_SECONDS, Message, OutsidePlayer
from players.outside.process import BotProcess, Launch
from players.outside.settings import RULESET, check_words, listed_files, locate_file, settle_bot
from players.outside.supervision import Request
from players.support import declared_support
from rulesets.errors import InputError
from rulesets.settings import Setting

# Raise it whenever the same program could play differently.
_VERSION: Final = 1
MOST_PARTS: Final = 5000
_COMMAND: Final = Setting(
    "command", list, 'the program and its arguments, as in ["./bot", "--fast"]', required=True
)
# It finds its libraries by its own path, so it cannot run from a copy.
_INTERPRETER: Final = re.compile(
    r"(?:python|pypy|node|deno|bun|ruby|perl|php|lua|luajit|rscript|julia|java|dotnet|mono|pwsh"
    r"|(?:ba|da|z)?sh|env|uv)[\d.]*[tw]?(?:\.exe)?",
    re.IGNORECASE,
)
# What a tool builds or runs when its command names no file.
_PROJECTS: Final = {
    "npm": ("package.json",),
    "cargo": ("Cargo.toml", "Cargo.lock", "src"),
    "go": ("./*.go",),
}


def prepare(definition: Definition, roster: Lookup) -> Entrant:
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
    listed, folder = listed_files(settings, definition), definition.locate(".")
    installed = (
        [Path(command[0])] if is_path(program) and _needs_its_place(Path(command[0])) else []
    )
    own = {word: file for word, file in code.items() if file not in installed}
    for word in [*scripts, *[program] * (command[0] in own)]:
        locate_file(word, settings, definition)
    homes = [*(file.parent for file in own.values()), folder]
    files = BotFiles(definition.name, folder, homes, is_confined=settings["sandbox"])
    for file in (*code.values(), *listed):
        files.add(file, in_place=file in installed)
    files.add_settings(_texts_in(command, code), names_code=not own)
    found = files.find(settings, guarded=roster.counts_found_files)
    digests = files.digests
    settings["digests"] = {str(file): digest for file, digest in digests.items()}
    settings["code"] = {word: str(file) for word, file in own.items()}
    # A file stands for its contents, so that moving the program changes nothing.
    words = [digests[code[word]] if word in code else word for word in command]
    further = [*sorted(digests[file] for file in listed), *found * roster.counts_found_files]
    digest = fingerprint("program", _VERSION, words, further, settings["reuse"])
    support = declared_support(definition.table, roster.ruleset)
    return Entrant(definition.name, "program", settings, digest, is_outside=True, support=support)


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    return _Program(entrant)


def _scripts(arguments: Sequence[str], definition: Definition) -> dict[str, Path]:
    """One that comes first is surely meant as a file, so it is an error if it is missing."""
    named = {
        word: definition.locate(word)
        for word in arguments
        if word.lower().endswith(SCRIPT_SUFFIXES) and not word.startswith("-")
    }
    return {word: file for word, file in named.items() if word == arguments[0] or file.is_file()}


def _needs_its_place(executable: Path) -> bool:
    is_in_environment = is_installed(executable, [])
    is_on_path = str(executable.parent) in os.get_exec_path()
    return is_in_environment or is_on_path or bool(_INTERPRETER.fullmatch(executable.name))


def _texts_in(command: Sequence[str], code: Container[str]) -> Iterator[tuple[str, str]]:
    """What else in the command may name a file, each with the flag before it."""
    if not any(word in code for word in command):
        yield from (("", name) for name in _PROJECTS.get(command[0], ()))
    for before, word in pairwise(command):
        flag = before if before.startswith("-") else ""
        if word.startswith("-"):
            flag, _, word = word.partition("=")
        if word not in code:
            # It may be a list of paths, or a whole command for a shell.
            parts = re.findall(r"(>?)>?\s*([^\s:;'\"()<>]+)", word)
            yield from (("out" if arrow else flag, part) for arrow, part in parts)
            yield flag, word


class _Program(OutsidePlayer):
    def __init__(self, entrant: Entrant) -> None:
        super().__init__(entrant)
        self._json = _JsonParts()

    def launch(self) -> Launch:
        files, code = private_copy(self.entrant), self.settings["code"]
        words = self.settings["command"]
        command = [
            str(files.path_of(Path(code[word]))) if word in code else files.redirect(word)
            for word in words
        ]
        if words[0] not in code:
            check_installed(words[0])
        return launch(self.settings, files, Request(str(files.folder), command))

    def observe(self, event: Any) -> None:
        self.news.append(event)

    def question(self, news: list[Any], view: Any, actions: Sequence[Any]) -> Message:
        events, seen = self._json.of_each([tuple(news), view])
        return {"events": events, "view": seen, "actions": [each.text for each in actions]}

    def farewell(self, process: BotProcess, news: list[Any], view: Any) -> bool:
        events, seen = self._json.of_each([tuple(news), view])
        self._json.clear()
        process.send(self.encoder()({"type": "end", "events": events, "view": seen}))
        is_reused = self.settings["reuse"] and not self.settings.get("sandbox")
        if not is_reused:
            process.let_exit(EXIT_SECONDS)
        process.end_game()
        return bool(is_reused)


class _JsonParts:
    """`rulesets.game.as_json`, but a part of a view that was in an earlier one is not redone."""

    def __init__(self) -> None:
        self._by_id: dict[int, msgspec.Raw] = {}
        # So that no other part can get one of those ids.
        self._parts: list[Any] = []

    def of_each(self, values: Iterable[Any]) -> list[Any]:
        known = self._by_id.get
        return [
            (known(id(each)) or self._of_new(each)) if isinstance(each, tuple) else each
            for each in values
        ]

    def clear(self) -> None:
        self._by_id.clear()
        self._parts.clear()

    def _of_new(self, part: tuple[Any, ...]) -> msgspec.Raw:
        items, fields = self.of_each(part), getattr(part, "_fields", None)
        text = msgspec.json.encode(dict(zip(fields, items, strict=True)) if fields else items)
        if len(self._parts) >= MOST_PARTS:
            self.clear()
        self._parts.append(part)
        self._by_id[id(part)] = raw = msgspec.Raw(text)
        return raw
