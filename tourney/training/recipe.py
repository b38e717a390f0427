"""What a user asks to have trained, and how far that has come."""

from typing import Any, NamedTuple

import msgspec


class Recipe(msgspec.Struct, frozen=True):
    """Training ends at `steps` or `minutes`, whichever comes first."""

    ruleset: str
    seed: int
    steps: int | None
    minutes: float | None
    options: dict[str, Any] = {}  # the ruleset's, as given
    settings: dict[str, Any] = {}  # the course's
    started_from: dict[str, Any] | None = None  # how the checkpoint that it began with was trained


class Mark(NamedTuple):
    """A point of the learning curve."""

    steps: int
    seconds: float
    score: float


class Progress(msgspec.Struct, frozen=True):
    rounds: int = 0
    steps: int = 0  # decisions learned from
    seconds: float = 0.0
    curve: tuple[Mark, ...] = ()

    def share_of(self, recipe: Recipe) -> float:
        """How much of the budget is spent, from 0 to 1."""
        by_steps = self.steps / recipe.steps if recipe.steps else 0.0
        by_time = self.seconds / (60 * recipe.minutes) if recipe.minutes else 0.0
        return min(1.0, max(by_steps, by_time))
