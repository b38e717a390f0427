"""What setting up a game and setting up a tournament share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widget import Widget
from textual.widgets import Button, Label, Select, Static

from players.kinds.builtin import builtins_of, quick_rivals
from players.roster import HUMAN
from players.support import declarable
from rulesets import get_ruleset, ruleset_names
from rulesets.errors import InputError, name_key
from rulesets.game import AnyRuleset, Options
from rulesets.seeds import NUMBERS
from rulesets.settings import Setting
from tourney.core.spending import Limits
from tourney.planning.designs import checked_seeds, seed_words
from tourney.planning.experiment import Experiment
from tourney.planning.player_list import ListedPlayer, listed_players
from tourney.planning.versions import previous_versions
from tourney.running.runner import RunOptions
from tourney.store.pools import Pool
from tourney.tui.forms.controls import Choice, Sheet
from tourney.tui.forms.lineup import Lineup
from tourney.tui.forms.settings import SettingsSection
from tourney.tui.shell.background import EXPLAINED
from tourney.tui.shell.dialogs import plain, refusal
from tourney.tui.shell.page import Page
from tourney.util.saves import Saves


class Offer(NamedTuple):
    """One-line summaries by name, and what is wrong with `players.toml`, if anything."""

    summaries: dict[str, str]
    problem: str = ""
    listed: Sequence[ListedPlayer] = ()


def offers(saves: Saves) -> dict[str, Offer]:
    """By ruleset. Slow, as it checks each saved player, which may mean reading a checkpoint."""
    try:
        listed = [each for each in listed_players(saves) if each.name != HUMAN]
    except InputError as error:
        return {
            ruleset: Offer(
                {name: each.summary for name, each in builtins_of(ruleset).items()}, str(error)
            )
            for ruleset in ruleset_names()
        }
    # A broken player plays nothing. It is offered all the same, so that its owner learns why.
    return {
        ruleset: Offer(
            {each.name: each.summary for each in listed if ruleset in (each.rulesets or [ruleset])}
            | {
                each.label: f"the previous version, as in tournament {each.tournament}"
                for each in previous_versions(saves, ruleset)
            },
            listed=[each for each in listed if ruleset in each.rulesets],
        )
        for ruleset in ruleset_names()
    }


class Setup(Page[dict[str, Offer]]):
    """A lineup, settings, a line that says what will be played or what is wrong, and Start."""

    RELOAD_SECONDS = None
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "start", "Start"),
        Binding("up", "app.focus_previous", "Previous field", show=False),
        Binding("down", "app.focus_next", "Next field", show=False),
    ]

    SEEDS: ClassVar[Setting]
    # Otherwise it is asked for only under rules whose seeds are those of the real game.
    ALWAYS_ASKS_SEEDS: ClassVar[bool] = False

    ruleset: AnyRuleset
    lineup: Lineup
    rules: SettingsSection

    def __init__(self, pool: Pool | None = None) -> None:
        """With a pool, the game and its options are those of the pool, and are not asked for."""
        super().__init__()
        self._pool = pool
        self.add_class("form")
        self._ready = False
        self._starting = False

    def make_lineup(self, summaries: Mapping[str, str], entrants: list[str] | None) -> Lineup:
        """`entrants` are those of the last time, if there was one."""
        raise NotImplementedError

    def make_seeds(self) -> SettingsSection:
        return SettingsSection("From the real game", [self.SEEDS], {})

    def more_sections(self, last: Mapping[str, Any]) -> list[Widget]:
        return []

    def under_lineup(self) -> list[Widget]:
        return []

    def limits(self) -> Limits:
        """Raises `InputError` for a field that is wrong."""
        return Limits()

    def experiment(self) -> Experiment:
        """What the form holds. Raises `InputError` for a field that is wrong."""
        raise NotImplementedError

    def describe(self, experiment: Experiment) -> str:
        raise NotImplementedError

    def fit_fields(self) -> None:
        """The form has changed, and may need other fields before it is read."""

    def edited(self, experiment: Experiment) -> None:
        """The form has changed, and holds this."""

    def worker_count(self) -> int | None:
        return None

    def more_to_remember(self) -> dict[str, Any]:
        """For next time, besides the lineup and the rules: the person's `name`, the `schedule`."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        if len(ruleset_names()) > 1 and not self._pool:
            titles = [(Text(get_ruleset(name).title), name) for name in ruleset_names()]
            with HorizontalGroup(id="ruleset", classes="row"):
                yield Label("game", classes="label")
                yield Choice(titles, self.app.preferences.ruleset, "value")
        yield Sheet()
        with HorizontalGroup(id="start-bar"):
            yield Static(id="outlook")
            yield Button("Start", id="start", compact=True)

    def load(self) -> dict[str, Offer]:
        return offers(self.app.saves)

    def show(self, data: dict[str, Offer]) -> None:
        self.call_later(self._build)

    async def on_select_changed(self, event: Select.Changed) -> None:
        chooses_game = event.select in self.query("#ruleset Choice")
        if chooses_game and self._ready and event.value != self.ruleset.name:
            await self._build()

    async def _build(self) -> None:
        assert self.data is not None
        chosen = [each.text for each in self.query("#ruleset Choice").results(Choice)]
        usual = self._pool.ruleset if self._pool else ruleset_names()[0]
        self.ruleset = get_ruleset(chosen[0] if chosen else usual)
        summaries, problem, _ = self.data[self.ruleset.name]
        last = _table(self.app.preferences.setups.get(self._memory_key(self.ruleset.name)))
        self.lineup = self.make_lineup(summaries, _still_there(last.get("entrants"), summaries))
        # An option that decides who can play, such as a character, is the first thing to choose.
        options = sorted(self.ruleset.options, key=lambda each: not each.declared_as)
        self.rules = SettingsSection("Rules", options, _table(last.get("options")))
        self.rules.display = not self._pool
        self._seeds = self.make_seeds()
        sections = [*self.more_sections(_table(last.get("schedule"))), self.rules, self._seeds]
        sheet = self.query_one(Sheet)
        async with sheet.batch():
            await sheet.remove_children()
            await sheet.mount(
                self.lineup, *self.under_lineup(), VerticalGroup(*sections, id="settings")
            )
        self.set_heading(self.HEADING, (self._pool or self.ruleset).title)
        self.report(problem)
        if not self._ready:
            self.query("Choice, TextField, Button").first().focus()
        self._ready = True
        self.on_edited()

    def options(self) -> Options:
        return self._pool.options if self._pool else self.rules.values()

    def seeds(self) -> list[str]:
        text = self._seeds.values().get(self.SEEDS.name, "") if self._seeds.display else ""
        return seed_words(text) if text.strip(", ") else []

    def _memory_key(self, ruleset: str) -> str:
        return f"{type(self).__name__} {ruleset}"

    def usual_rivals(self, summaries: Mapping[str, str], count: int) -> list[str]:
        """Those of a quick game, then as many others as it takes."""
        names = list(dict.fromkeys([*quick_rivals(self.ruleset.name), *summaries]))
        return [names[index % len(names)] for index in range(count)]

    def on_edited(self) -> None:
        if not self._ready:
            return
        self.fit_fields()
        try:
            options = self.ruleset.settle_options(self.options())
            self.lineup.withhold(self._unable(options))
            seed_format = self.ruleset.seed_format(options)
            self._seeds.display = self.ALWAYS_ASKS_SEEDS or seed_format is not NUMBERS
            self.edited(self.experiment())
            outlook = plain(self.describe(self._checked_experiment()))
        except InputError as error:
            outlook = refusal(error)
        self.query_one("#outlook", Static).update(outlook)

    def _unable(self, options: Options) -> set[str]:
        """The players that do not support these options."""
        assert self.data is not None
        ruleset = self.ruleset.name
        # A saved player hides a built-in of its name.
        by_name = {each.name: each for each in self.data[ruleset].listed}
        return {name for name, each in by_name.items() if not each.plays(ruleset, options)}

    def _checked_experiment(self) -> Experiment:
        experiment = self.experiment()
        self.limits()
        options = self.ruleset.settle_options(experiment.options)
        checked_seeds(experiment.seeds, self.ruleset.seed_format(options))
        if unable := sorted(self._unable(options).intersection(experiment.entrants)):
            chosen = [f"{each.name}={options[each.name]}" for each in declarable(self.ruleset.name)]
            raise InputError(f"{unable[0]} does not play {' '.join(chosen)}")
        # One person in two seats would see two hands.
        people = Counter(
            name_key(each.partition(":")[2] or HUMAN)
            for each in experiment.entrants
            if each.partition(":")[0] == HUMAN
        )
        for name, seats in people.items():
            if seats > 1:
                raise InputError(f"two people are both called {name!r}")
        return experiment

    def on_button_pressed(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        if self._ready:
            try:
                self.start(self._checked_experiment())
            except InputError:
                self.app.bell()  # the outlook already says why

    def start(self, experiment: Experiment) -> None:
        if not self._starting:
            self._starting = True
            last = {"entrants": self.lineup.entrants(), "options": experiment.options}
            self._start(experiment, self.worker_count(), last | self.more_to_remember())

    @work(group="seating")
    async def _start(
        self, experiment: Experiment, workers: int | None, last: dict[str, Any]
    ) -> None:
        try:
            tournament, plan = await self.app.enter(experiment, self.limits())
        except EXPLAINED as error:
            self._starting = False
            self.call_later(self.report, str(error))
            return
        preferences = self.app.preferences
        preferences.name = last.pop("name", preferences.name)
        preferences.ruleset = plan.ruleset
        preferences.setups[self._memory_key(plan.ruleset)] = last
        preferences.save()
        self.app.go_home()
        self.app.begin(tournament, plan, RunOptions(workers))


def _table(remembered: object) -> Mapping[str, Any]:
    return remembered if isinstance(remembered, dict) else {}


def _still_there(remembered: object, summaries: Mapping[str, str]) -> list[str] | None:
    if not isinstance(remembered, list):
        return None
    names = map(str, remembered)
    return [name for name in names if name in summaries or name.startswith(f"{HUMAN}:")]
