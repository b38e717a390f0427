"""SIGTERM, SIGHUP and a closed terminal, and Ctrl+C where it cannot interrupt a wait."""

import _thread
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from threading import Thread, Timer

import psutil
import pytest

from tests.support.commands import FOUR, command, run, seated, stored_games, wait_until
from tests.support.model_server import HANG, Server
from tourney.planning.player_files import add_player
from tourney.util.downloads import download
from tourney.util.stopping import result_of

termios = pytest.importorskip("termios", reason="sends POSIX signals")

ENDLESS = ["run", "chefshat", *seated(FOUR), "--games", 10**6, "--workers", 1]
HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"
ENTER_SCREEN, LEAVE_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
# Opening the terminal in a new session makes it the controlling one, which sends SIGHUP.
IN_TERMINAL = """
import os, signal, sys
os.close(os.open(os.ttyname(0), os.O_RDWR))
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, getattr(signal, sys.argv[1]))
from tourney.cli import main
main(sys.argv[2:])
"""


class Terminal:
    def __init__(self, arguments, on_hangup):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (24, 80))
        os.set_blocking(self.master, False)
        self.modes = termios.tcgetattr(self.slave)
        self.shown = b""
        self.process = subprocess.Popen(
            [sys.executable, "-c", IN_TERMINAL, on_hangup, *map(str, arguments)],
            **dict.fromkeys(["stdin", "stdout", "stderr"], self.slave),
            env=os.environ | {"TERM": "xterm"},
            start_new_session=True,
        )

    def wait_until(self, condition):
        def read_and_check():
            with suppress(OSError):
                while self.master is not None and (more := os.read(self.master, 65536)):
                    self.shown += more
            return condition()

        wait_until(read_and_check, 60)
        read_and_check()

    def status(self):
        self.wait_until(lambda: self.process.poll() is not None)
        return self.process.returncode

    def close(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def assert_restored(self):
        assert self.shown.rfind(SHOW_CURSOR) > self.shown.rfind(HIDE_CURSOR) >= 0
        assert self.shown.rfind(LEAVE_SCREEN) >= self.shown.rfind(ENTER_SCREEN)
        assert termios.tcgetattr(self.slave) == self.modes
        assert b"Traceback" not in self.shown


@contextmanager
def in_terminal(*arguments, on_hangup="SIG_DFL"):
    terminal = Terminal(arguments, on_hangup)
    try:
        terminal.wait_until(lambda: HIDE_CURSOR in terminal.shown)
        yield terminal
    finally:
        terminal.process.kill()
        terminal.process.wait(10)
        terminal.close()
        os.close(terminal.slave)


@pytest.mark.extended
@pytest.mark.parametrize(
    ("flags", "number"),
    [([], signal.SIGTERM), ([], signal.SIGHUP), (["--watch"], signal.SIGTERM)],
)
def test_a_signal_stops_a_run_as_ctrl_c_does(saves, capsys, flags, number):
    with in_terminal(*ENDLESS, *flags) as terminal:
        terminal.wait_until(lambda: stored_games(saves) > 0)
        children = psutil.Process(terminal.process.pid).children()
        os.killpg(terminal.process.pid, number)
        assert terminal.status() == -number
        terminal.assert_restored()
    assert b"Stopped. To go on: tourney resume 1" in terminal.shown
    assert command(capsys, "verify", "--json").json["problems"] == []
    wait_until(lambda: not any(map(is_alive, children)), 20)


@pytest.mark.extended
@pytest.mark.parametrize(
    ("arguments", "number", "status"),
    [
        ([], signal.SIGHUP, -signal.SIGHUP),
        (["replay", 1], signal.SIGTERM, -signal.SIGTERM),
        (["watch", 1], signal.SIGINT, 130),
    ],
)
def test_a_signal_closes_the_app(saves, arguments, number, status):
    run(saves, games=1)
    with in_terminal(*arguments) as terminal:
        terminal.process.send_signal(number)
        assert terminal.status() == status
        terminal.assert_restored()
    assert ENTER_SCREEN in terminal.shown


@pytest.mark.extended
@pytest.mark.parametrize("flags", [[], ["--watch"]])
def test_a_run_winds_up_when_its_terminal_closes(saves, flags):
    with in_terminal(*ENDLESS, *flags) as terminal:
        terminal.wait_until(lambda: stored_games(saves) > 0)
        terminal.close()
        assert terminal.status() == -signal.SIGHUP
    assert stored_games(saves) > 0


@pytest.mark.extended
def test_under_nohup_a_run_goes_on(saves):
    with in_terminal(*ENDLESS, on_hangup="SIG_IGN") as terminal:
        terminal.wait_until(lambda: stored_games(saves) > 0)
        terminal.process.send_signal(signal.SIGHUP)
        before = stored_games(saves)
        terminal.wait_until(lambda: stored_games(saves) > before + 200)
        assert terminal.process.poll() is None


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


# `interrupt_main` is Ctrl+C as Windows has it: it is raised only once the present wait has ended.


@pytest.mark.extended
def test_ctrl_c_does_not_wait_for_the_model_that_is_checked(saves, capsys):
    def interrupt_and_hang(seen):
        Timer(0.1, _thread.interrupt_main).start()
        return HANG

    with Server(interrupt_and_hang) as server:
        add_player(saves, "llm", server.player(deadline=40))
        began = time.monotonic()
        assert command(capsys, "players", "check", "llm").status == 130
        assert time.monotonic() - began < 30


def test_ctrl_c_does_not_wait_for_a_worker():
    job = Future()
    (finish := Timer(10, job.set_result, [None])).start()
    Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        result_of(job)
    finish.cancel()
    assert not job.done()


def test_ctrl_c_does_not_wait_for_a_download():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(10)
        accepted = []
        Thread(target=lambda: (accepted.append(silent.accept()), _thread.interrupt_main())).start()
        began = time.monotonic()
        with pytest.raises(KeyboardInterrupt):
            download(f"http://127.0.0.1:{silent.getsockname()[1]}/file", 100)
        assert time.monotonic() - began < 20
        accepted[0][0].close()
