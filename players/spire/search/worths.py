"""What the search thinks of the moves that it considers. Training learns from this too."""

from collections.abc import Callable
from typing import TypeAlias

from players.spire.baseline.offers import Offers
from rulesets.spire.actions import Move
from rulesets.spire.view import Option

# Only differences mean anything. Of equal moves, the first is played.
Worths: TypeAlias = dict[Move, float]


def weighed(offers: Offers, worth: Callable[[Option], float]) -> Worths:
    return {move: worth(option) for move, option in offers.items()}


def worthiest(worths: Worths) -> Move:
    return max(worths, key=worths.__getitem__)
