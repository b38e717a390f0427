"""How closely a move follows a strategy. The study gives no formula, so this one is ours."""

from collections.abc import Iterable, Sequence

from players.chefshat.strategies import Strategy, sets_by_value
from rulesets.chefshat import Move


def compliance(strategy: Strategy, actions: Sequence[Move], move: Move) -> float:
    """From 0 to 1: the mean of the value's closeness to the ideal and the count's."""
    if not move.count:
        # The strategies speak of sets, so a pass or a lone joker is right only for want of one.
        return float(move is strategy.ideal_move(actions))
    sets = sets_by_value(actions)
    value = _closeness(move.value, sets, strategy.highest_value)
    count = _closeness(len(move.cards), sets[move.value], strategy.most_cards)
    return (value + count) / 2


def _closeness(chosen: int, playable: Iterable[int], greatest_is_ideal: bool) -> float:
    """By position among the playable: 1 at the ideal end and 0 at the other."""
    worst_first = sorted(playable, reverse=not greatest_is_ideal)
    return worst_first.index(chosen) / (len(worst_first) - 1) if len(worst_first) > 1 else 1.0
