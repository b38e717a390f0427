"""What is found in a folder of submissions, without running any of it."""

import os
import shutil
from pathlib import Path

import pytest

from players.outside.layout import Layout
from rulesets.errors import InputError
from tests.support.entries import GOOD, entered, reasons, write, zipped
from tourney.planning.experiment import make_plan
from tourney.planning.experiment_files import read_experiment
from tourney.planning.submissions.contents import MAX_ENTRY_BYTES
from tourney.planning.submissions.entering import MAX_ENTRIES
from tourney.running.remaining_seeds import remaining_experiment
from tourney.store import tournaments

PLAYER = "from players import Player\n"


def named(name, base=""):
    return GOOD.replace("Bot", f"{name}({base})")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "entries").mkdir()
    return tmp_path / "entries"


def only_entrant(saves, folder):
    experiment = entered(saves, folder)
    assert not experiment.rejected
    (definition,) = experiment.definitions
    return definition.entrant


def files_of(entrant):
    copies = Layout.pinned(entrant.settings["layout"]).copies
    return {Path(each).relative_to(entrant.settings["folder"]).as_posix() for each in copies}


@pytest.mark.parametrize(
    ("files", "file", "class_"),
    [
        ({"a.py": "class Node: ...\n" + named("Mine")}, "a.py", "Mine"),
        ({"a.py": named("Base") + "class Mine(Base): ..."}, "a.py", "Mine"),
        ({"a.py": named("Rival") + GOOD}, "a.py", "Bot"),
        ({"a.py": PLAYER + named("Policy") + named("Mine", "Player")}, "a.py", "Mine"),
        ({"a.py": "import players\nclass Mine(players.Player[int, int]): ..."}, "a.py", "Mine"),
        ({"a.py": b"\xef\xbb\xbf" + GOOD.replace("\n", "\r\n").encode()}, "a.py", "Bot"),
        ({"a.py.txt": GOOD}, "a.py", "Bot"),
        ({"a/me.py": GOOD, "a/me.py.txt": "("}, "me.py", "Bot"),
        ({"a.PY": GOOD}, "a.PY", "Bot"),
        ({"a/base.py": named("Base"), "a/me.py": "class Me(base.Base): ..."}, "me.py", "Me"),
        ({"a/bot.py": named("Mine"), "a/old.py": GOOD, "a/draft.py": "class ("}, "bot.py", "Mine"),
        ({"a/me.py": named("Mine"), "a/test_me.py": GOOD}, "me.py", "Mine"),
        ({"a/a/src/me.py": GOOD, "a/a/src/old/me.py": named("Old")}, "me.py", "Bot"),
        (
            {"a/me.py": named("One") + GOOD, "a/bot.toml": 'path="me.py"\nclass="One"'},
            "me.py",
            "One",
        ),
        ({"a.zip": zipped({"x/me.py": GOOD, "__MACOSX/x/._me.py": "\0"})}, "me.py", "Bot"),
        ({"a/me.zip": zipped({"x\\me.py": GOOD}), "a/report.pdf": ""}, "me.py", "Bot"),
    ],
)
def test_the_class_is_found(saves, folder, files, file, class_):
    entrant = only_entrant(saves, write(folder, files))
    assert (entrant.name, entrant.settings["file"], entrant.settings["class"]) == (
        "a",
        file,
        class_,
    )
    assert entrant.settings["sandbox"]


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"a.py": GOOD + "def ("}, "a.py, line 4: not valid Python"),
        ({"a.py": GOOD.encode("utf-16")}, "save it as UTF-8"),
        ({"a/bot.py": "class (", "a/old.py": GOOD}, "bot.py, line 1: not valid Python"),
        ({"a/new.py": "class (", "a/old.py": GOOD}, "new.py, line 1: not valid Python"),
        ({"a/bot.py": "import x\n" + GOOD, "a/x.py": "("}, "x.py, line 1: not valid Python"),
        ({"a.py": ""}, "no class with a method choose"),
        ({"a.py": named("One") + named("Two")}, "2 classes that could play (One in a.py, Two"),
        ({"a/x.js": "", "a/y.js": ""}, "2 JavaScript files"),
        ({"a/.DS_Store": "", "a/report.pdf": ""}, "it holds no code"),
        ({"a.java": ""}, "no .py or .js file"),
        ({"a.ipynb": "{}"}, "put the bot's class in a .py file"),
        ({"a.tar.gz": ""}, "hand in a folder, or one zip file"),
        ({"a/one.zip": "", "a/two.zip": ""}, "hand in a folder, or one zip file"),
        ({"a.zip": "PK"}, "its zip file is damaged"),
        ({"a.zip": zipped({"../me.py": GOOD})}, "leads out of it"),
        ({"a/bot.toml": "command = node"}, "bot.toml: not valid TOML"),
        ({"a/bot.toml": ""}, "bot.toml: give a command"),
        ({"a/bot.toml": 'comand = "sh"'}, "the nearest is 'command'"),
        ({"a/bot.toml": 'command = "no-such-program"'}, "no program 'no-such-program'"),
        ({"a/bot.toml": 'command = "sh run.sh"'}, "run.sh"),
        ({"a/bot.toml": 'path = "me.py"'}, "no such file"),
        *[
            ({"a/bot.py": GOOD, "a/bot.toml": f'path = "bot.py"\n{line}'}, "for the host to set")
            for line in ("sandbox = false", "Move_Seconds = 99", "memory_mb = 1", 'env = ["K"]')
        ],
        ({"a/bot.py": GOOD, "a/bot.toml": 'path = "bot.py"\nfiles = ["/"]'}, "unknown key 'files'"),
        *[
            ({"a/bot.toml": line}, "leads out of the entry")
            for line in ('path = "../b.py"', 'command = "/bin/sh"', 'command = "sh ~/x.sh"')
        ],
    ],
)
def test_a_broken_entry_is_rejected_with_its_reason_and_no_path(saves, folder, files, reason):
    experiment = entered(saves, write(folder, {**files, "b.py": GOOD}))
    assert experiment.entrants == ["b"]
    assert reason in reasons(experiment)["a"]
    assert not any(word.startswith("/") for word in reasons(experiment)["a"].split())


