"""The worker processes that play bots' legs. They never write, and never outlive their parent."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import partial
from multiprocessing.connection import Connection, wait
from threading import Lock, Thread
from typing import Any, Final, Protocol, TypeVar

from players.base import OutageError
from players.outside.process import end_all

T = TypeVar("T")

_TRIES: Final = 5
# `ProcessPoolExecutor` refuses more there.
_MOST_ON_WINDOWS: Final = 61


def default_workers() -> int:
    """The cores that this process may use: a batch job is often given only some of them."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool(Protocol):
    """Somewhere to compute: this machine's processes, or a cluster."""

    @property
    def size(self) -> int:
        """How many jobs it runs at once."""

    def submit(self, job: Callable[..., T], *arguments: Any) -> "Future[T]": ...

    def close(self) -> None: ...


def open_pool(workers: int | None, scheduler: str | None) -> Pool:
    if scheduler is None:
        return WorkerPool(workers or default_workers())
    from tourney.running.cluster import ClusterPool

    return ClusterPool(scheduler)


class WorkerPool:
    """Starts on first use. A killed worker costs only time: its jobs are run again."""

    def __init__(self, size: int) -> None:
        self.size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._context = multiprocessing.get_context("spawn")
        # Workers exit when the far end closes, which also happens if this process is killed.
        self._lifeline, self._far_end = self._context.Pipe(duplex=False)
        self._executor: ProcessPoolExecutor | None = None
        self._lock = Lock()

    def submit(self, job: Callable[..., T], *arguments: Any) -> "Future[T]":
        outcome: Future[T] = Future()
        self._attempt(partial(job, *arguments), outcome, _TRIES)
        return outcome

    def close(self) -> None:
        """End the workers now, whatever they are doing."""
        with self._lock:
            self._far_end.close()
            if self._executor:
                self._executor.shutdown()
            self._lifeline.close()

    def _attempt(self, job: Callable[[], T], outcome: "Future[T]", tries: int) -> None:
        def settle(attempt: "Future[T]") -> None:
            error = attempt.exception()
            if error is None:
                outcome.set_result(attempt.result())
            elif not isinstance(error, BrokenExecutor):
                outcome.set_exception(error)
            elif tries == 1:
                outcome.set_exception(OutageError("the worker processes keep dying"))
            elif not self._far_end.closed:
                # The broken executor calls this while it holds its own lock.
                Thread(target=self._attempt, args=(job, outcome, tries - 1), daemon=True).start()

        with self._lock:
            if not self._far_end.closed:
                self._start(job).add_done_callback(settle)

    def _start(self, job: Callable[[], T]) -> "Future[T]":
        if self._executor:
            try:
                return self._executor.submit(job)
            except BrokenExecutor:
                self._executor.shutdown()
        self._executor = ProcessPoolExecutor(
            self.size, self._context, initializer=_serve, initargs=(self._lifeline,)
        )
        return self._executor.submit(job)


def _serve(lifeline: Connection) -> None:
    def exit_with_parent() -> None:
        wait([lifeline])
        end_all()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    Thread(target=exit_with_parent, daemon=True).start()
