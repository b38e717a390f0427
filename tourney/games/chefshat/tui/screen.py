"""People playing at a table: what is shown of each update, for how long, and to whom."""

from collections.abc import Callable, Mapping
from typing import Final, cast

from textual.app import ComposeResult

from rulesets.chefshat.moves import Move
from rulesets.chefshat.variants import VARIANTS
from rulesets.chefshat.view import EXCHANGE, GAME_OVER, MATCH_OVER, SPECIAL, Event, View
from tourney.core.schedule import Plan
from tourney.core.updates import LegOpened, Moved, Question
from tourney.display.names import seat_names, shortened
from tourney.games.chefshat.tui import lessons, notices
from tourney.games.chefshat.tui.controls import TableControls
from tourney.games.chefshat.tui.picking import (
    GiftPicker,
    Picker,
    SetPicker,
    SpecialPicker,
    best_gifts_first,
    raised,
)
from tourney.games.chefshat.tui.pizza import before_clearing
from tourney.games.chefshat.tui.table import Tabletop
from tourney.games.chefshat.tui.wording import set_in_words
from tourney.tui.play.practice import TUTORIAL
from tourney.tui.play.result import Parting
from tourney.tui.shell.background import in_background
from tourney.tui.shell.footer import KeysFooter
from tourney.util.text import printable

# How many beats each thing stays on the screen before the next.
_PLAY_BEATS: Final = 1.0
_PASS_BEATS: Final = 0.7
_EXPLANATION_BEATS: Final = 1.8
_FINISHED_PIZZA_BEATS: Final = 1.8
_DEAL_BEATS: Final = 1.5


