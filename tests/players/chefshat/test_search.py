import os
from statistics import fmean

import pytest

from players.base import Seat
from players.chefshat.search import MonteCarlo, Search
from players.chefshat.trials import try_moves
from rulesets import get_ruleset
from rulesets.chefshat import Event
from rulesets.chefshat.cards import DECK, without
from rulesets.rng import Rng
from tests.players.chefshat.seating import seated
from tests.rulesets.chefshat.tables import new_game, states
from tests.support.commands import contents, run
from tests.support.people import play
from tourney.planning.experiment import casual_game, make_plan
from tourney.planning.player_files import add_player
from tourney.results.standings import tables as standings
from tourney.running.journalling_referee import JournallingHost
from tourney.store import tournaments

RULES = get_ruleset("chefshat")


def choice(kind, game, nodes):
    player = kind(nodes)
    player.start(Seat(game.seat, "chefshat", {}, Rng(5)))
    return player.choose(game.view(game.seat), game.legal_actions())


@pytest.mark.parametrize(
    ("kind", "nodes"), [(MonteCarlo, 300), pytest.param(Search, 2500, marks=pytest.mark.extended)]
)
def test_changing_what_is_hidden_does_not_change_its_choice(kind, nodes):
    game, rng = RULES.new_game(RULES.settle_options({"matches": 2}), 8), Rng(1)
    redealt = 0
    while not game.over:
        move = game.legal_actions()[0]
        if len(game.legal_actions()) > 1:
            other = RULES.sample(game.view(game.seat), rng)
            redealt += other.hands != game.hands
            move = choice(kind, game, nodes)
            assert choice(kind, other, nodes) is move
        game.apply(move)
    assert redealt > 40


@pytest.mark.parametrize("kind", [MonteCarlo, Search])
def test_it_keeps_the_lead_where_larger_value_would_give_it_away(kind):
    # Leading the 1 cannot be answered and leaves a free lead. Leading the 11 lets a rival out.
    view = RULES.new_game(RULES.settle_options({}), 1).view(0)
    view = view._replace(
        to_move=0,
        opening=False,
        holds_golden=False,
        hand=(1, 11),
        hand_sizes=(2, 1, 1, 1),
        history=(Event("play", 0, without(DECK, (1, 11, 2, 2, 3))),),
    )
    assert choice(kind, RULES.sample(view, Rng(0)), 2000).text == "play 1"


@pytest.mark.extended
def test_search_is_the_champion_without_a_budget_and_gains_on_it_with_one():
    champion, gains = seated("champion"), []
    for game in states(new_game("rulebook", 3, matches=4), 3):
        view = game.view(game.seat)
        if len(game.actions) > 1 and sum(view.hand_sizes) < 30:
            liked = champion.choose(view, game.actions)
            assert choice(Search, game, 1) is liked
            if (found := choice(Search, game, 10_000)) is not liked:
                tried = try_moves(view, [found, liked], 50, Rng(6))
                gains += [a.points - b.points for a, b in zip(*tried, strict=True)]
    assert fmean(gains) > 0.05


@pytest.mark.slow
@pytest.mark.parametrize("player", ["monte-carlo", "search"])
def test_a_small_budget_already_beats_larger_value(saves, store, player):
    add_player(saves, "quick", {"kind": "builtin", "player": player, "nodes": 4000})
    tournament = run(saves, entrants=["quick", *["larger-value"] * 3], games=16, seed=11)
    best = standings.tournament_standings(store, tournament).rows[0]
    assert best.player == "quick"
    assert best.mean > 1.7


def test_beside_a_person_it_thinks_in_another_process(saves, store, monkeypatch):
    thinkers, compute = set(), JournallingHost.compute

    def spy(host, job, *arguments):
        thinkers.add(compute(host, os.getpid))
        return compute(host, job, *arguments)

    monkeypatch.setattr(JournallingHost, "compute", spy)
    add_player(saves, "quick", {"kind": "builtin", "player": "search", "nodes": 200})
    plan = make_plan(casual_game("chefshat", None, ["quick"], {"matches": 1}, 3), saves)
    play(store, tournaments.create(store, plan))
    assert len(contents(saves)[0]) == 1
    assert thinkers
    assert os.getpid() not in thinkers
