"""Two players in the games that both played: the only ground for calling them different.

There they had the same opponents and the same deals, which their means and ratings need not have.
"""

from enum import Enum
from typing import Any, Final, NamedTuple

from tourney.store.totals import Meetings

# Scores are whole numbers, so a few seeds often give the same lead, and then no spread at all.
FEWEST_SEEDS: Final = 5


class Verdict(Enum):
    AHEAD = "ahead"
    BEHIND = "behind"
    OPEN = "not separable"
    UNMET = "never met"


class HeadToHead(NamedTuple):
    """From one player's side. The counts are of games, by where each of the two finished."""

    ahead: int
    level: int
    behind: int
    seeds: int
    lead: float  # its mean score less the rival's
    margin: float | None  # half the width of the lead's 95% interval

    @classmethod
    def of(cls, met: Meetings) -> "HeadToHead":
        margin = met.lead.margin() if met.lead.blocks >= FEWEST_SEEDS else None
        return cls(met.ahead, met.level, met.behind, met.lead.blocks, met.lead.mean, margin)

    @property
    def share(self) -> float:
        """Of the games, those in which it finished ahead. A draw counts as half."""
        return (self.ahead + self.level / 2) / (self.ahead + self.level + self.behind)

    @property
    def verdict(self) -> Verdict:
        if self.margin is None or abs(self.lead) <= self.margin:
            return Verdict.OPEN
        return Verdict.AHEAD if self.lead > 0 else Verdict.BEHIND

    @property
    def lead_text(self) -> str:
        return f"{self.lead:+z.2f} ± {'?' if self.margin is None else f'{self.margin:.2f}'}"

    def to_json(self) -> dict[str, Any]:
        return {
            **{key: getattr(self, key) for key in ("ahead", "level", "behind", "seeds", "lead")},
            "low": None if self.margin is None else self.lead - self.margin,
            "high": None if self.margin is None else self.lead + self.margin,
            "separable": self.verdict is not Verdict.OPEN,
        }
