"""`kind = "checkpoint"`: a trained network, read from a file."""

from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Final

from players.base import AnyPlayer, HaltError
from players.entrant import Definition, Entrant, fingerprint
from rulesets.errors import InputError, OtherGameError
from rulesets.settings import Setting, settle

if TYPE_CHECKING:
    from players.chefshat.network import Network
    from players.roster import Roster

# Raise it whenever the same weights could play differently.
_VERSION: Final = 1
_RULESET: Final = "chefshat"
_PATH: Final = Setting("path", str, "the checkpoint's file", required=True)
MAX_FILE_BYTES: Final = 500_000_000

# By SHA-256, so that a process parses each checkpoint once however many games it plays.
_networks: "dict[str, Network]" = {}


def prepare(definition: Definition, roster: "Roster") -> Entrant:
    file = definition.locate(settle([_PATH], definition.table, "key")["path"])
    digest = _load(file)
    if roster.ruleset != _RULESET:
        raise OtherGameError(f"{file} plays {_RULESET}, not {roster.ruleset}")
    settings = {"path": str(file), "sha256": digest}
    return Entrant(definition.name, "checkpoint", settings, fingerprint(_VERSION, digest))


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    from players.chefshat.network import NetworkPlayer

    file, digest = Path(entrant.settings["path"]), entrant.settings["sha256"]
    try:
        # Other weights must never play under this entrant's rating.
        if digest not in _networks and _load(file) != digest:
            raise InputError(f"{file} has changed since the tournament began; put it back")
    except InputError as error:
        raise HaltError(f"player {entrant.name!r}: {error}") from error
    return NetworkPlayer(_networks[digest])


def _load(file: Path) -> str:
    """Make sure that the file's network is in `_networks`, and return its key."""
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"cannot use {file}: it is larger than {MAX_FILE_BYTES:,} bytes")
        content = file.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error
    digest = sha256(content).hexdigest()
    if digest not in _networks:
        from players.chefshat.keras_file import read_keras

        try:
            _networks[digest] = read_keras(content)
        except InputError as error:
            raise InputError(f"cannot use {file}: {error}") from error
    return digest
