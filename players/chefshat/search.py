"""`search` and `monte-carlo`: fair, because the deals that they try are sampled from the view."""

from collections.abc import Sequence
from typing import Final

from players.base import Player
from players.chefshat.rollouts import best_move
from rulesets.chefshat import Move, View
from rulesets.settings import Setting

NODES: Final = Setting(
    "nodes", int, "the work spent on each decision", default=20_000, low=1, high=10**8
)


class MonteCarlo(Player[View, Move]):
    def __init__(self, nodes: int) -> None:
        self.nodes = nodes

    def choose(self, view: View, actions: Sequence[Move]) -> Move:
        return self.seat.host.compute(best_move, view, list(actions), self.seat.rng, self.nodes)


class Search(Player[View, Move]):
    def __init__(self, nodes: int) -> None:
        self.nodes = nodes

    def choose(self, view: View, actions: Sequence[Move]) -> Move:
        from players.chefshat.trials import best_tried  # it needs NumPy, which is slow to import

        return self.seat.host.compute(best_tried, view, list(actions), self.seat.rng, self.nodes)
