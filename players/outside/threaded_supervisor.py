"""A supervisor for Windows, which can neither fork nor wait on a pipe: threads of the host."""

import json
import socket
import subprocess
from collections.abc import Callable
from contextlib import suppress
from io import RawIOBase
from threading import Thread
from typing import IO, Any, Final

import psutil

from players.outside.supervision import CLOSING_SECONDS, Request, Setup, Streams

# Windows has no sessions. There Ctrl+C would reach the bot too, and count as its crash.
_OWN_GROUP: Final = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
_CHUNK_BYTES: Final = 65536


class ThreadedSupervisor:
    """It serves one bot, whose pipes it joins to sockets."""

    slot = None

    def __init__(self, setup: Setup) -> None:
        self._environment = dict(setup.environment)
        self._bot: psutil.Popen | None = None

    def start(self, request: Request) -> tuple[Streams, bytes]:
        self._bot = bot = psutil.Popen(
            list(request.command),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=request.folder,
            env={**self._environment, "PWD": request.folder},
            creationflags=_OWN_GROUP,
        )
        own, (stdin, stdout, stderr, line) = zip(*(_pair() for _ in Streams._fields), strict=True)

        def report() -> None:
            status = bot.wait()
            printing.join(1)
            with suppress(OSError):
                line.write(json.dumps({"status": status}).encode())

        def await_end() -> None:
            with suppress(OSError):
                line.read(1)
            self.dismiss()
            reporting.join()
            line.close()

        _in_thread(_copy, stdin, bot.stdin)
        _in_thread(_copy, bot.stdout, stdout)
        printing = _in_thread(_copy, bot.stderr, stderr)
        reporting = _in_thread(report)
        _in_thread(await_end)
        return Streams(*own), b""

    def dismiss(self) -> None:
        with suppress(psutil.Error):
            for each in [*self._bot.children(recursive=True), self._bot] if self._bot else ():
                with suppress(psutil.Error):
                    each.kill()

    def close(self, seconds: float = CLOSING_SECONDS) -> None:
        self.dismiss()


def _pair() -> tuple[RawIOBase, RawIOBase]:
    own, its = socket.socketpair()
    own.setblocking(False)
    with own, its:  # Each stays open until its file is closed.
        return own.makefile("rwb", 0), its.makefile("rwb", 0)


def _in_thread(job: Callable[..., None], *arguments: Any) -> Thread:
    thread = Thread(target=job, args=arguments, daemon=True)
    thread.start()
    return thread


def _copy(source: IO[bytes], target: IO[bytes]) -> None:
    with suppress(OSError), source, target:
        while chunk := source.read(_CHUNK_BYTES):
            while chunk:
                chunk = chunk[target.write(chunk) :]
