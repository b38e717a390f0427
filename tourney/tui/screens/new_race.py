"""Set up a race against a person's imported runs."""

from collections.abc import Mapping
from typing import Any, Final

from textual.widget import Widget

from players.kinds.builtin import quick_rivals
from rulesets.errors import InputError
from rulesets.settings import Setting
from tourney.planning.experiment import GAMES, Experiment, person_called
from tourney.planning.races_against import ONLY
from tourney.store.pools import Pool
from tourney.tui.forms.lineup import Lineup
from tourney.tui.forms.settings import SettingsSection
from tourney.tui.screens.new_tournament import WORKERS, NewTournament
from tourney.util.text import counted

_ALL: Final = "all"
_LATEST: Final = GAMES._replace(name="latest", help="runs; blank for all", default=None)
_RESULT: Final = Setting(
    "result", str, "only all is rated", default=_ALL, choices=(_ALL, *ONLY.choices)
)


class NewRace(NewTournament):
    HEADING = "Race"
    SEEDS = Setting("seeds", str, "only these; blank for any")
    HELP = """\
Each of the **entrants** runs the seeds of this person's imported runs, and is rated together with
the person. The person's runs are not played again. The rules are those of the page that you came
from.

- A run whose rooms do not follow from its seed is left out.
- A race on only the wins or only the losses is stored but not rated.
- An entrant is rated against each run once, however often you race it.
- With an LLM among the entrants, **Budget** estimates its calls without asking it, and takes
  limits.
"""

    def __init__(self, person: str, pool: Pool) -> None:
        super().__init__(pool)
        self._person = person

    def make_lineup(self, summaries: Mapping[str, str], entrants: list[str] | None) -> Lineup:
        entrants = entrants or list(quick_rivals(self.ruleset.name))
        return Lineup(f"Against {self._person}", summaries, entrants, noun="entrant", fixed=False)

    def more_sections(self, last: Mapping[str, Any]) -> list[Widget]:
        self._schedule = SettingsSection("Runs", [_LATEST, _RESULT, WORKERS], last)
        return [self._schedule]

    def fit_fields(self) -> None:
        """It has no design to choose."""

    def experiment(self) -> Experiment:
        if not (entrants := self.lineup.entrants()):
            raise InputError("add at least one entrant")
        chosen = self._schedule.values()
        return Experiment(
            self.ruleset.name,
            entrants,
            chosen.get(_LATEST.name),
            options=self.options(),
            against=[person_called(self._person)],
            seeds=self.seeds(),
            only=None if chosen[_RESULT.name] == _ALL else chosen[_RESULT.name],
        )

    def describe(self, experiment: Experiment) -> str:
        entrants, runs = counted(len(experiment.entrants), "entrant"), "all the runs"
        if experiment.seeds or experiment.games:
            runs = "up to " + counted(len(experiment.seeds) or experiment.games or 0, "run")
        return f"{entrants} against {runs}" + ", not rated" * bool(experiment.only)

    def more_to_remember(self) -> dict[str, Any]:
        return {"schedule": self._schedule.values()}
