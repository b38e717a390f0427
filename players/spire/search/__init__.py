"""`search`: fair, because the fights that it searches are sampled from its view."""

from collections.abc import Sequence
from typing import Final

from players.base import Player
from players.spire.baseline import Baseline
from players.spire.search.choices import choose_outside
from players.spire.search.danger import fitted
from players.spire.search.positions import MOST_CARDS_IN_A_TURN, is_searched
from players.spire.search.turn import best_move
from rulesets.rng import Rng
from rulesets.settings import Setting
from rulesets.spire.actions import END_TURN, Move
from rulesets.spire.view import View

NODES: Final = Setting(
    "nodes", int, "moves simulated for each decision in a fight", default=400, low=1, high=10**6
)

# In HP, for each gold that a potion is worth.
_POTION_PRICE: Final = {"normal": 0.24, "elite": 0.2, "boss": 0.14}
_WITH_A_FULL_BELT: Final = 0.6
_AT_NO_HP: Final = 0.25
_IN_THE_LAST_FIGHT: Final = 0.05


class Search(Player[View, Move]):
    def __init__(self, nodes: int) -> None:
        self.nodes = nodes

    def choose(self, view: View, actions: Sequence[Move]) -> Move:
        return self.seat.host.compute(decide, view, list(actions), self.seat.rng, self.nodes)


def decide(view: View, actions: list[Move], rng: Rng, nodes: int) -> Move:
    if view.fight is None:
        judged = choose_outside(fitted(), view, actions)
        if judged is not None and judged in actions:
            return judged
    if view.fight is None or (view.pick is not None and not is_searched(view.pick)):
        return Baseline().choose(view, actions)
    if view.fight.cards_played >= MOST_CARDS_IN_A_TURN and END_TURN in actions:
        return END_TURN
    return best_move(view, actions, rng, nodes, _potion_price(view, view.fight.room))


def _potion_price(view: View, room: str) -> float:
    if room == "boss" and view.act >= view.acts:
        return _IN_THE_LAST_FIGHT
    ease = min(1.0, _AT_NO_HP + view.hp / view.max_hp)
    return ease * _POTION_PRICE[room] * (1.0 if None in view.potions else _WITH_A_FULL_BELT)
