"""The built-in Spire players."""

from typing import Final

from players.kinds.builtin import Builtin
from players.spire.baseline import Baseline
from players.spire.chance import RandomPlayer

BUILTINS: Final = {
    "random": Builtin("any legal move, short of throwing potions away", RandomPlayer),
    "baseline": Builtin("the study's heuristic: fixed priority rules", Baseline),
}

# Whom a quick run is raced against.
QUICK_RIVALS: Final = ("baseline", "random")
