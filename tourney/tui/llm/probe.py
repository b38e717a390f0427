"""A line that runs one slow request to a server at a time, and says how it is going."""

from collections.abc import Callable
from time import monotonic
from typing import Final, TypeVar

from textual import work
from textual.binding import Binding
from textual.content import Content

from players.entrant import Entrant
from players.secrets.redaction import hide_secrets
from tourney.planning.player_check import Trial, may_play_other_games, try_player
from tourney.tui.llm.transcript import transcript
from tourney.tui.shell.background import EXPLAINED, in_background
from tourney.tui.shell.dialogs import plain, refusal
from tourney.tui.shell.page import Page
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.scrolled_text import ScrolledText
from tourney.util.stopping import Stop
from tourney.util.text import counted

T = TypeVar("T")

# A `ProbePage` ends its own bindings with these.
PROBE_BINDINGS: Final = [
    Binding(key, f"scroll_probe({direction})", "Scroll the answer", show=False, priority=True)
    for key, direction in (("pageup", -1), ("pagedown", 1))
]


class Probe(ScrolledText):
    def __init__(self) -> None:
        super().__init__()
        self._stop: Stop | None = None
        self._doing = ""
        self._began = 0.0

    @property
    def busy(self) -> bool:
        return self._stop is not None

    def on_mount(self) -> None:
        self.set_interval(0.25, self._show_waiting)

    def on_unmount(self) -> None:
        if self._stop:
            self._stop.request()

    def refuse(self, reason: str) -> None:
        self.say(refusal(hide_secrets(reason)))

    def begin(self, doing: str, job: Callable[[Stop], T], then: Callable[[T], object]) -> None:
        """`job` runs in a thread, and `then` here unless it fails or is cancelled."""
        self.cancel()
        self._stop = stop = Stop()
        self._doing, self._began = doing, monotonic()
        self._show_waiting()
        self._run(job, stop, then)

    @work(group="job")
    async def _run(self, job: Callable[[Stop], T], stop: Stop, then: Callable[[T], object]) -> None:
        try:
            outcome = await in_background(job, stop)
        except EXPLAINED as error:
            self._stop = None
            self.refuse(str(error))
        else:
            self._stop = None
            self.say(Content())
            then(outcome)

    def cancel(self) -> None:
        if self._stop:
            self.workers.cancel_group(self, "job")
            self._stop.request()
            self._stop = None
            self.say(Content.styled("Cancelled.", MUTED))

    def check(self, name: str, prepare: Callable[[], tuple[Entrant, str]]) -> None:
        """Have a player make one real decision. `prepare` gives it and its ruleset."""

        def decide(stop: Stop) -> Content:
            entrant, ruleset = prepare()
            trial = try_player(entrant, ruleset, stop=stop)
            if entrant.is_outside and not trial.calls:
                return _bot_report(entrant, ruleset, trial)
            verdict = plain(f"✓ {name} chose “{trial.chosen}” in {trial.seconds:,.2f} s.")
            verdict = verdict.stylize("bold $text-success")
            if trial.failed:
                verdict = refusal(f"{name} gave no usable answer.")
            details = transcript(trial.calls, trial.faults, prompts=False)
            return Content("\n").join(filter(None, (verdict, details)))

        self.begin(f"Asking {name} for one move", decide, self.say)

    def _show_waiting(self) -> None:
        if self.busy:
            waited = f" {monotonic() - self._began:.0f} s · esc cancels"
            self.say(
                plain(f"{self._doing}…").stylize("$text-accent") + Content.styled(waited, MUTED)
            )


class ProbePage(Page[T]):
    """A page whose body holds `probe`. Going back first cancels the probe's job."""

    def __init__(self) -> None:
        super().__init__()
        self.probe = Probe()

    def action_scroll_probe(self, direction: int) -> None:
        self.probe.turn_page(direction)

    def action_back(self) -> None:
        if self.probe.busy:
            self.probe.cancel()
        else:
            super().action_back()


def _bot_report(entrant: Entrant, ruleset: str, trial: Trial) -> Content:
    if not trial.failed:
        made = f"{counted(trial.decisions, 'decision')} at {ruleset} in {trial.seconds:,.2f} s"
        return plain(f"✓ {entrant.name} made {made}, with no fault.").stylize("bold $text-success")
    lines = [refusal(f"{entrant.name} failed at decision {trial.decisions} of {ruleset}.")]
    lines += [plain(f"{fault.kind}: {fault.message}") for fault in trial.faults]
    if may_play_other_games(entrant):
        lines.append(Content.styled("If it plays another game, set its ruleset key.", MUTED))
    return Content("\n").join(lines)
