"""Keep the status files up to date with the legs that this process referees."""

from collections.abc import Sequence
from contextlib import closing
from threading import Event, Lock, Thread
from time import monotonic, perf_counter, process_time
from typing import Final

from tourney.core.record import LegRecord
from tourney.core.referee import WORKER_HOST, Referee
from tourney.core.schedule import Leg
from tourney.core.updates import LegId, SeatStatus
from tourney.running.status_files import LegStatus, StatusFiles

# A worker's job that is over sooner writes nothing, so fast games pay nothing.
_WRITE_SECONDS: Final = 0.25


class Reporter:
    """Writes the status of its legs from a thread of its own, so that no referee waits for it."""

    def __init__(self, status_files: StatusFiles) -> None:
        self._status_files = status_files
        self._in_play: dict[LegId, tuple[Referee, float]] = {}
        self._waits: dict[LegId, SeatStatus] = {}
        self._written: dict[LegId, LegStatus] = {}
        self._lock = Lock()
        self._closed = Event()
        Thread(target=self._keep_writing, name="reporter", daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._closed.set()

    def play(self, leg: LegId, referee: Referee) -> LegRecord:
        with self._lock:
            self._in_play[leg] = referee, monotonic()
        try:
            return referee.play()
        finally:
            with self._lock:
                # It may be long until its game is stored, and a watcher wants to see the end.
                if leg in self._written:
                    self._write(leg, over=True)
                for known in (self._in_play, self._waits, self._written):
                    known.pop(leg, None)

    def note_wait(self, status: SeatStatus) -> None:
        with self._lock:
            self._waits[status.leg] = status

    def _keep_writing(self) -> None:
        while not self._closed.wait(_WRITE_SECONDS):
            with self._lock:
                for leg in self._in_play:
                    self._write(leg, over=False)

    def _write(self, leg: LegId, over: bool) -> None:
        referee, began = self._in_play[leg]
        names = tuple(each.name for each in referee.leg.entrants)
        has_person = any(each.is_person for each in referee.leg.entrants)
        # Even a count of the moves would tell a person that a rival decided something in secret.
        actions = () if has_person else tuple(referee.actions)
        wait = self._waits.get(leg)
        waiting = wait if wait and wait.text else None
        status = LegStatus(leg, referee.leg.seed, names, has_person, began, actions, over, waiting)
        if status != self._written.get(leg) and not self._closed.is_set():
            self._written[leg] = status
            self._status_files.write(status)


def play_and_report(
    status_files: StatusFiles, legs: Sequence[tuple[LegId, Leg]]
) -> tuple[list[LegRecord], float]:
    """`play_legs` for a worker on this machine, which can write the status files."""
    # On a busy machine the wall clock would make jobs tiny, and sending and storing them costly.
    is_all_here = not any(each.is_outside for _, leg in legs for each in leg.entrants)
    timer = process_time if is_all_here else perf_counter
    began = timer()
    with closing(Reporter(status_files)) as reporter:
        records = [reporter.play(place, Referee(leg, WORKER_HOST)) for place, leg in legs]
    return records, timer() - began
