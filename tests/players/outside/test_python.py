import re
import shlex
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from players.entrant import Definition, fingerprint
from players.roster import Roster
from tests.support.bots import entrant, play, printed, python_bot
from tests.support.commands import command
from tourney.core.referee import Referee
from tourney.core.schedule import Leg
from tourney.planning.player_check import practice_leg

GUIDE = (Path(__file__).parents[3] / "docs" / "bots.md").read_text(encoding="utf-8")

COUNTS_GAMES = """
    import helper
    print("loaded")
    class Bot:
        games = 0
        def __init__(self):
            Bot.games += 1
            helper.games += 1
            print("game", Bot.games, helper.games)
        def choose(self, view, actions):
            return actions[0]
"""


@pytest.mark.extended
def test_the_guides_example_and_its_commands_work(tmp_path, monkeypatch, capsys):
    source, commands = re.search(r"```python\n(.*?)```\s*```\n(.*?)```", GUIDE, re.S).groups()
    assert len(source.splitlines()) == 10
    (tmp_path / "my_bot.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    add, check, run = (shlex.split(line)[1:] for line in commands.splitlines())
    assert command(capsys, *add).status == 0
    assert "with no fault" in command(capsys, *check).out
    standings = command(capsys, *run, "--games", 4, "--seed", 1, "--workers", 1, "--json").json
    rows = {row["player"]: row for row in standings["standings"]}
    assert rows["mine"]["faults"] == 0
    assert rows["mine"]["mean"] > rows["random"]["mean"]


@pytest.mark.parametrize(
    ("ruleset", "builtin", "source"),
    [
        ("chefshat", "random", "from players.chefshat.heuristics import RandomPlayer as Bot"),
        (
            "spire",
            "baseline",
            "from players.spire import BUILTINS; Bot = BUILTINS['baseline'].make",
        ),
    ],
)
def test_a_class_plays_just_as_it_would_inside_the_referee(tmp_path, ruleset, builtin, source):
    outside = play(entrant(python_bot(tmp_path, source), ruleset), ruleset)
    assert outside.seats[0].faults == []
    assert outside.actions == play(Roster(ruleset).entrant(builtin), ruleset).actions


def test_it_gets_its_parameters_and_every_event_and_may_print_anything(tmp_path):
    source = r"""
        import os, sys
        print('{"id": 1, "action": "pass"}')
        class Bot:
            def __init__(self, word):
                self.word, self.events = word, []
            def observe(self, event):
                self.events.append(event)
            def choose(self, view, actions):
                os.write(1, b"\xff" * 100_000)
                return actions[0].text
            def finish(self, view):
                print(self.word, tuple(self.events) == view.history, repr(sys.stdin.read()))
    """
    record = play(entrant(python_bot(tmp_path, source, parameters={"word": "Šéf"})))
    assert record.seats[0].faults == []
    assert printed(record).rstrip().endswith("Šéf True ''")
    assert len(printed(record)) <= 4000


def test_nothing_is_remembered_from_game_to_game(tmp_path, process_cache):
    (tmp_path / "helper.py").write_text("games = 0")
    bot = entrant(python_bot(tmp_path, COUNTS_GAMES))
    output = "".join(printed(play(bot, process_cache=process_cache)) for _ in range(3))
    assert output.count("game 1 1") == 3
    assert output.count("loaded") == (1 if sys.platform == "linux" else 3)


@pytest.mark.parametrize(("reuse", "second"), [(False, "game 1 1"), (True, "game 2 2")])
def test_a_bot_with_a_thread_is_loaded_again_unless_it_may_be_reused(
    tmp_path, process_cache, reuse, second
):
    (tmp_path / "helper.py").write_text(
        "import threading, time\ngames = 0\n"
        "threading.Thread(target=time.sleep, args=[999], daemon=True).start()"
    )
    bot = entrant(python_bot(tmp_path, COUNTS_GAMES, reuse=reuse))
    games = [play(bot, process_cache=process_cache) for _ in range(2)]
    output = "".join(map(printed, games))
    assert output.rstrip().endswith(second)
    assert output.count("loaded") == (1 if reuse else 2)
    assert games[1].seats[0].faults == []


def test_a_thread_of_the_bots_does_not_keep_its_process_from_exiting(tmp_path, process_cache):
    (tmp_path / "helper.py").write_text(
        "import threading\ngames = 0\nthreading.Thread(target=threading.Event().wait).start()"
    )
    bot = entrant(python_bot(tmp_path, COUNTS_GAMES))
    play(bot, process_cache=process_cache)
    with closing(process_cache.bots.take(fingerprint(bot.kind, bot.settings))) as process:
        assert process.let_exit(60) == "it exited with status 0"


def test_global_randomness_repeats_with_the_seed_whatever_was_played_before(
    tmp_path, process_cache
):
    source = """
        import random
        class Bot:
            def choose(self, view, actions):
                print(random.random())
                return random.choice(actions)
    """
    bot = entrant(python_bot(tmp_path, source))
    first, other, again = (play(bot, seed=seed, process_cache=process_cache) for seed in (1, 2, 1))
    assert first.actions == again.actions
    assert printed(first).split()[0] != printed(other).split()[0]


@pytest.mark.extended
@pytest.mark.parametrize("module", ["random", "numpy.random"])
def test_a_generator_draws_the_same_however_late_it_is_imported(tmp_path, module):
    source = """
        import importlib, numpy
        {first}
        class Bot:
            def choose(self, view, actions):
                if len(view.hand) < 17:
                    print(importlib.import_module({name!r}[::-1]).uniform(0, 1))
                return actions[0]
    """
    early, late = (
        printed(play(entrant(python_bot(tmp_path, source.format(first=first, name=module[::-1])))))
        for first in (f"import {module}", "")
    )
    assert early == late and len(set(early.split())) > 2


def test_a_bot_in_a_file_named_random_can_use_the_standard_module(tmp_path):
    source = "import random\nclass Bot: choose = lambda self, view, actions: random.choice(actions)"
    table = python_bot(tmp_path, source)
    table["path"] = str(Path(table["path"]).rename(tmp_path / "random.py"))
    assert play(entrant(table)).seats[0].faults == []


@pytest.mark.extended
def test_it_loads_what_its_own_file_pickled_when_it_was_run_as_a_script(tmp_path):
    source = """
        import pickle
        class Table:
            best = -1
        class Bot:
            def choose(self, view, actions):
                return actions[TABLE.best]
        if __name__ == "__main__":
            open("table.pkl", "wb").write(pickle.dumps(Table()))
        TABLE = pickle.load(open("table.pkl", "rb"))
    """
    bot = python_bot(tmp_path, source)
    subprocess.run([sys.executable, bot["path"]], cwd=tmp_path, check=True)
    assert play(entrant(bot)).seats[0].faults == []


def test_a_bot_that_ignores_events_takes_none_from_another(tmp_path):
    deaf = "class Bot:\n  choose = lambda self, view, actions: actions[0]\n"
    listening = f"""{deaf}  heard = ()
  def observe(self, event): self.heard += (event,)
  def finish(self, view): print(self.heard == view.history)"""
    bots = tuple(entrant(python_bot(tmp_path, source)) for source in (deaf, listening))
    leg = practice_leg(bots[0], "chefshat", {"matches": 1}, 1)
    record = Referee(Leg(leg.start, (*bots, *leg.entrants[2:]))).play()
    assert [note.value for note in record.seats[1].notes] == ["True\n"]


def test_a_bot_whose_files_are_gone_plays_from_a_copy_that_is_then_removed(tmp_path):
    source = """
        import os, pathlib
        from parts.picking import pick
        WORD = pathlib.Path(__file__).with_name("word.txt").read_text()
        class Bot:
            def choose(self, view, actions):
                print(WORD, os.getcwd())
                return pick(actions)
    """
    folder = tmp_path / "bot"
    (folder / "parts").mkdir(parents=True)
    (folder / "parts" / "picking.py").write_text("from .inner import pick")
    (folder / "parts" / "inner.py").write_text("pick = lambda actions: actions[0]")
    (folder / "word.txt").write_text("found")
    bot = entrant(python_bot(folder, source, files=[str(folder / "word.txt")]))
    folder.rename(tmp_path / "elsewhere")
    record = play(bot)
    word, copy = printed(record).splitlines()[0].split(" ", 1)
    assert (word, record.seats[0].faults) == ("found", [])
    assert not Path(copy).exists()


def test_a_bot_is_a_part_of_a_hybrid(tmp_path):
    source = """
        class Bot:
            def choose(self, view, actions):
                print(view.context)
                return actions[0]
    """
    definitions = [
        Definition("mine", python_bot(tmp_path, source)),
        Definition("split", {"kind": "hybrid", "default": "random", "map": "mine"}),
    ]
    record = play(Roster("spire", definitions).entrant("split"), "spire")
    assert set(printed(record).split()) == {"map"}
    assert record.seats[0].faults == []


@pytest.mark.extended
@pytest.mark.skipif(sys.platform != "linux", reason="only there is a bot forked")
def test_a_log_that_is_opened_while_loading_gets_each_line_once(tmp_path, process_cache):
    log = tmp_path / "elsewhere" / "log.txt"
    log.parent.mkdir()
    (tmp_path / "bot").mkdir()
    source = f"""
        LOG = open({str(log)!r}, "a")
        print("loaded", file=LOG)
        class Bot:
            def choose(self, view, actions):
                return actions[0]
            def finish(self, view):
                print("finished", file=LOG)
    """
    bot = entrant(python_bot(tmp_path / "bot", source))
    for seed in (1, 2):
        play(bot, seed=seed, process_cache=process_cache)
    assert log.read_text().split() == ["loaded", "finished", "finished"]
