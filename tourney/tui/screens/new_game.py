"""Set up one game with a person in it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Final

from rich.text import Text
from textual import on
from textual.containers import HorizontalGroup
from textual.widgets import Button, Label, Select

from players.entrant import clean_name
from players.kinds.builtin import levels_of, quick_rivals
from players.roster import HUMAN
from rulesets.errors import InputError
from rulesets.seeds import NUMBERS
from rulesets.settings import Setting
from tourney.planning.experiment import Experiment, casual_game
from tourney.store import challenges
from tourney.tui.forms.controls import Choice, TextField
from tourney.tui.forms.lineup import Lineup
from tourney.tui.forms.settings import SettingsSection
from tourney.tui.forms.setup import Setup
from tourney.tui.screens import tutorial
from tourney.tui.shell.background import in_background
from tourney.util.text import counted, printable

_OWN_CHOICE: Final = "your own choice"


class NewGame(Setup):
    HEADING = "New game"
    SEEDS = Setting("seed", str, "blank for a fresh one")
    ALWAYS_ASKS_SEEDS = True
    HELP = """\
Your rating is kept under **your name**, and quick games use it too.

In a game that has levels, a **level** fills the table with one bot, which the rivals' rows then
name and describe. In a game for one player, rivals run the same seed as you.

Choose **a person** as a rival to share the keyboard; hands are hidden between turns. Players of
your own come from `players.toml` in the saves folder, and `tourney players fetch` adds the
published agents.

Each set of **rules** has a leaderboard of its own. Where a label has an arrow, it switches
between options that exclude each other.

The **seed** decides all the luck. Give a game's own, as **Games** lists it, or with `luck` at
`game` one from the real game. **Same seed again** fills in the seed and the rules of your last
game.
"""

    def make_lineup(self, summaries: Mapping[str, str], entrants: list[str] | None) -> Lineup:
        if self.ruleset.is_race:
            rivals = list(quick_rivals(self.ruleset.name)) if entrants is None else entrants
        else:
            count = self.ruleset.seats - 1
            known = (entrants or [])[:count]
            rivals = known + self.usual_rivals(summaries, count)[len(known) :]
        self._your_name = TextField(printable(self.app.preferences.name), HUMAN)
        you = HorizontalGroup(Label("your name", classes="label"), self._your_name, classes="row")
        above = [you]
        if levels := levels_of(self.ruleset.name):
            options = [(Text(level), level) for level in (*levels, _OWN_CHOICE)]
            self._level = Choice(options, self._level_of(rivals))
            label = Label("level", classes="label")
            above.append(HorizontalGroup(label, self._level, classes="row"))
        return Lineup(
            "Players", summaries, rivals, noun="rival", fixed=not self.ruleset.is_race, above=above
        )

    def make_seeds(self) -> SettingsSection:
        again = Button("Same seed again", id="same-seed", compact=True)
        return SettingsSection("Luck", [self.SEEDS], {}, again)

    @on(Button.Pressed, "#same-seed")
    async def _fill_in_the_last_seed(self, event: Button.Pressed) -> None:
        event.prevent_default()  # which is to start
        with self.app.showing_errors():
            last = await in_background(challenges.latest_begun, self.app.store, self.ruleset.name)
            if last is None:
                self.notify(f"You have not played {self.ruleset.title} here yet.", markup=False)
                return
            pool, seed = last
            for name, value in pool.options.items():
                self.rules.fill(name, str(value).lower() if isinstance(value, bool) else str(value))
            self._seeds.fill(self.SEEDS.name, pool.seed_format.text(seed))

    def _level_of(self, rivals: Sequence[str]) -> str:
        levels = levels_of(self.ruleset.name)
        return next((each for each in levels if {levels[each]} == set(rivals)), _OWN_CHOICE)

    @on(Select.Changed)
    def _keep_level_and_rivals_alike(self, event: Select.Changed) -> None:
        if not (self._ready and (levels := levels_of(self.ruleset.name))):
            return
        rivals = [row.player for row in self.lineup.rows]
        if event.select is self._level and self._level.text in levels:
            for rival in rivals:
                rival.value = levels[self._level.text]
        elif event.select in rivals:
            self._level.value = self._level_of([rival.text for rival in rivals])

    def experiment(self) -> Experiment:
        name = clean_name(self._your_name.text) if self._your_name.text else None
        rivals, options = self.lineup.entrants(), self.rules.values()
        if len(seeds := self.seeds()) > 1:
            raise InputError("a game has one seed, with no spaces or commas in it")
        game = casual_game(self.ruleset.name, name, rivals, options, may_run_alone=True)
        return replace(game, seeds=seeds)

    def describe(self, experiment: Experiment) -> str:
        rivals = len(experiment.entrants) - 1
        if not rivals:
            return "Alone, so it is not rated."
        if experiment.seeds:
            against = f"Against {counted(rivals, 'rival')}."
            if self.ruleset.seed_format(self.ruleset.settle_options(experiment.options)) is NUMBERS:
                return f"{against} Rated only if the seed is new to you."
            return f"{against} You chose the seed, so it is not rated."
        kind = "race on one seed" if self.ruleset.is_race else "game"
        return f"A rated {kind} against {counted(rivals, 'rival')}."

    def start(self, experiment: Experiment) -> None:
        tutorial.offer_first(experiment.ruleset, self.app, partial(super().start, experiment))

    def more_to_remember(self) -> dict[str, Any]:
        return {"name": self._your_name.text}
