"""The dialog that asks how to take over a stored game. Enter alone is by hand, on its luck."""

from collections.abc import Iterable
from typing import ClassVar, Final, NamedTuple

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.widgets import Button, Label, Static

from players.roster import HUMAN
from rulesets.errors import InputError
from tourney.core.start import Start
from tourney.display.names import shortened
from tourney.planning.player_list import listed_players
from tourney.results.practice import position_from
from tourney.results.replay.recording import seats_of
from tourney.results.starts import StoredLeg
from tourney.tui.forms.controls import Choice
from tourney.tui.shell.background import in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import Dialog, plain, searchable

_BY_HAND: Final = (Text("you, by hand"), HUMAN)


class Chosen(NamedTuple):
    start: Start
    player: str


class TakeOver(Dialog[Chosen | None]):
    CSS_PATH = "take_over.tcss"
    AUTO_FOCUS = "#start"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss(None)", "cancel"),
        Binding("up,left", "app.focus_previous", show=False),
        Binding("down,right", "app.focus_next", show=False),
    ]

    app: BaseApp

    def __init__(self, stored: StoredLeg, step: int, seat: int) -> None:
        """Raises `InputError` with the reason if play cannot start there."""
        super().__init__(classes="form")
        self._stored, self._step, self._seat = stored, step, seat
        self._starts: dict[str, Start] = {}  # by the words for their luck
        self._note = "It is stored as practice, and not rated."
        if stored.is_imported:
            self._step = 0
            self._starts["the same as in the game"] = stored.start_at(0)
            self._note += " An imported run has no moves, so it is played from its beginning."
        elif stored.has_same_luck:
            self._starts["the same as in the game"] = stored.start_at(step, seat=seat)
        else:
            self._note += " This game's own luck cannot be had again."
        try:
            fresh = position_from(stored, step, seat)
        except InputError:
            if not self._starts:
                raise
        else:
            at = fresh.origin.step if fresh.origin else step
            self._starts["fresh" if at == step else f"fresh, from move {at + 1:,}"] = fresh
        start = next(iter(self._starts.values()))
        self._player = Choice([_BY_HAND], HUMAN)
        self._luck = Choice([(Text(each), each) for each in self._starts], None)
        self._until = Choice(self._ends(start), start.until)

    def _ends(self, start: Start) -> Iterable[tuple[Text, str]]:
        stored = self._stored
        if not start.until:
            yield Text(f"the end of the {'run' if stored.pool.rules.is_race else 'game'}"), ""
        is_within = any(each.first <= self._step < each.last for each in stored.spans)
        for part in [start.until] if start.until else stored.pool.rules.early_ends:
            yield Text(f"the end of {'this' if is_within else 'the next'} {part}"), part

    def compose(self) -> ComposeResult:
        game = self._stored.game
        name = game.seats[seats_of(self._stored.pool, self._stored.leg)[self._seat]].name
        with Vertical(classes="dialog") as box:
            where = f"game {game.id}, move {self._step + 1:,}"
            box.border_title = plain(f"Take over from {shortened(name, 16)} · {where}")
            box.border_subtitle = "↑↓ move · ←→ change · enter ok · esc cancel"
            rows = {"player": self._player, "luck": self._luck, "play to": self._until}
            for label, choice in rows.items():
                choice.disabled = choice is not self._player and len(choice.values) == 1
                yield HorizontalGroup(Label(label, classes="label"), choice, classes="row")
            yield Static(self._note, id="note")
            with Horizontal():
                yield Button("Take over", id="start", compact=True)
                yield Button("Cancel", action="screen.dismiss(None)", compact=True)

    @work
    async def on_mount(self) -> None:
        """Listing the players checks each saved one, which playing by hand need not wait for."""
        with self.app.showing_errors():
            listed = await in_background(listed_players, self.app.saves)
            pool = self._stored.pool
            able = [each for each in listed if each.plays(pool.ruleset, pool.options)]
            names = [
                each.name for each in able if pool.ruleset in each.rulesets and each.name != HUMAN
            ]
            self._player.offer([_BY_HAND, *((searchable(name), name) for name in names)])

    def on_button_pressed(self) -> None:
        start = self._starts[self._luck.text]._replace(until=self._until.text)
        self.close(Chosen(start, self._player.text))
