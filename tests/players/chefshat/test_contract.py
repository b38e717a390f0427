"""What every built-in Chef's Hat player must do. A new one is tested by being registered."""

import pickle

import pytest

from players.chefshat import BUILTINS
from tests.players.chefshat.seating import entrant, refereed, seated
from tests.rulesets.chefshat.tables import VARIANTS, both_jokers_dealt, states

pytestmark = pytest.mark.parametrize("name", BUILTINS)


@pytest.fixture(autouse=True)
def small_search(monkeypatch):
    """The contract does not depend on the budget, and the default one takes a minute here."""
    for name in ("search", "monte-carlo"):
        budget = BUILTINS[name].parameters[0]._replace(default=1)
        monkeypatch.setitem(BUILTINS, name, BUILTINS[name]._replace(parameters=(budget,)))


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_plays_without_faults_and_a_seed_repeats_its_games(name, variant):
    table = [name, "random", name, "random"]
    record = refereed(table, variant, 1)
    assert all(seat.decisions > 0 and not seat.faults for seat in record.seats)
    assert refereed(table, variant, 1).actions == record.actions


def test_it_answers_every_kind_of_decision_with_an_offered_action(name):
    phases = set()
    for game in states(both_jokers_dealt("rulebook", 1, 3), 1):
        actions = game.legal_actions()
        if len(actions) > 1:
            phases.add(game.phase)
            assert seated(name).choose(game.view(game.seat), actions) in actions
    assert phases == {"special", "exchange", "play"}


def test_it_is_made_afresh_for_every_game(name):
    assert seated(name) is not seated(name)


def test_its_identity_is_its_own_and_travels_to_a_worker(name):
    assert pickle.loads(pickle.dumps(entrant(name))) == entrant(name.upper())
    others = [entrant(other).fingerprint for other in BUILTINS if other != name]
    assert entrant(name).fingerprint not in others
