"""Keep slow work off the interface's thread."""

import asyncio
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import Any, Final, ParamSpec, TypeVar

from players.base import HaltError, OutageError
from rulesets.errors import InputError
from tourney.util.errors import TourneyError
from tourney.util.stopping import in_thread
from tourney.util.workers import WorkerPool

P = ParamSpec("P")
T = TypeVar("T")

# The failures whose message is meant for the user.
EXPLAINED: Final = (InputError, TourneyError, HaltError, OutageError, OSError)


async def in_background(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Like `asyncio.to_thread`, except that work which is still waiting cannot hold up the exit."""
    return await asyncio.wrap_future(in_thread(partial(work, *args, **kwargs)))


class BackgroundProcess:
    """For work that would slow the interface even from a thread. It is kept for the next job."""

    def __init__(self) -> None:
        self._pool: WorkerPool | None = None

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        """Cancelling this ends the process."""
        self._pool = self._pool or WorkerPool(1)
        try:
            return await asyncio.wrap_future(self._pool.submit(job, *arguments))
        except asyncio.CancelledError:
            self.close()
            raise

    def close(self) -> None:
        """Returns at once."""
        if self._pool:
            Thread(target=self._pool.close, daemon=True).start()
            self._pool = None
