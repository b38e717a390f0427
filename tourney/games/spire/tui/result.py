"""The end of a race: everyone's HP by floor, how each run ended, and the ratings."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Final

from rich.table import Column
from rich.text import Text
from textual.app import ComposeResult
from textual.color import Color
from textual.widgets import Static

from rulesets.seeds import NUMBERS
from rulesets.spire.narration import fight_ending
from rulesets.spire.notes import name_of
from tourney.core.schedule import Plan
from tourney.games.spire.hp_chart import HpChart
from tourney.store.games import StoredGame
from tourney.tui.play.result import RESULT_CSS, ResultScreen
from tourney.tui.widgets.chart import ChartView
from tourney.util.text import counted, ordinal

# A run's line and its end mark, which tells it from the others where there is no colour.
_COLOURS: Final = ("accent", "primary", "success", "secondary", "error", "foreground")
_MARKS: Final = "●◆▲■★✚"


class RaceResult(ResultScreen):
    CSS_PATH: ClassVar = [RESULT_CSS, "spire.tcss"]

    def __init__(self, game: StoredGame, plan: Plan, runs: Sequence[Mapping[str, Any]]) -> None:
        """`runs` has each seat's match details."""
        super().__init__(game, plan)
        self._runs = runs
        self._is_fight = any(map(is_one_fight, runs))

    def compose_findings(self) -> ComposeResult:
        if not self._is_fight:
            yield Static("HP by floor", id="caption")
            yield hp_view(self._runs, self.app.theme_variables)
        yield Static(self._table())

    def _headline(self) -> str:
        if len(self._runs) == 1 and self._is_fight:
            return fight_ending(self._runs[0]["result"], self._runs[0]["hp_lost"])
        if len(self._runs) == 1:
            return f"You reached floor {self._game.seats[0].score}"
        people = [
            (seat, run)
            for seat, run in zip(self._game.seats, self._runs, strict=True)
            if seat.is_person and not seat.imported_from
        ]
        if len(people) == 1 and not self._is_fight:
            ((seat, run),) = people
            if run["result"] == "won" and seat.rank > 1:
                return f"★  Victory! You are {ordinal(seat.rank)} in the race  ★"
        feat = "You did best!" if self._is_fight else "You win the race!"
        return super()._headline().replace("You win!", feat)

    def _footnote(self) -> str:
        """With the seed that New game takes for the same run."""
        if any(each.is_submitted for each in self._plan.entrants):  # a competition hides its seeds
            return super()._footnote()
        label = "Game seed" if self._plan.seed_format is NUMBERS else "Seed"
        return f"{label} {self._plan.seed_format.text(self._game.seed)}. {super()._footnote()}"

    def _columns(self) -> list[Column]:
        return [
            Column("player", ratio=3),
            Column("HP lost" if self._is_fight else "floor", justify="right"),
            Column("result" if self._is_fight else "ended by", ratio=5),
        ]

    def _cells(self, at: int) -> list[Text | str]:
        mark, colour = look_of(at, self.app.theme_variables)
        name = Text.assemble((f"{mark} ", colour.hex6), self._names[at])
        return [name, self._game.seats[at].score_text, Text(how_it_ended(self._runs[at]))]


def look_of(index: int, theme_variables: Mapping[str, str]) -> tuple[str, Color]:
    """The mark and colour of the run at that index."""
    at = index % len(_MARKS)
    return _MARKS[at], Color.parse(theme_variables[_COLOURS[at]])


def hp_view(runs: Sequence[Mapping[str, Any]], theme_variables: Mapping[str, str]) -> ChartView:
    looks = [look_of(at, theme_variables) for at in range(len(runs))]
    floors = [run["floors"] for run in runs]
    return ChartView(HpChart(floors, [(mark, colour.rgb) for mark, colour in looks]), fills=True)


def is_one_fight(run: Mapping[str, Any]) -> bool:
    return "hp_lost" in run


def how_it_ended(run: Mapping[str, Any]) -> str:
    if run["result"] == "won fight":
        return f"beat {name_of(run['encounter'])} in {counted(run['turns'], 'turn')}"
    if run["result"] == "fled":
        return f"fled from {name_of(run['encounter'])}"
    if run["result"] == "won":
        return "no further fight" if is_one_fight(run) else f"victory, with {run['hp']} HP"
    if run["result"] != "died":
        return "giving up"
    left = f" ({run['enemy_hp']} HP left)" if run["enemy_max_hp"] else ""
    return "killed by " * is_one_fight(run) + name_of(run["killed_by"]) + left
