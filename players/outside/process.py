"""A bot's process as its host sees it: lines in, lines out, and what it prints on the side."""

import atexit
import json
import selectors
import sys
import time
from contextlib import suppress
from io import RawIOBase
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any, Final, NamedTuple
from weakref import WeakSet

from players import clock
from players.base import HaltError, OutageError
from players.files.temporary import remove_temporary_folder
from players.outside.idle import IdlePool
from players.outside.supervision import CLOSING_SECONDS, Request, Setup, Supervisor
from players.outside.supervisor import WHERE

if TYPE_CHECKING:
    from players.outside.sandbox.files import ReadOnlyCopy
    from players.outside.snapshot import Snapshot
    from players.outside.threaded_supervisor import ThreadedSupervisor

MAX_LINE_BYTES: Final = 100_000
KEPT_OUTPUT_BYTES: Final = 4000
HAS_FORK = sys.platform != "win32"
_CHUNK_BYTES: Final = 65536
# As many as the largest pipe holds. A bot that prints without end must not hold up the host.
_MOST_CHUNKS: Final = 16
_PUBLISHING_SECONDS: Final = 0.25
# Unlike the default, it needs no descriptor of its own.
_Selector: Final = getattr(selectors, "PollSelector", selectors.SelectSelector)

_running: "set[BotProcess]" = set()
_supervisors: "WeakSet[Supervisor | ThreadedSupervisor]" = WeakSet()
_starting = Lock()
_publishing = Lock()


class Launch(NamedTuple):
    request: Request
    setup: Setup
    # The files that it runs in, which the process releases: without a sandbox, or in one.
    snapshot: "Snapshot | None" = None
    copy: "ReadOnlyCopy | None" = None


