"""Find the files that decide a bot's play, by reading its code and never by running it."""

import os
import re
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fnmatch import filter as matching
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any, Final

from players.files.pinned_files import MAX_FILE_BYTES, pin, pinned
from players.files.user_files import exists, full_path, is_file, is_folder
from players.outside import sources
from players.outside.commands import digest_of
from players.outside.layout import (
    MOST_IN_A_FOLDER,
    Layout,
    all_below,
    entries,
    has_secret_name,
    is_installed,
    is_library,
    is_within,
)
from players.outside.mentions import SCRIPT_SUFFIXES, Mentions, Use, is_compiled, is_output
from players.outside.outputs import is_written_by
from rulesets.errors import InputError

# What an import may leave off the end of a file's name.
_JAVASCRIPT: Final = (".js", ".cjs", ".mjs", ".ts", ".json", ".node", "/index.js")
_IMPLIED: Final = {
    **dict.fromkeys((".js", ".cjs", ".mjs", ".ts", ""), _JAVASCRIPT),
    ".py": (".py", "/__init__.py"),
    **dict.fromkeys((".pl", ".pm"), (".pm",)),
    ".rb": (".rb",),
    ".lua": (".lua",),
}
# And what a command may, as in `python -m bot` or `java Bot`.
_IMPLIED_BY_COMMAND: Final = (".js", ".py", "/__init__.py", "/__main__.py", ".class")
_MOST_IN_A_PACKAGE: Final = 100
# An interpreter reads these unasked. They are kept with the bot, but do not make it another.
_MANIFESTS: Final = (
    *("package.json", "tsconfig.json", "deno.json", "go.mod", "go.sum", "pyproject.toml"),
    *("uv.lock", "uv.toml", ".python-version", ".node-version", ".nvmrc", ".tool-versions"),
)
# A compiled program names the files that it was built from.
_SOURCES: Final = (".c", ".cc", ".cpp", ".h", ".hpp", ".rs", ".go", ".java", ".kt", ".zig", ".o")
_DATABASE: Final = re.compile(r"tourney\.db(?:-wal|-shm)?")
_MOST_FOLDERS: Final = 50
# The path of its copy may be longer, and a failure to make that would stop the tournament.
_LONGEST_CONFINED_PATH: Final = 1000
_MOST_CLASS_BYTES: Final = 10_000_000