@pytest.mark.parametrize("command", ['"sh run.sh"', '"sh\u00a0run.sh "', '["sh", "run.sh"]'])
def test_a_command_is_text_or_a_list_however_it_is_saved(saves, folder, command):
    write(folder, {"a/Bot.toml.txt": f"\ufeffCommand = {command}\r\n", "a/run.sh": ""})
    assert only_entrant(saves, folder).settings["command"] == ["sh", "run.sh"]


def test_links_out_of_an_entry_and_files_that_never_end_are_not_read(saves, folder, tmp_path):
    write(folder, {"b.py": GOOD, "inner/bot.py": GOOD, "pipe/bot.py": GOOD, "own/bot.py": GOOD})
    (folder / "outer.py").symlink_to(folder / "b.py")
    (folder / "inner" / "data").symlink_to(write(tmp_path, {"private": "x"}) / "private")
    (folder / "own" / "same.txt").symlink_to("bot.py")
    os.mkfifo(folder / "pipe" / "data")
    assert reasons(entered(saves, folder)) == {
        "inner": "data is a link that leads out of the entry",
        "outer": "it is a link; put the file or folder itself here",
        "pipe": "data is not an ordinary file",
    }


@pytest.mark.extended
def test_an_entry_that_is_too_large_is_rejected_unread(saves, folder):
    write(folder, {"file.py": "", "bomb.zip": zipped({"bot.py": b" " * (MAX_ENTRY_BYTES + 1)})})
    os.truncate(folder / "file.py", 10**11)
    assert set(reasons(entered(saves, folder)).values()) == {"it is larger than 50 MB"}


@pytest.mark.parametrize("sandbox", [True, False])
def test_an_entry_has_all_its_own_files_and_none_of_a_rival(saves, folder, sandbox):
    own = {"bot.py": "import b\nopen('../b.py')\n" + GOOD, "data/w.bin": "1", "key.txt": "2"}
    litter = {".git/config": "", "report.pdf": "", "env/pyvenv.cfg": "", "env/lib/x.py": ""}
    write(folder / "a", own | litter)
    write(folder, {"b.py": "import a\n" + GOOD})
    a, b = entered(saves, folder, sandbox=sandbox).definitions
    assert (files_of(a.entrant), files_of(b.entrant)) == (set(own), {"b.py"})


