"""The process that starts bots, one after another, and ends each with all that it started.

Its standard input is a socket, which closes however the host ends, even by `kill -9`. For each bot
the host passes four descriptors through it: the bot's three streams, and a line on which the host
says when to end the bot, and hears how it ended. What to run comes first on the bot's input.

One supervisor serves either programs or Python classes. A class runs in a fork, which reads that
input itself, so nothing of one bot is in the memory that the next inherits.
"""

import gc
import json
import os
import select
import signal
import socket
import sys
import time
from contextlib import suppress
from importlib import import_module
from pkgutil import resolve_name
from typing import Any, Final

from players.outside.confinement import LOOK_SECONDS, Confinement, prctl
from rulesets.plugins import known_rulesets

LENGTH_BYTES: Final = 4
# On the line, this has the runner print where its bot is. Anything else ends the bot.
WHERE: Final = b"?"
CANNOT_START: Final = 127
_KILLED_BY_SIGNAL: Final = 128
_PR_SET_CHILD_SUBREAPER: Final = 36
_PAUSES: Final = 20
_PAUSE_SECONDS: Final = 0.002
_SWEEPS: Final = 20


def main() -> None:
    setup = json.loads(sys.argv[-1])
    confinement = Confinement(setup["memory_mb"]) if setup["memory_mb"] else None
    if sys.platform == "linux":
        # Orphans become children of this process, so even a daemon can be found.
        prctl(_PR_SET_CHILD_SUBREAPER, 1)
    for number in (signal.SIGINT, signal.SIGTERM):
        # In a sandbox this is process 1, which no signal from within reaches without a handler.
        signal.signal(number, signal.SIG_DFL if confinement else lambda *_: sys.exit(1))
    os.write(0, b"!")
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        for stream in (1, 2):
            os.dup2(nowhere.fileno(), stream)
    if setup["ruleset"]:
        _preload(setup)
    if confinement:
        confinement.clean_up()
    _serve(confinement, forks=bool(setup["ruleset"]))
    import_module("players.outside.runner").main(_enter_request(0)["runner"])


def _preload(setup: dict[str, Any]) -> None:
    """Only what the user has installed, and so trusts. A bot meets any error again by itself."""
    gc.disable()
    import_module("players.outside.runner")
    with suppress(Exception):
        known_rulesets[setup["ruleset"]] = resolve_name(setup["plugin"]).ruleset()
    before = _held()
    for name in setup["libraries"]:
        with suppress(BaseException):
            import_module(name)
    if _held() != before:
        # A thread would not survive a fork, and an open file would be shared by all games.
        os.execv(sys.executable, [*sys.orig_argv[:-1], json.dumps(setup | {"libraries": []})])
    gc.freeze()
    gc.enable()


def _held() -> list[int]:
    return [len(os.listdir(f"/proc/self/{each}")) for each in ("task", "fd")]  # noqa: PTH208


def _serve(confinement: Confinement | None, *, forks: bool) -> None:
    """It returns only in a fork, which then has its bot's streams and nothing else."""
    control = socket.socket(fileno=0)
    signals, noted = os.pipe()
    os.set_blocking(noted, False)
    signal.set_wakeup_fd(noted, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while True:
        try:
            *streams, line = socket.recv_fds(control, 1, 4)[1]
        except (OSError, ValueError):  # the host has gone
            os._exit(0)
        for each in (*streams, line):
            os.set_inheritable(each, False)
        if not (bot := os.fork() if forks else _spawn(streams)):
            break
        for stream in streams:
            os.close(stream)
        try:
            ending = _watch(bot, line, signals, confinement)
        finally:
            is_clean = confinement.clean_up() if confinement else _end_descendants(bot)
        with suppress(OSError):
            os.write(line, json.dumps({**ending, "is_clean": is_clean}).encode())
        os.close(line)
    os.setsid()
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in (signal.SIGTERM, signal.SIGCHLD):
        signal.signal(number, signal.SIG_DFL)
    control.detach()
    for place, stream in enumerate(streams):
        os.dup2(stream, place)
    for each in (*streams, line, signals, noted):
        os.close(each)


def _watch(bot: int, line: int, signals: int, confinement: Confinement | None) -> dict[str, Any]:
    """Until the bot exits, passes a cap or is to be ended."""
    timeout = LOOK_SECONDS if confinement else None
    while True:
        ready, _, _ = select.select([0, line, signals], [], [], timeout)
        if signals in ready:
            os.read(signals, 4096)
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == bot:
                status = os.waitstatus_to_exitcode(ended[1])
                return {"status": status if status >= 0 else _KILLED_BY_SIGNAL - status}
        if 0 in ready or (line in ready and not _was_asked_where(line, bot)):
            return {}
        if confinement and (cap := confinement.cap_passed()):
            return {"cap": cap}


def _was_asked_where(line: int, bot: int) -> bool:
    with suppress(OSError):
        if os.read(line, 1) == WHERE:
            os.kill(bot, signal.SIGURG)
            return True
    return False


def _end_descendants(bot: int) -> bool:
    """Return whether none is left. One may start another while they are being killed."""
    # Outside Linux, this is what reaches a process whose parent has gone.
    with suppress(OSError):
        os.killpg(bot, signal.SIGKILL)
    for sweep in range(_PAUSES + _SWEEPS):
        try:
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        except ChildProcessError:
            return True
        if sweep < _PAUSES:  # Most are about to exit, and are not worth importing psutil for.
            time.sleep(_PAUSE_SECONDS)
            continue
        import psutil

        descendants = psutil.Process().children(recursive=True)
        for each in descendants:
            with suppress(psutil.Error):
                each.kill()
        psutil.wait_procs(descendants, timeout=0.2)
    return False


def _enter_request(stream: int) -> Any:
    """Read what to run, and go to its folder."""
    length = int.from_bytes(_read_exactly(stream, LENGTH_BYTES))
    request = json.loads(_read_exactly(stream, length))
    os.chdir(request["folder"])
    os.environ["PWD"] = request["folder"]
    return request


def _read_exactly(stream: int, count: int) -> bytes:
    """What follows is the bot's."""
    read = b""
    while len(read) < count:
        read += os.read(stream, count - len(read)) or os._exit(0)
    return read


def _spawn(streams: list[int]) -> int:
    """Start a program, which is far quicker without a fork. Return its process id."""
    command = _enter_request(streams[0])["command"]
    try:
        return os.posix_spawnp(
            command[0],
            command,
            os.environ,
            file_actions=[(os.POSIX_SPAWN_DUP2, each, at) for at, each in enumerate(streams)],
            setpgroup=0,
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),  # which Python ignores
        )
    except OSError as error:
        os.write(streams[2], os.fsencode(f"cannot start {command[0]}: {error.strerror}\n"))
        return os.fork() or os._exit(CANNOT_START)
