"""The games that follow from how a person is doing."""

from players.kinds.builtin import quick_rivals
from tourney.core.schedule import Plan
from tourney.planning.experiment import Experiment, casual_game
from tourney.results.career.base import Level, career_of
from tourney.store import Store, people


def quick_game(store: Store, name: str, ruleset: str) -> Experiment:
    level = career_of(ruleset).quick(store, name)
    return casual_game(ruleset, name, level.rivals or quick_rivals(ruleset), level.options)


def level_above(plan: Plan) -> Level | None:
    """Of a casual game, whose first entrant is the person who began it."""
    rivals = [each.name if each.kind == "builtin" else "" for each in plan.entrants[1:]]
    return career_of(plan.ruleset).after_a_win(plan.options, rivals)


def level_won(store: Store, plan: Plan, game_id: int) -> Level | None:
    """What that game has earned, if it was a whole casual one and its person won it."""
    if not plan.casual:
        return None
    games = people.played(store, plan.entrants[0].name, plan.ruleset, details=False)
    is_win = career_of(plan.ruleset).is_win
    return level_above(plan) if any(is_win(g) for g in games if g.game_id == game_id) else None
