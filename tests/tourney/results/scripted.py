"""Store made-up results through the real writer, without playing."""

from typing import NamedTuple

from players.entrant import Definition
from rulesets.game import MatchResult, SeatResult
from tourney.core.record import GameRecord, LegRecord, SeatRecord
from tourney.core.schedule import BALANCED, ROTATE, Fixture, Leg
from tourney.core.start import Start
from tourney.planning.experiment import Experiment, make_plan
from tourney.store import results, tournaments


class Game(NamedTuple):
    seed: int
    names: tuple | str  # by seat
    scores: tuple  # by seat: one match's score, or a tuple of several
    faults: tuple = ()  # of the first seat


def begin(saves, store, names, ruleset="chefshat"):
    """A tournament of those players, and its plan."""
    bots = [Definition(name, {"kind": "builtin", "player": "random"}) for name in set(names)]
    seating = ROTATE if ruleset == "chefshat" else BALANCED
    experiment = Experiment(ruleset, list(names), 1000, 1, seating=seating, definitions=bots)
    plan = make_plan(experiment, saves)
    return tournaments.create(store, plan), plan


def record(plan, number, game):
    by_name = {each.name: each for each in plan.entrants}
    seated = tuple(by_name[name] for name in game.names)
    seats = []
    for seat, scores in enumerate(game.scores):
        scores = scores if isinstance(scores, tuple) else (scores,)
        matches = tuple(MatchResult(score, score == 3) for score in scores)
        result = SeatResult(sum(scores), (sum(scores),), matches)
        seats.append(SeatRecord(result, 10, 0.25, () if seat else game.faults, ()))
    start, size = Start(plan.ruleset, plan.options, game.seed), plan.design.seats
    parts = [slice(first, first + size) for first in range(0, len(seats), size)]
    fixture = Fixture(number, game.seed, seated, tuple(Leg(start, seated[each]) for each in parts))
    return GameRecord(fixture, [LegRecord("", b"", seats[each]) for each in parts])


def scripted(saves, store, games, batch=1000, ruleset="chefshat"):
    """The id of a new tournament that holds those games."""
    names = sorted({name for each in games for name in each.names})
    tournament, plan = begin(saves, store, names, ruleset)
    records = [record(plan, number, game) for number, game in enumerate(games, start=1)]
    for first in range(0, len(records), batch):
        results.add_games(store, tournament, records[first : first + batch])
    return tournament
