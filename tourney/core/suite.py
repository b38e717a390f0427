"""A suite: a frozen list of starts, with what `random` and a reference player scored on each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from players.kinds.builtin import builtins_of
from players.roster import Roster
from rulesets.game import Options
from tourney.core.start import Start

RANDOM: Final = "random"
# What a suite's default size may cost a model that is asked once for each decision.
MOST_DEFAULT_CALLS: Final = 2000
# A model may take this many times the decisions of the built-in that took the most.
SPARE_DECISIONS: Final = 1.2


class Section(NamedTuple):
    """Items of one kind, which get a score of their own."""

    name: str  # a plural, such as "fights"
    meaning: str  # a sentence that says what an item is, and what its item score counts
    # The standard deviation of two players' difference on one item, in points of the score, and
    # its kurtosis. Each is the median over the pairs of built-ins that played when it was made.
    spread: float = 0.0
    kurtosis: float = 3.0


class Item(NamedTuple):
    start: Start
    section: str
    # The item scores of `random` and of the reference player. A greater one is better.
    random: float
    reference: float
    # Those of the built-ins that took the fewest and the most over the whole suite.
    decisions: tuple[int, int]


@dataclass(frozen=True)
class Suite:
    name: str
    version: int
    rules_version: int
    # That of the game's way to turn a played item into an item score.
    scoring_version: int
    reference: str
    # By name, those of `random`, the reference player, the rivals and any built-in that scores.
    fingerprints: Mapping[str, str]
    sections: tuple[Section, ...]  # the first gives the suite's main score
    default_size: int  # in items, of all sections
    # The sections are interleaved, and every prefix is a fair sample of each.
    items: tuple[Item, ...] = field(repr=False)
    digest: str = ""  # of all the rest, as its file has it

    @property
    def ruleset(self) -> str:
        return self.items[0].start.ruleset

    @property
    def options(self) -> Options:
        return self.items[0].start.options

    @property
    def title(self) -> str:
        return f"{self.name} v{self.version} ({self.digest[:8]})"

    @property
    def reference_today(self) -> str:
        """What to call the reference player, whose name a better one may have taken since."""
        roster, then = Roster(self.ruleset), self.fingerprints.get(self.reference)
        for name in builtins_of(self.ruleset):
            if roster.look_up(name).fingerprint == then:
                return name
        return f"an earlier {self.reference}"

    def count_of(self, section: Section, items: int) -> int:
        """How many of the first `items` are of that section."""
        return sum(each.section == section.name for each in self.items[:items])

    def gaps(self, section: Section) -> list[float]:
        """The reference player's lead over `random` on each item of the section."""
        return [each.reference - each.random for each in self.items if each.section == section.name]

    def to_json(self) -> dict[str, Any]:
        return {
            "suite": self.name,
            "suite_version": self.version,
            "digest": self.digest,
            "ruleset": self.ruleset,
            "reference": self.reference,
        }
