"""What the champion would do."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

import numpy as np

from players.trained.shipped import shipped_policy
from rulesets.game import ActionT


class Opinion(NamedTuple, Generic[ActionT]):
    action: ActionT
    share: float  # of the champion's preference, which adds up to 1 over the legal actions


def opinions(ruleset: str, view: Any, actions: Sequence[ActionT]) -> list[Opinion[ActionT]]:
    """On every legal action. The first is the one that the champion plays."""
    scores = shipped_policy(ruleset).scores(view, actions)
    odds = np.exp(scores - scores.max())
    shares = (odds / odds.sum()).tolist()
    return [Opinion(actions[at], shares[at]) for at in np.argsort(-scores, kind="stable").tolist()]