class BotFiles:
    """Add what the definition names, and then call `find` for what those name in turn."""

    def __init__(
        self, player: str, folder: Path, homes: Sequence[Path], *, is_confined: bool
    ) -> None:
        """The bot runs in `folder`. `homes` are its own folders, the one with its code first.

        One that `is_confined` has only the files that are named for it, whatever its code says.
        """
        self._player, self._folder, self._is_confined = player, folder, is_confined
        self._homes = list(dict.fromkeys(homes))
        self.mentions_randomness = False
        self._layout = Layout()
        self._room = MAX_FILE_BYTES
        self.digests: dict[Path, str] = {}
        # Those of the files that were not named, but found.
        self.found: dict[Path, str] = {}
        self._mentions: list[tuple[Path | None, Mentions]] = []
        self._imports: dict[Path, list[tuple[int, list[str]]]] = {}
        self._import_folders: list[Path] = []
        self._used_folders: dict[Path, Use] = {}
        self._real_folders = {full_path(home) for home in self._homes}
        self._tried: set[tuple[object, Path]] = set()
        self._listings: dict[Path, set[str]] = {}

    def add(self, file: Path, *, in_place: bool = False) -> str:
        """Return its digest."""
        if self._is_confined and len(os.fsencode(file)) > _LONGEST_CONFINED_PATH:
            raise InputError(f"a file's path is longer than {_LONGEST_CONFINED_PATH:,} bytes")
        if file not in self.digests:
            if in_place or not is_file(file) or file.stat().st_size > self._room:
                self.digests[file] = self._layout.in_place[str(file)] = digest_of(file)
                if self._is_confined and not in_place:
                    raise InputError(f"a sandbox holds at most {MAX_FILE_BYTES:,} bytes of files")
            else:
                self.digests[file] = self._layout.copies[str(file)] = pin(file)
                self._room -= len(content := pinned(file, self.digests[file]))
                if not self._is_confined:
                    self._read(file, content)
        return self.digests[file]

    def add_python(self, main: Path, class_name: str, further: Sequence[Path]) -> None:
        """With all that they import from the bot's folder. Each must be valid Python."""
        unread = [*further, main]
        while unread:
            file = unread.pop()
            if file in self.digests:
                continue
            if file == main or file.suffix == ".py":
                if exists(file) and not is_file(file):
                    raise InputError(f"cannot read {file}: it is not an ordinary file")
                tree = sources.parse(file, source := pinned(file, pin(file)))
                self.mentions_randomness |= b"random" in source
                self._imports[file] = sources.imports(tree)
                if not self._is_confined:
                    unread += sources.imported_files(self._imports[file], file, self._folder)
                if file == main:
                    sources.check_defines(tree, class_name, main)
            self.add(file)

    def libraries(self) -> list[str]:
        """What its Python files import from elsewhere, by the first two parts of each name."""
        own = {Path(relative(file, self._folder).partition("/")[0]).stem for file in self.digests}
        names = [parts for each in self._imports.values() for level, parts in each if not level]
        known = own | sys.stdlib_module_names
        found = {".".join(parts[:2]) for parts in names if parts[0] not in known}
        if self.mentions_randomness:  # A use such as `np.random.rand` imports a module too.
            found |= {"random", *("numpy.random" for parts in names if parts[0] == "numpy")}
        return sorted(found)

    def add_import_folder(self, folder: Path) -> None:
        self._import_folders.append(folder)

    def add_settings(self, values: Iterable[tuple[str, str]], *, names_code: bool = False) -> None:
        """Texts from its table that may name files, each with the key or flag before it."""
        for key, text in values:
            writes = re.search("log|out|save|record|dump|trace", key, re.IGNORECASE)
            use = Use.WRITES if writes else Use.IMPORTS if names_code else Use.AS_PATH
            self._mentions.append((None, Mentions([text], use)))

    def find(self, settings: dict[str, Any], *, guarded: bool = True) -> list[Any]:
        """Complete the settings, and return what the found files add to the fingerprint.

        A bot that is not `guarded` may read any other file in its folders.
        """
        layout = self._layout
        if self._is_confined:
            named = [word for _, mentions in self._mentions for word in mentions]
            layout.redirects = {word: word for word in named if word in layout.copies}
        else:
            self._take_what_is_mentioned()
        layout.folders = [str(each) for each in (self._folder, *self._homes)]
        if guarded and not self._is_confined:
            layout.homes = [str(home) for home in self._homes]
            layout.add_the_rest(self._used_folders, self._player)
        settings |= {"folder": str(self._folder), "layout": layout.pin()}
        by_name = {relative(file, self._homes[0]): digest for file, digest in self.found.items()}
        return [by_name] if by_name else []

    def _take_what_is_mentioned(self) -> None:
        self._follow()
        with_named_files = {folder for file in self.digests for folder in file.parents}
        for folder, use in list(self._used_folders.items()):
            has_named_file = folder in with_named_files
            if use and not is_output(folder.name, use) and (Use.LISTS in use or not has_named_file):
                self._take_folder(folder)
        self._follow()
        for file in (home / name for home in self._homes for name in _MANIFESTS):
            if file not in self.digests and is_file(file):
                self._layout.copies[str(file)] = pin(file)

    def _read(self, file: Path, content: bytes) -> None:
        if file.suffix == ".jar":
            content = _classes_in(content)
        mentions = Mentions.in_file(file, content)
        if is_compiled(content):
            mentions = Mentions(self._names_in(file, content, mentions))
        elif file not in self._imports and (
            file.suffix == ".py" or re.match(b"#!.*python", content)
        ):
            # A program may be written for another version of Python.
            with suppress(InputError):
                self._imports[file] = sources.imports(sources.parse(file, content))
        modules = [
            "/".join(parts[: end + 1]) + (".*pyd" if os.name == "nt" else ".*so")
            for _, parts in self._imports.get(file, ())
            for end in range(min(len(parts), 3))
        ]
        self._mentions += [(file, mentions), (file, Mentions(modules, Use.IMPORTS))]

    def _names_in(self, file: Path, content: bytes, mentions: Mentions) -> Iterator[str]:
        """In compiled code. A word with no suffix could be anything, such as a function's name."""
        words = [word for word in mentions if "." in word]
        if content.startswith(b"\xca\xfe"):
            words += [f"{word}.class" for word in mentions]
        text = "\n".join(words)
        for home in self._homes:
            for path in [*entries(home), *islice(all_below(home), MOST_IN_A_FOLDER)]:
                name = relative(path, home)
                if path.suffix and path.stem != file.stem and name in text:
                    words.append(name)
        return (word for word in words if not word.endswith(_SOURCES))

    def _follow(self) -> None:
        """A word may name a file in any folder that the bot names, so each find can lead on."""
        tried = self._tried
        while True:
            before = len(tried)
            named = list(self._used_folders)
            for file, mentions in list(self._mentions):
                near = [*([file.parent] if file else []), *self._homes]
                for base in (each for each in near if (mentions, each) not in tried):
                    tried.add((mentions, base))
                    for word in mentions:
                        self._try(word, base, mentions, file)
                for base in (each for each in named if (mentions, each) not in tried):
                    tried.add((mentions, base))
                    for word in mentions.starting_with(self._listing(base)):
                        self._try(word, base, mentions, file)
            for file, imported in list(self._imports.items()):
                for base in [*self._homes, *self._import_folders, *named]:
                    if (file, base) not in tried:
                        tried.add((file, base))
                        self._try_imports(imported, file, base)
            if len(tried) == before:
                return

    def _try_imports(self, imported: list[tuple[int, list[str]]], file: Path, base: Path) -> None:
        listing = self._listing(base)
        likely = [
            (level, parts)
            for level, parts in imported
            if (file.is_relative_to(base) if level else {parts[0], f"{parts[0]}.py"} & listing)
        ]
        for module in sources.imported_files(likely, file, base):
            if base not in self._import_folders or is_within(module, self._homes):
                self._take(module)

    def _try(self, word: str, base: Path, mentions: Mentions, source: Path | None) -> None:
        if word.startswith(("/", "~/")) or word[1:3] in (":\\", ":/"):
            self._try_absolute(word, mentions, source)
        name = re.sub(r"^\**/+", "", word.replace("\\", "/"))
        if "*" in name and not self._is_telling(name, base, lambda: mentions.use(word)):
            return
        for path in self._resolve(base, name):
            if is_file(path):
                self._take(path, mentions.use(word))
            elif "*" not in Path(name).name:
                # Unless it is used as a path, a word that a folder shares is a coincidence.
                is_path = Use.AS_PATH if "/" in word else Use.NONE
                self._use_folder(path, mentions.use(word) | is_path)
        if re.fullmatch(r"[\w@./-]+", name):
            self._try_module(word, base, mentions, source)

    def _try_module(self, word: str, base: Path, mentions: Mentions, source: Path | None) -> None:
        endings = _IMPLIED.get(source.suffix, ()) if source else _IMPLIED_BY_COMMAND
        name = re.sub(r"^\**/+", "", word)
        spellings = {name, name if "/" in name else name.replace(".", "/")}
        for longer in [each + ending for each in spellings for ending in endings]:
            for path in self._resolve(base, longer):
                if Use.IMPORTS in mentions.use(word):
                    self._take(path)
        if endings is _JAVASCRIPT and (package := re.match(r"(?:@[\w.-]+/)?\w[\w.-]*", word)):
            for folder in self._resolve(base, f"node_modules/{package[0]}"):
                # A larger package is a library, like those in Python's site-packages.
                paths = list(islice(all_below(folder), _MOST_IN_A_PACKAGE + 1))
                if Use.IMPORTS in mentions.use(word) and len(paths) <= _MOST_IN_A_PACKAGE:
                    for path in filter(is_file, paths):
                        if path not in self.digests:
                            self.found[path] = self.add(path)

    def _try_absolute(self, word: str, mentions: Mentions, source: Path | None) -> None:
        written = word.rpartition("/")[0] if "*" in word else word.rstrip("/")
        if not written or "\0" in written:
            return
        path = full_path(written)
        if is_file(path) and (not source or is_within(path, self._homes)):
            self._take(path, mentions.use(word))
        elif is_folder(path) and is_within(path, self._homes):
            self._use_folder(path, mentions.use(word) | Use.AS_PATH)
            if "*" in word:
                self._try(word.rpartition("/")[2], path, Mentions([word.rpartition("/")[2]]), None)
        is_copied = str(path) in self._layout.copies
        is_output_of_its_own = is_within(path, self._homes) and is_written_by(self._player, path)
        if is_copied or is_output_of_its_own or path in (*self._homes, *self._used_folders):
            if source and not is_text(pinned(source, self.digests[source])):
                if is_copied:  # Compiled code cannot be pointed at the copy.
                    self._layout.in_place[str(path)] = self.digests[path]
            elif not is_output(path.name, mentions.use(word)):
                self._layout.redirects[written] = str(path)

    def _is_telling(self, pattern: str, base: Path, use: Callable[[], Use]) -> bool:
        """A pattern such as `*.py` would take in a bot's neighbours, unless it lists them."""
        folder, _, name = pattern.rpartition("/")
        stem, _, suffix = name.partition(".")
        if re.search(r"\w\w", stem) or (stem and "*" not in stem):
            if "*" in folder or not self._resolve(base, pattern):
                return False
            return bool(suffix or use() & (Use.READS | Use.IMPORTS))
        if re.search(r"\w", folder) or (base in self._used_folders and suffix.strip("*")):
            return True
        return suffix.isalnum() and f".{suffix}" not in SCRIPT_SUFFIXES and Use.LISTS in use()

    def _resolve(self, base: Path, name: str) -> list[Path]:
        paths = [base]
        for part in name.split("/"):
            if part == "..":
                paths = [path.parent for path in paths]
            elif "*" in part:
                paths = [
                    path / each
                    for path in paths
                    for each in sorted(matching(self._listing(path), part))
                    if not each.startswith(".")
                ]
            elif part not in ("", "."):
                paths = [path / part for path in paths if part in self._listing(path)]
        return paths[:MOST_IN_A_FOLDER]

    def _listing(self, folder: Path) -> set[str]:
        if folder not in self._listings:
            self._listings[folder] = {path.name for path in entries(folder)}
        return self._listings[folder]

    def _use_folder(self, folder: Path, use: Use) -> None:
        if folder in self._used_folders:
            self._used_folders[folder] |= use
        elif (
            len(self._used_folders) < _MOST_FOLDERS
            and is_folder(folder)
            and is_within(folder, [home.parent for home in self._homes])
            and not any(home.is_relative_to(folder) for home in self._homes)
            and not (is_library(folder) or is_installed(folder, self._homes))
            # A link may lead back to a folder that is already here.
            and full_path(folder) not in self._real_folders
        ):
            self._real_folders.add(full_path(folder))
            self._used_folders[folder] = use

    def _take_folder(self, folder: Path) -> None:
        paths = list(islice(all_below(folder), MOST_IN_A_FOLDER + 1))
        if len(paths) <= MOST_IN_A_FOLDER:
            for path in paths:
                if not path.name.startswith("."):
                    self._take(path, Use.NONE)

    def _take(self, file: Path, use: Use = Use.IMPORTS) -> None:
        if (
            file not in self.digests
            and is_file(file)
            and os.access(file, os.R_OK)
            and not (has_secret_name(file) or _DATABASE.fullmatch(file.name))
            and not is_installed(file, self._homes)
            and not (is_output(file.name, use) or is_written_by(self._player, file))
        ):
            self.found[file] = self.add(file)


def relative(file: Path, folder: Path) -> str:
    return Path(os.path.relpath(file, folder) if file.drive == folder.drive else file).as_posix()


def is_text(content: bytes) -> bool:
    return b"\0" not in content


def _classes_in(jar: bytes) -> bytes:
    classes = b""
    with suppress(Exception), zipfile.ZipFile(BytesIO(jar)) as archive:
        for member in archive.infolist():
            room = _MOST_CLASS_BYTES - len(classes)
            if member.filename.endswith(".class") and member.file_size < room:
                classes += archive.read(member)
    return classes
