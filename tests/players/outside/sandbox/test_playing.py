"""A confined bot of any kind plays as it would without a sandbox, or is refused at once."""

import os
import re
import shutil
import sys
from pathlib import Path

import psutil
import pytest

from players.base import HaltError
from rulesets.errors import InputError
from tests.players.outside.sandbox.attempts import FIRST, outcome, trying
from tests.support.bots import entrant, play, program, python_bot
from tests.support.commands import command
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.player_files import add_player
from tourney.planning.resuming import restore_plan
from tourney.store import tournaments

pytestmark = [pytest.mark.extended, pytest.mark.usefixtures("sandbox")]
GUIDE = (Path(__file__).parents[4] / "docs" / "bots.md").read_text(encoding="utf-8")
JAVASCRIPT = re.search(r"```js\n(.*?)```", GUIDE, re.S)[1]

LOOKS_AHEAD = """
    import random, numpy
    from players import Player
    from rulesets import get_ruleset
    class Bot(Player):
        def choose(self, view, actions):
            get_ruleset(self.seat.ruleset).sample(view, self.seat.rng)
            return actions[(numpy.random.randint(99) + random.randrange(99)) % len(actions)]
"""
ANSWERS = 'choose = lambda asked: json.dumps({"id": asked["id"], "action": asked["actions"][0]})'
GYM = """
    class Bot:
        get_name = lambda self: "agent"
        get_exhanged_cards = lambda self, cards, amount: cards[-amount:]
        do_special_action = lambda self, info, name: True
        get_action = lambda self, observation: observation[28:]
"""


def assert_plays_alike(table, ruleset="chefshat", file=None):
    free, confined = (entrant(table | {"sandbox": each}, ruleset, file) for each in (False, True))
    record = play(confined, ruleset)
    assert record.seats[0].faults == []
    assert (record.actions, confined.fingerprint) == (play(free, ruleset).actions, free.fingerprint)


@pytest.mark.parametrize("ruleset", ["chefshat", "spire"])
def test_a_class(tmp_path, ruleset):
    assert_plays_alike(python_bot(tmp_path, LOOKS_AHEAD), ruleset)


def test_a_class_at_a_game_of_another_package(tmp_path, saves, tricks, capsys):
    (tmp_path / "bot").mkdir()
    add_player(saves, "bot", python_bot(tmp_path / "bot", LOOKS_AHEAD, sandbox=True))
    assert "with no fault" in command(capsys, "players", "check", "bot", "--ruleset", "tricks").out


def test_a_gym_agent(tmp_path):
    assert_plays_alike(python_bot(tmp_path, GYM, kind="chefshatgym"))


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize("words", [["node", "bot.js"], ["./bot.js"]])
def test_javascript_with_an_installed_package(tmp_path, words):
    package = tmp_path / "node_modules" / "large"
    package.mkdir(parents=True)
    for name in ("index", *range(101)):
        (package / f"{name}.js").touch()
    (tmp_path / "bot.js").write_text(f"#!/usr/bin/env node\nrequire('large');\n{JAVASCRIPT}")
    (tmp_path / "bot.js").chmod(0o755)
    assert_plays_alike({"kind": "program", "command": words}, file=tmp_path / "players.toml")


def test_an_interpreter_behind_a_version_managers_shim(tmp_path, monkeypatch):
    scripts = {
        "shims/snake": f'exec "$({tmp_path}/.pyenv/bin/pyenv which snake)" "$@"',
        "bin/pyenv": f"echo {tmp_path}/.pyenv/versions/3/bin/$2",
        "versions/3/bin/snake": f'exec {sys.executable} "$@"',
    }
    for name, text in scripts.items():
        (file := tmp_path / ".pyenv" / name).parent.mkdir(parents=True)
        file.write_text(f"#!/bin/sh\n{text}")
        file.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / ".pyenv" / "shims"), prepend=os.pathsep)
    (tmp_path / "bot").mkdir()
    table = program(tmp_path / "bot", ANSWERS)
    table["command"][0] = "snake"
    assert_plays_alike(table)


