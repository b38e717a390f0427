"""The replay of a stored game."""

from collections.abc import Collection
from contextlib import suppress
from typing import ClassVar, Final, NamedTuple

from textual import work
from textual.binding import Binding, BindingType
from textual.content import Content

from rulesets.plugins import load_part
from tourney.display.names import seat_names
from tourney.results.practice import outcomes
from tourney.results.replay import recording, seeds
from tourney.results.replay.frames import Frame, Span, chapter_start
from tourney.results.replay.imported import provenance
from tourney.results.starts import StoredLeg, open_leg
from tourney.stats.field_size import is_large
from tourney.store import Store, games, pools
from tourney.store.games import StoredGame
from tourney.store.pools import Pool
from tourney.tui.play import practice
from tourney.tui.play.banner import Banner
from tourney.tui.replay.details import Details
from tourney.tui.replay.mistakes import Mistakes, stored_mistakes
from tourney.tui.replay.parts import RunsScreen, Stage
from tourney.tui.replay.timeline import Marks
from tourney.tui.replay.viewer import LAST_BINDINGS, Viewer
from tourney.tui.shell.background import EXPLAINED, in_background
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.themes import MUTED

_NEXT: Final = "The next or previous move with a model's reply or a fault"
_NEXT_FAULT: Final = "The next or previous fault"
_NEXT_MISTAKE: Final = "The next or previous mistake that the review has found"
_REVIEW_SECONDS: Final = 2
_TAKEN_OVER: Final = ("◆", "$text-primary")


class Decision(NamedTuple):
    seat: int  # as the game numbers them
    step: int


def first_seat(game: StoredGame, player: int | None = None) -> int:
    """The seat to show first: that player's, or else a person's, or a large race's best."""
    by_rank = is_large(len(game.seats))
    wanted = [(e.player_id == player, e.is_person, -e.rank * by_rank) for e in game.seats]
    return wanted.index(max(wanted))


def _about(store: Store, stored: StoredLeg) -> str:
    """Where a started game was taken from, and how it ended beside the original."""
    if stored.is_imported:
        return provenance(store, stored.game.seats[stored.leg])
    if stored.game.start is None:
        return ""
    return f"◆ From {practice.source_of(store, stored.began)} · {outcomes(store, stored)}"


