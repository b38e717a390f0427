"""A player as a user defines it, and as it enters a tournament."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

from players.files.user_files import full_path, portable_path
from players.secrets.values import note_key_variable
from rulesets.errors import InputError, name_key

MAX_NAME_LENGTH: Final = 40
# In place of a fingerprint, the latest version that differs from today's.
PREVIOUS: Final = "previous"
# The kind of an entrant that cannot play, and takes part only through its stored runs.
STAND_IN: Final = "stand-in"


@dataclass(frozen=True)
class Definition:
    """A `[players.NAME]` table, and the file that it stands in, if any."""

    name: str
    table: Mapping[str, Any]
    file: Path | None = None
    # One from a stored tournament must go on playing, even if it would now be refused as a leak.
    is_stored: bool = field(default=False, compare=False)
    # If the table has a `grid`, the names of the players that it stands for.
    members: tuple[str, ...] = ()
    # Why its `extends` or `grid` cannot be worked out, which is an error once it is used.
    fault: str = ""
    # What it gives, if that is settled and its files are not to be read again.
    entrant: "Entrant | None" = field(default=None, compare=False)
    # With it, the definitions of the players that it is made of.
    parts: "tuple[Definition, ...]" = field(default=(), compare=False)

    def __post_init__(self) -> None:
        # Here, so that a key is kept from bots even when its owner is not playing.
        note_key_variable(self.table)

    def locate(self, path: str) -> Path:
        """A path in the table, which is relative to its file."""
        folder = self.file.parent if self.file else Path()
        return full_path(folder.absolute() / portable_path(path))


@dataclass(frozen=True)
class Entrant:
    """A checked recipe for a player. It is plain data, so it can travel to a worker.

    The name and the fingerprint together are the rated identity.
    """

    name: str
    kind: str
    settings: Mapping[str, Any]
    fingerprint: str
    is_person: bool = False
    # Whether its decisions cost money or a person's time, and so must never be asked twice.
    is_costly: bool = False
    # How many of its games are worth running at once, if it is costly.
    concurrency: int = 1
    # Whether it is, or has a part that is, code that the user brought.
    is_outside: bool = False
    # Whether it only finishes a game for an earlier version of itself, whose fingerprint it has.
    has_changed: bool = False
    # For a stored version, whose own name is `NAME #VERSION`, the name that it is rated under.
    version_of: str = ""
    # By option, the values that it plays, if not just the default. See `players.support`.
    support: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Whether it is somebody's entry in a competition, of which only the stored files last.
    is_submitted: bool = False

    @property
    def identity(self) -> tuple[str, str]:
        return name_key(self.version_of or self.name), self.fingerprint


def stand_in(name: str, fingerprint: str, *, is_person: bool = False) -> Entrant:
    """For a player of somebody else's. It is costly, which is what has its runs reused."""
    return Entrant(name, STAND_IN, {}, fingerprint, is_person=is_person, is_costly=True)


def fingerprint(*what_decides_play: Any) -> str:
    """A short digest of JSON data."""
    return sha256(json.dumps(what_decides_play, sort_keys=True).encode()).hexdigest()[:16]


def rated_name(given: str) -> str:
    """A person who is seated as `human:NAME` is stored and shown as NAME."""
    prefix, colon, person = given.partition(":")
    return person if colon and name_key(prefix) == "human" else given


def split_version(given: str) -> tuple[str, str | None]:
    """The name in `NAME #VERSION`, and the version if there is one."""
    name, _, version = given.rpartition("#")
    return (name.strip(), name_key(version)) if name.strip() else (given, None)


def clean_name(name: str) -> str:
    """The name as it is stored and shown."""
    name = unicodedata.normalize("NFC", name.strip())
    if not name:
        raise InputError("a player's name cannot be empty")
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(
            f"the name {name[:MAX_NAME_LENGTH]!r}… is longer than {MAX_NAME_LENGTH} characters"
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise InputError(f"the name {name!r} has a control character in it")
    return name
