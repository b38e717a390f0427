"""The built-in Spire players."""

from functools import partial
from typing import Final

from players.catalog import Builtin, Catalog
from players.spire.baseline import Baseline
from players.spire.chance import RandomPlayer
from players.spire.search import NODES, Search
from players.support import ALL
from players.trained.shipped import shipped_player

_ALL_FOUR: Final = {"characters": ALL}

BUILTINS: Final = {
    "random": Builtin(
        "any legal move, short of throwing potions away", RandomPlayer, declares=_ALL_FOUR
    ),
    "baseline": Builtin(
        "the study's heuristic: fixed priority rules", Baseline, declares=_ALL_FOUR
    ),
    "search": Builtin(
        "searches each turn, and judges decks by a fit",
        Search,
        parameters=(NODES,),
        declares=_ALL_FOUR,
    ),
    "champion": Builtin("our trained network, with no search", partial(shipped_player, "spire")),
}

CATALOG: Final = Catalog(BUILTINS, quick_rivals=("baseline", "search"))