@pytest.mark.parametrize(
    ("source", "is_shared"),
    [("", True), ("threading.Thread(target=time.sleep, args=[60], daemon=True).start()", False)],
)
def test_a_library_is_imported_once_unless_it_starts_a_thread(
    tmp_path, monkeypatch, source, is_shared
):
    name = f"library_{is_shared}"
    (tmp_path / "site-packages").mkdir()
    text = f"import os, threading, time\nBY = os.getpid()\n{source}"
    (tmp_path / "site-packages" / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    bot = trying(tmp_path / "bot", f"import {name}; return {name}.BY == 1", sandbox=True)
    assert outcome(bot) == str(is_shared)


def test_a_late_bots_fault_says_where_it_was(tmp_path):
    record = play(trying(tmp_path, "time.sleep(60)", sandbox=True, move_seconds=1))
    assert "in attempt\n    time.sleep(60)" in record.seats[0].faults[0].message


def test_no_bot_stops_a_tournament(saves, tmp_path, monkeypatch, capsys):
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages" / "leaving.py").write_text("import os; os._exit(0)")
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    starts = {
        "unlisted": "open('beside.txt')",
        "library": "import leaving",
        "killer": "import os; assert os.getppid() == 1; os.kill(0, 9)",
        "halting": "from players.base import HaltError; raise HaltError('stop')",
        "good": "",
    }
    for name, start in starts.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "beside.txt").touch()
        add_player(saves, name, python_bot(tmp_path / name, f"{start}\n{FIRST}", sandbox=True))
    seats = [word for name in starts for word in ("-p", name)]
    short = ["--games", 1, "--workers", 1, "-o", "matches=1", "--json"]
    standings = command(capsys, "run", "chefshat", *seats, *short).json["standings"]
    assert {row["player"] for row in standings if row["faults"]} == starts.keys() - {"good"}


def test_a_path_too_long_to_copy_is_refused_before_any_game(tmp_path):
    (deep := tmp_path.joinpath(*["a" * 200] * 5)).mkdir(parents=True)
    (deep / "w").touch()
    with pytest.raises(InputError, match="path is longer than 1,000 bytes"):
        trying(tmp_path, "pass", sandbox=True, files=[str(tmp_path)])


def test_many_bots_share_one_sandbox(tmp_path, process_cache):
    before = set(psutil.Process().children(recursive=True))
    for number in range(20):
        bot = entrant(python_bot(tmp_path, f"{FIRST}# {number}", sandbox=True))
        assert play(bot, process_cache=process_cache).seats[0].faults == []
    # Bubblewrap and the supervisor.
    assert len(set(psutil.Process().children(recursive=True)) - before) == 2


def test_a_resume_keeps_the_sandbox_and_takes_a_new_cap(saves, store, tmp_path):
    def define(place, **keys):
        (tmp_path / place).mkdir(exist_ok=True)
        saves.players_file.unlink(missing_ok=True)
        add_player(saves, "bot", python_bot(tmp_path / place, FIRST, **keys))

    define("first", sandbox=True)
    begun = tournaments.create(store, make_plan(Experiment("chefshat", ["bot"], 1), saves))
    for place in ("first", "moved"):
        define(place, memory_mb=200)
        settings = restore_plan(tournaments.get(store, begun)).entrants[0].settings
        assert (settings["sandbox"], settings["memory_mb"]) == (True, 200)


@pytest.mark.parametrize("said", ["", "bwrap: no permissions to create a new namespace"])
def test_without_bubblewrap_nothing_is_stored(saves, store, tmp_path, monkeypatch, capsys, said):
    add_player(saves, "bot", table := python_bot(tmp_path, FIRST, sandbox=True))
    (tmp_path / "bin").mkdir()
    if said:
        (tmp_path / "bin" / "bwrap").write_text(f"#!/bin/sh\necho {said} >&2; exit 1")
        (tmp_path / "bin" / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    status, _, error = command(capsys, "run", "chefshat", "-p", "bot")
    assert status == 2 and store.value("SELECT count(*) FROM tournaments") == 0
    for words in (said or "not installed", "apt install bubblewrap", "--no-sandbox"):
        assert words in error
    with pytest.raises(HaltError, match="apt install bubblewrap"):
        play(entrant(table))
