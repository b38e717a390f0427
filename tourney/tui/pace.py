"""How long a tournament has left, from how fast its games have come in lately."""

from collections import deque
from typing import Final

_WINDOW_SECONDS: Final = 60


class Pace:
    def __init__(self) -> None:
        self._done: int | None = None
        # When the count changed. The first count is not among them, so start-up is left out.
        self._changes: deque[tuple[float, int]] = deque()

    def note(self, now: float, done: int) -> None:
        if self._done is not None and done != self._done:
            self._changes.append((now, done))
        self._done = done
        while len(self._changes) > 2 and self._changes[0][0] < now - _WINDOW_SECONDS:
            self._changes.popleft()

    def seconds_left(self, total: int) -> float | None:
        if len(self._changes) < 2:
            return None
        (start, first), (end, last) = self._changes[0], self._changes[-1]
        return (total - last) * (end - start) / (last - first)


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    minutes = round(seconds / 60)
    return f"{minutes} min" if minutes < 90 else f"{minutes // 60:,} h {minutes % 60} min"
