"""The base of every ruleset's play screen.

A game gives its subclass as the `play_screen` of its plug-in. The subclass writes `play`, a
coroutine that takes updates from `next_update` until its leg is over. Leaving, resigning, undo, the
speed and the game's result are handled here.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import ClassVar, Final, TypeVar

from textual import work
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.worker import Worker

from rulesets.game import Action
from rulesets.plugins import load_part
from tourney.core.schedule import Plan
from tourney.core.start import Start
from tourney.core.undo import Undo
from tourney.core.updates import LegOpened, Moved, Question
from tourney.display.names import seat_names
from tourney.results.career.levels import level_won
from tourney.results.review.sure_steps import Step
from tourney.store import fair_play
from tourney.store.games import StoredGame
from tourney.tui.llm.waits import Wait
from tourney.tui.play import practice
from tourney.tui.play.banner import Banner
from tourney.tui.play.hint import Hint
from tourney.tui.play.moves import ModelMoves
from tourney.tui.play.pacing import Pacer, known_speed, next_speed
from tourney.tui.play.prompt import Prompt
from tourney.tui.play.result import Parting, ResultScreen
from tourney.tui.play.sequels import sequels_of
from tourney.tui.play.share import sharing_of
from tourney.tui.shell.background import BackgroundProcess, in_background
from tourney.tui.shell.base import BaseApp, Coach
from tourney.tui.shell.dialogs import Confirm
from tourney.tui.shell.footer import fitted

_T = TypeVar("_T")
# A subclass ends its own bindings with these, which puts them last in the footer.
PLAY_BINDINGS: Final = [
    Binding("h", "hint", "hint", tooltip="Show the best lines; the game will not be rated"),
    Binding("u", "undo", "undo", tooltip="Take back your last move; the game will not be rated"),
    Binding("U", "undo(True)", "restart", show=False, tooltip="Take back your moves of this turn"),
    Binding("space", "hurry", "skip", tooltip="Skip ahead to your next decision"),
    Binding(
        "m",
        "reasoning",
        "reasoning",
        show=False,
        tooltip="Read the models' moves in finished matches",
    ),
    Binding("s", "speed", "speed", tooltip="Change how fast the others' moves are shown"),
    Binding("r", "resign", "resign", show=False, tooltip="Give up this game"),
    Binding("escape", "leave", "leave", tooltip="Leave the game; it is saved"),
]
_HINT_QUESTION: Final = "A game with a hint counts in your profile, but is not rated. Take one?"
_UNDO_QUESTION: Final = "A game in which a move is taken back is stored, but not rated. Undo?"
# An undo takes longer than this only while a rival is still deciding.
_SLOW_UNDO_SECONDS: Final = 1


class PlayScreen(Screen[None]):
    AUTO_FOCUS = ""
    RESIGN_QUESTION = "Resign this game?"
    RESIGN_BUTTON: ClassVar[str] = "Resign"
    # The game's word for a frame's `section`. Without one, there is no turn to restart.
    TURN: ClassVar[str] = ""
    # The keys that leave the footer, in this order, when it has no room for them.
    SPARE_KEYS: ClassVar[tuple[str, ...]] = ("s",)

    app: BaseApp

    def __init__(
        self, opened: LegOpened, plan: Plan, on_parting: Callable[[Parting], object]
    ) -> None:
        super().__init__()
        self.opened = opened
        self.plan = plan
        self.pacer = Pacer()
        self.prompt = Prompt()
        self.waits_for_enter = False
        self._entered = asyncio.Event()
        # The decision that the screen is showing. The subclass sets it when play has caught up.
        self.question: Question | None = None
        self.result: StoredGame | None = None
        # Whether another person's leg of this game waits for the keyboard. Until that has been
        # played there can be no result, so the last of them shows it.
        self._has_successor = False
        # By seat: those that are waiting for their model's server.
        self.waits: dict[int, Wait] = {}
        # The step at which each match ended, once the screen has shown that. The subclass adds
        # them, and so decides how much of the models' reasoning may be read.
        self.match_ends: list[int] = []
        self.seated = opened.fixture.legs[opened.leg.leg].entrants
        self._has_judge = load_part(plan.ruleset, "judge") is not None
        self._judge_process = BackgroundProcess()
        self._line: Sequence[Step] = ()  # what is left of a hint's line that is being played
        # Whose moves an undo takes back: the seat of the person who last had the keyboard.
        self.keyboard_seat = min(opened.views) if len(opened.views) == 1 else None
        # Where a game from a start was taken from. The session sets it.
        self.practice_title = ""
        self.coach: Coach | None = None
        self._is_rated = opened.unrated_because is None
        self._play_worker: Worker[None] | None = None
        self._is_undoing = False
        self._is_played = False  # the leg has been shown to its end
        self._on_parting = on_parting
        self._parting: Parting | None = None
        self._updates: asyncio.Queue[Moved | Question] = asyncio.Queue()
        self._heard_at = monotonic()
        self._awaiting_update = False
        self._answered = asyncio.Event()
        self._knows_what_follows = asyncio.Event()
        self._uncovered = asyncio.Event()

    # For the session

    def receive(self, update: Moved | Question) -> None:
        self._heard_at = monotonic()
        self._updates.put_nowait(update)

    def receive_wait(self, seat: int, wait: Wait | None) -> None:
        self._heard_at = monotonic()
        self.waits.pop(seat, None)
        if wait:
            self.waits[seat] = wait

    def receive_result(self, game: StoredGame) -> None:
        self.result = game
        self._knows_what_follows.set()

    def receive_successor(self) -> None:
        self._has_successor = True
        self._knows_what_follows.set()

    @property
    def can_go_on_alone(self) -> bool:
        """Whether only bots that cost nothing have yet to finish, so that nobody need wait."""
        return self._is_played and self.result is None and self.races_only_free_bots

    @property
    def races_only_free_bots(self) -> bool:
        others = [each for each in self.opened.fixture.entrants if each not in self.seated]
        is_free = not any(each.is_person or each.is_costly for each in others)
        return bool(others) and is_free and not self.plan.starts

    def close(self, parting: Parting) -> None:
        """Take the screen away with whatever covers it: now, or as soon as it is shown."""
        if self._parting is None:
            self._parting = parting
            self.app.close_screen(self)

    def give_way_to(self, reopened: "PlayScreen") -> bool:
        """After an undo, a new screen takes this one's place. False if the person has left."""
        if self._parting or self not in self.app.screen_stack:
            return False
        reopened.keyboard_seat = self.keyboard_seat
        if self._has_successor:
            reopened.receive_successor()
        self._parting = Parting.UNDO
        while self.app.screen is not self:
            self.app.pop_screen()
        self.app.switch_screen(reopened)
        return True

    # For the subclass

    async def play(self) -> None:
        """Show the leg up to the `Moved` that says that it is over."""
        raise NotImplementedError

    async def result_screen(self, game: StoredGame) -> ResultScreen:
        return ResultScreen(game, self.plan, self.action_reasoning if self.has_reasoning else None)

    @work(group="hint", exclusive=True)
    async def with_hint(self, show: Callable[[], object]) -> None:
        """Call `show` once the person has agreed, and the store knows, that the game is unrated."""
        game = (self.app.store, self.opened.leg.tournament, self.opened.leg.number)
        with self.app.showing_errors():
            if await self._may_go_unrated(Confirm(_HINT_QUESTION, yes="Take a hint", no="Play on")):
                await in_background(fair_play.add_hint, *game)
                self._is_rated = False
                if not self.query_children(Banner):
                    self.mount(Banner(f"Not rated: {fair_play.HINT_USED}"), before=0)
                show()

    def speed_changed(self) -> None:
        self.notify(f"Speed: {self.pacer.speed}", timeout=1.5)

    async def next_update(self) -> Moved | Question:
        self._awaiting_update = True
        update = await self._updates.get()
        self._awaiting_update = False
        return update

    @property
    def is_behind(self) -> bool:
        """Whether the next update is already here."""
        return not self._updates.empty()

    @property
    def seconds_waited(self) -> float:
        """How long the referee has been silent, if the screen has nothing left to show."""
        return monotonic() - self._heard_at if self._awaiting_update else 0.0

    @property
    def has_reasoning(self) -> bool:
        """Whether there are moves of a model to be read."""
        models = [each for each in self.seated if each.is_costly and not each.is_person]
        return bool(models and self.match_ends)

    async def hold(self, beats: float) -> None:
        """Leave what was last marked on the screen for a while. Nothing moves behind a dialog."""
        await self.pacer.hold(beats)
        await self._uncovered.wait()

    async def ask(self, question: Question) -> None:
        """Wait until the person has resigned or `answer` has been called."""
        self.pacer.hurrying = False
        self.question, self.keyboard_seat = question, question.seat
        self._answered.clear()
        self.refresh_bindings()
        self.play_line(self._line)
        await self._answered.wait()

    def answer(self, action: Action | None) -> None:
        """None resigns."""
        question, self.question = self.question, None
        if question is None:
            return
        if self.opened.undos:
            self.opened.undos.seats.add(question.seat)
        if action is None:
            question.resign()
        else:
            question.answer(action)
            if coach := self._active_coach:
                coach.answered(self, question.seat, question.view, action.text)
        self._heard_at = monotonic()
        self._answered.set()
        self.refresh_bindings()

    async def wait_for_enter(self, words: str, label: str) -> None:
        """Show a prompt with one button, and wait until the subclass calls `go_on`."""
        self.pacer.hurrying, self.waits_for_enter = False, True
        self._entered.clear()
        self.prompt.show(words, [label])
        self.refresh_bindings()
        await self._entered.wait()
        self.prompt.show()
        self.refresh_bindings()

    def go_on(self) -> None:
        self.waits_for_enter = False
        self._entered.set()

    # The screen's life

    def on_mount(self) -> None:
        self.pacer.set_speed(known_speed(self.app.preferences.speed))
        self.show_banner()
        self.call_after_refresh(self._begin)

    @property
    def _active_coach(self) -> Coach | None:
        return self.coach if self.coach and self.coach.is_active else None

    def show_banner(self) -> None:
        self.query_children(Banner).remove()
        if coach := self._active_coach:
            self.mount(Banner(coach.task), before=0)
        elif self.practice_title:
            self.mount(Banner(f"{self.practice_title} · not rated"), before=0)
        elif self.opened.unrated_because:
            self.mount(Banner(f"Not rated: {self.opened.unrated_because}"), before=0)

    def _begin(self) -> None:
        self.refresh_bindings()
        if not self._is_undoing:
            self._play_worker = self.run_worker(self._play_to_the_result)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        return fitted(self, super().active_bindings, self.SPARE_KEYS)

    def on_resize(self) -> None:
        self.refresh_bindings()

    def refresh_bindings(self) -> None:
        super().refresh_bindings()
        for banner in self.query_children(Banner):
            can_restart = self.check_action("undo", (True,))
            banner.offer(*("U", f"restart {self.TURN}", "undo(True)") if can_restart else ())

    def on_screen_resume(self) -> None:
        self._uncovered.set()

    def on_screen_suspend(self) -> None:
        self._uncovered.clear()

    def on_unmount(self) -> None:
        self._judge_process.close()
        # Whatever else removes the screen, such as the command palette, leaves the game.
        self._on_parting(self._parting or Parting.LEAVE)

    async def _play_to_the_result(self) -> None:
        if self._parting:
            self.app.close_screen(self)
            return
        await self.play()
        self._is_played = True
        await self._knows_what_follows.wait()
        if self._has_successor:
            self.close(Parting.ONWARD)
            return
        assert self.result is not None
        own = self.opened.leg.leg * len(self.seated) + min(self.opened.views)
        sharing = await in_background(sharing_of, self.app.store, self.result, own)
        screen = await self.result_screen(sharing.shown)
        screen.sharing = sharing
        screen.next_level = await in_background(
            level_won, self.app.store, self.plan, self.result.id
        )
        if self.keyboard_seat is not None:
            place = self.result, self.opened.leg.leg, self.keyboard_seat
            sequels = await in_background(sequels_of, self.app.store, *place)
            screen.offer(sequels, self._play_sequel, self.action_undo if self._can_undo else None)
        await self._uncovered.wait()
        self.app.push_screen(screen, self._after_result)

    def _after_result(self, parting: Parting | None) -> None:
        self.call_later(self.close, parting or Parting.LEAVE)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_asked = self.question is not None
        allowed = {
            "undo": self._can_undo and (bool(self.TURN) or not any(parameters)),
            "resign": is_asked and not self._active_coach,
            "hint": is_asked and self._has_judge,
            "hurry": not (is_asked or self.waits_for_enter),
            "reasoning": self.has_reasoning,
        }
        return allowed.get(action, True)

    def action_reasoning(self) -> None:
        names = seat_names([each.name for each in self.seated])
        self.app.push_screen(ModelMoves(self.opened.leg, names, self.match_ends))

    def action_hint(self) -> None:
        if coach := self._active_coach:
            coach.hint(self)
        else:
            self.with_hint(self._show_hint)

    def _show_hint(self) -> None:
        if (question := self.question) and self.is_active:
            self.open_hint(question, self._judge_process)

    def open_hint(self, question: Question, process: BackgroundProcess) -> None:
        hint = Hint(self.plan.ruleset, question.view, question.seat, process)
        self.lay_over(hint, self.play_line)

    def lay_over(self, hint: Screen[_T], closed: Callable[[_T | None], None]) -> None:
        """Open a dialog that is read beside the position. A subclass may make room for it."""
        self.app.push_screen(hint, closed)

    def play_line(self, line: Sequence[Step] | None) -> None:
        """The rest of a line is dropped as soon as the game is not as it expects."""
        self._line = ()
        if line and self.question and self.question.view == line[0].view:
            legal = {action.text: action for action in self.question.actions}
            if line[0].action in legal:
                self._line = line[1:]
                self.answer(legal[line[0].action])

    # Undo, and the games that follow from this one

    @property
    def _can_undo(self) -> bool:
        undos = self.opened.undos
        if undos is None or self.keyboard_seat not in undos.seats:
            return False
        return not (undos.is_closed and self._has_successor)

    async def _may_go_unrated(self, question: Confirm) -> bool:
        game = (self.app.store, self.opened.leg.tournament, self.opened.leg.number)
        if not self._is_rated or await in_background(fair_play.has_hint, *game):
            return True
        return self.is_active and await self.app.push_screen_wait(question)

    def action_undo(self, whole_turn: bool = False) -> None:
        assert self.opened.undos is not None and self.keyboard_seat is not None
        undo = Undo(self.keyboard_seat, whole_turn and bool(self.TURN))
        if self._is_rated and not self.opened.undos.is_closed:
            self._ask_before(undo)
        else:
            self._send(undo)

    @work(group="undo")
    async def _ask_before(self, undo: Undo) -> None:
        with self.app.showing_errors():
            if await self._may_go_unrated(Confirm(_UNDO_QUESTION, yes="Undo", no="Play on")):
                self._is_rated = False
                self._send(undo)

    def _send(self, undo: Undo) -> None:
        assert self.opened.undos is not None
        if not self.opened.undos.put(undo):
            self._undo_the_end(undo)
        elif not self._is_undoing:
            # Nothing more is shown or answered here. The session brings the next screen.
            self._is_undoing, self.question = True, None
            if self._play_worker:
                self._play_worker.cancel()
            waiting = partial(self.prompt.show, "The undo waits for a rival's move…")
            self.set_timer(_SLOW_UNDO_SECONDS, waiting)

    @work(group="undo the end", exclusive=True)
    async def _undo_the_end(self, undo: Undo) -> None:
        """The referee runs ahead, so the game can be over while the screen still shows play."""
        if self.result is None:
            self.notify("The game has ended. The undo follows when your rivals have finished too.")
        await self._knows_what_follows.wait()
        if game := self.result:
            leg, leave = self.opened.leg.leg, partial(self.close, Parting.LEAVE)
            practice.undo_in(self.app, game, leg, undo, self.seated, self.plan, leave)

    def _play_sequel(self, start: Start) -> None:
        """A try takes the place of the try before it, and any other game stays to come back to."""
        leave = partial(self.close, Parting.LEAVE) if self.plan.starts else None
        practice.play_from(self.app, start, self.seated, self.plan, leave)

    def action_hurry(self) -> None:
        self.pacer.hurry()

    def action_speed(self) -> None:
        self.pacer.set_speed(next_speed(self.pacer.speed))
        self.app.preferences.speed = self.pacer.speed
        self.app.preferences.save()
        self.speed_changed()

    def action_resign(self) -> None:
        dialog = Confirm(self.RESIGN_QUESTION, yes=self.RESIGN_BUTTON, no="Play on")
        self.app.confirm(dialog, lambda: self.answer(None))

    def action_leave(self) -> None:
        is_kept = (self._can_undo or not self.practice_title) and not self._active_coach
        if self.can_go_on_alone:
            self.notify("Your rivals go on, and you will be told how the race ends.")
        elif self.result is None and is_kept:
            self.notify("The game is saved. Continue it whenever you like.")
        self.close(Parting.LEAVE)
