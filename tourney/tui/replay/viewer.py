"""What replaying and watching share: a stage, a timeline, and the keys that move through frames."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import Screen

from rulesets.plugins import load_part
from tourney.display.names import shortened
from tourney.results.replay.frames import Frame, skip
from tourney.results.replay.recording import Recording
from tourney.tui.play.pacing import BEAT_BY_SPEED, known_speed, next_speed
from tourney.tui.replay.parts import Stage
from tourney.tui.replay.text import SimpleStage, TextStage
from tourney.tui.replay.timeline import Marks, Timeline
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import Help
from tourney.tui.shell.footer import KeysFooter, fitted
from tourney.tui.shell.themes import MUTED

_TICK_SECONDS: Final = 0.1
_MOVE: Final = Binding.Group("move", compact=True)
_SKIP: Final = Binding.Group("skip", compact=True)
_BY_MOVE: Final = "A move back or on"
_BY_CHAPTER: Final = "A {chapter} back or on"
_BY_SECTION: Final = "A {section} back or on"
# They leave the footer in this order when it has no room for them.
_SPARE_KEYS: Final = ("space", "d", "up", "o", "h", "tab")
# A subclass ends its own bindings with these, which puts them last in the footer.
LAST_BINDINGS: Final = [
    Binding("question_mark,f1", "help", "help", tooltip="This help"),
    Binding("escape", "dismiss", "back", tooltip="Go back"),
]


class Viewer(Screen[None]):
    HEADING: ClassVar[str]
    HELP: ClassVar[str]  # Markdown

    CSS_PATH: ClassVar = ["replay.tcss"]
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "move", group=_MOVE, tooltip=_BY_MOVE),
        Binding("right", "step(1)", "move", group=_MOVE, tooltip=_BY_MOVE),
        Binding("up", "skip(-1)", "skip", group=_SKIP, tooltip=_BY_CHAPTER),
        Binding("down", "skip(1)", "skip", group=_SKIP, tooltip=_BY_CHAPTER),
        Binding("comma", "skip(-1, True)", "skip", show=False, tooltip=_BY_SECTION),
        Binding("full_stop", "skip(1, True)", "skip", show=False, tooltip=_BY_SECTION),
        Binding("home", "start", "start", show=False, tooltip="Go to the start"),
        Binding("end", "end", "end", show=False, tooltip="Go to the end"),
        Binding("space", "play", "play", tooltip="Play on by itself, or pause"),
        Binding("s", "speed", "speed", show=False, tooltip="Change how fast it plays"),
    ]

    app: BaseApp

    def __init__(self) -> None:
        super().__init__()
        self.recording = Recording(())
        self.step = 0
        self.playing = False
        self.stage: Stage | None = None
        self.timeline = Timeline()
        self._room = Horizontal(id="room")
        self._speed = "normal"
        self._shown_at = monotonic()

    def compose(self) -> ComposeResult:
        yield self._room
        yield self.timeline
        yield KeysFooter()

    def on_mount(self) -> None:
        self._speed = known_speed(self.app.preferences.speed)
        self.set_interval(_TICK_SECONDS, self._play_on)

    @property
    def frames(self) -> Sequence[Frame]:
        return self.recording.frames

    def game_words(self) -> dict[str, str]:
        """The words that fill the braces in this screen's bindings."""
        stage = self.stage or Stage
        return {"chapter": stage.CHAPTER, "section": stage.SECTION}

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        active, words = super().active_bindings, self.game_words()
        for key, each in active.items():
            if each.node is self:
                description = each.binding.description.format_map(words)
                tooltip = each.binding.tooltip.format_map(words)
                worded = replace(each.binding, description=description, tooltip=tooltip)
                active[key] = each._replace(binding=worded)
        return fitted(self, active, _SPARE_KEYS)

    def on_resize(self) -> None:
        self.refresh_bindings()

    async def set_stage(self, ruleset: str, names: Sequence[str], seat: int = 0) -> None:
        """Call this once there is a recording."""
        as_text = partial(TextStage if load_part(ruleset, "replay") else SimpleStage, ruleset)
        stage_type: Callable[..., Stage] = load_part(ruleset, "stage") or as_text
        stage = stage_type(self.frames, names, seat)
        await self._room.mount(stage, before=0)
        self.stage = stage
        stage.focus()

    def go(self, step: int) -> None:
        self.step = max(0, min(step, len(self.frames) - 1))
        self._shown_at = monotonic()
        self.redraw()

    def redraw(self) -> None:
        if self.stage:
            self.stage.show(self.frames, self.step)
            self.timeline.say(self.caption(self.stage, self.frames[self.step]))
            last = len(self.frames) - 1
            self.timeline.place(self.step, last, self.playing, self.marks(self.stage))

    def marks(self, stage: Stage) -> Marks:
        return dict.fromkeys(self.recording.faults, ("✗", "$text-error"))

    def caption(self, stage: Stage, frame: Frame) -> Content:
        if interlude := stage.interlude(frame):
            return Content.styled(interlude, MUTED)
        if stage.hides(frame.seat) and frame.secret:
            return Content.styled("A rival decides in secret", MUTED)
        name = shortened(stage.names[frame.seat or 0], 16)
        if frame.action:
            return Content.assemble((name, "bold"), ": ", (frame.words, "bold $text-accent"))
        if frame.seat is not None:
            return Content.styled("Waiting for the next move…", MUTED)
        return Content.styled("The end" if len(stage.names) > 1 else f"{name}: the end", "bold")

    def _play_on(self) -> None:
        due = monotonic() - self._shown_at >= BEAT_BY_SPEED[self._speed]
        if self.playing and self.is_active and due and self.stage:
            if self.step + 1 < len(self.frames):
                self.go(self.step + 1)
            elif self.frames[-1].seat is None:
                self.playing = False
                self.redraw()

    def seek(self, step: int) -> None:
        """Moving by hand pauses."""
        self.playing = False
        self.go(step)

    def on_stage_changed(self) -> None:
        self.redraw()

    def on_timeline_sought(self, event: Timeline.Sought) -> None:
        self.seek(event.step)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def action_step(self, direction: int) -> None:
        self.seek(self.step + direction)

    def action_skip(self, direction: int, by_section: bool = False) -> None:
        self.seek(skip(self.frames, self.step, direction, by_section))

    def action_start(self) -> None:
        self.seek(0)

    def action_end(self) -> None:
        self.seek(len(self.frames))

    def action_play(self) -> None:
        self.playing = not self.playing
        self.redraw()

    def action_speed(self) -> None:
        self._speed = next_speed(self._speed)
        self.notify(f"Speed: {self._speed}", timeout=1.5)

    def action_help(self) -> None:
        self.app.push_screen(Help(self.HEADING, self.HELP))
