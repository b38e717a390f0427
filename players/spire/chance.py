"""The floor that every other Spire player should clear."""

from collections.abc import Sequence

from players.base import Player
from players.spire.baseline.offers import owns
from rulesets.spire.actions import DISCARD_POTION, Move
from rulesets.spire.view import View


class RandomPlayer(Player[View, Move]):
    """Uniform over the legal actions, but it throws a potion away only to make room for one."""

    def choose(self, view: View, actions: Sequence[Move]) -> Move:
        return self.seat.rng.choice(sensible_actions(view, actions))


def sensible_actions(view: View, actions: Sequence[Move]) -> Sequence[Move]:
    """All but those that throw a potion away for nothing."""
    offered = any(each.kind == "potion" and each.price <= view.gold for each in view.options)
    needs_room = offered and None not in view.potions and not owns(view, "Sozu")
    return [action for action in actions if needs_room or action.kind != DISCARD_POTION] or actions
