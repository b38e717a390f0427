"""A running tournament on stderr: its progress, what it has spent, and who is waiting and why."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from threading import Lock
from time import monotonic
from typing import Final

from rich.console import Group
from rich.live import Live
from rich.text import Text

from tourney.cli.output import progress_bar, remark
from tourney.core.updates import ItemsScored, LegId, Listener, Notice, Progress, SeatStatus, Update
from tourney.util.text import counted, money, printable

_MOST_WAITS_SHOWN: Final = 4
_GAME: Final = "game"


class ProgressDisplay:
    def __init__(self, done: int, total: int, unit: str = _GAME) -> None:
        self.bar = progress_bar()
        self._unit = unit
        self._task = self.bar.add_task(f"{unit}s", total=total, completed=done)
        self._waits: dict[tuple[LegId, int], SeatStatus] = {}
        self._lock = Lock()

    def hear(self, update: Update) -> None:
        with self._lock:
            if isinstance(update, Progress):
                cost = money(update.cost, update.currency)
                spent = f" · {counted(update.calls, 'call')} · cost {cost}"
                description = f"{self._unit}s{spent if update.calls else ''}"
                self.bar.update(self._task, completed=update.done, description=description)
            elif isinstance(update, ItemsScored):
                self.bar.update(
                    self._task, completed=update.done, total=update.total, description="item scores"
                )
            elif isinstance(update, Notice):
                remark(f"Warning: {update.text}.")
            elif isinstance(update, SeatStatus):
                self._waits.pop((update.leg, update.seat), None)
                if update.text:
                    self._waits[update.leg, update.seat] = update
                    # A log has no countdown, and still must not look frozen.
                    if not self.bar.console.is_terminal:
                        remark(_waiting(update, self._unit))

    def __rich__(self) -> Group:
        waits = list(self._waits.values())
        lines = [_waiting(status, self._unit) for status in waits[:_MOST_WAITS_SHOWN]]
        if len(waits) > len(lines):
            lines.append(f"and {len(waits) - len(lines)} more")
        return Group(self.bar, *(Text(printable(line)) for line in lines))


@contextmanager
def following(done: int, total: int, unit: str = _GAME) -> Iterator[Listener]:
    """`unit` is what is counted and numbered. Only a game has seats."""
    display = ProgressDisplay(done, total, unit)
    console = display.bar.console
    if not console.is_terminal:
        yield display.hear
        return
    with Live(display, console=console, transient=True, redirect_stdout=False):
        yield display.hear


def _waiting(status: SeatStatus, unit: str) -> str:
    seconds = max(0, ceil((status.until or 0) - monotonic()))
    seat = f", seat {status.seat + 1}" if unit == _GAME else ""
    return f"{unit} {status.leg.number}{seat}: {status.text} in {seconds} s"
