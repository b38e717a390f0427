"""The flags that say how long work is done, whatever the work."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from tourney.cli.output import remark
from tourney.costs.spending import Limits
from tourney.display.commands import shell_command
from tourney.saves import Saves


@dataclass(frozen=True)
class Invocation:
    saves_flag: Path | None
    workers: int | None = None
    limits: Limits = field(default_factory=Limits)
    as_json: bool = False
    scheduler: str | None = None

    @cached_property
    def saves(self) -> Saves:
        return Saves.find(self.saves_flag)

    def remark_on_stop(self, *arguments: str) -> None:
        """Give the command that goes on. Pasted, it spends no more than was allowed."""
        max_cost, max_calls = self.limits
        words = list(arguments)
        for flag, value in (
            ("--max-cost", max_cost),
            ("--max-calls", max_calls),
            ("--workers", self.workers),
            ("--scheduler", self.scheduler),
        ):
            words += [] if value is None else [flag, str(value)]
        words += ["--json"] * self.as_json
        folder = self.saves.folder if self.saves_flag else None
        remark(f"Stopped. To go on: {shell_command(words, folder)}")
