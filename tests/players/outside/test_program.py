import json
import re
import shutil
import sys
from pathlib import Path

import psutil
import pytest

from players.base import HaltError
from players.outside.player import OutsidePlayer
from rulesets.chefshat import view as chefshat_view
from rulesets.game import as_json
from rulesets.spire import fight_view, narration
from rulesets.spire import view as spire_view
from tests.support.bots import entrant, play, printed, program
from tests.support.commands import command

DOCS = Path(__file__).parents[3] / "docs"

RECORDS = """
    import json, os, sys
    with open(sys.argv[0] + ".log", "a") as log:
        for line in sys.stdin:
            message = json.loads(line) | {"pid": os.getpid()}
            print(json.dumps(message), file=log, flush=True)
            if message["type"] == "start":
                sys.stdout.buffer.write(b'\\xef\\xbb\\xbf{"protocol": 1}\\r\\n\\r\\n')
            elif message["type"] == "choose":
                print(json.dumps({"id": message["id"], "action": message["actions"][0].upper()}))
            sys.stdout.flush()
    print("goodbye", file=sys.stderr)
"""


def heard(folder):
    return [json.loads(line) for line in (folder / "bot.py.log").read_text().splitlines()]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_guides_example_plays(tmp_path, monkeypatch, capsys):
    guide = (DOCS / "bots.md").read_text(encoding="utf-8")
    (tmp_path / "bot.js").write_text(re.search(r"```js\n(.*?)```", guide, re.S)[1])
    monkeypatch.chdir(tmp_path)
    assert (
        command(capsys, "players", "add", "js", "kind=program", "command=node bot.js").status == 0
    )
    assert "with no fault" in command(capsys, "players", "check", "js").out


def test_chefs_hat_messages(tmp_path):
    record = play(entrant(program(tmp_path, RECORDS, whole=True)))
    start, *questions, end = heard(tmp_path)
    assert (record.seats[0].faults, printed(record).strip()) == ([], "goodbye")
    assert start | {"seed": 0, "pid": 0} == {
        "type": "start",
        "protocol": 1,
        "ruleset": "chefshat",
        "options": {"variant": "rulebook", "matches": 1},
        "seat": 0,
        "seed": 0,
        "pid": 0,
    }
    assert set(questions[0]) == {"type", "id", "seed", "events", "view", "actions", "pid"}
    assert len({each["seed"] for each in questions}) == record.seats[0].decisions
    events = [event for each in (*questions, end) for event in each["events"]]
    assert events == end["view"]["history"]
    assert events[0] == {"kind": "deal", "seat": None, "cards": []}
    assert (end["type"], end["view"]["phase"]) == ("end", "game over")


def test_spire_messages(tmp_path):
    record = play(entrant(program(tmp_path, RECORDS, whole=True), "spire"), "spire")
    _, *questions, end = heard(tmp_path)
    fight = next(each for each in questions if each["view"]["fight"])
    assert record.seats[0].faults == []
    assert tuple(fight["view"]) == spire_view.View._fields
    assert tuple(fight["view"]["fight"]["hand"][0]) == fight_view.Card._fields
    assert "end turn" in fight["actions"]
    facts = {"type", "source", "target", "name", "amount", "blocked"}
    assert set(fight["events"][0]) == {"kind", "text", *facts}
    assert end["view"]["result"] == "died"


@pytest.mark.parametrize("ruleset", ["chefshat", "spire"])
def test_each_view_arrives_whole_although_its_parts_are_encoded_once(
    tmp_path, monkeypatch, ruleset
):
    views, choose = [], OutsidePlayer.choose
    monkeypatch.setattr("players.kinds.program.MOST_PARTS", 200)
    monkeypatch.setattr(
        OutsidePlayer,
        "choose",
        lambda it, view, actions: views.append(as_json(view)) or choose(it, view, actions),
    )
    play(entrant(program(tmp_path, RECORDS, whole=True), ruleset), ruleset)
    assert len(views) > 5 and [each["view"] for each in heard(tmp_path)[1:-1]] == views


def test_every_field_that_a_program_is_sent_is_documented():
    text = (DOCS / "bot-protocol.md").read_text(encoding="utf-8")
    chefshat, spire = text.split("## Chef's Hat")[1].split("## Spire")
    sections = {chefshat_view: chefshat, spire_view: spire, fight_view: spire, narration: spire}
    for module, section in sections.items():
        records = [each for each in vars(module).values() if hasattr(each, "_fields")]
        assert records
        for record in records:
            row = re.search(rf"^\| {record.__name__} \| [^|].*", section, re.M)
            missing = [f for f in record._fields if f"`{f}`" not in (row[0] if row else section)]
            assert not missing, record


@pytest.mark.parametrize(("reuse", "processes"), [(False, 2), (True, 1)])
def test_each_game_has_a_new_process_unless_it_may_be_reused(
    tmp_path, process_cache, reuse, processes
):
    bot = entrant(program(tmp_path, RECORDS, whole=True, reuse=reuse))
    for _ in range(2):
        assert play(bot, process_cache=process_cache).seats[0].faults == []
    assert len({message["pid"] for message in heard(tmp_path)}) == processes


@pytest.mark.extended
def test_it_plays_and_is_ended_where_there_is_no_fork(tmp_path, monkeypatch):
    """As on Windows."""
    monkeypatch.setattr("players.outside.process.HAS_FORK", False)
    record = play(entrant(program(tmp_path, RECORDS, whole=True)))
    assert (record.seats[0].faults, printed(record).strip()) == ([], "goodbye")
    before = set(psutil.Process().children())
    source = "import time\nchoose = lambda message: time.sleep(60)"
    assert play(entrant(program(tmp_path, source, move_seconds=0.05))).seats[0].forfeited
    assert set(psutil.Process().children()) <= before


def test_no_shell_reads_the_command(tmp_path):
    table = program(tmp_path, "sys.exit(repr(sys.argv[1:]))")
    table["command"] += ["$HOME; echo *", ">", "out"]
    assert "['$HOME; echo *', '>', 'out']" in printed(play(entrant(table)))


def test_an_interpreter_that_changed_or_is_missing_stops_the_game_and_takes_no_fault(tmp_path):
    interpreter = Path(shutil.copy(sys.executable, tmp_path / "python"))
    bot = entrant({"kind": "program", "command": [str(interpreter)]})
    interpreter.write_text("# something else")
    with pytest.raises(HaltError, match="python has changed"):
        play(bot)
    interpreter.unlink()
    with pytest.raises(HaltError, match="cannot read"):
        play(bot)
