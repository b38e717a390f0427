"""`search`: fair, because the fights that it searches are sampled from its view."""

from collections.abc import Sequence
from typing import Final

from players.base import Player
from players.spire.baseline import Baseline
from players.spire.baseline.offers import Worths, worthiest
from players.spire.search.choices import weigh_outside
from players.spire.search.danger import fitted
from players.spire.search.openings import weigh_openings
from players.spire.search.positions import MOST_CARDS_IN_A_TURN, is_searched
from rulesets.rng import Rng
from rulesets.settings import Setting
from rulesets.spire.actions import END_TURN, Move
from rulesets.spire.view import View

NODES: Final = Setting(
    "nodes", int, "moves simulated for each decision in a fight", default=400, low=1, high=10**6
)


class Search(Player[View, Move]):
    def __init__(self, nodes: int) -> None:
        self.nodes = nodes

    def choose(self, view: View, actions: Sequence[Move]) -> Move:
        return self.seat.host.compute(decide, view, list(actions), self.seat.rng, self.nodes)


def decide(view: View, actions: list[Move], rng: Rng, nodes: int) -> Move:
    return worthiest(weigh(view, actions, rng, nodes))


def weigh(view: View, actions: list[Move], rng: Rng, nodes: int) -> Worths:
    """The moves that it considers. Where a rule decides, that is one."""
    if view.fight is None and (judged := weigh_outside(fitted(view.character), view, actions)):
        return judged
    if view.fight is None or (view.pick is not None and not is_searched(view.pick)):
        return {Baseline().choose(view, actions): 0.0}
    if view.fight.cards_played >= MOST_CARDS_IN_A_TURN and END_TURN in actions:
        return {END_TURN: 0.0}
    return weigh_openings(view, view.fight, actions, rng, nodes)