def test_names_are_kept_unless_they_clash_or_do_not_fit(saves, folder):
    names = {
        "Zoë Müller, 2nd try v1.2.py": "Zoë Müller, 2nd try v1.2",
        "<b>[red]#1.py": "<b>[red]#1",
        "Random.py": "Random.py",
        "search/bot.py": "search (2)",
        "human.py": "human.py",
        "human:ann.py": "human ann",
        "net.h5.py": "net h5",
        "ann.py": "ann.py",
        "Ann/bot.py": "Ann",
        "Jo Li_4711_assignsubmission_file_/bot.py": "Jo Li",
        "mine.py": "mine.py",
        "two\nlines.py": "two lines",
        "x" * 50 + "1.py": "x" * 40,
        "x" * 50 + "2.py": "x" * 36 + " (2)",
    }
    experiment = entered(saves, write(folder, dict.fromkeys(names, GOOD)), entrants=["mine"])
    assert sorted(experiment.entrants) == sorted([*names.values(), "mine"])
    assert any("so its entry is 'search (2)'" in each for each in experiment.remarks)


def test_the_host_is_told_of_documents_and_of_copies_but_not_of_litter(saves, folder):
    litter = dict.fromkeys([".DS_Store", "__MACOSX/._a.py", "__pycache__/a.pyc", "Thumbs.db"], "")
    files = {"a.py": GOOD, "b/bot.py": GOOD, "c.py": named("C"), "README": "", "d.pdf": ""}
    experiment = entered(saves, write(folder, litter | files))
    assert (experiment.entrants, experiment.rejected) == (["a", "b", "c"], [])
    assert experiment.remarks == [
        "Left out, as they are not bots: d.pdf, README.",
        "These entries have the same code: 'a', 'b'.",
    ]


def test_a_folder_with_a_bot_file_is_one_entry_without_the_saves_in_it(saves, tmp_path):
    write(tmp_path, {"bot.toml": 'path = "bot.py"', "bot.py": GOOD, "saves/tourney.db": ""})
    assert files_of(only_entrant(saves, tmp_path)) == {"bot.py", "bot.toml"}


def test_a_folder_that_cannot_hold_a_competition_is_refused(saves, folder):
    for given, cause in [
        (folder, "holds no entry"),
        (folder / "missing", "no such folder"),
        (write(folder.parent, {"all.zip": ""}) / "all.zip", "unpack it first"),
        (
            write(folder.parent / "many", dict.fromkeys(map(str, range(MAX_ENTRIES + 1)), "")),
            "most",
        ),
    ]:
        with pytest.raises(InputError, match=cause):
            entered(saves, given)


def test_the_host_sets_the_terms_in_an_experiment_file(saves, folder, tmp_path):
    text = 'ruleset="spire"\nsubmissions="entries"\nmove_seconds=2\noptions.character="silent"'
    read = read_experiment(write(tmp_path, {"cup.toml": text}) / "cup.toml")
    assert read.submissions == write(folder, {"a.py": GOOD})
    terms = {"move_seconds": read.move_seconds, "options": read.options}
    (definition,) = entered(saves, read.submissions, read.ruleset, **terms).definitions
    assert definition.entrant.settings["move_seconds"] == 2
    assert definition.entrant.support == {"character": ["silent"]}


def test_a_competition_that_begins_anew_keeps_its_entries_and_their_sandbox(saves, store, folder):
    first = make_plan(entered(saves, write(folder, {"a.py": GOOD, "b.py": "("}), games=4), saves)
    stored = tournaments.get(store, tournaments.create(store, first))
    shutil.rmtree(first.entrants[0].settings["folder"])
    again = make_plan(remaining_experiment(store, stored), saves)
    kept = again.entrants[0]
    assert (kept.identity, again.rejected) == (first.entrants[0].identity, first.rejected)
    assert kept.is_submitted and kept.settings["sandbox"]
