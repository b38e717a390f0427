"""A signal to stop that also wakes whoever is waiting for something else."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, InvalidStateError, wait
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")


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
        wait([*futures, self._signal], timeout, FIRST_COMPLETED)

    def wait_for(self, future: "Future[Any]", seconds: float) -> None:
        """Until it is done, or for that long. A stop raises `CancelledError`."""
        self.wait_for_any([future], seconds)
        if self.requested:
            raise CancelledError

    def result_of(self, future: "Future[T]") -> T:
        """Wait for the result, or raise `CancelledError` as soon as a stop is requested."""
        self.wait_for_any([future])
        if not future.done():
            raise CancelledError
        return future.result()
