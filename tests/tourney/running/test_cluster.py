"""A real Dask scheduler and workers, all on loopback."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psutil
import pytest
from distributed import Client, LocalCluster

from players.entrant import Definition
from players.outside.idle import IDLE_SECONDS
from players.secrets.values import bot_environment
from tests.support.bots import program, python_bot, still_running
from tests.support.commands import (
    FOUR,
    PATIENCE,
    Process,
    command,
    contents,
    launch,
    run,
    seated,
    stored_games,
    wait_until,
)
from tests.support.keras_files import write_keras
from tests.support.timeouts import shorten_timeout
from tourney.core.referee import Referee, play_legs
from tourney.core.schedule import fixtures
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.player_files import add_player
from tourney.running import cluster
from tourney.running.cluster import ClusterPool
from tourney.util.saves import Saves

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def scheduler():
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@contextmanager
def worker(scheduler, source=ROOT, **environment):
    before = set(scheduler.nthreads())
    arguments = [scheduler.scheduler.address, "--host", "127.0.0.1", "--nthreads", "1"]
    arguments += ["--no-nanny", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with Process(
        [sys.executable, "-m", "distributed.cli.dask_worker", *arguments],
        cwd=source,
        env={**os.environ, "PYTHONPATH": str(source), **environment},
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            wait_until(lambda: set(scheduler.nthreads()) - before)
            (address,) = set(scheduler.nthreads()) - before
            yield process
        finally:
            process.kill()
    wait_until(lambda: address not in scheduler.nthreads())


@pytest.mark.extended
def test_a_cluster_gives_the_local_results_even_if_a_worker_is_killed(scheduler, saves, tmp_path):
    local = Saves(tmp_path / "local")
    run(local, games=200)
    flags = ["--games", 200, "--seed", 1, "--scheduler", scheduler.scheduler.address]
    with ExitStack() as stack:
        doomed, _ = (stack.enter_context(worker(scheduler)) for _ in range(2))
        with launch("run", "chefshat", *seated(FOUR), *flags) as process:
            wait_until(lambda: stored_games(saves) > 0 or process.poll() is not None)
            doomed.kill()
            assert stored_games(saves) < 200
            _, errors = process.communicate()
    assert process.returncode == 0, errors
    assert contents(saves) == contents(local)


@pytest.mark.extended
def test_a_checkpoint_reaches_a_worker_that_cannot_read_its_file(scheduler, saves, tmp_path):
    file = write_keras(tmp_path / "net.hd5")
    plan = make_plan(Experiment("chefshat", [str(file)], games=1), saves)
    legs = next(fixtures(plan)).legs
    file.unlink()
    with worker(scheduler):
        pool = ClusterPool(scheduler.scheduler.address, "chefshat")
        (there,), _ = pool.submit(play_legs, legs).result(PATIENCE)
        pool.close()
    (here,), _ = play_legs(legs)
    assert there.actions == here.actions


@pytest.mark.slow
def test_a_python_bot_reaches_a_worker_that_cannot_read_it_and_ends_with_the_pool(
    scheduler, saves, tmp_path
):
    folder = tmp_path / "bot"
    folder.mkdir()
    (folder / "helper.py").write_text("from players.chefshat.heuristics import LargerValue")
    add_player(saves, "bot", python_bot(folder, "from helper import LargerValue as Bot"))
    legs, builtin = (
        next(fixtures(make_plan(Experiment("chefshat", [name], games=1, seed=1), saves))).legs
        for name in ("bot", "larger-value")
    )
    shutil.rmtree(folder)
    with worker(scheduler) as process:
        pool = ClusterPool(scheduler.scheduler.address, "chefshat")
        (there,), _ = pool.submit(play_legs, legs).result(PATIENCE)
        waiting = psutil.Process(process.pid).children(recursive=True)
        pool.close()
        assert waiting
        wait_until(lambda: not still_running(waiting), patience=IDLE_SECONDS * 0.8)
    (here,), _ = play_legs(builtin)
    assert (there.actions, there.seats[0].faults) == (here.actions, [])


@pytest.mark.extended
def test_a_program_and_its_data_reach_a_worker_that_cannot_read_them(scheduler, saves, tmp_path):
    folder = tmp_path / "bot"
    source = """
        PLACE = int(open(os.path.join(os.path.dirname(__file__), "place.txt")).read())
        choose = lambda m: json.dumps({"id": m["id"], "action": m["actions"][PLACE]})
    """
    folder.mkdir()
    (folder / "place.txt").write_text("-1")
    add_player(saves, "bot", program(folder, source))
    experiment = Experiment("chefshat", ["bot"], games=1, options={"matches": 1})
    legs = next(fixtures(make_plan(experiment, saves))).legs
    here = Referee(legs[0]).play()
    shutil.rmtree(folder)
    with worker(scheduler):
        pool = ClusterPool(scheduler.scheduler.address, "chefshat")
        (there,), _ = pool.submit(play_legs, legs).result(120)
        pool.close()
    assert there.actions == here.actions
    assert not any(seat.faults for seat in there.seats)


@pytest.mark.extended
def test_a_worker_confines_a_bot_or_stops_the_tournament(
    scheduler, sandbox, saves, tmp_path, capsys
):
    source = """
        import socket
        assert socket.gethostname() == "sandbox"
        class Bot:
            choose = lambda self, view, actions: actions[0]
    """
    add_player(saves, "bot", python_bot(tmp_path, source, sandbox=True))
    address = ["--scheduler", scheduler.scheduler.address]
    with worker(scheduler, PATH=str(tmp_path)):
        outcome = command(capsys, "run", "chefshat", "-p", "bot", "--games", 1, *address)
    assert (outcome.status, stored_games(saves)) == (1, 0)
    assert "apt install bubblewrap" in outcome.err
    with worker(scheduler):
        standings = command(capsys, "resume", 1, *address, "--json").json["standings"]
    assert stored_games(saves) and not any(row["faults"] for row in standings)


@pytest.mark.extended
def test_a_worker_with_another_version_is_refused(scheduler, saves, tmp_path, capsys):
    for package in ("rulesets", "players", "tourney"):
        shutil.copytree(ROOT / package, tmp_path / package)
    with (tmp_path / "rulesets" / "chefshat" / "engine.py").open("a") as engine:
        engine.write("CORRECTED = True\n")
    flags = ["-p", "random", "--scheduler", scheduler.scheduler.address]
    assert "has no workers" in command(capsys, "run", "chefshat", *flags).err
    with worker(scheduler, tmp_path):
        outcome = command(capsys, "run", "chefshat", *flags)
    assert outcome.status == 1
    assert "has another version of tourney" in outcome.err
    assert not saves.folder.exists()


@pytest.mark.extended
def test_a_game_of_another_package_needs_that_package_on_workers(
    scheduler, tricks, saves, tmp_path, capsys
):
    flags = ["-p", "random", "--games", 2, "--scheduler", scheduler.scheduler.address]
    with worker(scheduler):
        refusal = command(capsys, "run", "tricks", *flags).err
    assert "has another version of tourney or of tourney-tricks, or none" in refusal
    with worker(scheduler, tmp_path / "site"):
        assert command(capsys, "run", "tricks", *flags).status == 0
    assert stored_games(saves) == 2


def test_a_scheduler_that_is_not_there_is_named(capsys, monkeypatch):
    shorten_timeout(monkeypatch, cluster, "Client", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        outcome = command(capsys, "run", "chefshat", "-p", "random", "--scheduler", address)
    assert (outcome.status, outcome.err) == (
        1,
        f"tourney: cannot reach a Dask scheduler at {address}\n",
    )


@pytest.mark.extended
def test_a_worker_keeps_from_bots_a_variable_that_a_player_names(scheduler, monkeypatch):
    monkeypatch.setenv("CLUSTER_THING", "q7Zp2LmX9vRt4KwB8nYc3HdF")
    with worker(scheduler), closing(ClusterPool(scheduler.scheduler.address, "chefshat")) as pool:
        assert "CLUSTER_THING" in pool.submit(bot_environment, []).result(60)
        Definition("model", {"kind": "llm", "api_key_env": "CLUSTER_THING"})
        assert "CLUSTER_THING" not in pool.submit(bot_environment, []).result(60)
