"""The built-in Spire players."""

from typing import Final

from players.kinds.builtin import Builtin
from players.spire.baseline import Baseline
from players.spire.chance import RandomPlayer
from players.spire.search import NODES, Search

BUILTINS: Final = {
    "random": Builtin("any legal move, short of throwing potions away", RandomPlayer),
    "baseline": Builtin("the study's heuristic: fixed priority rules", Baseline),
    "search": Builtin("searches each turn, and judges decks by a fit", Search, parameters=(NODES,)),
}

# Whom a quick run is raced against.
QUICK_RIVALS: Final = ("baseline", "random")
