"""The values of `kind` in a player's table. Each is the module of that name in this package."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Final, Protocol, cast

from players.base import AnyPlayer
from players.entrant import Definition, Entrant
from rulesets.errors import pick

if TYPE_CHECKING:
    from players.roster import Roster

KIND_NAMES: Final = (
    "builtin",
    "checkpoint",
    "chefshatgym",
    "human",
    "hybrid",
    "llm",
    "program",
    "python",
)


class Kind(Protocol):
    def prepare(self, definition: Definition, roster: "Roster") -> Entrant:
        """Check all that can be checked before a game starts. The table comes without `kind`.

        Raises `InputError`, also for a player of another game than `roster.ruleset`.
        """

    def make(self, entrant: Entrant, ruleset: str) -> AnyPlayer:
        """A fresh player for one game."""


@cache
def get_kind(name: str) -> Kind:
    """Imported on first use, so that only a kind's users pay for its libraries."""
    return cast(Kind, import_module(f"players.kinds.{pick('kind', name, KIND_NAMES)}"))


def make_player(entrant: Entrant, ruleset: str) -> AnyPlayer:
    return get_kind(entrant.kind).make(entrant, ruleset)
