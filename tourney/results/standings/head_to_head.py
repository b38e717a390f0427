"""Two players in the games that both played: the only ground for calling them different.

There they had the same opponents and the same deals, which their means and ratings need not have.
"""

from enum import Enum
from typing import Any, NamedTuple

from tourney.stats.intervals import Measurement, Scale
from tourney.stats.means import mean_lead
from tourney.store.meetings import Meetings


class Separation(Enum):
    """What the games that two players shared show about the first of them."""

    AHEAD = "ahead"
    BEHIND = "behind"
    OPEN = "not separable"
    TOO_FEW = "too few seeds"
    UNMET = "never met"


class HeadToHead(NamedTuple):
    """From one player's side. The counts are of games, by where each of the two finished."""

    ahead: int
    level: int
    behind: int
    seeds: int
    lead: Measurement  # its mean score less the rival's
    sign: int = 1  # of a lead that is to its credit

    @classmethod
    def of(cls, met: Meetings, scale: Scale) -> "HeadToHead":
        return cls(*met[:3], met.lead.blocks, mean_lead(met.lead, scale), scale.sign)

    @property
    def share(self) -> float:
        """Of the games, those in which it finished ahead. A draw counts as half."""
        return (self.ahead + self.level / 2) / (self.ahead + self.level + self.behind)

    @property
    def separation(self) -> Separation:
        if not self.lead.has_interval:
            return Separation.TOO_FEW
        if not self.lead.excludes_zero:
            return Separation.OPEN
        return Separation.AHEAD if self.sign * self.lead.value > 0 else Separation.BEHIND

    @property
    def lead_text(self) -> str:
        margin = f" ± {self.lead.margin:.2f}" if self.lead.has_interval else ""
        return f"{self.lead.value:+z.2f}{margin}"

    def to_json(self) -> dict[str, Any]:
        return {
            **{key: getattr(self, key) for key in ("ahead", "level", "behind", "seeds")},
            **self.lead.to_json("lead"),
            "separable": self.lead.excludes_zero,
        }
