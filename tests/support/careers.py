"""A person's finished games, in which a built-in player has made the person's moves."""

from players.roster import Roster
from tourney.core.record import GameRecord
from tourney.core.referee import play_legs
from tourney.core.schedule import fixtures
from tourney.planning.experiment import Experiment, make_plan
from tourney.store import fair_play, results, tournaments


def played_by(saves, store, ruleset, like, rivals, seed, *, name="Ada", hint=False, **options):
    """Store one casual game of a person who plays `like` that bot. Return its plan and its id."""
    experiment = Experiment(ruleset, [f"human:{name}", *rivals], 1, seed, options, casual=True)
    plan = make_plan(experiment, saves)
    (fixture,) = fixtures(plan)
    bot = Roster(ruleset).entrant(like)
    legs = [
        leg._replace(entrants=tuple(bot if each.is_person else each for each in leg.entrants))
        for leg in fixture.legs
    ]
    tournament = tournaments.create(store, plan)
    if hint:
        fair_play.add_hint(store, tournament, fixture.number)
    (game,) = results.add_games(store, tournament, [GameRecord(fixture, play_legs(legs)[0])])
    return plan, game
