"""Keep what is slow to make for its next use, but not too many of them, and not for long."""

from collections.abc import Hashable
from threading import Lock, Timer
from time import monotonic
from typing import Final, Generic, Protocol, TypeVar

# A cluster's worker is not always told that a tournament is over.
IDLE_SECONDS: Final = 30


class _Closable(Protocol):
    def close(self) -> None: ...


T = TypeVar("T", bound=_Closable)


class IdlePool(Generic[T]):
    """Whatever it does not keep, it closes."""

    def __init__(self, most: int) -> None:
        self._most = most
        # Each with its key and the time at which it is closed, oldest first.
        self._idle: dict[T, tuple[Hashable, float]] = {}
        self._timer: Timer | None = None
        self._lock = Lock()

    def take(self, key: Hashable) -> T | None:
        with self._lock:
            for item in reversed(self._idle):
                if self._idle[item][0] == key:
                    del self._idle[item]
                    return item
        return None

    def keep(self, key: Hashable, item: T) -> None:
        with self._lock:
            self._idle[item] = key, monotonic() + IDLE_SECONDS
        self._trim(self._most)

    def clear(self) -> None:
        self._trim(0)

    def _trim(self, most: int) -> None:
        surplus = []
        with self._lock:
            for item, (_, expiry) in list(self._idle.items()):
                if len(self._idle) <= most and (left := expiry - monotonic()) > 0:
                    if not self._timer:
                        self._timer = Timer(left, self._on_time)
                        self._timer.daemon = True
                        self._timer.start()
                    break
                del self._idle[item]
                surplus.append(item)
            if self._timer and not self._idle:
                self._timer.cancel()
                self._timer = None
        for item in surplus:
            item.close()

    def _on_time(self) -> None:
        with self._lock:
            self._timer = None
        self._trim(self._most)