class TableScreen(TableControls):
    CSS_PATH = "screen.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (130, "-wide")]  # noqa: RUF012
    RESIGN_QUESTION = (
        "Resign this game? You will rank below everyone who plays on."
        " The others play it out while your seat passes."
    )
    TURN = "pizza"

    def __init__(
        self, opened: LegOpened, plan: Plan, on_parting: Callable[[Parting], object]
    ) -> None:
        super().__init__(opened, plan, on_parting)
        self._views: Mapping[int, View] = opened.views
        self._names = seat_names([entrant.name for entrant in opened.fixture.entrants])
        self._viewer = min(opened.views)
        # With several people at one keyboard, a hand shows only after its owner has asked for it.
        self._hot_seat = len(opened.views) > 1
        self._face_up = not self._hot_seat
        self._yet_to_look: list[int] = []  # at their newly dealt hands
        self._beats = _DEAL_BEATS
        self._remarks: dict[int, str] = {}
        self._telling_of_wait = False
        self.match_ends += [step for step, event in opened.past if event.kind == "match over"]
        self.table = Tabletop(self._view, self._names, self._face_up)
        self._is_guided = any(start.source == TUTORIAL for start in plan.starts)
        self.table.set_class(self._is_guided, "-guided")

    def compose(self) -> ComposeResult:
        yield self.table
        yield self.prompt
        yield KeysFooter()

    def speed_changed(self) -> None:
        self.table.show_aside(f"speed: {self.pacer.speed}")

    async def play(self) -> None:
        self.speed_changed()
        self.set_interval(0.25, self._show_thinking)
        self._draw()
        if self._view.phase == MATCH_OVER and self._players():
            await self._show_match_result()
        if self._view.match == 1 and self._view.opening:
            await self._teach(lessons.AIM, "Esc leaves, if you know the game.")
        self._queue_looks()
        answered = False
        while True:
            if not answered:
                await self._show_new_hands()
            update = await self.next_update()
            self._show_thinking()
            if isinstance(update, Question):
                await self._ask(update)
            else:
                await self._follow(update, answered)
                if update.over:
                    return
            answered = isinstance(update, Question)

    @property
    def _view(self) -> View:
        return self._views[self._viewer]

    def _players(self) -> list[int]:
        """The seats of the people who have not resigned."""
        return [seat for seat in sorted(self._views) if seat not in self._view.resigned]

    def _draw(self, view: View | None = None) -> None:
        view = view or self._view
        if self._hot_seat and view.phase in (SPECIAL, EXCHANGE):
            view = view._replace(to_move=None)  # it would tell whether someone holds both jokers
        self.table.show(view, self._face_up, self._remarks)
        self.pacer.mark()

    def _show_thinking(self) -> None:
        seat, seconds = self._view.to_move, int(self.seconds_waited)
        thinking = seat is not None and seat not in self._views and seconds >= 1
        statuses = {cast(int, seat): f"thinking {seconds} s"} if thinking else {}
        # The referee runs ahead, so a wait belongs on the screen only once that has caught up.
        wait = self.waits.get(seat) if seat is not None and self.seconds_waited else None
        if wait:
            statuses = {cast(int, seat): f"{wait.cause}\n{wait.countdown}"}
            who = shortened(self._names[cast(int, seat)], 16)
            self.prompt.show(printable(f"Waiting for {who}'s server: {wait.cause}"))
        elif self._telling_of_wait:
            self.prompt.show()
        self._telling_of_wait = wait is not None
        self.table.show_statuses(statuses)

    # A person's decision

    async def _ask(self, question: Question) -> None:
        if self._hot_seat:
            # Time to see the last move, and for a doubled Enter not to open the next hand.
            await self.hold(self._beats)
        self._views = {**self._views, question.seat: question.view}
        await self._turn_to(question.seat)
        view, moves = self._view, cast(list[Move], question.actions)
        picker: Picker
        if view.phase == SPECIAL:
            picker = SpecialPicker(view, moves)
            self.table.show_notice(notices.offer_special(moves[0].kind))
        elif view.phase == EXCHANGE:
            picker = GiftPicker(view, await in_background(best_gifts_first, view, moves))
            self.table.show_notice(notices.choose_gift(self.table.scene))
        else:
            picker = SetPicker(view, moves)
        self._show_lesson(lessons.for_decision(view, moves))
        await self.pick(picker, question)
        self._show_lesson(None)
        self.table.show_notice(None)
        self._hide_hand()

    def _queue_looks(self) -> None:
        """Everyone gets the keyboard after a deal, or its going to one would betray the jokers."""
        may_call = VARIANTS[self._view.variant].special_actions
        if self._hot_seat and may_call and self._view.phase in (SPECIAL, EXCHANGE):
            self._yet_to_look = self._players()

    async def _show_new_hands(self) -> None:
        while self._yet_to_look:
            seat, self._beats = self._yet_to_look.pop(0), _DEAL_BEATS
            if self._views[seat].phase == SPECIAL:
                return  # the question is the next update, and takes the place of this look
            await self.hold(self._beats)
            await self._turn_to(seat)
            await self._announce(notices.NEW_HAND)
            self._hide_hand()

    async def _turn_to(self, seat: int) -> None:
        self._viewer = seat
        self._draw()
        if not self._face_up:
            await self._announce(notices.hand_over(self._names[seat]), label="Show my hand")
            self._face_up, self.keyboard_seat = True, seat
            self._draw()

    def _hide_hand(self) -> None:
        if self._hot_seat:
            self._face_up = False
            self._draw()

    # Everything else that happens

    async def _follow(self, moved: Moved, answered: bool) -> None:
        """`answered` is whether this is the move that a person has just chosen."""
        if not answered and self._players():
            watching = all(seat in self._view.finished for seat in self._players())
            await self.hold(self._beats / 2 if watching else self._beats)
        before, self._views = self._view, moved.views
        events: Mapping[str, Event] = {event.kind: event for event in moved.events}
        if "deal" in events:
            self._remarks = {}
        if "match over" in events:
            self.match_ends.append(moved.step)
        if not self._players():
            if not self.is_behind:
                self.prompt.show("" if moved.over else "The others are playing the game out.")
                self._draw()
            return
        self._beats = _PASS_BEATS if "pass" in events else _PLAY_BEATS
        if not answered and (turn := events.get("play") or events.get("pass")):
            self._explain(turn, before)
        self._draw(before_clearing(self._view) if "pizza" in events else None)
        await self._teach(lessons.after_move(self._view, events))
        if self._view.phase in (MATCH_OVER, GAME_OVER):
            await self.hold(_FINISHED_PIZZA_BEATS)
            await self._show_match_result()
        elif "pizza" in events:
            await self.hold(_FINISHED_PIZZA_BEATS)
            self.prompt.show()
            self._draw()
            self._beats = _PASS_BEATS
        elif "exchange" in events:
            await self._show_exchange()
            await self._teach(lessons.LAST)
        elif special := events.get("dinner is served") or events.get("food fight"):
            self._yet_to_look = []
            if self._hot_seat or not answered:
                await self._announce(notices.special_called(self.table.scene, special))
        elif "deal" in events:
            self._beats = _DEAL_BEATS
            self._queue_looks()

    def _explain(self, turn: Event, before: View) -> None:
        """Say why a move was made for a person, who was not asked."""
        seat = cast(int, turn.seat)
        drawn = before.pass_streaks[seat] >= VARIANTS[before.variant].draws_move_after
        if seat in before.resigned or not (drawn or seat in self._views):
            return
        self._remarks[len(before.history)] = "drawn" if drawn else "forced"
        if seat not in self._views:
            return
        who = shortened(self._names[seat], 16) if self._hot_seat else "You"
        what = set_in_words(turn.cards) or "pass"
        if drawn:
            words = f"{who} passed 5 times, so this move is random: {what}."
        elif turn.cards:
            words = f"{who} had only one move: {what}."
        elif before.board:
            words = f"{who} could not beat {set_in_words(before.board)}, and passed."
        else:
            words = f"{who} had no 11 to open with, and passed."
        self.prompt.show(words)
        self._beats = _EXPLANATION_BEATS

    async def _show_exchange(self) -> None:
        for seat in self._players():
            await self._turn_to(seat)
            self.table.hand.show_looks(raised(tuple(sorted(self._view.hand)), self._view.received))
            await self._announce(notices.exchanged(self.table.scene), "Your new cards are raised.")
            self.table.hand.show_looks({})
            self._hide_hand()

    async def _show_match_result(self) -> None:
        label = "See the result" if self._view.phase == GAME_OVER else "Deal the next match"
        words = "Press m to read the model's reasoning." if self.has_reasoning else ""
        self._show_lesson(lessons.after_match(self._view))
        await self._announce(notices.match_result(self._view), words, label)
        self._show_lesson(None)
        self._beats = 0

    async def _announce(
        self, notice: notices.Notice, words: str = "", label: str = "Continue"
    ) -> None:
        self.table.show_notice(notice)
        await self.wait_for_enter(words, label)
        self.table.show_notice(None)
        self.pacer.mark()

    # The guided game

    def _show_lesson(self, lesson: lessons.Lesson | None) -> None:
        self.table.show_lesson(lesson if self._is_guided else None)

    async def _teach(self, lesson: lessons.Lesson | None, words: str = "") -> None:
        """Play waits until it has been read."""
        if lesson and self._is_guided:
            self._show_lesson(lesson)
            await self.wait_for_enter(words, "Got it")
            self._show_lesson(None)
