"""How a game lists its built-in players."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from players.base import AnyPlayer, Player
from rulesets.settings import Setting


class Builtin(NamedTuple):
    """`make` takes the parameters by name. Raise `version` whenever its play changes.

    A new parameter's default must give the play from before. To change a default is to change play.
    """

    summary: str
    make: Callable[..., AnyPlayer]
    version: int = 1
    parameters: tuple[Setting, ...] = ()
    # What it plays besides the defaults, as a bot's table would say it: {"characters": "all"}.
    declares: Mapping[str, Any] = {}
    # The name that it had until a better player took it. It keeps the fingerprint of that name, so
    # stored work that names the one from then finds it.
    formerly: str = ""


class Catalog(NamedTuple):
    builtins: Mapping[str, Builtin]
    # The built-ins that a quick game is played against.
    quick_rivals: tuple[str, ...]
    # The built-in that a person meets at each level, easiest first.
    levels: Mapping[str, str] = {}


class RandomPlayer(Player[Any, Any]):
    def choose(self, view: Any, actions: Sequence[Any]) -> Any:
        return self.seat.rng.choice(actions)
