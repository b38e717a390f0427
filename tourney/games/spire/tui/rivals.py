"""The line that tells how each rival left the floor that the person has last finished."""

import sys
from collections.abc import Sequence
from typing import Final

from textual.content import Content
from textual.widget import Widget

from rulesets.spire.view import View
from tourney.core.start import ReplayError
from tourney.core.updates import LegOpened
from tourney.display.names import seat_names, shortened
from tourney.games.spire.floor_comparison import NamedRun
from tourney.games.spire.floors import FloorPlayed, floors_of
from tourney.running.rivals import Rival, rivals_in
from tourney.tui.shell.background import EXPLAINED, in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.themes import MUTED

_POLL_SECONDS: Final = 0.5
_LONGEST_NAME: Final = 16
_MOST_CHOICES: Final = 3
ANY_FLOOR: Final = sys.maxsize
_ENDINGS: Final = {"died": "died", "resigned": "gave up"}


class RivalsLine(Widget):
    DEFAULT_CSS = """
    RivalsLine {
        height: 1;
        padding: 0 1;
        text-wrap: nowrap;
        text-overflow: ellipsis;
    }
    """

    app: BaseApp

    def __init__(self, opened: LegOpened) -> None:
        super().__init__()
        self._opened = opened
        self._rivals: list[Rival] | None = None
        bots = [each.name for each in opened.fixture.entrants if not each.is_person]
        self._runs = [NamedRun(name, ()) for name in seat_names(bots)]
        self._is_reading = False
        # One fight has no floors to compare.
        self._is_race = not opened.fixture.legs[0].start.until
        self.display = self._is_race and bool(bots)
        self.follow(opened.views[0])

    def follow(self, view: View) -> None:
        """`view` is the one that the person is shown."""
        self._floor = view.history[-1].number if view.history else None
        self.refresh()

    def follow_to_the_end(self) -> None:
        """For when the person's run is over, and nothing is ahead of them."""
        self._floor = ANY_FLOOR
        self.refresh()

    def on_mount(self) -> None:
        if self._is_race:
            self.set_interval(_POLL_SECONDS, self._poll)
            self._poll()

    def render(self) -> Content:
        return race_line(self._runs, self._floor, self.size.width)

    def _poll(self) -> None:
        is_wanted = self._rivals is None or any(_is_behind(run, self._floor) for run in self._runs)
        if is_wanted and not self._is_reading:
            self._is_reading = True
            self.run_worker(self._update())

    async def _update(self) -> None:
        try:
            self._runs = await in_background(self._read)
        except (*EXPLAINED, ReplayError):  # a rival's damaged run must not end the person's
            self.display = False
            return
        self._is_reading, self.display = False, bool(self._runs)
        self.refresh()

    def _read(self) -> list[NamedRun]:
        runs = self._runs
        if self._rivals is None:
            self._rivals = rivals_in(self.app.store, self._opened.leg, self._opened.fixture)
            names = seat_names([each.name for each in self._rivals])
            runs = list(map(_run_of, names, self._rivals))
        return [
            _run_of(run.name, rival) if _is_behind(run, self._floor) and rival.catch_up() else run
            for run, rival in zip(runs, self._rivals, strict=True)
        ]


def race_line(runs: Sequence[NamedRun], floor: int | None, width: int) -> Content:
    """It depends on nothing after that floor. The choices give way first where room is short."""
    # A race from a position has no floors before it.
    if floor is None or all(run.floors and run.floors[0].number > floor for run in runs):
        return plain(f"Racing {', '.join(run.name for run in runs)}").stylize(MUTED)
    told = [_MOST_CHOICES] * len(runs)
    while True:
        parts = [_part(run, floor, most) for run, most in zip(runs, told, strict=True)]
        heading = f"Floor {floor}  " * (floor != ANY_FLOOR)
        line = Content.assemble((heading, MUTED), Content(" · ").join(parts))
        if line.cell_length <= width or not any(told):
            return line
        # From the first, as the usual rivals end with the strongest.
        told[told.index(max(told))] -= 1


def _part(run: NamedRun, floor: int, most_choices: int) -> Content:
    name = plain(f"{shortened(run.name, _LONGEST_NAME)}: ").stylize("bold")
    last = next((each for each in reversed(run.floors) if each.number <= floor), None)
    if last and last.ending in _ENDINGS:
        return name + Content.styled(f"{_ENDINGS[last.ending]} on floor {last.number}", MUTED)
    if last and last.ending:
        return name + f"won with {last.hp} HP"
    if floor == ANY_FLOOR:
        return name + (f"past floor {last.number} with {last.hp} HP" if last else "starting")
    if not last or last.number < floor:
        return name + Content.styled(
            "not there yet" if _is_behind(run, floor) else "skipped it", MUTED
        )
    return name + plain(", ".join([f"{last.hp} HP", *_news(last)[:most_choices]]))


def _news(floor: FloorPlayed) -> list[str]:
    """What came of an event. Only Neow's options have names that a player would know."""
    choices = list(dict.fromkeys(floor.choices))
    outcomes = [each for each in choices if not each.startswith("chose ")]
    return outcomes or ([f"left {floor.name}"] if floor.room == "event" else choices)


def _is_behind(run: NamedRun, floor: int | None) -> bool:
    if floor is None:
        return False
    return not run.floors or (run.floors[-1].number < floor and not run.floors[-1].ending)


def _run_of(name: str, rival: Rival) -> NamedRun:
    return NamedRun(name, floors_of(rival.frames) if rival.frames else ())
