"""Chef's Hat, a card game for four: be the first to put all your ingredients on the pizzas."""

from rulesets.chefshat.moves import Move
from rulesets.chefshat.ruleset import RULESET
from rulesets.chefshat.view import Event, View

__all__ = ["RULESET", "Event", "Move", "View"]
