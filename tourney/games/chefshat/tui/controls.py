"""The table's keys and clicks: they work the current picker, or dismiss the current notice."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import ClassVar, Final

from textual import events
from textual.binding import Binding, BindingType

from rulesets.chefshat.cards import HIGHEST, JOKER
from rulesets.chefshat.moves import PASS
from tourney.core.updates import Question
from tourney.games.chefshat.tui.picking import GiftPicker, Picker, Refusal, SetPicker
from tourney.games.chefshat.tui.rules import rules_for
from tourney.games.chefshat.tui.seats import HandPanel
from tourney.games.chefshat.tui.table import Tabletop
from tourney.tui.play import pacing
from tourney.tui.play.prompt import Prompt
from tourney.tui.play.screen import PLAY_BINDINGS, PlayScreen
from tourney.tui.shell.dialogs import Help

_CHOOSE: Final = Binding.Group("choose", compact=True)
_SIZE: Final = Binding.Group("how many", compact=True)
_JUMP: Final = "Jump to a value: 0 is 10, and 1 twice is 11"


class TableControls(PlayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "choose", group=_CHOOSE, tooltip="Choose a value, or Pass"),
        Binding("right", "step(1)", "choose", group=_CHOOSE, tooltip="Choose a value, or Pass"),
        Binding("up", "resize(1)", "how many", group=_SIZE, tooltip="More or fewer cards"),
        Binding("down", "resize(-1)", "how many", group=_SIZE, tooltip="More or fewer cards"),
        *[
            Binding(str(value % 10), f"jump({value})", "jump", show=False, tooltip=_JUMP)
            for value in range(1, 11)
        ],
        Binding("j", "joker", "joker", tooltip="Add a joker to the set, or take it out"),
        Binding("enter", "confirm", "ok", tooltip="Press the highlighted button"),
        Binding("p", "pass", "pass", tooltip="Pass until the next pizza"),
        Binding("pageup", "scroll_log(-1)", "log", show=False, tooltip="Scroll the moves"),
        Binding("pagedown", "scroll_log(1)", "log", show=False, tooltip="Scroll the moves"),
        Binding("question_mark,f1", "rules", "rules", tooltip="These rules"),
        *PLAY_BINDINGS,
    ]

    table: Tabletop
    picker: Picker | None = None
    _typed_one = False
    _entered_at = 0.0

    def on_screen_resume(self) -> None:
        self._entered_at = monotonic()  # an Enter may have opened the table, or closed a dialog

    async def pick(self, picker: Picker, question: Question) -> None:
        """Until the question has been answered."""
        self.picker = picker
        self._typed_one = False
        self._show_picker()
        await self.ask(question)
        self.picker = None
        self.table.hand.show_looks({})
        self.prompt.show()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        picker = self.picker if self.question else None
        match action:
            case "step":
                return picker is not None
            case "resize" | "jump":
                return isinstance(picker, SetPicker | GiftPicker)
            case "joker":
                return isinstance(picker, SetPicker) and JOKER in picker.hand
            case "pass":
                return isinstance(picker, SetPicker) and PASS in picker.moves
            case "confirm":
                return picker is not None or self.waits_for_enter
        return super().check_action(action, parameters)

    def on_key(self, event: events.Key) -> None:
        if event.key != "1":
            self._typed_one = False
        # These keys leave the footer when they cannot work, and still deserve a reason.
        if self.question and isinstance(self.picker, SetPicker):
            if event.key == "p" and not self.check_action("pass", ()):
                self.action_pass()
            elif event.key == "j" and not self.check_action("joker", ()):
                self.action_joker()

    def action_step(self, direction: int) -> None:
        with self._picking() as picker:
            picker.step(direction)

    def action_resize(self, direction: int) -> None:
        with self._picking() as picker:
            picker.resize(direction)

    def action_jump(self, value: int) -> None:
        eleven = value == 1 and self._typed_one
        self._typed_one = value == 1 and not eleven
        with self._picking() as picker:
            picker.jump(HIGHEST if eleven else value)

    def action_joker(self) -> None:
        with self._picking() as picker:
            if isinstance(picker, SetPicker):
                picker.cycle_jokers()

    def action_pass(self) -> None:
        with self._picking() as picker:
            if isinstance(picker, SetPicker):
                self.answer(picker.passing())

    def action_confirm(self) -> None:
        if monotonic() - self._entered_at < pacing.DOUBLED_KEY_SECONDS:
            return
        self._entered_at = monotonic()
        if self.waits_for_enter:
            self.go_on()
        elif self.question:
            with self._picking() as picker:
                if move := picker.confirm():
                    self.answer(move)

    def action_scroll_log(self, direction: int) -> None:
        if direction < 0:
            self.table.moves.scroll_page_up(animate=False)
        else:
            self.table.moves.scroll_page_down(animate=False)

    def action_rules(self) -> None:
        self.app.push_screen(Help("Chef's Hat", rules_for(self.table.scene.view)))

    def on_prompt_pressed(self, event: Prompt.Pressed) -> None:
        if self.picker and event.index < len(self.picker.offers()):
            self.picker.current = event.index
        self.action_confirm()

    def on_hand_panel_clicked(self, event: HandPanel.Clicked) -> None:
        if not self.question:
            return
        with self._picking() as picker:
            picker.click(event.index)
            if event.twice and isinstance(picker, SetPicker) and picker.hand[event.index] != JOKER:
                self.answer(picker.selected)

    @contextmanager
    def _picking(self) -> Iterator[Picker]:
        """Show what the picker has become, or why it refused."""
        assert self.picker is not None
        try:
            yield self.picker
        except Refusal as refusal:
            self.prompt.refuse(str(refusal))
        else:
            self._show_picker()

    def _show_picker(self) -> None:
        if picker := self.picker:
            self.table.hand.show_looks(picker.looks())
            labels = [offer.label for offer in picker.offers()]
            self.prompt.show(picker.instruction(), labels, picker.current)
