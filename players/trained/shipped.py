"""The checkpoints inside the package. NumPy is imported only once one of them is needed."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Final

from players.base import AnyPlayer

if TYPE_CHECKING:
    from players.trained.policy import Policy

CHAMPION: Final = "champion"


def shipped_file(ruleset: str, name: str) -> Path:
    return Path(__file__).parents[1] / ruleset / "weights" / f"{name}.safetensors"


@cache
def shipped_policy(ruleset: str, name: str = CHAMPION) -> "Policy":
    from players.trained.checkpoint import decode
    from players.trained.policy import policy_of

    return policy_of(decode(shipped_file(ruleset, name).read_bytes()))


def shipped_player(ruleset: str, name: str = CHAMPION) -> AnyPlayer:
    from players.trained.policy import PolicyPlayer

    return PolicyPlayer(shipped_policy(ruleset, name))