class ReplayScreen(Viewer):
    HEADING = "Replay"
    HELP = """\
Each step shows a position as its player met it, and the line at the foot says what they then did.
Click that line's track to jump, or turn the wheel to step. A **✗** on it is a fault.

A model's replies and anyone's faults are beside the game on a wide screen. On a narrow one,
**Enter** shows them in its place, and the keys for moving still work.

**v** reviews the game, if it has a judge. From then on a **▼** marks each mistake of the seat that
you look from, and the details show the better line.

**t** takes over from the move that is shown, by hand or with any player, as practice that is not
rated. In the replay of such a game, a **◆** marks where the take-over began.

An imported run has no moves, so each step is a whole floor. **t** plays its seed from the
beginning, and **r** plays one of its fights with fresh luck.

Where the game has a lab, **L** opens it with the setup of the part that is shown.

A person's later game on this seed will not be rated, since its luck has now been seen.
"""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "other_run(1)", "run", tooltip="The next entrant's run, at this {chapter}"),
        Binding("shift+tab", "other_run(-1)", show=False),
        Binding("enter", "details", "details", tooltip="Show or hide the move's details"),
        Binding("p", "prompts", "prompt", show=False, tooltip="Show or hide the whole prompt"),
        Binding("pageup", "page(-1)", "scroll", show=False, tooltip="Scroll the details"),
        Binding("pagedown", "page(1)", "scroll", show=False, tooltip="Scroll the details"),
        Binding("n", "next(1)", "next", show=False, tooltip=_NEXT),
        Binding("N", "next(-1)", "next", show=False, tooltip=_NEXT),
        Binding("f", "next(1, True)", "fault", show=False, tooltip=_NEXT_FAULT),
        Binding("F", "next(-1, True)", "fault", show=False, tooltip=_NEXT_FAULT),
        Binding("b", "mistake(1)", "mistake", show=False, tooltip=_NEXT_MISTAKE),
        Binding("B", "mistake(-1)", "mistake", show=False, tooltip=_NEXT_MISTAKE),
        Binding("h", "runs", "{measure}", tooltip="Compare the runs' {measure}, and choose one"),
        Binding("v", "review", "review", tooltip="The decisions that cost the most"),
        Binding("t", "take_over", "take over", tooltip="Play on from here, by hand or otherwise"),
        Binding("r", "again", "again", tooltip="Play this {part} again, with the same luck"),
        Binding("R", "again(True)", "fresh", show=False, tooltip="The same, with fresh luck"),
        Binding("L", "lab", "lab", show=False, tooltip="Try variations of this {part} in the lab"),
        *LAST_BINDINGS,
    ]

    def __init__(
        self,
        game: StoredGame,
        player: int | None = None,
        reviewed: Decision | None = None,
        at: Decision | None = None,
    ) -> None:
        """It looks from that player's seat, or else a person's. A review opens it at `reviewed`."""
        super().__init__()
        self._reviewed = reviewed
        self._at = at or reviewed
        self._mistakes = Mistakes()
        self._runs_screen: type[RunsScreen] | None = None
        self.game = game
        self.names = seat_names([seat.name for seat in game.seats])
        self._first_seat = self._at.seat if self._at else first_seat(game, player)
        self.leg = 0
        self._pool: Pool | None = None
        self._stored: StoredLeg | None = None
        self._details = Details()

    def on_mount(self) -> None:
        self._open()
        if self._reviewed:  # the review may still be at work beneath it
            self.set_interval(_REVIEW_SECONDS, self._read_mistakes)

    def on_screen_resume(self) -> None:
        self._read_mistakes()

    @work(exclusive=True, group="mistakes")
    async def _read_mistakes(self) -> None:
        if self.stage and self.is_active and self._mistakes.judge:
            leg = self.leg
            with suppress(*EXPLAINED):  # the review itself reports what is wrong
                found = await in_background(stored_mistakes, self.app.store, self.game, leg)
                if leg == self.leg and found != self._mistakes:
                    self._mistakes = found
                    self.refresh_bindings()
                    self.redraw()

    @work
    async def _open(self) -> None:
        store = self.app.store
        try:
            await in_background(seeds.reveal, store, self.game, self.app.preferences.name)
            pool = await in_background(pools.get, store, self.game.pool_id)
            leg, seat = divmod(self._first_seat, pool.rules.seats)
            await self._load(leg)
            self._runs_screen = load_part(pool.ruleset, "runs_screen")
            self._pool = pool
        except EXPLAINED as error:
            self.call_later(self._give_up, str(error))
        else:
            self.call_later(self._begin, pool, seat)

    def _give_up(self, reason: str) -> None:
        self.app.close_screen(self)
        self.app.show_error(reason)

    async def _load(self, leg: int) -> None:
        store = self.app.store
        loaded = await in_background(recording.load, store, self.game, leg)
        stored = await in_background(open_leg, store, self.game, leg, loaded.frames)
        mistakes = await in_background(stored_mistakes, store, self.game, leg)
        about = await in_background(_about, store, stored)
        self.leg, self.recording, self._stored, self._mistakes = leg, loaded, stored, mistakes
        await self.query_children(Banner).remove()
        if about:
            await self.mount(Banner(about), before=0)

    @property
    def _taken_over_at(self) -> int:
        return len(self._stored.began.actions) if self._stored else 0

    async def _begin(self, pool: Pool, seat: int) -> None:
        await self.query_one("#room").mount(self._details)
        await self.set_stage(pool.ruleset, self._leg_names(), seat)
        self.set_class(self._has_details and self.has_class("-wide"), "-details")
        self.refresh_bindings()
        self.go(self._at.step if self._at else self._taken_over_at)

    def _leg_names(self) -> list[str]:
        assert self._pool is not None
        return [self.names[seat] for seat in recording.seats_of(self._pool, self.leg)]

    @property
    def _has_details(self) -> bool:
        return bool(self.recording.calls or self.recording.faults or self._mistakes.by_step)

    def game_words(self) -> dict[str, str]:
        measure = self._runs_screen.MEASURE if self._runs_screen else ""
        part = self._span.until if self._span else ""
        return super().game_words() | {"measure": measure, "part": part}

    @property
    def _span(self) -> Span | None:
        return self._stored.span_at(self.step) if self._stored else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "other_run" | "runs" | "review" | "take_over" | "again" if not self.stage:
                return False
            case "other_run":
                return self._pool is not None and self._pool.rules.is_race and len(self.names) > 1
            case "runs":
                return self._runs_screen is not None
            case "mistake" if self._stored and self._stored.is_imported:
                return False
            case "review" | "mistake":
                return self._mistakes.judge is not None
            case "again":
                return self._span is not None
            case "lab":
                return bool(self._span and self._pool and load_part(self._pool.ruleset, "lab"))
            case "details":
                return self._has_details or self.has_class("-details")
            case "next" | "page":
                return self._has_details
            case "prompts":
                return bool(self.recording.calls)
        return True

    def go(self, step: int) -> None:
        span = self._span
        super().go(step)
        # Rebuilding the footer is too slow to do at every step.
        if (span is None) != (self._span is None):
            self.refresh_bindings()

    def redraw(self) -> None:
        super().redraw()
        if self.stage and self.has_class("-details"):
            title = super().caption(self.stage, self.frames[self.step])
            self._details.show(self.recording, self._mistakes, self.stage, title)

    def marks(self, stage: Stage) -> Marks:
        mistakes = {step: ("▼", colour) for step, colour in self._mistakes.marks(stage).items()}
        began = {self._taken_over_at: _TAKEN_OVER} if self._taken_over_at else {}
        return {**mistakes, **began, **super().marks(stage)}

    def caption(self, stage: Stage, frame: Frame) -> Content:
        caption = super().caption(stage, frame)
        if self._pool and self.step in (0, len(self.frames) - 1):
            for seat in recording.seats_of(self._pool, self.leg):
                if self.game.seats[seat].forfeited:
                    caption += plain(f"  {self.names[seat]} forfeits").stylize("$text-error")
        if 0 < self.step == self._taken_over_at:
            caption = Content.assemble(_TAKEN_OVER, " ", caption)
        if stage.hides(frame.seat):
            return caption
        caption = self._mistakes.remark(stage) + caption
        if faults := self.recording.faults.get(self.step):
            kinds = ", ".join(dict.fromkeys(fault.kind for _, fault in faults))
            return caption + Content.styled(f"  ✗ {kinds}", "$text-error")
        asked = self.step in self.recording.calls and not self.has_class("-details")
        return caption + Content.styled("  ⏎ reply" * asked, MUTED)

    def action_take_over(self) -> None:
        if self.stage:
            self.seek(self.step)
            practice.take_over(self.app, self.game, self.leg, self.step, self.stage.seat)

    def action_again(self, fresh_luck: bool = False) -> None:
        if self.stage:
            self.seek(self.step)
            place = self.game, self.leg, self.step, self.stage.seat
            practice.play_again(self.app, *place, fresh_luck=fresh_luck)

    def action_lab(self) -> None:
        if self._stored and (span := self._span):
            self.seek(self.step)
            with self.app.showing_errors():
                start = self._stored.start_again(span, fresh_luck=True)
                start = start._replace(name=f"{span.name} of game {self.game.id}")
                self.app.push_screen(load_part(start.ruleset, "lab")(start))

    def action_details(self) -> None:
        self.toggle_class("-details")
        self.redraw()

    def action_prompts(self) -> None:
        self._details.prompts = not (self._details.prompts and self.has_class("-details"))
        self.add_class("-details")
        self.redraw()

    def action_page(self, direction: int) -> None:
        self._details.turn_page(direction)

    def action_next(self, direction: int, faults_only: bool = False) -> None:
        steps = {*self.recording.faults, *(() if faults_only else self.recording.calls)}
        self._seek_nearest(steps, direction, "fault" if faults_only else "reply or fault")

    def action_mistake(self, direction: int) -> None:
        if not self._mistakes.by_step:
            self.notify("No mistake is known yet. Press v to review the game.", timeout=3)
        elif self.stage:
            self._seek_nearest(self._mistakes.marks(self.stage), direction, "known mistake")

    def _seek_nearest(self, steps: Collection[int], direction: int, sought: str) -> None:
        ahead = [step for step in steps if (step - self.step) * direction > 0]
        if ahead:
            self.seek(min(ahead, key=lambda step: abs(step - self.step)))
        else:
            side = "after" if direction > 0 else "before"
            self.notify(f"There is no {sought} {side} this move.", timeout=2)

    def action_review(self) -> None:
        if self._reviewed:
            self.dismiss()
        elif self.stage and self._pool:
            self.app.review(self.game, recording.seats_of(self._pool, self.leg)[self.stage.seat])

    @work(exclusive=True, group="runs")
    async def action_runs(self) -> None:
        assert self._runs_screen is not None
        with self.app.showing_errors():
            by_seat = await in_background(games.matches, self.app.store, self.game.id)
            runs = [run.details or {} for (run,) in by_seat]
            screen = self._runs_screen(self.game, runs, self.leg)
            if place := await self.app.push_screen_wait(screen):
                self._switch_run(*place)

    def action_other_run(self, direction: int) -> None:
        self._switch_run((self.leg + direction) % len(self.names))

    @work(exclusive=True, group="run")
    async def _switch_run(self, leg: int, chapter: int | None = None) -> None:
        with self.app.showing_errors():
            assert self.stage is not None
            sought = self.frames[self.step].chapter if chapter is None else chapter
            await self._load(leg)
            self.stage.names = self._leg_names()
            self.refresh_bindings()
            self.go(chapter_start(self.frames, sought))
