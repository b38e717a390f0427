"""Settings, prompt files, identity and what the command line shows."""

from time import monotonic

import pytest
from rich.console import Console

from players.base import HaltError
from players.entrant import Definition
from rulesets.errors import InputError
from tests.support.commands import command, python
from tests.support.llm_games import RUN, control, decide, define, entrant
from tests.support.model_server import Server, completion, status
from tourney.cli.following import ProgressDisplay
from tourney.core.updates import LegId, LegOpened, Moved, Progress, Question, SeatStatus
from tourney.planning.experiment import Experiment, make_plan
from tourney.running.runner import Runner
from tourney.store import calls, tournaments

TABLE = {"kind": "llm", "agent": "global", "model": "m", "base_url": "http://127.0.0.1/v1"}


def test_the_fingerprint_is_of_what_decides_play():
    same = {
        "base_url": "http://localhost:8080/v1",
        "api_key_env": "MINE",
        "input_price": 1,
        "output_price": 2,
        "deadline": 5,
        "patience": 5,
        "concurrency": 9,
        "memory": "10",
        "extra_body": {},
        "api": "chat",
        "currency": "EUR",
        "headers": {"x-team": "red"},
        "query": {"api-version": "1"},
    }
    assert entrant(TABLE | same).fingerprint == entrant(TABLE).fingerprint
    changes = [
        {},
        {"model": "n"},
        {"agent": "naive"},
        {"agent": "heuristic"},
        {"agent": "heuristic", "strategy": "most-lowest"},
        {"memory": 3},
        {"answer": "schema"},
        {"answer": "tool"},
        {"api": "responses"},
        {"reasoning_effort": "low"},
        {"max_tokens": 9},
        {"temperature": 0},
        {"extra_body": {"top_p": 0.5}},
        {"shuffle": True},
        {"retries": 0},
        {"control": "first"},
        {"control": "random"},
    ]
    assert len({entrant(TABLE | change).fingerprint for change in changes}) == len(changes)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"agent": "globl"}, "'global'"),
        ({"model": " "}, "'model' is missing"),
        ({"base_url": "localhost:11434"}, "base_url must be"),
        ({"agent": "naive", "memory": 3}, "has no memory"),
        ({"input_price": 1}, "output_price"),
        ({"extra_body": {"stream": True}}, "'stream'"),
        ({"prompts": "no such folder"}, "not a folder"),
    ],
)
def test_a_bad_setting_is_named(change, named):
    with pytest.raises(InputError, match=named):
        entrant(TABLE | change)


def test_an_address_may_be_pasted_with_its_endpoint():
    pasted = entrant(TABLE | {"base_url": " http://127.0.0.1/v1/chat/completions/ "})
    assert pasted.settings["base_url"] == TABLE["base_url"]


def test_prompts_can_be_copied_and_an_edit_makes_another_player(capsys, saves, tmp_path):
    folder = tmp_path / "prompts"
    with Server() as server:
        define(saves, server)
        assert command(capsys, "players", "prompts", "llm", folder).status == 0
        assert command(capsys, "players", "prompts", "llm", folder).status == 2
        for file in folder.iterdir():
            file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
        ours, theirs = server.player(), server.player(prompts=str(folder))
        assert entrant(theirs).fingerprint == entrant(ours).fingerprint
        (folder / "move.jinja").write_text("Was spielst du gegen {{ board }}?")
        assert entrant(theirs).fingerprint != entrant(ours).fingerprint
        decide(server, prompts=str(folder))
        assert "Was spielst du gegen 10 10?" in server.requests[0].question
        (folder / "move.jinja").write_text("{{ bord }}")
        with pytest.raises(HaltError, match=r"move\.jinja.*bord"):
            decide(server, prompts=str(folder))


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("moves.jinja", b"", "nearest is 'move.jinja'"),
        ("move.jinja.txt", b"", "nearest is 'move.jinja'"),
        ("move.jinja2", b"", "nearest is 'move.jinja'"),
        ("move.j2", b"", "nearest is 'move.jinja'"),
        ("move.jinja.bak", b"", "not a folder with .jinja files"),
        ("move.jinja", b"\n{% if %}", "line 2"),
        ("move.jinja", "é".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_prompt_file_is_named(tmp_path, name, content, named):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=named):
        entrant(control(prompts=str(tmp_path)))


