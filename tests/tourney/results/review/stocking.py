"""Games of Tricks to review, and what the made-up judge must find in them."""

from typing import NamedTuple

from players.entrant import Definition
from tests.support.scenes import play
from tourney.core.schedule import fixtures
from tourney.core.start import Start, apply_stored, open_game
from tourney.planning.experiment import Experiment, make_plan
from tourney.store import games, tournaments
from tourney.store.pools import Scope
from tourney.store.reviews import Selection


class Expected(NamedTuple):
    game: int
    seat: int
    step: int
    player: str
    card: int
    loss: int


def tournament(saves, store, count=6, seed=1, names=("ann", "bob"), **options):
    """They all play at random."""
    players = [Definition(name, {"kind": "builtin", "player": "random"}) for name in names]
    plan = make_plan(
        Experiment("tricks", list(names), count, seed, options, definitions=players), saves
    )
    number = tournaments.create(store, plan)
    play(store, number, fixtures(plan))
    return Selection(Scope(tournaments.get(store, number).pool, number))


def decisions(store, selection):
    """Each that had a choice, from the engine and not from the log."""
    pool = selection.pool
    for stored in games.in_rated_order(store, selection.scope.tournament):
        game = open_game(Start(pool.ruleset, pool.options, stored.seed))
        for step, action in enumerate(games.legs(store, stored.id)[0][0]):
            hand, card = game.view(game.seat).hand, int(action.split()[1])
            if len(hand) > 1:
                name = stored.seats[game.seat].name
                yield Expected(stored.id, game.seat, step, name, card, card - min(hand))
            apply_stored(pool.rules, game, action)


def mistakes(store, selection):
    return [each for each in decisions(store, selection) if each.loss > 2 and each.card != 20]


def places(found):
    return [(each.game, each.seat, each.step) for each in found]
