"""The built-in Chef's Hat players."""

from functools import partial
from typing import Final

from players.catalog import Builtin, Catalog
from players.chefshat.heuristics import FixedStrategy, LargerValue, RandomPlayer
from players.chefshat.search import NODES, MonteCarlo, Search
from players.chefshat.strategies import STRATEGIES
from players.trained.shipped import shipped_player

BUILTINS: Final = {
    "random": Builtin("any legal move, passing included", RandomPlayer),
    "larger-value": Builtin("the best published agent: sheds its highest cards", LargerValue),
    **{
        name: Builtin(f"plays {strategy.summary}", partial(FixedStrategy, strategy))
        for name, strategy in STRATEGIES.items()
    },
    "search": Builtin(
        "the champion, but it searches the endgame", Search, version=2, parameters=(NODES,)
    ),
    "champion": Builtin("our best trained network", partial(shipped_player, "chefshat"), version=2),
    "apprentice": Builtin(
        "the champion early in its training", partial(shipped_player, "chefshat", "apprentice")
    ),
    "veteran": Builtin(
        "the champion of release 0.1.0",
        partial(shipped_player, "chefshat", "veteran"),
        formerly="champion",
    ),
    "monte-carlo": Builtin(
        "plays each move out over sampled deals, with no network",
        MonteCarlo,
        parameters=(NODES,),
        formerly="search",
    ),
}

CATALOG: Final = Catalog(
    BUILTINS,
    quick_rivals=("larger-value", "fewest-highest", "random"),
    levels={"easy": "apprentice", "middle": "larger-value", "hard": "champion"},
)
