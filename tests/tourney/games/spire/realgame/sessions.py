"""Play `tourney live`'s sessions against the stand-in, in this process."""

from itertools import pairwise
from typing import NamedTuple

import pytest

from rulesets.spire.run.log import read_log
from tests.tourney.games.spire.realgame.stand_in import DirectWire, StandIn
from tourney.core.record import unpack_log
from tourney.core.spending import Limits
from tourney.games.spire.realgame.driver import Driver, start_run
from tourney.games.spire.realgame.errors import GameClosedError
from tourney.games.spire.realgame.link import Link
from tourney.games.spire.realgame.seeds import read_seeds
from tourney.games.spire.realgame.session import Session, plan_runs
from tourney.planning.proposal import Proposal
from tourney.running.runner import RunOptions
from tourney.store import Store, games


class Played(NamedTuple):
    tournament: int
    game: StandIn
    said: list


def frail(run):
    """Runs end within a few floors."""
    run.hero.hp = run.hero.max_hp = 9
    offers = ("UPGRADE_CARD", "HUNDRED_GOLD", "REMOVE_TWO", "CURSE")
    run.visit = run.visit._replace(ids=offers, max_hp=9)


def doomed(run):
    """Runs end in their first fight."""
    frail(run)
    run.hero.hp = 6
    run.hero.deck[:] = [card for card in run.hero.deck if card.id != "Defend_R"]


def sit(saves, players=("baseline",), seeds="A", game=None, limits=None, wire=None, **options):
    game, said = game or StandIn(prepare=doomed), []
    plan = plan_runs(saves, players, read_seeds(seeds) if seeds else (), options)
    with Store(saves.database) as store:
        link = Link(wire or DirectWire(game), 1, said.append)
        session, given = Session(store, link, said.append), RunOptions(limits=limits or Limits())
        return Played(session.play(plan, given, Proposal.accepted), game, said)


def driving(game, seed=1):
    """A driver in a run that has just begun, and its wire."""
    wire = DirectWire(game)
    link = Link(wire, 1, print)
    start_run(link, "ironclad", 0, seed)
    return Driver(link, 3, print), wire


def stored_steps(store, game_id=1):
    ((_, log),) = games.legs(store, game_id)
    return read_log(unpack_log(log))


def faults(store):
    return [tuple(row.values()) for row in store.rows("SELECT kind, message, replaced FROM faults")]


def actions_of(engine_game):
    """Without an event's only option, which in the real game is one more page to click through."""
    return [
        step.action
        for before, step in pairwise(engine_game.steps)
        if step.action and not (before.view.screen == "event" and len(before.view.options) == 1)
    ]


def cut_off(saves, game, after, **arguments):
    """A session that ends when the game has had that many commands."""
    wire = DirectWire(game, lambda game: len(game.commands) >= after)
    with pytest.raises(GameClosedError):
        sit(saves, game=game, wire=wire, **arguments)
