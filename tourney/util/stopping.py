"""A signal to stop that also wakes whoever is waiting for something else."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, InvalidStateError, wait
from contextlib import suppress
from math import inf
from threading import Thread
from time import monotonic
from typing import Any, Final, TypeVar

T = TypeVar("T")

# Windows delivers Ctrl+C only between waits.
_LONGEST_WAIT: Final = 0.25


class Stop:
    def __init__(self) -> None:
        self._signal: Future[None] = Future()

    def request(self) -> None:
        with suppress(InvalidStateError):
            self._signal.set_result(None)

    def on_request(self, callback: Callable[[], object]) -> None:
        self._signal.add_done_callback(lambda _: callback())

    @property
    def requested(self) -> bool:
        return self._signal.done()

    def wait_for_any(self, futures: "list[Future[Any]]", timeout: float | None = None) -> None:
        deadline = inf if timeout is None else monotonic() + timeout
        while True:
            seconds = min(_LONGEST_WAIT, deadline - monotonic())
            done, _ = wait([*futures, self._signal], seconds, FIRST_COMPLETED)
            if done or monotonic() >= deadline:
                return

    def result_of(self, future: "Future[T]") -> T:
        """Wait for the result, or raise `CancelledError` as soon as a stop is requested."""
        self.wait_for_any([future])
        if not future.done():
            raise CancelledError
        return future.result()


def result_of(future: "Future[T]") -> T:
    """As `future.result()`, but Ctrl+C ends the wait on every system."""
    return Stop().result_of(future)


def in_thread(job: Callable[[], T]) -> "Future[T]":
    """Unlike an executor's threads, this one cannot hold up the exit."""
    outcome: Future[T] = Future()

    def run() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(job())
            except BaseException as error:
                outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome
