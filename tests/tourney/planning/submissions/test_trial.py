"""Which failures reject an entry once it is run."""

import shutil

import pytest

from tests.support.entries import GOOD, bot, entered, reasons, write

pytestmark = [pytest.mark.extended, pytest.mark.usefixtures("sandbox")]

NO_MOVE = "it made no usable move, and at its first decision "
HANG = "while True: time.sleep(1)"
SHELL = """#!/bin/sh
read start; echo '{"protocol": 1}'
read choose; echo "$choose" | sed 's/.*"actions":.\\("[^"]*"\\).*/{"id": 1, "action": \\1}/'
"""


@pytest.mark.parametrize("is_confined", [True, False])
def test_an_entry_plays_if_it_starts_and_makes_any_first_move(saves, tmp_path, is_confined):
    files = {
        "imports.py": bot(before="import no_such_library"),
        "exits.py": bot(before="print('bye'); raise SystemExit(3)"),
        "raises.py": bot("1 / 0"),
        "illegal.py": bot("return 'food fight'"),
        "mute.py": bot("return None"),
        "recovers.py": bot("assert next(n) > 5", before="n = iter(range(99))"),
        "helped/src/bot.py": bot("assert helper.x", before="import helper"),
        "helped/src/helper.py": "x = open('../data/x.txt').read()",
        "helped/tools/train.py": "import os\nfrom . import plots",
        "helped/data/x.txt": "1",
        "windows/run.sh": b"\xef\xbb\xbf" + SHELL.replace("\n", "\r\n").encode(),
        "windows/bot.toml": 'command = "./run.sh"',
    }
    folder = write(tmp_path / "entries", files)
    experiment = entered(saves, folder, runs_code=True, sandbox=is_confined)
    assert experiment.entrants == ["helped", "recovers", "windows"]
    found = reasons(experiment)
    assert found.pop("imports") == (
        "it crashed while starting: ModuleNotFoundError: No module named 'no_such_library'"
    )
    assert found.pop("exits") == "it crashed while starting: it exited with status 3"
    assert found.pop("raises").endswith("ZeroDivisionError: division by zero")
    assert found.pop("illegal").startswith(NO_MOVE + "its move was illegal")
    assert found.pop("mute").startswith(NO_MOVE + "its answer was unreadable")
    assert "bye" in experiment.rejected[0].details


def test_an_entry_that_hangs_is_rejected(saves, tmp_path):
    folder = write(tmp_path / "entries", {"loading.py": bot(before=f"import time\n{HANG}")})
    (found,) = entered(saves, folder, runs_code=True, start_seconds=0.2).rejected
    assert found.reason == "it ran out of time while starting"


def test_a_program_that_prints_among_its_answers_is_rejected(saves, tmp_path):
    if not shutil.which("node"):
        pytest.skip("needs Node")
    folder = write(tmp_path / "entries", {"noisy.js": "console.log('PRIVATE')", "b.py": GOOD})
    (found,) = entered(saves, folder, runs_code=True).rejected
    assert "PRIVATE" in found.quote
    assert "PRIVATE" not in found.reason
