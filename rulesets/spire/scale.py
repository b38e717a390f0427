"""What a comparison of two players must know about the floor that a run reaches."""

from typing import Final

from rulesets.game import Options

MARGIN: Final = 1.0
_WINNING_FLOOR_BY_ACTS: Final = {1: 17, 2: 34, 3: 51, 4: 56}


def score_span(options: Options) -> int:
    """The most by which two runs' floors can differ. A run may end at Neow, on floor 0."""
    acts: int = options["acts"]
    has_second_boss = options["ascension"] == 20 and acts >= 3
    return _WINNING_FLOOR_BY_ACTS[acts] + int(has_second_boss)