def test_a_prompt_file_counts_in_any_letter_case_and_a_backup_does_not(tmp_path):
    for name, text in {"retry.jinja": "Again.", "MOVE.JINJA": "Go.", "move.jinja~": "Old."}.items():
        (tmp_path / name).write_text(text)
    templates = entrant(control(prompts=str(tmp_path))).settings["templates"]
    assert (templates["retry"], templates["move"]) == ("Again.", "Go.")


def test_check_shows_the_prompt_reply_move_time_and_tokens_as_plain_text(capsys, saves):
    reply = completion("[/INST] [b \x1b[2J\nAnswer: [B]", reasoning="[/] hm")
    with Server(reply, status(503, "[/] loading")) as server:
        define(saves, server)
        out = command(capsys, "players", "check", "llm").out
        busy = command(capsys, "players", "check", "llm")
    for shown in ("Your hand: 1 6", "[/INST] [b", "[/] hm", "move: play 9 9\n", "3 reply", "time:"):
        assert shown in out
    assert "\x1b" not in out and not saves.database.exists()
    assert busy.status == 1 and "HTTP 503: [/] loading" in busy.err


def test_a_wait_shows_its_cause_attempt_and_countdown(capsys, saves):
    with Server(status(429, "[/INST]", retry_after=0.2)) as server:
        define(saves, server)
        assert "game 1, seat 1: HTTP 429: [/INST] · attempt 2 in" in command(capsys, *RUN).err

    def screen(update):
        display.hear(update)
        with console.capture() as captured:
            console.print(display)
        return captured.get()

    display, console = ProgressDisplay(0, 5), Console(width=120)
    assert "12 calls · cost unknown" in screen(Progress(1, 5, 12, None))
    assert "[/b in " in screen(SeatStatus(LegId(1, 2, 0), 0, "[/b", monotonic() + 30))
    assert "[/b" not in screen(SeatStatus(LegId(1, 2, 0), 0, None, None))


def test_steps_tell_a_persons_screen_which_calls_are_of_a_finished_match(store, saves):
    updates = []

    def listen(update):
        updates.append(update)
        if isinstance(update, Question):
            if update.view.match == 2 and not sessions:
                runner.stop()
            else:
                update.answer(update.actions[0])

    with Server(then=completion("A", reasoning="MARKER")) as server:
        definitions = [Definition("llm", server.player(agent="global"))]
        experiment = Experiment(
            "chefshat", ["human", "llm"], 1, 1, {"matches": 2}, definitions=definitions
        )
        plan, sessions = make_plan(experiment, saves), []
        tournaments.create(store, plan)
        for _ in range(2):
            runner = Runner(store, 1, plan, workers=1, listener=listen)
            sessions.append(runner.run())
    assert sessions == [False, True] and "MARKER" not in repr(updates)
    moved = [each for each in updates if isinstance(each, Moved)]
    end = next(each.step for each in moved if "match over" in [e.kind for e in each.events])
    reopened = [each for each in updates if isinstance(each, LegOpened)][1]
    assert [step for step, event in reopened.past if event.kind == "match over"] == [end]
    stored = calls.of_leg(store, reopened.leg)
    scoreless = [each for each in stored if each.call.messages[1].content.count(" 0 points") == 4]
    assert [] != calls.of_leg(store, reopened.leg, range(end)) == scoreless != stored


@pytest.mark.extended
def test_openai_is_imported_only_when_a_call_is_made(saves):
    with Server() as server:
        define(saves, server)
    code = (
        "import sys; from tourney.cli.commands import execute;"
        f" execute({[str(each) for each in RUN]} + ['--max-calls', '0']);"
        " print('players.llm.caller' in sys.modules, 'openai' in sys.modules)"
    )
    done = python("-c", code)
    assert done.stdout.split() == ["True", "False"]
