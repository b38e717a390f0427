"""The worker processes that play bots' legs. They never write, and never outlive their parent."""

import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from importlib.machinery import ModuleSpec
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from pathlib import Path
from threading import Lock, Thread
from time import monotonic
from traceback import format_exc
from typing import Any, Final, Protocol, TypeVar

from players.base import OutageError
from players.files import pinned_files
from players.outside.process import end_all
from players.secrets.folders import knowing_private_folders
from players.secrets.values import knowing_key_variables
from tourney.util.garbage import collect_seldom

T = TypeVar("T")

_TRIES: Final = 5
# For a worker to end its bots and exit. Compiled code can keep it from noticing that it should.
_GRACE_SECONDS: Final = 2
_SPAWN: Final = multiprocessing.get_context("spawn")
_SPAWNING: Final = Lock()


def default_workers() -> int:
    """The cores that this process may use: a batch job is often given only some of them."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers(Protocol):
    """Somewhere to compute: this machine's processes, or a cluster."""

    @property
    def size(self) -> int:
        """How many jobs it runs at once."""

    def submit(self, job: Callable[..., T], *arguments: Any) -> "Future[T]": ...

    def close(self) -> None: ...


class WorkerPool:
    """Workers start as they are needed. A killed one costs only time: its job is run again.

    Each has a pipe of its own. `ProcessPoolExecutor` shares one, and waits on it for ever when a
    worker ends halfway through sending a result.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        # Workers exit when the end held here closes, as it does if this process is killed.
        self._parent_alive, self._held_end = _SPAWN.Pipe(duplex=False)
        self._threads = ThreadPoolExecutor(size, "worker", _block_ctrl_c)
        self._workers: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._lock = Lock()

    def submit(self, job: Callable[..., T], *arguments: Any) -> "Future[T]":
        with self._lock:
            if self._held_end.closed:
                raise CancelledError
            job = partial(knowing_private_folders(knowing_key_variables(job)), *arguments)
            return self._threads.submit(self._run, job)

    def close(self) -> None:
        """End the workers now, whatever they are doing."""
        with self._lock:
            self._held_end.close()
            workers = list(self._workers)
        deadline = monotonic() + _GRACE_SECONDS
        for worker in workers:
            worker.end_by(deadline)
        self._threads.shutdown(cancel_futures=True)
        while self._idle:
            self._idle.pop().reap()
        self._parent_alive.close()

    def _run(self, job: Callable[[], T]) -> T:
        request = pickle.dumps(job)
        for attempt in range(_TRIES):
            # What killed one worker may have killed the idle ones too.
            worker = self._take_worker(fresh=attempt > 0)
            try:
                reply = worker.ask(request)
            except (EOFError, OSError):
                worker.reap()
                with self._lock:
                    self._workers.remove(worker)
                continue
            self._idle.append(worker)
            result: T
            result, error = pickle.loads(reply)
            if error:
                raise error
            return result
        raise OutageError("the worker processes keep dying")

    def _take_worker(self, fresh: bool) -> "_Worker":
        with self._lock:
            if self._held_end.closed:
                raise CancelledError
            worker = self._idle.pop() if self._idle and not fresh else _Worker(self._parent_alive)
            self._workers.add(worker)
            return worker


class _Worker:
    def __init__(self, parent_alive: Connection) -> None:
        self._pipe, its_end = _SPAWN.Pipe()
        arguments = its_end, parent_alive, pinned_files.share()
        self._process = _SPAWN.Process(target=_serve, args=arguments, daemon=True)
        with its_end, _without_main():  # closed here, so that its death ends a wait on the pipe
            self._process.start()

    def ask(self, request: bytes) -> bytes:
        self._pipe.send_bytes(request)
        return self._pipe.recv_bytes()

    def end_by(self, deadline: float) -> None:
        if not wait([self._process.sentinel], max(0, deadline - monotonic())):
            self._process.kill()

    def reap(self) -> None:
        self._pipe.close()
        self._process.join()


@contextmanager
def _without_main() -> Iterator[None]:
    """A new process would first run its parent's script again, which may be a user's own."""
    main = sys.modules["__main__"]
    with _SPAWNING:
        # The spawn method imports the module that this names, unless that is `__main__` itself.
        spec, main.__spec__ = getattr(main, "__spec__", None), ModuleSpec("__main__", None)
        try:
            yield
        finally:
            main.__spec__ = spec


def _block_ctrl_c() -> None:
    """For this thread's children, which would print a traceback if it came while they load."""
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # starting it later would lift the block
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(pipe: Connection, parent_alive: Connection, files: Path | None) -> None:
    def exit_with_parent() -> None:
        wait([parent_alive])
        _exit()

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    # The workers fill the cores, so NumPy's own threads would only spin. It is not loaded yet.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    collect_seldom()
    pinned_files.use_shared(files)
    Thread(target=exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_reply_to(pipe.recv_bytes()))
    _exit()


def _reply_to(request: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(request)(), None))
    except BaseException as error:
        error.add_note(f"In a worker:\n{format_exc()}")
        return pickle.dumps((None, error))


def _exit() -> None:
    end_all()
    os._exit(0)
