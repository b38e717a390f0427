"""Set up a tournament: a round robin or a series of races, Swiss, or a knockout."""

import asyncio
from collections.abc import Mapping
from math import comb
from typing import Any, Final

from textual import work
from textual.widget import Widget

from players.kinds.builtin import quick_rivals
from players.trained.shipped import CHAMPION
from rulesets.errors import InputError
from rulesets.settings import Setting
from tourney.core.rounds import KNOCKOUT, SWISS
from tourney.core.schedule import seeds_per_table
from tourney.core.spending import Limits
from tourney.planning import stages
from tourney.planning.designs import ENOUGH_SEEDS, TABLES
from tourney.planning.estimate import Estimate, estimate
from tourney.planning.experiment import FILLER, GAMES, SEATING, SEED, Experiment, make_plan
from tourney.results.stages.wording import on_stage
from tourney.tui.forms.lineup import Lineup
from tourney.tui.forms.settings import SettingsSection
from tourney.tui.forms.setup import Setup
from tourney.tui.llm.budget import BudgetSection
from tourney.tui.shell.background import EXPLAINED, in_background
from tourney.util.text import counted
from tourney.util.worker_limit import MAX_WORKERS

WORKERS: Final = Setting("workers", int, "processes; blank for one a core", low=1, high=MAX_WORKERS)
_SEED: Final = SEED._replace(help="the tournament seed; blank for a fresh one")
_TABLES: Final = TABLES._replace(help="at most; blank for every possible one")
_DESIGN: Final = stages.DESIGN._replace(default=stages.ROUND_ROBIN)
_ROUNDS: Final = stages.ROUNDS._replace(help="blank for the usual")
_KEEP: Final = stages.KEEP._replace(help="the best so many play to the end")
_IDLE: Final = {
    stages.ROUND_ROBIN: (_ROUNDS.name, _KEEP.name),
    SWISS: (_TABLES.name, SEATING.name),
    KNOCKOUT: (_ROUNDS.name, _KEEP.name, _TABLES.name, SEATING.name),
}
# An estimate plays two games, so it waits for a pause in the typing.
_PAUSE_SECONDS: Final = 0.15


