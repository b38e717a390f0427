"""How far a line can be played before luck or a rival has a say."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from rulesets import get_ruleset
from rulesets.errors import IllegalActionError
from rulesets.game import AnyGame, AnyRuleset
from rulesets.rng import stream

_SAMPLES: Final = 8


class Step(NamedTuple):
    """A move, and the only view in which it means what its line says."""

    view: Any
    action: str


def sure_steps(ruleset: str, view: Any, seat: int, actions: Sequence[str]) -> list[Step]:
    """They end where games that differ only in what is hidden part ways, as after a draw."""
    rules = get_ruleset(ruleset)
    games, steps = _samples(rules, view), [Step(view, actions[0])]
    for action in actions[1:]:
        if not _stay_alike(rules, games, seat, steps[-1].action):
            break
        steps.append(Step(games[0].view(seat), action))
    return steps


def goes_on(ruleset: str, step: Step, seat: int) -> bool:
    """Whether that seat is sure to have another choice next, with nothing new to see."""
    rules = get_ruleset(ruleset)
    games = _samples(rules, step.view)
    return _stay_alike(rules, games, seat, step.action) and len(games[0].legal_actions()) > 1


def _samples(rules: AnyRuleset, view: Any) -> list[AnyGame]:
    return [rules.sample(view, stream(each, "hint")) for each in range(_SAMPLES)]


def _stay_alike(rules: AnyRuleset, games: Sequence[AnyGame], seat: int, action: str) -> bool:
    """It makes the move in all of them."""
    try:
        for game in games:
            game.apply(rules.parse_action(action))
    except IllegalActionError:
        return False
    view = games[0].view(seat)
    return not any(game.over or game.seat != seat or game.view(seat) != view for game in games)
