"""kill -9 at random moments inside play and commits, each followed by a resume."""

import random
import sys

import pytest

from tests.failures.counts import assert_all_agree, outcome
from tests.failures.doomed import MOMENTS, kills, reply, resume, rows_written
from tests.support.bots import python_bot
from tests.support.commands import FOUR, command, contents
from tests.support.model_server import Server
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.player_files import add_player
from tourney.store import Store, tournaments
from tourney.util.saves import Saves

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="SIGKILL")

TABLE, RUN = {"matches": 2}, {"acts": 1}
# Each with its number of kills, and the agent of its LLM.
CASES = {
    "chefshat bots": (7, "naive", Experiment("chefshat", FOUR, 240, 11, TABLE)),
    "chefshat comparison": (
        3,
        "naive",
        Experiment("chefshat", ["most-lowest", "random"], seed=12, options=TABLE, compare=True),
    ),
    "chefshat everyone": (
        20,
        "global",
        Experiment("chefshat", ["human", "llm", "mine", "random", "most-lowest"], 2, 13, TABLE),
    ),
    "spire bots": (5, "memory", Experiment("spire", ["random", "baseline"], 16, 14, RUN)),
    "spire everyone": (15, "memory", Experiment("spire", ["human", "llm", "random"], 4, 15, RUN)),
}
assert sum(count for count, _, _ in CASES.values()) == 50
# CI's share: each kind of moment once, with a person, a model and bots in each game.
SHORT_CASES = {
    "chefshat in short": (
        len(MOMENTS),
        "global",
        Experiment("chefshat", ["human", "llm", "mine", "random"], 3, 16, {"matches": 1}),
    ),
    "spire in short": (
        len(MOMENTS),
        "memory",
        Experiment("spire", ["human", "llm", "random"], 2, 17, RUN),
    ),
}

GAMBLER = """
    import random
    class Bot:
        def choose(self, view, actions):
            return random.choice(actions)
"""


@pytest.mark.parametrize(
    "case",
    [
        *[pytest.param(case, marks=pytest.mark.extended) for case in SHORT_CASES],
        *[pytest.param(case, marks=pytest.mark.slow) for case in CASES],
    ],
)
def test_a_tournament_that_is_killed_again_and_again_ends_as_an_unbroken_one(
    case, saves, tmp_path, capsys, record_property
):
    count, agent, experiment = (SHORT_CASES | CASES)[case]
    rng, unbroken, left = random.Random(case), Saves(tmp_path / "unbroken"), []
    with Server(then=reply) as server:
        for each in (unbroken, saves):
            add_player(each, "llm", server.player(agent=agent, concurrency=2))
            add_player(each, "mine", python_bot(tmp_path, GAMBLER))
            with Store(each.database) as store:
                tournaments.create(store, make_plan(experiment, each))
        resume(unbroken)
        requests = len(server.requests)
        # Short of the end, which a comparison does not know beforehand.
        marks = sorted(rng.sample(range(rows_written(unbroken) * 3 // 4), count))
        with Store(saves.database) as store:
            most_games = tournaments.get(store, 1).total
        for _ in kills(resume, saves, marks, most_games):
            capsys.readouterr()
            assert command(capsys, "tournaments", "--json").json[0]["state"] == "resumable"
            left.append((assert_all_agree(capsys, 1), rows_written(saves)))
        resume(saves)
    record_property("games and rows after each kill", left)
    assert len(set(left)) > count // 2, "the kills were not spread over the play"
    assert outcome(saves) == outcome(unbroken)
    # Only the calls that were in flight are paid for twice.
    assert len(server.requests) <= 2 * requests + 2 * count
    if "human" not in experiment.entrants:
        assert contents(saves) == contents(unbroken)
    capsys.readouterr()
    assert command(capsys, "verify", "--json").json["proved"] == assert_all_agree(capsys, 1)
