import re

import pytest

from players.outside.player import OutsidePlayer
from players.outside.process_cache import Backoff
from tests.support.bots import entrant, play, printed, program, python_bot
from tests.support.commands import command
from tourney.planning.player_files import add_player


def choosing(body):
    return f"import os, sys\nclass Bot:\n    def choose(self, view, actions):\n        {body}\n"


def answering(line):
    return f"def choose(message):\n    return {line}"


@pytest.mark.parametrize(
    ("make", "source", "expected"),
    [
        (python_bot, choosing("1 / 0"), ["(crashed): ZeroDivisionError", "line 4", "1 / 0"]),
        (python_bot, choosing("sys.exit()"), ["(crashed): it exited with status 0"]),
        (python_bot, choosing("pass"), ["(unreadable): 'None' is not", "were play 7 7, "]),
        (python_bot, "import nowhere\nBot = 1", ["while starting: ModuleNotFoundError", "line 1"]),
        (program, answering("'[/thinking]'"), ["(unreadable): it wrote '[/thinking]'"]),
        (program, answering("'x' * 200_000"), ["a line of over 100,000 bytes"]),
        (program, answering("""'{"action": "pass"}'"""), ['which lacks "id": 1']),
        (program, answering("""'{"id": 1, "move": 3}'"""), ['lacks the key "action"']),
        (program, answering("""'{"id": 1, "action": 3}'"""), ["its action is 3, which is not"]),
        (
            program,
            answering("""'{"id": 1, "action": "play 1"}'"""),
            ["(illegal): 'play 1' is not legal now; the choices were play 7 7, "],
        ),
        (program, answering("sys.exit('no model')"), ["exited with status 1", "no model"]),
        (program, """print('{"protocol": 2}', flush=True)""", ['which lacks "protocol": 1']),
    ],
)
def test_check_says_what_is_wrong(saves, tmp_path, capsys, make, source, expected):
    add_player(saves, "bot", make(tmp_path, source))
    outcome = command(capsys, "players", "check", "bot")
    assert outcome.status == 1
    for words in expected:
        assert words in outcome.out
    assert "runner.py" not in outcome.out


@pytest.mark.extended
def test_check_finds_a_fault_late_in_the_game_and_where_a_bot_hangs(saves, tmp_path, capsys):
    source = choosing("return actions[0] if view.match == 1 else os.read(os.pipe()[0], 1)")
    add_player(saves, "bot", python_bot(tmp_path, source, move_seconds=2))
    out = command(capsys, "players", "check", "bot").out
    assert "(late): no answer within 2 s (move_seconds)" in out
    assert "line 4, in choose" in out
    assert int(re.search(r"decision: (\d+)", out)[1]) > 5


def test_an_exception_costs_one_move_and_the_bot_hears_what_replaced_it(tmp_path):
    source = """
        class Bot:
            asked = 0
            def choose(self, view, actions):
                self.asked += 1
                assert self.asked != 2
                return actions[0]
            def recall(self, view, action):
                print(self.asked, action)
            def finish(self, view):
                raise KeyError
    """
    record = play(entrant(python_bot(tmp_path, source)))
    in_play, at_end = record.seats[0].faults
    assert (in_play.kind, in_play.replaced) == ("crashed", True)
    assert printed(record).strip() == f"2 {record.actions.splitlines()[in_play.step]}"
    assert (at_end.message[:32], at_end.replaced) == ("at the end of the game: KeyError", False)


def test_a_program_that_exits_once_is_restarted_and_told_the_game_again(tmp_path):
    source = """
        events = []
        def choose(message):
            if message["id"] == 3:
                os._exit(9)
            events.extend(message["events"])
            assert events == message["view"]["history"]
            return json.dumps({"id": message["id"], "action": message["actions"][0]})
    """
    seat = play(entrant(program(tmp_path, source))).seats[0]
    assert [fault.message for fault in seat.faults] == ["it exited with status 9"]
    assert seat.decisions > 4


@pytest.mark.extended
def test_a_bot_that_always_hangs_is_soon_no_longer_waited_for(tmp_path, process_cache):
    bot = entrant(program(tmp_path, answering("sys.stdin.read()"), move_seconds=0.05))
    games = [play(bot, process_cache=process_cache) for _ in range(6)]
    waits = [sum("no answer within" in f.message for f in game.seats[0].faults) for game in games]
    assert waits == [3, 3, 0, 0, 0, 0]
    for game in games:
        assert [fault.kind for fault in game.seats[0].faults] == ["late"] * game.seats[0].decisions
        assert game.actions == games[0].actions


@pytest.mark.extended
def test_nor_is_one_that_answers_once_and_then_hangs(tmp_path, process_cache, monkeypatch):
    source = choosing("self.n += 1; return actions[0] if self.n == 1 else os.read(os.pipe()[0], 1)")
    bot = entrant(python_bot(tmp_path, source + "    n = 0", move_seconds=600))
    awaited = OutsidePlayer.await_line

    def await_line(player, process, seconds):
        """It skips the wait for each answer that will never come."""
        return None if player._asked % 2 == 0 else awaited(player, process, seconds)

    monkeypatch.setattr(OutsidePlayer, "await_line", await_line)
    seats = [play(bot, process_cache=process_cache).seats[0] for _ in range(7)]
    waits = [sum("no answer within" in fault.message for fault in each.faults) for each in seats]
    assert waits == [3, 3, 3, 3, 3, 0, 0]
    assert all(each.forfeited for each in seats)


@pytest.mark.parametrize(
    ("has_answered", "expected"),
    [(False, [0, 1, 6, 23, 88, 345]), (True, [0, 1, 2, 3, 4, 9, 26, 91, 348])],
)
def test_a_bot_that_hangs_is_tried_ever_more_rarely_until_it_plays(has_answered, expected):
    backoff, tried = Backoff(), []
    for game in range(1000):
        if not backoff.misses_next_game():
            tried.append(game)
            backoff.lost("late", has_answered)
    assert tried == expected
    backoff.played()
    assert not backoff.misses_next_game()


@pytest.mark.extended
def test_a_tournament_finishes_with_a_bot_that_loops_and_one_that_exits(saves, tmp_path, capsys):
    for name, body in {"loops": "while True: pass", "exits": "os._exit(1)"}.items():
        (tmp_path / name).mkdir()
        add_player(saves, name, python_bot(tmp_path / name, choosing(body), move_seconds=0.05))
    flags = ["--games", 1, "--workers", 1, "-o", "matches=1", "--seed", 1, "--json"]
    outcome = command(capsys, "run", "chefshat", "-p", "loops", "-p", "exits", *flags)
    at_fault = {row["player"] for row in outcome.json["standings"] if row["faults"]}
    assert at_fault == {"loops", "exits"}
