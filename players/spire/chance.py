"""The floor that every other Spire player should clear."""

from collections.abc import Sequence

from players.base import Player
from rulesets.spire.actions import DISCARD_POTION, Move
from rulesets.spire.view import View


class RandomPlayer(Player[View, Move]):
    """Uniform over the legal actions, but it throws a potion away only to make room for one."""

    def choose(self, view: View, actions: Sequence[Move]) -> Move:
        needs_room = None not in view.potions and any(
            option.kind == "potion" and option.price <= view.gold for option in view.options
        )
        sensible = [action for action in actions if needs_room or action.kind != DISCARD_POTION]
        return self.seat.rng.choice(sensible or actions)
