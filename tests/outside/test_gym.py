"""A stand-in for a ChefsHatGym agent. `test_real_gym` has the real ones."""

import json
import venv

import pytest

from players.chefshat.gym_room import GymRoom
from players.roster import Roster
from rulesets import get_ruleset
from rulesets.errors import InputError
from tests.outside.seating import entrant, play, python_bot

LARGER_VALUE = """
    import json, numpy
    class Bot:
        def __init__(self, name, saveFolder=""):
            self.name, self.calls = "LV_" + name, []
            print("made")
        def get_name(self):
            return self.name
        def get_action(self, observation):
            assert (observation.shape, observation.dtype) == ((228,), numpy.float32)
            return (observation[28:] == 1) * numpy.append(numpy.arange(2, 201), 1)
        def get_exhanged_cards(self, cards, amount):
            return numpy.array(cards[-amount:])
        def do_special_action(self, info, name):
            return True
        def update_game_over(self):
            with open("calls.json", "w") as file:
                json.dump(self.calls, file)
        def __getattr__(self, method):
            return lambda *arguments: self.calls.append([method, *arguments])
"""


@pytest.mark.parametrize("variant", ["gym", pytest.param("rulebook", marks=pytest.mark.slow)])
def test_an_agent_plays_its_policy_and_is_told_of_the_game(tmp_path, variant):
    agent = entrant(python_bot(tmp_path, LARGER_VALUE, kind="chefshatgym"))
    record = play(agent, seed=2, variant=variant, matches=5)
    builtin = play(Roster("chefshat").entrant("larger-value"), seed=2, variant=variant, matches=5)
    assert (record.actions, record.seats[0].faults) == (builtin.actions, [])

    calls = json.loads((tmp_path / "calls.json").read_text())
    method, cards, names, starter = calls[0]
    assert (method, len(cards), names[0]) == ("update_start_match", 17, "LV_seat0")
    assert starter in names
    turns = [call for call in calls if call[0] in ("update_my_action", "update_action_others")]
    made = [text for text in record.actions.splitlines() if text.startswith(("play", "pass"))]
    assert len(turns) == len(made)
    for method, info in turns:
        assert (method == "update_my_action") == (info["Author_Index"] == 0)
        assert len(info["Observation_Before"]) == (228 if info["Author_Index"] == 0 else 0)
    ends = [call[1] for call in calls if call[0] == "update_end_match"]
    assert [info["Match_Score"][0] for info in ends] == [
        match.score for match in record.seats[0].result.matches
    ]
    assert ends[-1]["Game_Score"] == [seat.result.score for seat in record.seats]


def test_what_follows_its_move_shows_an_agent_only_its_own_hand():
    rules = get_ruleset("chefshat")
    game = rules.new_game(rules.settle_options({}), 1)
    seat = game.seat
    room = GymRoom(game.view(seat))
    game.apply(game.legal_actions()[0])
    ((_, info),) = room.calls_after(game.recent_events()[0], game.view(seat))
    shown = [round(slot * 13) for slot in info["Observation_After"][11:28] if slot]
    assert tuple(shown) == game.view(seat).hand


def test_an_installed_agent_is_found_and_run_in_its_own_environment(tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    (packages,) = (tmp_path / "env").glob("[Ll]ib/**/site-packages")
    (python,) = (tmp_path / "env").glob("*/python")
    (packages / "club").mkdir()
    (packages / "club" / "agent.py").write_text("import missing_library")
    table = {"kind": "chefshatgym", "python": str(python), "module": "club.agent", "class": "A"}
    first = entrant(table)
    assert "No module named 'missing_library'" in play(first).seats[0].faults[0].message
    (packages / "club" / "agent.py").write_text("")
    assert entrant(table).fingerprint != first.fingerprint
    with pytest.raises(InputError, match=r"no module 'club\.other'"):
        entrant(table | {"module": "club.other"})
