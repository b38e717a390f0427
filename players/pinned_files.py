"""Files that decide a player's play, known by SHA-256 so that any process can be given them."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Final

from players.user_files import read_bytes
from rulesets.errors import InputError

MAX_FILE_BYTES: Final = 500_000_000

_contents: dict[str, bytes] = {}


def pin(file: Path) -> str:
    """Read the file as it is now, and return its digest."""
    content = read_bytes(file, MAX_FILE_BYTES)
    digest = sha256(content).hexdigest()
    _contents[digest] = content
    return digest


def pinned(file: Path, digest: str) -> bytes:
    """What the file held when it was pinned. Nothing else may play under that player's rating."""
    if digest not in _contents and pin(file) != digest:
        raise InputError(f"{file} has changed since the tournament began; put it back")
    return _contents[digest]


def pack() -> dict[str, bytes]:
    """All that this process has pinned, for a worker that does not share its disk."""
    return dict(_contents)


def unpack(contents: Mapping[str, bytes]) -> None:
    _contents.update(contents)
