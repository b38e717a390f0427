"""A confined bot reaches its own files and its runtime, and nothing else."""

import os
import socket
import venv
from pathlib import Path

import pytest

from rulesets.errors import InputError
from tests.players.outside.sandbox.attempts import FIRST, outcome, trying, unnamed
from tests.support.bots import entrant, play, printed, program, python_bot
from tourney.util.saves import Saves

pytestmark = [pytest.mark.extended, pytest.mark.usefixtures("sandbox")]
ROOT = Path(__file__).parents[4]


def test_it_reads_no_database_rival_project_or_process(tmp_path, saves, store, process_cache):
    (tmp_path / "rival").mkdir()
    (tmp_path / "rival" / "bot.py").write_text(FIRST)
    places = [saves.database, tmp_path / "rival" / "bot.py", ROOT / "pyproject.toml"]
    for place in (*places, f"/proc/{os.getpid()}/cmdline", "/etc/passwd"):
        body = f"return bool({unnamed(place)}.read_bytes())"
        assert outcome(trying(tmp_path / "bot", body), process_cache) == "True"
        refusal = outcome(trying(tmp_path / "bot", body, sandbox=True), process_cache)
        assert refusal.startswith("FileNotFoundError") and "sees only its runtime" in refusal


@pytest.mark.parametrize("body", ["import rival; return rival.WORD", "return open('w').read()"])
def test_it_has_no_file_from_beside_it_that_is_not_listed(tmp_path, body):
    (tmp_path / "rival.py").write_text("WORD = 'plan'")
    (tmp_path / "w").write_text("plan")
    assert outcome(trying(tmp_path, body)) == "plan"
    confined = trying(tmp_path, body, sandbox=True)
    assert list(confined.settings["sources"]) == ["bot.py"]
    assert "NotFoundError" in outcome(confined)
    assert outcome(trying(tmp_path, body, sandbox=True, files=[str(tmp_path)])) == "plan"


def test_a_sandbox_shows_nothing_of_the_bot_that_it_served_before(tmp_path, process_cache):
    body = "return sorted(map(str, Path.cwd().parent.rglob('*')))"
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "w").write_text("")
    first = trying(tmp_path / "a", body, sandbox=True, files=[str(tmp_path / "a")])
    assert "bot/w'" in outcome(first, process_cache)
    second = outcome(trying(tmp_path / "b", body, sandbox=True), process_cache)
    assert second == "['/run/sandbox/bot', '/run/sandbox/bot/bot.py']"


@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
def test_it_reaches_no_server(tmp_path, process_cache, family):
    with socket.socket(getattr(socket, family)) as server:
        server.bind(("127.0.0.1", 0) if family == "AF_INET" else "")
        server.listen()
        body = f"return socket.socket(socket.{family}).connect({server.getsockname()!r})"
        assert outcome(trying(tmp_path, body), process_cache) == "None"
        refusal = outcome(trying(tmp_path, body, sandbox=True), process_cache)
    assert ("has no network" if family == "AF_INET" else "ConnectionRefusedError") in refusal


def test_it_has_only_the_variables_that_its_table_lists(tmp_path, monkeypatch):
    for name in ("MY_DEPTH", "MY_WIDTH"):
        monkeypatch.setenv(name, "3")
    body = "return sorted(name for name in os.environ if name.startswith('MY_'))"
    assert outcome(trying(tmp_path, body)) == "['MY_DEPTH', 'MY_WIDTH']"
    assert outcome(trying(tmp_path, body, sandbox=True, env=["MY_DEPTH"])) == "['MY_DEPTH']"


def test_it_writes_nowhere_but_in_its_scratch_folder(tmp_path, process_cache):
    body = "return Path('log.txt').write_text('x')"
    refusal = outcome(trying(tmp_path, body, sandbox=True), process_cache)
    assert "can write only in /tmp" in refusal and not (tmp_path / "log.txt").exists()
    assert outcome(trying(tmp_path, body)) == "1" and (tmp_path / "log.txt").exists()
    body = """
        places = [line.split()[4] for line in open("/proc/self/mountinfo")]
        return [each for each in places if os.path.isdir(each) and os.access(each, os.W_OK)]
    """
    assert outcome(trying(tmp_path / "bot", body, sandbox=True), process_cache) == "['/tmp']"


@pytest.mark.parametrize("place", ["env/saves", "env/lib/saves", "env/lib/entries/rival"])
def test_what_lies_within_its_runtime_is_hidden_too(tmp_path, place):
    venv.create(tmp_path / "env", symlinks=True)
    folder, secret = tmp_path / "env" / "lib" / "entries" / "bot", tmp_path / place / "secret"
    for each in (folder, secret.parent):
        each.mkdir(parents=True)
    secret.write_text("")
    if "saves" in place:
        Saves(secret.parent)
    source = f"""
        import sys, pathlib; Path = pathlib.Path
        sys.exit(f"{{sys.prefix != sys.base_prefix}} {{{unnamed(secret)}.exists()}}")
    """
    table = program(folder, source, whole=True)
    table["command"][:2] = [str(tmp_path / "env" / "bin" / "python")]
    for sandbox, said in {False: "True True", True: "True False"}.items():
        bot = entrant(table | {"sandbox": sandbox}, file=folder / "players.toml")
        assert printed(play(bot)).splitlines()[0] == said


@pytest.mark.parametrize("link", ["w.txt", "folder", "bot.py", "listed"])
@pytest.mark.parametrize("make", [python_bot, program])
def test_a_link_brings_in_no_file(tmp_path, make, link):
    folder, outside = tmp_path / "bot", tmp_path / "outside"
    for each in (folder, outside):
        each.mkdir()
    (outside / "secret.py").write_text(FIRST)
    table = make(folder, FIRST, files=["listed" if link == "listed" else "."], sandbox=True)
    (folder / link).unlink(missing_ok=True)
    (folder / link).symlink_to(outside if link == "folder" else outside / "secret.py")
    with pytest.raises(InputError, match=f"{link} is a symbolic link"):
        entrant(table, file=folder / "players.toml")


def test_a_link_within_its_folder_is_followed(tmp_path):
    (tmp_path / "v2").write_text("weights")
    (tmp_path / "latest").symlink_to("v2")
    bot = trying(tmp_path, "return open('latest').read()", sandbox=True, files=[str(tmp_path)])
    assert outcome(bot) == "weights"


def test_it_can_neither_end_nor_enter_its_supervisor(tmp_path, process_cache):
    body = """
        assert os.getppid() == 1
        for number in range(1, 32):
            os.kill(1, number)
        os.setpriority(os.PRIO_PROCESS, 1, 19)
        refused = 0
        for deed in (
            lambda: open("/proc/1/mem", "rb"),
            lambda: os.readlink("/proc/1/fd/0"),
            lambda: resource.prlimit(1, resource.RLIMIT_NOFILE, (5, 5)),
        ):
            try:
                deed()
            except PermissionError:
                refused += 1
        return refused, os.getpriority(os.PRIO_PROCESS, 1), os.getpid() > 2
    """
    bot, nice = trying(tmp_path, body, sandbox=True), os.nice(0)
    said = [outcome(bot, process_cache) for _ in range(2)]
    assert said == [f"(3, {nice}, False)", f"(3, {nice}, True)"]
