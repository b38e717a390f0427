"""The end of a game: who won, and what it did to the ratings."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from pathlib import Path
from typing import ClassVar, Final

from rich.table import Column, Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Static

from rulesets import get_ruleset
from rulesets.plugins import load_part
from tourney.core.schedule import Plan
from tourney.core.start import Start
from tourney.display.names import seat_names
from tourney.results.career.base import Level
from tourney.results.practice import with_new_luck
from tourney.store.games import StoredGame, StoredSeat
from tourney.tui.play.practice import TUTORIAL
from tourney.tui.play.sequels import Sequels
from tourney.tui.play.share import ShareDialog, Sharing
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import Dialog, plain
from tourney.util.text import ordinal, printable

RESULT_CSS: Final = Path(__file__).with_name("result.tcss")
_AFTER_PRACTICE: Final = "Practice is stored, but not rated."
_AFTER_THE_GUIDED_GAME: Final = "You know the rules now, and are ready for a rated game."


class Parting(Enum):
    """What a person chooses to do when they go from a play screen."""

    LEAVE = auto()  # stop playing; whatever is unfinished is saved
    ONWARD = auto()  # to the next game, if there is one
    AGAIN = auto()  # a new casual game with the same players and rules
    HARDER = auto()  # the same, but one level up
    UNDO = auto()  # the same game goes on, on a new screen


class ResultScreen(Dialog[Parting]):
    """No button has the focus at first, so the Enter that opened it can do nothing if doubled."""

    CSS_PATH: ClassVar = [RESULT_CSS]
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up", "app.focus_previous", "previous button", show=False),
        Binding("right,down", "app.focus_next", "next button", show=False),
        Binding("escape", "leave", "leave"),
        Binding("m", "reasoning", "reasoning"),
        Binding("v", "look_back", "review or replay"),
        Binding("s", "share", "share"),
        Binding("n", "next_level", "the next level"),
        Binding("u", "undo", "undo"),
        Binding("U", "undo(True)", "restart the turn"),
        *[Binding(key, f"sequel('{key}')", "play on") for key in "rRg"],
    ]

    app: BaseApp

    def __init__(
        self, game: StoredGame, plan: Plan, show_reasoning: Callable[[], object] | None = None
    ) -> None:
        super().__init__()
        self._show_reasoning = show_reasoning
        self._game = game
        self._plan = plan
        self._has_review = load_part(plan.ruleset, "judge") is not None
        self._names = seat_names([seat.name for seat in game.seats])
        self._sequels = Sequels({})
        self.sharing = Sharing(game)
        self.next_level: Level | None = None  # what a win has earned
        self._play_from: Callable[[Start], object] = lambda start: None
        self._undo: Callable[[bool], object] | None = None

    def offer(
        self,
        sequels: Sequels,
        play_from: Callable[[Start], object],
        undo: Callable[[bool], object] | None,
    ) -> None:
        """What can be played next. Call it before the screen is shown."""
        self._sequels, self._play_from, self._undo = sequels, play_from, undo
        self.set_class(bool(sequels.title), "-practice")

    def compose(self) -> ComposeResult:
        with Vertical(id="result") as box:
            box.border_title = self._sequels.title or "Game over"
            reasoning = "m reasoning · " if self._show_reasoning else ""
            share = "s share · " if self.sharing.attempt else ""
            box.border_subtitle = f"←→ choose · enter ok · {reasoning}{share}esc leave"
            # Where several ran from one start, the news is who did best.
            is_alone = len(self._game.seats) == get_ruleset(self._plan.ruleset).seats
            headline = str((is_alone and self._sequels.outcomes) or self._headline())
            yield Static(plain(headline), id="headline")
            yield from self.compose_findings()
            for each in self.sharing.other_tables:
                yield Static(plain(f"On the same deals, {each.person.name} {each.outcome}."))
            is_guided = any(start.source == TUTORIAL for start in self._plan.starts)
            footnote = _AFTER_THE_GUIDED_GAME if is_guided else _AFTER_PRACTICE
            yield Static(
                Content(footnote if self._plan.starts else self._footnote()), id="footnote"
            )
            if self.sharing.line:
                line = self.sharing.line.replace(" Your", "\nYour")
                yield Static(plain(f"To share: {line}"), id="share")
            # The arrows come first to what is most often wanted next.
            rows = [Horizontal(*self._ways_on()), Horizontal(*self._ways_back())]
            is_practice = self._plan.starts and self._plan.casual and not is_guided
            yield from rows[::-1] if is_practice else rows

    def _ways_on(self) -> Iterator[Button]:
        if "g" in self._sequels.starts:
            yield _button(self._sequels.starts["g"][0], "g", "sequel('g')")
        if self.next_level:
            yield _button(self.next_level.title.capitalize(), "n", "next_level")
        if self._plan.casual and not self._plan.starts:
            yield Button("Play again", name=Parting.AGAIN.name, id="again", compact=True)
        if self._plan.casual:
            yield Button("Done", name=Parting.ONWARD.name, id="onward", compact=True)
        else:
            yield Button("Continue", name=Parting.ONWARD.name, id="onward", compact=True)
            yield Button("Stop for now", name=Parting.LEAVE.name, id="leave", compact=True)
        label = "Why? (v)" if self._has_review else "Replay (v)"
        yield Button(label, action="screen.look_back", id="look-back", compact=True)

    def _ways_back(self) -> Iterator[Button]:
        for key, (label, _) in self._sequels.starts.items():
            if key != "g":
                yield _button(label, key, f"sequel('{key}')")
        if self._undo:
            yield _button("Undo", "u", "undo")

    def compose_findings(self) -> ComposeResult:
        yield Static(self._table())

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.close(Parting[str(event.button.name)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_level":
            return self.next_level is not None
        if action == "sequel":
            return parameters[0] in self._sequels.starts
        return action != "undo" or self._undo is not None

    def action_undo(self, whole_turn: bool = False) -> None:
        if self._undo:
            self._undo(whole_turn)

    def action_sequel(self, key: str) -> None:
        _, start = self._sequels.starts[key]
        self._play_from(with_new_luck(start) if key == "R" else start)

    def action_next_level(self) -> None:
        self.close(Parting.HARDER)

    def action_leave(self) -> None:
        self.dismiss(Parting.LEAVE)

    def action_look_back(self) -> None:
        if self.is_active:
            # The game that is shown may have friends' runs in it, and the stored one has none.
            stored = self.sharing.attempt.game if self.sharing.attempt else self._game
            (self.app.review if self._has_review else self.app.replay)(stored)

    def action_share(self) -> None:
        if self.is_active and self.sharing.attempt:
            self.app.push_screen(ShareDialog(self.sharing.attempt, self.sharing.line))

    def action_reasoning(self) -> None:
        if self._show_reasoning:
            self._show_reasoning()

    def _headline(self) -> str:
        seats = self._game.seats
        winners = [name for name, seat in zip(self._names, seats, strict=True) if seat.rank == 1]
        people = [seat for seat in seats if seat.is_person and not seat.imported_from]
        if len(people) == 1 and people[0].rank == 1:
            return "★  You win!  ★" if len(winners) == 1 else "★  You share first place  ★"
        if len(winners) == 1:
            return f"{winners[0]} wins"
        return f"A draw between {', '.join(winners[:-1])} and {winners[-1]}"

    def _columns(self) -> list[Column]:
        """Those between the rank and the rating."""
        score = (
            self._plan.scoring or get_ruleset(self._plan.ruleset).scoring(self._plan.options)
        ).name
        return [Column("player", ratio=1), Column(score, justify="right")]

    def _cells(self, at: int) -> list[Text | str]:
        """What the seat at that index has in `_columns`."""
        return [Text(self._names[at]), self._game.seats[at].score_text]

    def _table(self) -> Table:
        columns = [Column(), *self._columns()]
        if self._game.unrated_because is None:
            columns += [Column(heading, justify="right") for heading in ("rating", "change")]
        for column in columns:
            column.no_wrap = True
        table = Table(*columns, box=None, expand=True, header_style="dim", pad_edge=False)
        for at, seat in sorted(enumerate(self._game.seats), key=lambda each: each[1].rank):
            cells = [ordinal(seat.rank), *self._cells(at), *self._rating_cells(seat)]
            table.add_row(*cells, style="bold" if seat.is_person else "")
        return table

    def _rating_cells(self, seat: StoredSeat) -> list[Text]:
        if seat.before is None or seat.after is None:
            return []
        before, after = round(seat.before.conservative, 1), round(seat.after.conservative, 1)
        change = Text("=")
        if after != before:
            arrow, colour = ("▲", "text-success") if after > before else ("▼", "text-error")
            shade = self.app.theme_variables[colour]
            change = Text(f"{arrow} {abs(after - before):4.1f}", Color.parse(shade).rich_color.name)
        return [Text(f"{before:z.1f} → {after:z4.1f}"), change]

    def _footnote(self) -> str:
        if self._game.unrated_because:
            return f"Not rated: {printable(self._game.unrated_because)}."
        return (
            "A rating is the skill that a player very likely has at least,"
            " so a newcomer's can rise even after a loss."
        )


def _button(label: str, key: str, action: str) -> Button:
    return Button(f"{label} ({key})", action=f"screen.{action}", compact=True)
