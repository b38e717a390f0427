"""`kind = "checkpoint"`: a trained network, read from a file."""

from pathlib import Path
from typing import TYPE_CHECKING, Final

from players.base import AnyPlayer, HaltError
from players.entrant import Definition, Entrant, fingerprint
from players.pinned_files import pin, pinned
from rulesets.errors import InputError, OtherGameError
from rulesets.settings import Setting, settle

if TYPE_CHECKING:
    from players.chefshat.network import Network
    from players.roster import Roster

# Raise it whenever the same weights could play differently.
_VERSION: Final = 1
_RULESET: Final = "chefshat"
_PATH: Final = Setting("path", str, "the checkpoint's file", required=True)

# By SHA-256, so that a process parses each checkpoint once however many games it plays.
_networks: "dict[str, Network]" = {}


def prepare(definition: Definition, roster: "Roster") -> Entrant:
    file = definition.locate(settle([_PATH], definition.table, "key")["path"])
    digest = pin(file)
    _network(file, digest)
    if roster.ruleset != _RULESET:
        raise OtherGameError(f"{file} plays {_RULESET}, not {roster.ruleset}")
    settings = {"path": str(file), "sha256": digest}
    return Entrant(definition.name, "checkpoint", settings, fingerprint(_VERSION, digest))


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    from players.chefshat.network import NetworkPlayer

    try:
        return NetworkPlayer(_network(Path(entrant.settings["path"]), entrant.settings["sha256"]))
    except InputError as error:
        raise HaltError(f"player {entrant.name!r}: {error}") from error


def _network(file: Path, digest: str) -> "Network":
    if digest not in _networks:
        from players.chefshat.keras_file import read_keras

        content = pinned(file, digest)
        try:
            _networks[digest] = read_keras(content)
        except InputError as error:
            raise InputError(f"cannot use {file}: {error}") from error
    return _networks[digest]
