"""The play screen of a game that has none of its own: its view, events and actions as text."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Final

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from rulesets import get_ruleset
from rulesets.game import Action
from tourney.core.schedule import Plan
from tourney.core.updates import LegOpened, Moved, Question
from tourney.display.names import seat_names, shortened
from tourney.tui.play.readable import in_words, lines_of
from tourney.tui.play.result import Parting
from tourney.tui.play.screen import PLAY_BINDINGS, PlayScreen
from tourney.tui.shell.dialogs import Help, plain
from tourney.tui.shell.footer import KeysFooter
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.rows import Rows
from tourney.util.text import printable

_HELP: Final = """\
This game has no screen of its own, so it is shown as text. **Position** is all that you can know,
and **Events** is what everyone has seen happen. The top line says who has which seat.

Choose a move with the arrows or by typing its number, and press **Enter**. A click plays it at
once. If you have only one legal move, it is made for you.

When several people share the keyboard, the position is hidden between their turns.
"""
_CHOOSE: Final = Binding.Group("choose", compact=True)
# Older lines are left out, so that a long game is drawn as quickly as a short one.
MOST_EVENTS: Final = 200
# At any speed, a doubled Enter must not open the next person's view.
_HAND_OVER_SECONDS: Final = 0.4


class Pane(VerticalScroll):
    """Lines of someone else's text under a title."""

    DEFAULT_CSS = Path(__file__).with_name("pane.tcss").read_text(encoding="utf-8")

    def __init__(self, title: str, *, can_focus: bool = True) -> None:
        self._text = Static()
        super().__init__(self._text, id=title.lower(), can_focus=can_focus)
        self.border_title = title

    def show(self, lines: Iterable[str], style: str = "") -> None:
        self._text.update(plain("\n".join(lines)).stylize(style))

    def show_latest(self, lines: Sequence[str], fresh: int) -> None:
        """Show the end of a log, of which the last `fresh` lines stand out."""
        kept = range(max(len(lines) - MOST_EVENTS, 0), len(lines))
        styled = (plain(lines[at]).stylize(MUTED * (at < len(lines) - fresh)) for at in kept)
        self._text.update(Content("\n").join(styled))
        self.scroll_end(animate=False)


class Actions(Rows):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "cursor_up", "choose", group=_CHOOSE, tooltip="Choose a move"),
        Binding("down", "cursor_down", "choose", group=_CHOOSE, tooltip="Choose a move"),
    ]

    def offer(self, actions: Sequence[Action]) -> None:
        digits = len(str(len(actions)))
        self.set_options(
            Option(Content.assemble((f"{number:>{digits}}  ", "$text-accent"), plain(each.text)))
            for number, each in enumerate(actions, start=1)
        )
        self.highlighted = 0 if actions else None


