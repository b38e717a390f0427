"""Seat an LLM player for a test."""

from typing import NamedTuple

from players.entrant import Definition
from players.roster import Roster
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.player_check import try_player
from tourney.planning.player_files import add_player
from tourney.planning.resuming import restore_plan
from tourney.results.standings.tables import tournament_standings
from tourney.running.runner import Runner
from tourney.store import limits as stored_limits
from tourney.store import tournaments

# One match in which the player, called `llm`, makes a handful of calls.
RUN = ("run", "chefshat", "-p", "llm", "--games", 1, "--seed", 1, "-o", "matches=1")


class Played(NamedTuple):
    finished: bool
    updates: list


def entrant(table, name="llm"):
    return Roster("chefshat").prepare(Definition(name, table))


def control(which="first", **settings):
    return {"kind": "llm", "agent": "naive", "control": which, **settings}


def decide(server, **settings):
    """One decision among A: play 9 9 9, B: play 9 9, C to E: the sets of 7s, and F: pass."""
    trial = try_player(entrant(server.player(**settings)), "chefshat")
    assert trial.choices[3:] == ["play 9 9", "play 9 9 9", "pass"]
    return trial


def define(saves, server, **settings):
    add_player(saves, "llm", server.player(**settings))


def play(store, saves, table, *, games=1, matches=1, rivals=(), others=None, limits=None):
    """Begin a tournament of the player `llm`. `others` has more tables, by name."""
    tables = {"llm": table, **(others or {})}
    experiment = Experiment(
        "chefshat",
        [*tables, *rivals],
        games,
        seed=1,
        options={"matches": matches},
        definitions=[Definition(name, each) for name, each in tables.items()],
    )
    return resume(store, tournaments.create(store, make_plan(experiment, saves)), limits)


def resume(store, tournament=1, limits=None):
    plan = restore_plan(tournaments.get(store, tournament))
    if limits:
        stored_limits.save(store, [tournament], limits)
    updates = []
    finished = Runner(store, tournament, plan, workers=1, listener=updates.append).run()
    return Played(finished, updates)


def standing(store):
    return next(row for row in tournament_standings(store, 1).rows if row.player == "llm")


def kinds(faults):
    return [fault.kind for fault in faults]
