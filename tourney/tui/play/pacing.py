"""The referee runs ahead, and a pacer slows the screen to what a person can follow."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import Final

# Seconds in a beat, which is how long one move stays before the next. In the speed key's order.
BEAT_BY_SPEED: Final = {"normal": 0.9, "fast": 0.35, "instant": 0.0, "slow": 1.6}
# A key that comes sooner than this after a new position was meant for the one before.
DOUBLED_KEY_SECONDS = 0.3
# Digits that come sooner than this after one another are one number.
NUMBER_SECONDS = 1.5


def known_speed(speed: str) -> str:
    return speed if speed in BEAT_BY_SPEED else "normal"


def next_speed(speed: str) -> str:
    speeds = list(BEAT_BY_SPEED)
    return speeds[(speeds.index(speed) + 1) % len(speeds)]


class Pacer:
    def __init__(self) -> None:
        self.speed = "normal"
        self.hurrying = False
        self._shown_at = monotonic()
        self._changed = asyncio.Event()

    def set_speed(self, speed: str) -> None:
        self.speed = speed
        self._changed.set()

    def hurry(self) -> None:
        """Hold nothing until `hurrying` is cleared."""
        self.hurrying = True
        self._changed.set()

    def mark(self) -> None:
        """Something new is on the screen."""
        self._shown_at = monotonic()

    async def hold(self, beats: float) -> None:
        """Until it has been there this long. Time that a rival spent thinking counts."""
        while not self.hurrying:
            left = self._shown_at + beats * BEAT_BY_SPEED[self.speed] - monotonic()
            if left <= 0:
                return
            self._changed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self._changed.wait()
