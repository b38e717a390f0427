"""Find and read the files that users name, with errors that give the file and the cause."""

import os
from io import BytesIO, TextIOWrapper
from pathlib import Path, PureWindowsPath
from typing import Final

from rulesets.errors import InputError

BACKSLASH_ADVICE: Final = "write a Windows path in 'single quotes', or with /"

# `Path`'s own methods raise for a name that is too long, or in a folder that may not be read.
is_file: Final = os.path.isfile
is_folder: Final = os.path.isdir
is_link: Final = os.path.islink
exists: Final = os.path.exists


def full_path(path: str | Path) -> Path:
    """With `~` and links resolved. `Path` would raise for a name such as `~draft`, or a loop."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111


def portable_path(text: str) -> Path:
    """A path as a file has it, which may have been written on another system."""
    if any(letter < " " for letter in text):
        # In double quotes, TOML reads the \n of "bots\new.py" as a line break.
        raise InputError(f"the path {text!r} has a control character in it; {BACKSLASH_ADVICE}")
    if Path(text).is_absolute():
        return Path(text)
    if PureWindowsPath(text).is_absolute():
        raise InputError(f"{text} is a place on a Windows machine; give the file's path here")
    return Path(os.path.expanduser(text.replace("\\", "/")))  # noqa: PTH111


def read_bytes(file: Path, most_bytes: int) -> bytes:
    try:
        with file.open("rb") as opened:
            # A pipe or a device has no size, and may have no end.
            size = os.fstat(opened.fileno()).st_size
            content = b"" if size > most_bytes else opened.read(-1 if size else most_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error
    if max(size, len(content)) > most_bytes:
        raise InputError(f"{file}: it is larger than {most_bytes:,} bytes")
    return content


def read_text(file: Path, most_bytes: int, save_as: str = "UTF-8") -> str:
    return decoded(read_bytes(file, most_bytes), file, save_as)


def decoded(content: bytes, file: Path, save_as: str = "UTF-8") -> str:
    """UTF-8, with any system's line ends. `save_as` is its name in the menu that saves the file."""
    try:
        return TextIOWrapper(BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{file}, line {line}: it is not UTF-8 text; save it as {save_as}"
        ) from error