class BotProcess:
    """It has no thread. Its streams move only while the host waits for it."""

    def __init__(self, launch: Launch, idle: IdlePool[Supervisor]) -> None:
        self._setup, self._idle = launch.setup, idle
        self._snapshot, self._copy = launch.snapshot, launch.copy
        self._files_lock = Lock()
        try:
            self._supervisor = self._find_supervisor()
            if self._copy and self._supervisor.slot:
                self._copy.move_to(self._supervisor.slot)
            with _starting:
                _supervisors.add(self._supervisor)
                self._streams, request = self._supervisor.start(launch.request)
                _running.add(self)
        except OSError as error:
            self._release_files()
            raise OutageError(f"cannot start a process for a bot: {error}") from error
        self._unsent = bytearray()
        self._unread = self._output = b""
        self._has_said_all = False
        self._ending: dict[str, Any] | None = None
        self._selector: selectors.BaseSelector = _Selector()
        self._selector.register(self._streams.stdout, selectors.EVENT_READ, self._read)
        self._selector.register(self._streams.stderr, selectors.EVENT_READ, self._collect_output)
        self.send(request)
        if self._snapshot and _publishing.acquire(blocking=False):
            Thread(target=_publish_files, daemon=True).start()

    def send(self, message: bytes) -> None:
        """What does not fit in the pipe goes later. A dead bot shows in `next_line`."""
        is_behind = bool(self._unsent)
        self._unsent += message
        if not is_behind and not self._write():
            self._selector.register(self._streams.stdin, selectors.EVENT_WRITE, self._catch_up)

    def next_line(self, seconds: float) -> bytes | None:
        """None if there is none yet, which may be sooner than that. Blank lines are skipped.

        It is empty once the bot has gone, and cut if it is too long. Nothing is read until a line
        is wanted, so a bot cannot fill the host's memory.
        """
        if self._unread and (line := self._take_line()):
            return line
        if not self._has_said_all:
            self._move(seconds)
        return self._take_line() or (b"" if self._has_said_all else None)

    def ask_where(self) -> None:
        """Have the runner print where its bot is."""
        if HAS_FORK:
            with suppress(OSError):
                self._streams.line.write(WHERE)

    def check_files(self) -> None:
        """Raise `HaltError` if the bot has read a file that its fingerprint does not cover."""
        if snapshot := self._snapshot:
            snapshot.check()

    def end_game(self) -> None:
        """Pass on the files that it wrote, and put back its own for the next game."""
        if self._snapshot:
            self._snapshot.end_game()

    def take_output(self) -> str:
        """The end of what it has written to standard error since this was last called."""
        for _ in range(_MOST_CHUNKS):
            if not self._collect_output():
                break
        output, self._output = self._output, b""
        return output.decode(errors="replace")

    def let_exit(self, seconds: float) -> str:
        """Close the bot's input, wait for that long, and say how it ended."""
        ending = self._await_ending(seconds) or {}
        if "cap" in ending:
            return f"it passed the sandbox's cap of {ending['cap']}"
        if "status" in ending:
            return f"it exited with status {ending['status']}"
        return "it closed its standard output"

    def close(self) -> None:
        """End the bot and all that it started, whatever they are doing."""
        if self not in _running:
            return
        if self._ending is None:
            with suppress(OSError):
                self._streams.line.write(b"!")
        ending = self._await_ending(CLOSING_SECONDS) or {}
        self._output = self.take_output().encode()
        for stream in self._streams:
            stream.close()
        self._release_files()
        if ending.get("is_clean") and isinstance(self._supervisor, Supervisor):
            self._idle.keep(self._setup, self._supervisor)
        else:
            self._supervisor.close(0)
        _running.discard(self)

    def _find_supervisor(self) -> "Supervisor | ThreadedSupervisor":
        if not HAS_FORK:
            from players.outside.threaded_supervisor import ThreadedSupervisor

            return ThreadedSupervisor(self._setup)
        while supervisor := self._idle.take(self._setup):
            if supervisor.is_running:
                return supervisor
            supervisor.close()
        return Supervisor(self._setup)

    def _move(self, seconds: float) -> None:
        for key, _ in self._selector.select(seconds):
            key.data()

    def _write(self) -> bool:
        """Return whether all is sent."""
        try:
            del self._unsent[: self._streams.stdin.write(self._unsent) or 0]
        except (OSError, ValueError):
            self._unsent.clear()
        return not self._unsent

    def _catch_up(self) -> None:
        if self._write():
            self._selector.unregister(self._streams.stdin)

    def _read(self) -> None:
        chunk = self._chunk_of(self._streams.stdout)
        self._has_said_all = chunk == b""
        self._unread += chunk or b""

    def _take_line(self) -> bytes:
        unread = self._unread.lstrip()
        end = unread.find(b"\n", 0, MAX_LINE_BYTES) + 1
        if not end and (self._has_said_all or len(unread) > MAX_LINE_BYTES):
            end = MAX_LINE_BYTES + 1
        line, self._unread = unread[:end], unread[end:]
        return line

    def _collect_output(self) -> bool:
        """Return whether there was any."""
        if chunk := self._chunk_of(self._streams.stderr):
            self._output = (self._output + chunk)[-KEPT_OUTPUT_BYTES:]
        return bool(chunk)

    def _hear_ending(self) -> None:
        if (report := self._chunk_of(self._streams.line)) is not None:
            self._ending = json.loads(report or b"{}")

    def _chunk_of(self, stream: RawIOBase) -> bytes | None:
        """Empty at the stream's end, and None if it has nothing now."""
        try:
            chunk = stream.read(_CHUNK_BYTES)
        except (OSError, ValueError):
            chunk = b""
        if chunk == b"":
            self._ignore(stream)
        return chunk

    def _ignore(self, stream: RawIOBase) -> None:
        with suppress(KeyError, ValueError):
            self._selector.unregister(stream)

    def _await_ending(self, seconds: float) -> dict[str, Any] | None:
        self._ignore(self._streams.stdout)
        with suppress(KeyError):
            self._selector.register(self._streams.line, selectors.EVENT_READ, self._hear_ending)
        for left in clock.waits(seconds):
            if self._ending is not None:
                break
            if not self._unsent:
                self._streams.stdin.close()
            self._move(left)
        return self._ending

    def _release_files(self) -> None:
        with self._files_lock:
            files, self._snapshot, self._copy = self._snapshot or self._copy, None, None
        if files:
            files.release()


def _publish_files() -> None:
    """As bots play, so that their users can follow a log. A halt is for the bot's host to raise."""
    while True:
        time.sleep(_PUBLISHING_SECONDS)
        for process in list(_running):
            with process._files_lock, suppress(HaltError):
                if process._snapshot:
                    process._snapshot.publish()


@atexit.register
def end_all() -> None:
    """End the bots before the host exits. Their supervisors would do it only a moment after."""
    _starting.acquire()  # and never released
    supervisors = list(_supervisors)
    for supervisor in supervisors:
        supervisor.dismiss()
    for supervisor in supervisors:
        supervisor.close()
    for process in list(_running):
        process._release_files()
    remove_temporary_folder()
