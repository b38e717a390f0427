"""Work out how an entry starts, and make an entrant of a private copy of its files.

No code is run. In its copy an entry has no neighbours, and it cannot write to the host's folder.
"""

import posixpath
import shlex
import tempfile
from codecs import BOM_UTF8
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, Final, NamedTuple

from players.entrant import Definition, Entrant
from players.files.temporary import temporary_folder
from players.files.user_files import decoded
from players.outside import sources
from players.outside.layout import Layout
from players.roster import Roster
from rulesets.errors import InputError, name_key
from rulesets.settings import Setting, settle
from tourney.planning.submissions.classes import playing_class
from tourney.planning.submissions.contents import ZIP, Files, meant_name, unzipped
from tourney.util.toml_text import parse_toml

BOT_FILE: Final = "bot.toml"
# The name of the folder that holds an entry's copy. Paths are shown from there on.
COPY_FOLDER: Final = "submission"
LIMITS: Final = ("move_seconds", "start_seconds", "memory_mb")

_MOST_BOT_FILE_BYTES: Final = 10_000
_JAVASCRIPT: Final = (".js", ".mjs", ".cjs")
_ARCHIVES: Final = (ZIP, ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_KEYS: Final = (
    Setting("command", list, "the program and its arguments"),
    Setting("path", str, "the Python file"),
    Setting("class", str, "the name of the class in it"),
)
_HOSTS_KEYS: Final = (*LIMITS, "sandbox", "env", "reuse", "characters")


class _Bot(NamedTuple):
    folder: PurePosixPath  # within the entry; it starts there
    table: dict[str, Any]


def define(name: str, files: Files, ruleset: str, hosts_keys: Mapping[str, Any]) -> Definition:
    """It comes with its entrant. An `InputError` gives the reason to reject the entry."""
    if len(zips := [each for each in files if each.suffix.lower() == ZIP]) == 1 and not any(
        each.suffix.lower() in (".py", *_JAVASCRIPT) or each.name.lower() == BOT_FILE
        for each in files
    ):
        files = unzipped(files[zips[0]])
    # Backwards, so that a file that is rightly named has the last word.
    files = {e.with_name(meant_name(e.name)): files[e] for e in sorted(files, reverse=True)}
    bot = _find_bot(files)
    if bot.table["kind"] == "python":
        files = _without_unused_errors(files, bot.folder / bot.table["path"])
    folder = _write_copy(files)
    # All are listed, since the read of a file that is not would stop the tournament.
    listed = [f"./{posixpath.relpath(path, bot.folder)}" for path in sorted(files)]
    # The file only anchors the paths. It is a hidden one, so no entry can bring it.
    anchor = folder / bot.folder / ".entry"
    definition = Definition(name, {**bot.table, **hosts_keys, "files": listed}, anchor)
    try:
        entrant = Roster(ruleset).prepare(definition)
    except InputError as error:
        raise InputError(str(error.__cause__).replace(f"{folder}/", "")) from error
    _check_self_contained(entrant, folder)
    return replace(definition, entrant=replace(entrant, is_submitted=True))


def _find_bot(files: Files) -> _Bot:
    """The outermost one, since an entry is often a folder within a folder."""
    if not files:
        raise InputError("it holds no code")
    code = {path: content for path, content in files.items() if "node_modules" not in path.parts}
    if described := _outermost([each for each in code if each.name.lower() == BOT_FILE]):
        return _described(_only(described, f"files called {BOT_FILE}"), code)
    python = [each for each in code if each.suffix.lower() == ".py"]
    for depth in sorted({len(each.parts) for each in python}):
        if found := playing_class({e: code[e] for e in python if len(e.parts) <= depth}):
            return _python_bot(found.file, found.name)
    if scripts := _outermost([each for each in code if each.suffix.lower() in _JAVASCRIPT]):
        usual = [each for each in scripts if each.stem == "bot"]
        script = _only(usual or scripts, f"JavaScript files and no {BOT_FILE} to say which starts")
        return _Bot(script.parent, {"kind": "program", "command": ["node", f"./{script.name}"]})
    raise InputError(_why_no_bot({each.suffix.lower() for each in code}))


def _why_no_bot(endings: set[str]) -> str:
    if ".ipynb" in endings:
        return "its code is in a notebook; put the bot's class in a .py file"
    if ".py" in endings:
        return f"it has no class with a method choose(self, view, actions), and no {BOT_FILE}"
    if not endings.isdisjoint(_ARCHIVES):
        return "it is an archive that is not opened; hand in a folder, or one zip file"
    return f"it has no .py or .js file, and no {BOT_FILE} that says how it starts"


def _outermost(paths: list[PurePosixPath]) -> list[PurePosixPath]:
    least = min((len(each.parts) for each in paths), default=0)
    return [each for each in paths if len(each.parts) == least]


def _only(paths: list[PurePosixPath], what: str) -> PurePosixPath:
    if len(paths) > 1:
        raise InputError(f"it has {len(paths)} {what}")
    return paths[0]


def _python_bot(file: PurePosixPath, class_name: str) -> _Bot:
    return _Bot(file.parent, {"kind": "python", "path": f"./{file.name}", "class": class_name})


def _described(bot_file: PurePosixPath, files: Files) -> _Bot:
    if len(files[bot_file]) > _MOST_BOT_FILE_BYTES:
        raise InputError(f"{BOT_FILE} is larger than {_MOST_BOT_FILE_BYTES:,} bytes")
    text, folder = decoded(files[bot_file], Path(BOT_FILE)), bot_file.parent
    try:
        keys = _settled(parse_toml(text))
    except InputError as error:
        raise InputError(f"{BOT_FILE}: {error}") from error
    if "command" in keys:
        return _Bot(folder, {"kind": "program", "command": keys["command"]})
    file = folder / keys["path"].replace("\\", "/")
    if file not in files:
        raise InputError(f"{BOT_FILE} names {keys['path']}, but there is no such file")
    if "class" in keys:
        return _python_bot(file, keys["class"])
    if found := playing_class({file: files[file]}):
        return _python_bot(file, found.name)
    raise InputError(f"{file.name} has no class with a method choose; give its class in {BOT_FILE}")


def _settled(given: dict[str, Any]) -> dict[str, Any]:
    for key, value in given.items():
        if name_key(key) in _HOSTS_KEYS:
            raise InputError(f"{name_key(key)} is for the host to set, so take it out")
        if name_key(key) == "command" and isinstance(value, str):
            try:
                given[key] = shlex.split(value.replace("\\", "/").replace("\u00a0", " "))
            except ValueError as error:
                raise InputError(f"command cannot be split into words: {error}") from error
    keys = settle(_KEYS, given, "key")
    if set(keys) not in ({"command"}, {"path"}, {"path", "class"}):
        raise InputError('give a command, as in command = "node bot.js", or a path and a class')
    for word in [*keys.get("command", ()), keys.get("path")]:
        # A Windows path takes either kind of slash.
        path = PureWindowsPath(word if isinstance(word, str) else "")
        if path.root or ".." in path.parts or str(word).startswith("~"):
            raise InputError("a path in it leads out of the entry; name a program without its path")
    return keys


def _runnable(path: PurePosixPath, content: bytes) -> bytes:
    """A shell, and the line that names a script's interpreter, fail on what Windows saves."""
    text = content.removeprefix(BOM_UTF8)
    is_script = (text.startswith(b"#!") or path.suffix == ".sh") and b"\0" not in text
    return text.replace(b"\r\n", b"\n") if is_script else content


def _without_unused_errors(files: Files, main: PurePosixPath) -> Files:
    """A bot's Python files must all be valid, but a draft that nothing imports does no harm."""
    errors, imports = {}, {}
    for path in [each for each in files if each.suffix == ".py" or each == main]:
        try:
            imports[path] = sources.imports(sources.parse(Path(path), files[path]))
        except InputError as error:
            errors[path] = error
    used = [main]
    for path in used:
        if path in errors:
            raise errors[path]
        names = {name for _, dotted in imports[path] for name in dotted}
        used += [each for each in (*imports, *errors) if _module(each) in names - _modules(used)]
    return {path: content for path, content in files.items() if path not in errors}


def _module(file: PurePosixPath) -> str:
    return file.parent.name if file.stem == "__init__" else file.stem


def _modules(files: list[PurePosixPath]) -> set[str]:
    return set(map(_module, files))


def _write_copy(files: Files) -> Path:
    folder = Path(tempfile.mkdtemp(dir=temporary_folder())) / COPY_FOLDER
    for path, content in files.items():
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(_runnable(path, content))
        file.chmod(0o700)  # a download does not keep the mark of an executable
    return folder


def _check_self_contained(entrant: Entrant, folder: Path) -> None:
    """Only copies are stored, and the folder is gone by the time of a resume."""
    layout = Layout.pinned(entrant.settings["layout"])
    if not all(Path(each).is_relative_to(folder) for each in layout.copies):
        raise InputError("it names a file outside the entry")
    if layout.in_place:
        raise InputError("it brings an interpreter of its own; name one that the host has")
