"""However a game ends, neither a bot nor anything that it started is left running."""

import os
import signal
import sys
from threading import Thread

import psutil
import pytest

from players.outside.idle import IdlePool
from players.outside.process import BotProcess, Launch
from players.outside.supervision import Request, Setup
from tests.support.bots import entrant, play, python_bot, still_running
from tests.support.commands import PATIENCE, launch, wait_until
from tourney.core.updates import Question
from tourney.planning.experiment import Experiment, make_plan
from tourney.running.runner import Runner
from tourney.store import tournaments

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a daemon escapes elsewhere")


@pytest.mark.parametrize("rivals", [["human"], []], ids=["table", "tournament"])
def test_stopping_while_a_bot_thinks(saves, store, thinking, rivals):
    def listen(update):
        if isinstance(update, Question):
            update.answer(update.actions[0])

    plan = make_plan(Experiment("chefshat", ["bot", *rivals], games=1), saves)
    runner = Runner(store, tournaments.create(store, plan), plan, workers=1, listener=listen)
    running = Thread(target=runner.run, daemon=True)
    running.start()
    processes = thinking()
    runner.stop()
    running.join(PATIENCE)
    assert not running.is_alive()
    wait_until(lambda: not still_running(processes))
    assert store.value("SELECT count(*) FROM games") == 0
    assert store.value("SELECT count(*) FROM journal WHERE faults != '[]'") == 0


@pytest.mark.parametrize("ending", [pytest.param("SIGINT", marks=pytest.mark.slow), "SIGKILL"])
@pytest.mark.extended
def test_ending_tourneys_whole_process_group(thinking, ending):
    with launch("run", "chefshat", "-p", "bot", "--workers", 1, start_new_session=True) as process:
        processes = thinking()
        os.killpg(process.pid, getattr(signal, ending))
        process.communicate()
    if ending == "SIGINT":
        assert still_running(processes[:4]) == []
    wait_until(lambda: not still_running(processes))


@pytest.mark.slow
def test_kill_9_of_tourney_alone(thinking):
    with launch("run", "chefshat", "-p", "bot", "--workers", 1) as process:
        processes = thinking()
        process.kill()
    wait_until(lambda: not still_running(processes))


def test_what_a_bot_started_ends_when_it_exits(tmp_path):
    script = "setsid sleep 600 >/dev/null & echo $!; read line"
    request = Request(str(tmp_path), ["sh", "-c", script])
    process = BotProcess(Launch(request, Setup(tuple(os.environ.items()))), IdlePool(0))
    daemon = psutil.Process(int(process.next_line(PATIENCE)))
    assert process.let_exit(60) == "it exited with status 1"
    assert still_running([daemon]) == []
    process.close()


def test_a_waiting_process_is_ended_after_a_while(tmp_path, process_cache, monkeypatch):
    monkeypatch.setattr("players.outside.idle.IDLE_SECONDS", 0.5)
    before = set(psutil.Process().children(recursive=True))
    source = "class Bot:\n  choose = lambda self, view, actions: actions[0]"
    play(entrant(python_bot(tmp_path, source)), process_cache=process_cache)
    wait_until(lambda: set(psutil.Process().children(recursive=True)) <= before)
