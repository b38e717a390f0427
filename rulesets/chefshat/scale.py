"""What a comparison of two players must know about a match's points."""

from typing import Final

from rulesets.chefshat.cards import POINTS_BY_PLACE
from rulesets.game import Options

# One place in every tenth match.
MARGIN: Final = 0.1


def score_span(options: Options) -> int:
    """The most by which two matches' scores can differ."""
    return max(POINTS_BY_PLACE) - min(POINTS_BY_PLACE)
