"""Players that were defined for one tournament, and are named in a later command."""

import shutil

import pytest

from rulesets.errors import InputError
from tests.support.commands import command
from tourney.planning.experiment import make_plan
from tourney.planning.experiment_files import read_experiment
from tourney.planning.player_files import add_player, remove_player, saved_roster
from tourney.store import tournaments

BOT = "class Bot:\n    def choose(self, view, actions):\n        return actions[0]\n"
HYBRID = """
    ruleset = "spire"
    entrants = ["mine", "mix"]
    games = 1
    options.acts = 1
    players.mine = { kind = "python", path = "mine.py", class = "Bot" }
    players.part = { kind = "builtin", player = "random" }
    players.mix = { kind = "hybrid", default = "part", fight = "mine" }
"""


def enter(saves, store, text):
    """Store a tournament from a file, and play none of it."""
    file = saves.folder / "cup.toml"
    file.write_text(f'ruleset = "chefshat"\nentrants = ["mine"]\n{text}')
    tournaments.create(store, make_plan(read_experiment(file), saves))


def played_by(saves):
    return saved_roster(saves, "chefshat").entrant("MINE").settings["player"]


def test_a_name_means_the_latest_tournaments_player_unless_it_is_defined_today(saves, store):
    for player in ("most-lowest", "larger-value"):
        enter(saves, store, f'players.mine = {{ kind = "builtin", player = "{player}" }}')
        assert played_by(saves) == player
    add_player(saves, "mine", {"kind": "builtin", "player": "random"})
    assert played_by(saves) == "random"


def test_a_player_that_was_removed_stays_removed(saves, store):
    add_player(saves, "mine", {"kind": "builtin", "player": "random"})
    enter(saves, store, "")
    remove_player(saves, "mine")
    with pytest.raises(InputError, match="unknown player"):
        played_by(saves)


@pytest.mark.extended
def test_they_play_from_their_stored_files(capsys, tmp_path, no_processes):
    (folder := tmp_path / "cup").mkdir()
    (folder / "cup.toml").write_text(HYBRID)
    (folder / "mine.py").write_text(BOT)
    first = command(capsys, "run", folder / "cup.toml", "--json").json["standings"]
    shutil.rmtree(folder)
    assert command(capsys, "players", "check", "mine").status == 0
    assert command(capsys, "run", "spire", "-p", "mix", "-o", "acts=1", "--games", 1).status == 0
    (row,) = command(capsys, "resume", 2, "--games", 2, "--json").json["standings"]
    assert (row["games"], row["faults"]) == (2, 0)
    assert row["fingerprint"] == next(e["fingerprint"] for e in first if e["player"] == "mix")
