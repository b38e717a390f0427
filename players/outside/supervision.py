"""The host's side of a supervisor: start it, in a sandbox or not, and have it start bots."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO, RawIOBase
from pathlib import Path
from typing import Any, Final, NamedTuple

import players
from players.files.temporary import temporary_folder
from players.outside.supervisor import LENGTH_BYTES
from rulesets.plugins import registered

PACKAGES: Final = str(Path(players.__path__[0]).absolute().parent)
CLOSING_SECONDS: Final = 10
_STARTING_SECONDS: Final = 120
_BOOTSTRAP: Final = """import sys
sys.path[:0] = [each for each in sys.argv[1:-1] if each not in sys.path]
from players.outside.supervisor import main
main()"""


class Setup(NamedTuple):
    """What a supervisor is started with. It serves any bot that needs an equal one."""

    environment: tuple[tuple[str, str], ...]
    # For a Python bot that runs in a fork, what is imported once for them all.
    ruleset: str = ""
    libraries: tuple[str, ...] = ()
    import_path: tuple[str, ...] = (PACKAGES,)
    # For a sandbox, bubblewrap's arguments that say what it sees, and its cap.
    mounts: tuple[str, ...] = ()
    memory_mb: int = 0


class Request(NamedTuple):
    """What to run in `folder`: a command, or else the runner with these settings."""

    folder: str
    command: Sequence[str] = ()
    runner: dict[str, Any] | None = None


class Streams(NamedTuple):
    """The host's ends, which never block. `line` leads to the supervisor."""

    stdin: RawIOBase
    stdout: RawIOBase
    stderr: RawIOBase
    line: RawIOBase


class Supervisor:
    def __init__(self, setup: Setup) -> None:
        """Raises `OSError` with the cause if it cannot start."""
        settings = {key: getattr(setup, key) for key in ("ruleset", "libraries", "memory_mb")}
        if setup.ruleset:
            settings["plugin"] = registered()[setup.ruleset][0].value
        command = [sys.executable, "-uPc", _BOOTSTRAP, *setup.import_path, json.dumps(settings)]
        # In a sandbox, the folder in which each bot's files are put in turn.
        self.slot = Path(tempfile.mkdtemp(dir=temporary_folder())) if setup.mounts else None
        self._control, its_end = socket.socketpair()
        options: dict[str, Any] = {
            "stdin": its_end,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
            "cwd": "/",
            "env": dict(setup.environment),
            # So that it survives whatever ends the host's group.
            "start_new_session": True,
        }
        with its_end:
            if self.slot:
                from players.outside.sandbox.bubblewrap import start_confined

                self._process = start_confined(command, setup.mounts, self.slot, options)
            else:
                self._process = subprocess.Popen(command, **options)
        assert self._process.stdout
        with self._process.stdout as said:
            self._control.settimeout(_STARTING_SECONDS)
            with suppress(OSError):
                if self._control.recv(1):
                    return
            self.close()
            raise OSError((said.read().decode(errors="replace").splitlines() or ["no answer"])[-1])

    def start(self, request: Request) -> tuple[Streams, bytes]:
        """Also return what must be sent to the bot first."""
        stdin, stdout, stderr = os.pipe(), os.pipe(), os.pipe()
        line = [each.detach() for each in socket.socketpair()]
        own, its = (stdin[1], stdout[0], stderr[0], line[0]), [stdin[0], stdout[1], stderr[1]]
        streams = Streams(*map(FileIO, own, ("w", "r", "r", "r+")))
        try:
            for each in own:
                os.set_blocking(each, False)
            if self.slot:
                for each in its:  # or another user could not open /dev/stderr
                    os.fchmod(each, 0o666)
            # A library that the bot asked for may have ended it. That shows as the bot's crash.
            with suppress(ConnectionError):
                socket.send_fds(self._control, [b"!"], [*its, line[1]])
        except OSError:
            for stream in streams:
                stream.close()
            raise
        finally:
            for each in (*its, line[1]):
                os.close(each)
        words = json.dumps(request._asdict()).encode()
        return streams, len(words).to_bytes(LENGTH_BYTES) + words

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def dismiss(self) -> None:
        """Have it end its bot and exit. Any thread may call this."""
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)

    def close(self, seconds: float = CLOSING_SECONDS) -> None:
        self.dismiss()
        try:
            self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        self._control.close()
        if self.slot:
            shutil.rmtree(self.slot, ignore_errors=True)
