"""A clock that stands still while the process is suspended, so that Ctrl+Z makes nobody late."""

from collections.abc import Iterator
from math import inf
from threading import Lock, Thread
from time import perf_counter, sleep
from typing import Final

_TICK: Final = 0.05
# Far longer than a busy machine keeps a thread waiting.
_LONGEST_GAP: Final = 0.5


class _Clock:
    """A thread checks it at every tick, so a long gap between two checks was a suspension."""

    def __init__(self) -> None:
        self._lock = Lock()
        # The time of the last check, and the seconds suspended before it. They change together.
        self._checked = (-inf, 0.0)

    def read(self) -> float:
        """A referee calls it twice a move, so it takes the lock only once a tick."""
        last, suspended = self._checked
        now = perf_counter()
        return now - suspended if now - last < _TICK else self._check()

    def _check(self) -> float:
        with self._lock:
            last, suspended = self._checked
            now = perf_counter()
            if last == -inf:
                Thread(target=self._tick, name="clock", daemon=True).start()
            elif now - last > _LONGEST_GAP:
                suspended += now - last - _TICK  # it may have been read for a tick more
            self._checked = now, suspended
            return now - suspended

    def _tick(self) -> None:
        while True:
            sleep(_TICK)
            self._check()


now: Final = _Clock().read


def waits(seconds: float) -> Iterator[float]:
    """Timeouts to wait on in turn, until that many seconds have passed on this clock."""
    end = now() + seconds
    while (left := end - now()) > 0:
        yield left