class TextScreen(PlayScreen):
    CSS_PATH = "text.tcss"
    AUTO_FOCUS = "Actions"
    RESIGN_QUESTION = "Resign this game? Your seat makes no more choices."
    BINDINGS: ClassVar[list[BindingType]] = [
        *[
            Binding(digit, f"jump('{digit}')", "jump", show=False, tooltip="Go to that number")
            for digit in "1234567890"
        ],
        Binding("enter", "confirm", "ok", priority=True, tooltip="Press the highlighted button"),
        Binding("tab", "app.focus_next", "pane", tooltip="Go to the next pane, to scroll it"),
        Binding("question_mark,f1", "help", "help", tooltip="This help"),
        *PLAY_BINDINGS,
    ]

    def __init__(
        self, opened: LegOpened, plan: Plan, on_parting: Callable[[Parting], object]
    ) -> None:
        super().__init__(opened, plan, on_parting)
        self._ruleset = get_ruleset(plan.ruleset)
        self._names = seat_names([each.name for each in self.seated])
        self._views: Mapping[int, Any] = opened.views
        self._still_playing = set(opened.views)
        self._shares_keyboard = len(opened.views) > 1
        self._log = [in_words(event) for _, event in opened.past]
        self._typed = ""  # the digits of a move's number so far
        self._position = Pane("Position")
        self._events = Pane("Events")
        self._actions = Actions(compact=False)
        self._actions.border_title = "Moves"

    def compose(self) -> ComposeResult:
        seats = [f" · seat {seat}: {shortened(name, 16)}" for seat, name in enumerate(self._names)]
        title = plain(self._ruleset.title).stylize("bold $text-accent")
        yield Static(Content.assemble(title, *seats), id="seats")
        yield Horizontal(Vertical(self._position, self._events), self._actions, id="panes")
        yield self.prompt
        yield KeysFooter()

    async def play(self) -> None:
        self.set_interval(0.25, self._show_waiting)
        self._show_between_turns()
        self._events.show_latest(self._log, 0)
        update: Moved | Question | None = None
        while not (isinstance(update, Moved) and update.over):
            answered = isinstance(update, Question)
            update = await self.next_update()
            self.prompt.show()
            if isinstance(update, Question):
                await self._ask(update)
            else:
                await self._follow(update, answered)
        self.match_ends.append(update.step)
        if self._still_playing:
            await self.wait_for_enter("The game is over.", "See the result")
        self.prompt.show("Waiting for the others to finish…" if self.result is None else "")

    async def _follow(self, moved: Moved, answered: bool) -> None:
        if self._still_playing and not answered:
            await self.hold(1)
        self._views = moved.views
        self._log += map(in_words, moved.events)
        self._events.show_latest(self._log, len(moved.events))
        self._show_between_turns()
        self.pacer.mark()

    async def _ask(self, question: Question) -> None:
        if self._shares_keyboard:
            await asyncio.sleep(_HAND_OVER_SECONDS)
            name = shortened(self._names[question.seat], 24)
            await self.wait_for_enter(f"Pass the keyboard to {name}.", "Show my position")
        self._position.show(lines_of(question.view))
        self._typed = ""
        self._actions.offer(question.actions)
        self._actions.focus()
        await self.ask(question)
        self._actions.offer(())
        self.prompt.show()
        if self._shares_keyboard:
            self._show_between_turns()

    def answer(self, action: Action | None) -> None:
        if self.question and action is None:
            self._still_playing.discard(self.question.seat)
        super().answer(action)

    def _show_between_turns(self) -> None:
        if self._shares_keyboard:
            self._position.show(["Hidden, since several people share this keyboard."], MUTED)
        else:
            self._position.show(lines_of(self._views[min(self._views)]))

    def _show_waiting(self) -> None:
        if (seconds := int(self.seconds_waited)) < 1:
            return
        words = f"Waiting for the next move… {seconds} s"
        for seat, wait in self.waits.items():
            who = shortened(self._names[seat], 16)
            words = f"Waiting for {who}'s server: {wait.cause} · {wait.countdown}"
        self.prompt.show(printable(words))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        wants_a_key = self.question is not None or self.waits_for_enter
        allowed = {"jump": bool(self.question), "confirm": wants_a_key}
        return allowed.get(action, super().check_action(action, parameters))

    def on_key(self, event: events.Key) -> None:
        if not event.key.isdigit():
            self._typed = ""

    def action_jump(self, digit: str) -> None:
        """A digit continues the number that was typed so far, if there is such a move."""
        count = self._actions.option_count
        numbers = (each for each in (self._typed + digit, digit) if 1 <= int(each) <= count)
        self._typed = next(numbers, "")
        if self._typed:
            self._actions.highlighted = int(self._typed) - 1
            self._actions.focus()
        else:
            self.prompt.refuse(f"The moves are numbered from 1 to {count}.")

    def on_option_list_option_highlighted(self) -> None:
        if self.question and self._actions.highlighted is not None:
            name = shortened(self._names[self.question.seat], 24)
            chosen = printable(self.question.actions[self._actions.highlighted].text)
            self.prompt.show(f"{name}, choose a move.", [shortened(chosen, 30)])

    def action_confirm(self) -> None:
        if self.waits_for_enter:
            self.go_on()
        elif self.question and self._actions.highlighted is not None:
            self.answer(self.question.actions[self._actions.highlighted])

    def on_option_list_option_selected(self) -> None:
        if self.question:
            self.action_confirm()

    def on_prompt_pressed(self) -> None:
        self.action_confirm()

    def action_help(self) -> None:
        self.app.push_screen(Help(self._ruleset.title, f"{self._ruleset.description}\n\n{_HELP}"))
