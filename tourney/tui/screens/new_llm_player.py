"""Add an LLM player. No server is contacted until a button asks for it."""

from collections.abc import Callable
from typing import Any, ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Button, Select

from players.entrant import Definition, clean_name
from players.kinds.llm import list_models
from players.llm.keys import refuse_keys
from players.llm.settings import CALL_SETTINGS
from rulesets import ruleset_names
from rulesets.errors import InputError
from tourney.planning.player_files import add_player, saved_roster
from tourney.tui.forms.controls import Sheet
from tourney.tui.forms.settings import SettingsSection
from tourney.tui.llm.fields import SERVERS, AgentSection, ServerSection
from tourney.tui.llm.model_picker import ModelPicker
from tourney.tui.llm.probe import PROBE_BINDINGS, ProbePage
from tourney.tui.shell.themes import MUTED
from tourney.util.text import printable

_PRICES: Final = [
    each for each in CALL_SETTINGS if each.name.endswith("_price") or each.name == "currency"
]
_FOR_THE_FILE: Final = ("extra_body", "control")
_OTHERS: Final = [
    each for each in CALL_SETTINGS if each not in _PRICES and each.name not in _FOR_THE_FILE
]
_DEFAULTS: Final = {each.name: each.default for each in CALL_SETTINGS}


class NewLlmPlayer(ProbePage[None]):
    HEADING = "New LLM player"
    HELP = """\
Choose a **server** or type its address, then **List models** or type a model's name. **Test** asks
the model for one real move, at its usual price. Nothing else here contacts a server.

A key is never typed or stored. Put it in an environment variable before you start tourney, and
give that variable's name as **api_key_env**. Local servers usually need none.

The player plays every game, each with its own **agent**. A test is made in the game whose agent you
chose last.

With **prices**, tournaments show what they cost and can stop at a limit. Each field is a key of
the player's table in `players.toml`, where you can also set `extra_body`, `headers` and `prompts`,
or make a sweep with `extends` and `grid`.
"""
    RELOAD_SECONDS = None
    AUTO_FOCUS = "Choice"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+l", "list", "List models"),
        Binding("ctrl+t", "test", "Test", tooltip="Ask the model for one real move"),
        Binding("ctrl+s", "add", "Add"),
        Binding("up", "app.focus_previous", "Previous field", show=False),
        Binding("down", "app.focus_next", "Next field", show=False),
        *PROBE_BINDINGS,
    ]

    def __init__(self, on_added: Callable[[str], object]) -> None:
        super().__init__()
        self.add_class("form")
        self._on_added = on_added
        self.server = ServerSection()
        self._agent = AgentSection()
        self._prices = SettingsSection("Prices, if it has any", _PRICES, {})
        self._others = SettingsSection("More settings", _OTHERS, {})

    def body(self) -> ComposeResult:
        yield Sheet(self.server, self._agent, self._prices, self._others)
        with HorizontalGroup(id="start-bar"):
            yield self.probe
            yield Button("Test", id="test", compact=True)
            yield Button("Add", id="start", compact=True)

    def load(self) -> None:
        """The form is all there from the start."""

    def on_mount(self) -> None:
        self.probe.say(Content.styled("No server is contacted until you ask.", MUTED))

    def on_edited(self) -> None:
        self._agent.suggest_name(self.server.model.text)

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select is self.server.server and (usual := SERVERS.get(str(event.value))):
            self._others.fill("token_field", usual.token_field)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        actions = {"list": self.action_list, "test": self.action_test, "start": self.action_add}
        actions[str(event.button.id)]()

    def action_list(self) -> None:
        endpoint = self.server.endpoint()
        self.probe.begin(
            "Asking the server for its models", lambda _: list_models(**endpoint), self._pick
        )

    def _pick(self, models: list[str]) -> None:
        def take(index: int | None) -> None:
            if index is not None:
                self.server.model.value = printable(models[index])

        if models:
            self.app.push_screen(ModelPicker(models), take)
        else:
            self.probe.refuse("the server answers, but it has no models yet")

    def action_test(self) -> None:
        if player := self._definition():
            saves, ruleset = self.app.saves, self._agent.ruleset
            self.probe.check(
                player.name, lambda: (saved_roster(saves, ruleset).prepare(player), ruleset)
            )

    def action_add(self) -> None:
        if player := self._definition():
            saves = self.app.saves

            def add(_: object) -> str:
                # First without a file, so that a mistake in the form is not blamed on players.toml.
                for ruleset in ruleset_names():
                    saved_roster(saves, ruleset).prepare(player)
                add_player(saves, player.name, player.table)
                return player.name

            self.probe.begin("Adding it", add, self._added)

    def _added(self, name: str) -> None:
        self._on_added(name)
        if self.is_active:
            self.app.pop_screen()

    def _definition(self) -> Definition | None:
        """What the form holds, or else None and the reason on the screen."""
        self.probe.cancel()
        try:
            if not self.server.model.text:
                raise InputError("type a model's name, or choose one with List models")
            refuse_keys({"name": self._agent.player_name})
            more = self._prices.values() | self._others.values()
            table: dict[str, Any] = {"kind": "llm", **self.server.values(), **self._agent.values()}
            table |= {name: value for name, value in more.items() if value != _DEFAULTS[name]}
            return Definition(clean_name(self._agent.player_name), table)
        except InputError as error:
            self.probe.refuse(str(error))
            return None
