"""A built-in keeps its fingerprint, and so its ratings, for as long as it plays the same."""

import pytest

from players.entrant import Definition
from players.kinds.builtin import builtins_of, former_holder
from players.roster import Roster
from rulesets.settings import Setting


def fingerprint(ruleset, player, **parameters):
    table = {"kind": "builtin", "player": player, **parameters}
    return Roster(ruleset, [Definition("mine", table)]).entrant("mine").fingerprint


@pytest.mark.parametrize("player", ["random", "search"])
def test_a_new_parameter_counts_only_away_from_its_default(monkeypatch, player):
    before, builtins = fingerprint("chefshat", player), builtins_of("chefshat")
    parameters = (*builtins[player].parameters, Setting("depth", int, "how deep", default=2))
    monkeypatch.setitem(builtins, player, builtins[player]._replace(parameters=parameters))
    assert fingerprint("chefshat", player) == fingerprint("chefshat", player, depth=2) == before
    assert fingerprint("chefshat", player, depth=3) != before


@pytest.mark.parametrize(
    ("ruleset", "released"), [("chefshat", "7f46a19704aefced"), ("spire", "7ac7b8dab52192fb")]
)
def test_search_keeps_its_fingerprint_from_release_0_1_0(ruleset, released):
    assert fingerprint(ruleset, former_holder(ruleset, "search")) == released
