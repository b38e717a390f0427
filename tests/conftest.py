import gc
import math
import os
import signal
import sys
from functools import cache

import psutil
import pytest
import typer.main

from players.llm.errors import BusyError
from players.outside.sandbox import require_sandbox
from rulesets.chefshat.engine import ChefsHat
from rulesets.errors import InputError
from rulesets.spire.run.game import Spire
from tests.plugins.installing import on_the_path, put_tricks
from tests.support.bots import STUBBORN, has_a_line, python_bot, still_running
from tests.support.commands import InThreads, wait_until
from tourney.planning.player_files import add_player
from tourney.store import Store
from tourney.tui.play import pacing
from tourney.util.saves import Saves

# The tests start hundreds of processes, and without bytecode each would compile every library anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# As in the product. On busy cores, NumPy's threads spend most of their time waiting for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_configure():
    # A job in the background starts with Ctrl+C ignored, which its children would inherit.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keep the garbage collector off the loaded code, where it would spend a sixth of the time."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.timeout(3600))


@pytest.fixture(autouse=True, scope="session")
def one_parser():
    """Typer builds the whole command line anew for each command, which costs more than most do."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(typer.main, "get_command", cache(typer.main.get_command))
        yield


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """Each test has a saves folder of its own, which its child processes find too."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("TOURNEY_SAVES", str(folder))
    return Saves(folder)


@pytest.fixture
def store(saves):
    with Store(saves.database) as opened:
        yield opened


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    """A model's server is tried again almost at once, unless it has said how long to wait."""
    pause = BusyError.pause

    def shortened(error, failures):
        return 0.01 if error.retry_after is None else pause(error, failures)

    monkeypatch.setattr(BusyError, "pause", shortened)


@pytest.fixture
def no_processes(monkeypatch):
    """For studies and comparisons, which start workers so often that it would be most of a test."""
    monkeypatch.setattr("tourney.running.runner.WorkerPool", InThreads)


@pytest.fixture
def no_engine(monkeypatch):
    def stop():
        for engine in (ChefsHat, Spire):
            monkeypatch.setattr(engine, "__init__", None)

    return stop


@pytest.fixture
def thinking(saves, tmp_path):
    """Defines `bot`. Call it to wait until that is thinking, and get its processes."""
    add_player(saves, "bot", python_bot(tmp_path, STUBBORN, move_seconds=600))
    found = []

    def processes():
        pids = tmp_path / "pids"
        wait_until(lambda: has_a_line(pids))
        found.extend(psutil.Process(int(pid)) for pid in pids.read_text().split())
        found.append(found[1].parent())  # the supervisor
        assert len(still_running(found)) == 5
        return found

    yield processes
    for process in still_running(found):
        process.kill()


@pytest.fixture
def sandbox():
    """Without one a test is skipped, except in CI."""
    try:
        require_sandbox()
    except InputError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture
def tricks(tmp_path):
    """A third game, `tricks`, is installed from a package of its own for this test alone."""
    with on_the_path(put_tricks(tmp_path / "site")):
        yield


@pytest.fixture(autouse=True)
def deliberate_keys(monkeypatch):
    """However fast a test types, no key counts as doubled and no two digits as one number."""
    monkeypatch.setattr(pacing, "DOUBLED_KEY_SECONDS", -math.inf)
    monkeypatch.setattr(pacing, "NUMBER_SECONDS", -math.inf)