class NewTournament(Setup):
    HEADING = "New tournament"
    SEEDS = Setting("seeds", str, "in place of games and seed")
    HELP = """\
In a game with several seats, every possible table of **entrants** plays the given number of
**games**, and `random` takes any empty seat. In a race, each entrant plays every seed.

- That is the **design** round-robin. For a large field, **swiss** needs fewer games: in each of
  its **rounds**, players of like standing meet. With **keep**, it drops the weakest step by step.
  In a **knockout**, the better half go through each round.
- A large field makes very many **tables**. With a cap, only so many are seated, chosen so that
  every pair meets about equally often.
- The same **seed** gives the same games and ratings with any number of **workers**. A game that
  repeats a rated one is stored but not rated again.
- **balanced** seating gives everyone each seat on the same deals, then changes neighbours: with
  four seats, 24 games cover every order. **rotate** keeps the neighbours and deals afresh.
- Each set of **rules** has a leaderboard of its own. Where a label has an arrow, it switches
  between options that exclude each other.
- With an LLM among the entrants, **Budget** estimates its calls without asking it, and takes
  limits. With none, the top of the estimate is the limit. The tournament stops at a limit, and
  can be resumed with a higher one.

Players of your own come from `players.toml` in the saves folder, and `tourney players fetch` adds
the published agents.
"""

    def make_lineup(self, summaries: Mapping[str, str], entrants: list[str] | None) -> Lineup:
        entrants = entrants or self._first_field(summaries)
        return Lineup("Entrants", summaries, entrants, noun="entrant", fixed=False)

    def _first_field(self, summaries: Mapping[str, str]) -> list[str]:
        """The champion, as the one to beat, and the rivals of a quick game."""
        best = [CHAMPION] if CHAMPION in summaries else []
        rivals = quick_rivals(self.ruleset.name)
        count = max(len(rivals), max(2, self.ruleset.seats) - len(best))
        return best + self.usual_rivals(summaries, count)

    def more_sections(self, last: Mapping[str, Any]) -> list[Widget]:
        if self.ruleset.is_race:
            settings = [GAMES._replace(help="seeds, each played by every entrant"), _SEED, WORKERS]
        else:
            settings = [GAMES._replace(help="at each table"), _TABLES, _SEED, SEATING, WORKERS]
        self._schedule = SettingsSection("Schedule", [_DESIGN, _ROUNDS, _KEEP, *settings], last)
        self._design = last.get(_DESIGN.name, _DESIGN.default)
        return [self._schedule]

    def fit_fields(self) -> None:
        """Each design has its own fields, and its own usual number of games."""
        design = self._schedule.text_of(_DESIGN.name)
        self._schedule.hide(_IDLE[design])
        if design != self._design:
            if self._schedule.text_of(GAMES.name) == str(stages.usual_games(self._design)):
                self._schedule.fill(GAMES.name, str(stages.usual_games(design)))
            self._design = design

    def under_lineup(self) -> list[Widget]:
        self._budget = BudgetSection(Limits())
        return [self._budget]

    def limits(self) -> Limits:
        return self._budget.limits() if self._budget.display else Limits()

    @work(exclusive=True, group="estimate")
    async def _estimate(self, experiment: Experiment) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        try:
            plan = await in_background(make_plan, experiment, self.app.saves)
            estimates = await in_background(estimate, self.app.store, plan)
        except EXPLAINED:
            return  # Start says why
        # Queued, so that a form which has closed meanwhile never sees it.
        self.call_later(self._show_estimates, estimates)

    def _show_estimates(self, estimates: list[Estimate]) -> None:
        self._budget.show_estimates(estimates)
        if self._budget.display != bool(estimates):
            self._budget.display = bool(estimates)
            self.on_edited()

    def edited(self, experiment: Experiment) -> None:
        self._estimate(experiment)

    def experiment(self) -> Experiment:
        entrants = self.lineup.entrants()
        if not entrants:
            raise InputError("add at least one entrant")
        schedule = self._schedule.values()
        schedule.pop(WORKERS.name, None)
        if seeds := self.seeds():
            schedule |= {GAMES.name: None, SEED.name: None, "seeds": seeds}
        return Experiment(self.ruleset.name, entrants, options=self.rules.values(), **schedule)

    def worker_count(self) -> int | None:
        return self._schedule.values().get(WORKERS.name)

    def describe(self, experiment: Experiment) -> str:
        entrants, seats = len(experiment.entrants), self.ruleset.seats
        games = len(experiment.seeds) or experiment.games or GAMES.default
        if experiment.design in (SWISS, KNOCKOUT):
            return self._describe_rounds(experiment)
        if self.ruleset.is_race:
            runs = counted(entrants * games, "run")
            return f"{counted(entrants, 'entrant')} × {counted(games, 'seed')} = {runs}"
        tables = comb(max(entrants, seats), seats)
        if experiment.tables is not None:
            if experiment.tables * seats < entrants:
                raise InputError(f"{counted(experiment.tables, 'table')} cannot seat everyone")
            tables = min(tables, experiment.tables)
        total = counted(tables * games, "game")
        text = f"{counted(tables, 'table')} × {counted(games, 'game')} = {total}"
        if entrants < seats:
            text += f"; {FILLER} takes {counted(seats - entrants, 'empty seat')}"
        if tables > 1:
            seeds = seeds_per_table(games, seats, experiment.seating)
            text += f", on {counted(seeds, 'game seed')}" + ": too few" * (seeds < ENOUGH_SEEDS)
        return text

    def _describe_rounds(self, experiment: Experiment) -> str:
        if experiment.seeds:
            raise InputError(f"{experiment.design} draws its own seeds")
        seats, kind = self.ruleset.seats, str(experiment.design)
        players = max(len(experiment.entrants), seats)
        sizes = experiment.games, experiment.rounds, experiment.keep
        return on_stage(stages.in_rounds(players, seats, kind, 0, *sizes).stages[0], seats)

    def more_to_remember(self) -> dict[str, Any]:
        # The same seed again would only repeat games that are already rated.
        return {"schedule": self._schedule.values() | {SEED.name: None}}
