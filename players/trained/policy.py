"""A trained network as a player."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from players.base import Player
from players.files.pinned_files import pin, pinned
from players.trained.checkpoint import Checkpoint, Floats, decode
from rulesets.errors import InputError
from rulesets.plugins import installed_names, load_part


class Policy(Protocol):
    def scores(self, view: Any, actions: Sequence[Any]) -> Floats:
        """A logit for each of the legal actions."""


class PolicyReader(Protocol):
    """A game's `policy` part, which may be a module."""

    @property
    def FEATURES(self) -> int:
        """The version of the features that its networks are given."""

    def load(self, checkpoint: Checkpoint) -> Policy:
        """Raises `InputError` if the weights have the wrong shapes."""


def policy_reader(ruleset: str) -> PolicyReader:
    reader: PolicyReader | None = load_part(ruleset, "policy")
    if reader is None:
        raise InputError(f"the game {ruleset} has no checkpoints")
    return reader


def policy_of(checkpoint: Checkpoint) -> Policy:
    if checkpoint.ruleset not in installed_names():
        raise InputError(f"it plays {checkpoint.ruleset!r}, which is no game of ours")
    reader = policy_reader(checkpoint.ruleset)
    if checkpoint.features != reader.FEATURES:
        raise InputError(
            f"it was trained on version {checkpoint.features} of the features,"
            f" and this tourney has version {reader.FEATURES}"
        )
    return reader.load(checkpoint)


def read_checkpoint(file: Path) -> Checkpoint:
    """A checkpoint that is known to be playable."""
    content = pinned(file, pin(file))
    try:
        checkpoint = decode(content)
        policy_of(checkpoint)
    except InputError as error:
        raise InputError(f"cannot use {file}: {error}") from error
    return checkpoint


class PolicyPlayer(Player[Any, Any]):
    """Plays whatever its network likes best."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy

    def choose(self, view: Any, actions: Sequence[Any]) -> Any:
        return actions[int(self.policy.scores(view, actions).argmax())]
