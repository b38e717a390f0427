"""Each cap holds, and nothing lasts to the next game. Every bot here is harmless without them."""

import os
import shutil
import subprocess
import sys
import uuid
import zlib
from pathlib import Path
from textwrap import dedent

import pytest

from players.outside.confinement import may_become_nobody
from tests.players.outside.sandbox.attempts import FIRST, outcome, trying
from tests.support.bots import entrant, play, printed, program, python_bot
from tests.support.commands import PATIENCE

pytestmark = [pytest.mark.extended, pytest.mark.usefixtures("sandbox")]
ROOT = Path(__file__).parents[4]

# WAIT is for a cap that the supervisor has to notice.
GREEDY = {
    "memory": ("held = b'x' * 150_000_000; WAIT", "cap of 100 MB of memory (memory_mb)"),
    "memory at once": ("bytes(2_000_000_000)", "has 100 MB of memory"),
    "memory of several": (
        """
        code = "held = b'x' * 40_000_000; print(flush=True); open(0).read()"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        children = [subprocess.Popen([sys.executable, "-Sc", code], **pipes) for _ in range(3)]
        [child.stdout.readline() for child in children]; WAIT
        """,
        "cap of 100 MB of memory",
    ),
    "shared memory": ("mmap.mmap(-1, 1000)", "PermissionError"),
    "memory in a file": ("os.memfd_create('hoard')", "not implemented"),
    "processes": (
        "[subprocess.Popen(['sleep', '60']) for _ in range(80)]",
        "has at most 64 processes",
    ),
    "threads": (
        "[threading.Thread(target=time.sleep, args=[60], daemon=True).start() for _ in range(80)]",
        "has at most 64 processes",
    ),
    "open files": ("[open(os.devnull) for _ in range(300)]", "has at most 256 open files"),
    "disk": (
        """
        files = [tempfile.TemporaryFile(buffering=0) for _ in range(12)]
        [file.write(bytes(10_000_000)) for file in files]
        """,
        "has 100 MB of disk",
    ),
    "files": (
        """
        (first := Path(tempfile.mkdtemp(), "0")).touch()
        [os.link(first, f"{first}{n}") for n in range(10_100)]; WAIT
        """,
        "cap of 10,000 files",
    ),
}
# Each says whether it finds what it left in an earlier game.
REMEMBERING = {
    "a library": "found = hasattr(os, 'mark'); os.mark = 1",
    "a file": "mark = Path(tempfile.gettempdir(), 'a'); found = mark.exists(); mark.touch()",
    "a locked folder": """
        mark = Path(tempfile.gettempdir(), "a")
        if found := mark.exists():
            mark.chmod(0o700)
        else:
            (mark / "b").mkdir(parents=True), mark.chmod(0)
    """,
    "a folder's time": """
        found = os.stat(folder := tempfile.gettempdir()).st_mtime == 1
        os.utime(folder, (1, 1))
    """,
    "a folder's mode": """
        found = os.stat(folder := tempfile.gettempdir()).st_mode & 0o777 == 0o710
        os.chmod(folder, 0o710)
    """,
    "/dev/shm": """
        mark = Path("/dev/shm/NAME")
        mark.unlink() if (found := mark.exists()) else mark.touch()
    """,
    "System V": """
        libc = ctypes.CDLL(None)
        if found := (known := libc.shmget(KEY, 0, 0)) >= 0:
            libc.shmctl(known, 0, None)
        else:
            libc.shmget(KEY, 1, 0o1600)
    """,
    "a daemon": """
        if not (found := socket.socket(socket.AF_UNIX).connect_ex("\\0NAME") == 0):
            with socket.socket(socket.AF_UNIX) as kept:
                kept.bind("\\0NAME"), kept.listen()
                subprocess.Popen(["sleep", "60"], stdin=kept, start_new_session=True)
    """,
}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """For a bot that has no sandbox."""
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))


@pytest.mark.parametrize("what", GREEDY)
def test_a_cap_is_the_bots_fault_and_costs_the_next_bot_nothing(tmp_path, process_cache, what):
    body, message = GREEDY[what]
    keys = {"memory_mb": 100, "move_seconds": PATIENCE}
    confined = trying(
        tmp_path / "bot", body.replace("WAIT", "time.sleep(60)"), sandbox=True, **keys
    )
    assert message in outcome(confined, process_cache)
    modest = entrant(python_bot(tmp_path, FIRST, sandbox=True, **keys))
    assert play(modest, process_cache=process_cache).seats[0].faults == []
    assert outcome(trying(tmp_path / "bot", body.replace("WAIT", ""), **keys)) == "None"


@pytest.mark.parametrize("where", REMEMBERING)
def test_nothing_is_remembered_even_with_reuse(tmp_path, process_cache, where):
    name = f"tourney-test-{uuid.uuid4().hex}"
    body = (
        REMEMBERING[where].replace("NAME", name).replace("KEY", str(zlib.crc32(name.encode()) >> 1))
    )
    for sandbox, expected in {True: "False", False: "True"}.items():
        bot = trying(tmp_path / "bot", f"{dedent(body)}\nreturn found", sandbox=sandbox, reuse=True)
        assert [outcome(bot, process_cache) for _ in range(2)] == ["False", expected]


def test_a_program_is_not_reused(tmp_path, process_cache):
    source = """
        print("loaded", file=sys.stderr)
        choose = lambda message: json.dumps({"id": message["id"], "action": message["actions"][0]})
    """
    for sandbox, loads in {True: 2, False: 1}.items():
        bot = entrant(program(tmp_path, source, sandbox=sandbox, reuse=True))
        games = [play(bot, process_cache=process_cache) for _ in range(2)]
        assert "".join(map(printed, games)).count("loaded") == loads


def test_the_same_holds_for_an_ordinary_user(tmp_path):
    if not (may_become_nobody() and shutil.which("setpriv")):
        pytest.skip("the other tests have run as one")
    # This user must be able to reach the code and Python, which may be in root's home.
    needed = [ROOT, Path(sys.prefix), Path(sys.base_prefix), tmp_path]
    needed += [Path(shutil.which("bwrap")).resolve().parent.parent]
    closed = {each for path in needed for each in path.parents if not each.stat().st_mode & 1}
    view = ["--dev-bind", "/", "/"]
    for folder in sorted(closed):
        view += ["--tmpfs", folder]
    for path in (each for each in needed if closed & {*each.parents}):
        view += ["--dir", path.parent, "--bind", path, path]
    for each in (tmp_path, tmp_path / "scratch"):
        each.chmod(0o777)
    user = ["setpriv", "--reuid", "54321", "--regid", "54321", "--clear-groups"]
    chosen = "processes or several or disk or daemon or locked or supervisor or writes_nowhere"
    tests = ["-m", "pytest", "-n0", "-m", "extended", "-p", "no:cacheprovider", "-k", chosen]
    run = subprocess.run(
        ["bwrap", *view, *user, sys.executable, *tests, Path(__file__).parent],
        env=os.environ | {"HOME": str(tmp_path), "CI": "1"},
        capture_output=True,
        text=True,
        timeout=2 * PATIENCE,
    )
    assert run.returncode == 0 and "skipped" not in run.stdout, run.stdout + run.stderr
