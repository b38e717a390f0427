"""A bot's process as its host sees it: lines in, lines out, and what it prints on the side."""

import atexit
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from queue import SimpleQueue
from threading import Condition, Lock, Thread
from typing import IO, Final, NamedTuple, cast

from players.base import OutageError
from players.outside import keeper

MAX_LINE_BYTES: Final = 100_000
KEPT_OUTPUT_BYTES: Final = 4000
_CLOSING_SECONDS: Final = 10
# Windows has no sessions. There Ctrl+C would reach the bot too, and count as its crash.
_OWN_GROUP: Final = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)

_running: "set[BotProcess]" = set()
_starting = Lock()


class Launch(NamedTuple):
    command: Sequence[str]
    folder: Path
    # Environment variables, for where the user has not set them.
    defaults: Mapping[str, str] = {}
    # If there are any, it runs in a temporary folder with these files instead.
    copies: Mapping[str, bytes] = {}


class BotProcess:
    def __init__(self, launch: Launch) -> None:
        with _starting:
            try:
                temporary = _temporary_folder(launch.copies) if launch.copies else ""
                # In a session of its own, the keeper survives whatever ends the host's group.
                self._keeper = subprocess.Popen(
                    [sys.executable, "-P", keeper.__file__, temporary, *launch.command],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    # A cluster's machine may have the program but not the folder.
                    cwd=temporary or (launch.folder if launch.folder.is_dir() else None),
                    env={**launch.defaults, **os.environ},
                    start_new_session=True,
                    creationflags=_OWN_GROUP,
                )
            except OSError as error:
                raise OutageError(f"cannot start a process for a bot: {error}") from error
            _running.add(self)
        self._stdin = cast(IO[bytes], self._keeper.stdin)
        self._stdout = cast(BufferedReader, self._keeper.stdout)
        self._stderr = cast(BufferedReader, self._keeper.stderr)
        self._output = b""
        self._has_output = Condition()
        self._collector = Thread(target=self._collect_output, daemon=True)
        self._collector.start()
        # A line is read only when one is awaited, so a bot cannot fill the host's memory.
        self._awaited: SimpleQueue[Future[bytes] | None] = SimpleQueue()
        Thread(target=self._read_lines, daemon=True).start()

    def send(self, line: bytes) -> None:
        """It never blocks for long, as the keeper always reads. A dead bot shows in `next_line`."""
        with suppress(OSError, ValueError):
            self._stdin.write(line + b"\n")
            self._stdin.flush()

    def next_line(self) -> "Future[bytes]":
        """Blank lines are skipped. It is empty once the bot has gone, and cut if it is too long."""
        reply: Future[bytes] = Future()
        self._awaited.put(reply)
        return reply

    def take_output(self) -> str:
        """The end of what it has written to standard error since this was last called."""
        with self._has_output:
            output, self._output = self._output, b""
        return output.decode(errors="replace")

    def await_output(self, mark: bytes, seconds: float) -> None:
        """Until it has written the mark, which is then dropped."""
        with self._has_output:
            self._has_output.wait_for(lambda: mark in self._output, seconds)
            self._output = self._output.replace(mark, b"")

    def let_exit(self, seconds: float) -> int | None:
        """Close the bot's input, and return its exit status if it ends in that time."""
        self.send(b"")
        # Unlike a wait with a timeout, this does not poll. Standard error closes last.
        self._collector.join(seconds)
        return None if self._collector.is_alive() else self._keeper.wait()

    def close(self) -> None:
        """End the bot and all that it started, whatever they are doing."""
        if self not in _running:
            return
        self._cut_lifeline()
        self._collector.join(_CLOSING_SECONDS)
        keeper.end_group(self._keeper.pid)
        self._keeper.kill()
        self._keeper.wait()
        _running.discard(self)
        self._awaited.put(None)

    def _cut_lifeline(self) -> None:
        with suppress(OSError):
            self._stdin.close()

    def _read_lines(self) -> None:
        with self._stdout:
            while reply := self._awaited.get():
                line = b"\n"
                while line.isspace():
                    line = self._stdout.readline(MAX_LINE_BYTES + 1)
                reply.set_result(line)

    def _collect_output(self) -> None:
        with self._stderr:
            while chunk := self._stderr.read1():
                with self._has_output:
                    self._output = (self._output + chunk)[-KEPT_OUTPUT_BYTES:]
                    self._has_output.notify()


def _temporary_folder(files: Mapping[str, bytes]) -> str:
    folder = tempfile.mkdtemp(prefix="tourney-bot-")
    for path, content in files.items():
        file = Path(folder, path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return folder


@atexit.register
def end_all() -> None:
    """For a host that is exiting. The keepers would see to it, but only a moment after."""
    _starting.acquire()  # and never released
    for each in list(_running):
        each._cut_lifeline()
    for each in list(_running):
        each._collector.join(_CLOSING_SECONDS)
