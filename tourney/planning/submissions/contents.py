"""Which things in a folder of submissions are entries, and the files that each entry holds."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Final, TypeAlias

from players.files.user_files import exists, full_path, is_file, is_folder, read_bytes
from players.outside.layout import MOST_IN_A_FOLDER
from rulesets.errors import InputError

MAX_ENTRY_BYTES: Final = 50_000_000
ZIP: Final = ".zip"

# Besides hidden files, what systems and tools leave behind.
_LITTER: Final = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")
_ENVIRONMENT_MARKS: Final = ("pyvenv.cfg", "conda-meta")
# No bot reads these, and a report can be many times the size of its bot.
_DOCUMENTS: Final = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".ppt", ".pptx", ".md")
# Beside the entries, these are the course's own files. Inside an entry they may be its data.
_NOTES: Final = (".txt", ".csv", ".xls", ".xlsx", ".html", ".htm", ".png", ".jpg", ".jpeg")
# Notepad adds this ending, and Windows then hides it.
_ADDED_ENDING: Final = re.compile(r"(?<=.)(\.(?:py|js|toml))\.txt$", re.IGNORECASE)

Files: TypeAlias = dict[PurePosixPath, bytes]


def is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _LITTER


def meant_name(name: str) -> str:
    return _ADDED_ENDING.sub(r"\1", name)


def is_document(path: Path) -> bool:
    """Whether a thing among the entries is only there to be read."""
    is_known = meant_name(path.name).lower().endswith((*_DOCUMENTS, *_NOTES))
    return (is_known or path.name.lower() in ("readme", "license")) and not is_folder(path)


def _is_environment(folder: Path) -> bool:
    return any(exists(folder / mark) for mark in _ENVIRONMENT_MARKS)


def read_entry(entry: Path, saves_folder: Path) -> Files:
    """By their paths within it. Nothing outside the entry is read, nor a saves folder inside it."""
    if entry.is_symlink():
        raise InputError("it is a link; put the file or folder itself here")
    if not is_folder(entry):
        name = entry.name if _is_usable(entry.name) else f"bot{entry.suffix}"
        return {PurePosixPath(name): _read(entry, entry, MAX_ENTRY_BYTES)}
    files, room = {}, MAX_ENTRY_BYTES
    for count, file in enumerate(_files_in(entry, full_path(saves_folder)), start=1):
        _check_count(count)
        files[PurePosixPath(*file.relative_to(entry).parts)] = content = _read(file, entry, room)
        room -= len(content)
    return files


def unzipped(content: bytes) -> Files:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            members = _members(archive)
            _check_count(len(members))
            _check_size(sum(each.file_size for each in members.values()), MAX_ENTRY_BYTES)
            return {path: _unpack(archive, each) for path, each in members.items()}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError("its zip file is damaged, or has a password") from error


def _files_in(folder: Path, saves_folder: Path) -> Iterator[Path]:
    unlisted = [folder]
    for each in unlisted:
        for path in sorted(each.iterdir()):
            if _is_wanted(path.name) and full_path(path) != saves_folder:
                if path.is_symlink() or not is_folder(path):
                    yield path
                elif not _is_environment(path):
                    unlisted.append(path)


def _read(file: Path, entry: Path, room: int) -> bytes:
    name = "it" if file == entry else file.relative_to(entry).as_posix()
    if not full_path(file).is_relative_to(full_path(entry)):
        raise InputError(f"{name} is a link that leads out of the entry")
    if not is_file(file):
        raise InputError(f"{name} is not an ordinary file")
    _check_size(file.stat().st_size, room)
    return read_bytes(file, room)


def _members(archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    # Some Windows programs write backslashes.
    named = {each.filename.replace("\\", "/"): each for each in archive.infolist()}
    members = {PurePosixPath(name): each for name, each in named.items() if name[-1:] != "/"}
    if any(path.is_absolute() or ".." in path.parts for path in members):
        raise InputError("its zip file has a path that leads out of it")
    environments = {path.parent for path in members if path.name in _ENVIRONMENT_MARKS}
    return {
        path: each
        for path, each in members.items()
        if path.parts and all(map(_is_wanted, path.parts)) and environments.isdisjoint(path.parents)
    }


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """With the other methods, a file that lies about its size could fill the memory."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("its zip file is compressed in an unusual way; use the method Deflate")
    with archive.open(member) as opened:
        return opened.read(member.file_size)


def _is_wanted(name: str) -> bool:
    return _is_usable(name) and not (is_litter(name) or name.lower().endswith(_DOCUMENTS))


def _is_usable(name: str) -> bool:
    """As a path in a player's table, on any system."""
    return name.isprintable() and not {"\\", ":"} & set(name)


def _check_count(files: int) -> None:
    if files > MOST_IN_A_FOLDER:
        raise InputError(f"it holds more than {MOST_IN_A_FOLDER:,} files")


def _check_size(size: int, room: int) -> None:
    if size > room:
        raise InputError(f"it is larger than {MAX_ENTRY_BYTES // 1_000_000} MB")
