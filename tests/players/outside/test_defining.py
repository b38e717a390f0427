import datetime
import shutil
import sys

import pytest

from rulesets.errors import InputError
from tests.support.bots import entrant, program, python_bot
from tests.support.commands import command
from tourney.planning.estimate import estimate
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.player_files import add_player

SOURCE = "import helper\nclass Bot: ...\nclass Other: ...\n"


def test_adding_and_listing_run_no_bots_code(tmp_path, monkeypatch, capsys):
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Bot: ...")
    monkeypatch.chdir(tmp_path)
    for name, *keys in (
        ["a", "kind=python", "path=bot.py", "class=Bot", "ruleset=spire"],
        ["b", "kind=program", f'command="{sys.executable}" bot.py'],
        ["c", "kind=chefshatgym", "path=bot.py", "class=Bot"],
    ):
        assert command(capsys, "players", "add", name, *keys).status == 0
    listed = command(capsys, "players", "--json").json[-3:]
    assert [each["rulesets"] for each in listed] == [["spire"], ["chefshat", "spire"], ["chefshat"]]
    assert not (tmp_path / "ran").exists()
    command(capsys, "players", "check", "b")
    assert (tmp_path / "ran").exists()


def test_estimating_a_hybrids_model_calls_runs_no_bots_code(store, saves, tmp_path):
    source = f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Bot: ..."
    model = {"kind": "llm", "agent": "monolithic", "model": "m", "base_url": "http://127.0.0.1:9"}
    add_player(saves, "bot", python_bot(tmp_path, source))
    add_player(saves, "model", model)
    add_player(
        saves, "both", {"kind": "hybrid", "default": "random", "fight": "bot", "map": "model"}
    )
    plan = make_plan(Experiment("spire", ["both"], options={"acts": 1}), saves)
    (calls,) = estimate(store, plan)
    assert calls.calls.low > 0
    assert not (tmp_path / "ran").exists()


def test_a_python_bots_fingerprint_is_what_decides_its_play(tmp_path):
    def fingerprint(folder=tmp_path / "a", **keys):
        table = {"kind": "python", "path": "bot.py", "class": "Bot", "files": ["weights"]} | keys
        return entrant(table, file=folder / "players.toml").fingerprint

    (tmp_path / "a").mkdir()
    for name in ("bot.py", "helper.py", "weights", "unused.py"):
        (tmp_path / "a" / name).write_text(SOURCE)
    seen = [fingerprint()]
    assert fingerprint(shutil.copytree(tmp_path / "a", tmp_path / "b"), move_seconds=9) == seen[0]
    (tmp_path / "a" / "unused.py").write_text("")
    assert fingerprint() == seen[0]
    seen += [fingerprint(**{"class": "Other"}), fingerprint(parameters={"depth": 2})]
    for name in ("bot.py", "helper.py", "weights"):
        (tmp_path / "a" / name).write_text(SOURCE + "x = 1")
        seen.append(fingerprint())
    assert len(set(seen)) == 6


def test_a_programs_fingerprint_covers_its_script_and_arguments_but_not_its_log(tmp_path):
    def fingerprint(source, *arguments):
        table = program(tmp_path, source)
        table["command"] += arguments
        return entrant(table, file=tmp_path / "players.toml").fingerprint

    first = fingerprint("", "log.txt")
    (tmp_path / "log.txt").write_text("a game")
    assert fingerprint("", "log.txt") == first
    assert len({first, fingerprint("x = 1", "log.txt"), fingerprint("", "log.txt", "-v")}) == 3


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"class": "bot"}, "has no class 'bot'; it has Bot, Other"),
        ({"path": "broken.py"}, r"broken\.py, line 2: not valid Python"),
        ({"path": "wide.py"}, r"wide\.py.* not valid Python"),
        ({"path": "gone.py"}, "cannot read"),
        ({"files": [3]}, "files must be a list of text"),
        ({"parameters": {"day": datetime.date(2020, 1, 1)}}, "cannot hold a date"),
        ({"ruleset": "spire"}, "it plays spire, not chefshat"),
        ({"move_seconds": 0}, "must be at least 0.01"),
        ({"kind": "chefshatgym", "module": "a"}, "either module"),
    ],
)
def test_a_wrong_python_bot_is_explained(tmp_path, keys, message):
    (tmp_path / "broken.py").write_text("class Bot:\n  def (")
    (tmp_path / "wide.py").write_text(SOURCE, encoding="utf-16")
    with pytest.raises(InputError, match=message):
        entrant(python_bot(tmp_path, SOURCE) | keys, file=tmp_path / "players.toml")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("./bot --fast", "command must be a list"),
        ([], "command is empty"),
        ([sys.executable, "gone.py"], r"cannot read .*gone\.py"),
        (["./gone"], "there is no such file"),
        (["./my-bot"], "not marked as executable"),
        (["my-bot"], r"no program 'my-bot' on PATH; for the file here, write \./my-bot"),
    ],
)
def test_a_wrong_command_is_explained(tmp_path, words, message):
    (tmp_path / "my-bot").write_text("")
    with pytest.raises(InputError, match=message):
        entrant({"kind": "program", "command": words}, file=tmp_path / "players.toml")
