"""Rounds are drawn fairly, and from the results alone. Here the stronger player always wins."""

from collections import Counter
from itertools import combinations, pairwise
from statistics import fmean

import pytest

from rulesets import get_ruleset
from tourney.core.pairing import Pairing
from tourney.core.scoreboard import GameScores, Scoreboard, SeatScore
from tourney.planning.stages import in_rounds, with_stage
from tourney.stats.intervals import Scale

SCALE = Scale.of(get_ruleset("chefshat"), {})


def design(kind, players, seats=4, seed=1, games=4, rounds=None, keep=None):
    return in_rounds(players, seats, kind, seed, games, rounds, keep)


def games_of(drawn, index, skill):
    before = drawn.spans[index].before
    schedule = drawn.schedule_after(0, set(), before)
    for number, (seed, seated) in zip(
        range(before, drawn.spans[index].last), schedule, strict=False
    ):
        beaten = [sum(skill(each) > skill(rival) for rival in seated) for each in seated]
        scores = beaten if drawn.seats > 1 else map(skill, seated)
        ranks = [1 + sum(skill(each) < skill(rival) for rival in seated) for each in seated]
        yield GameScores(
            number + 1,
            seed,
            [SeatScore(*e[:2], 1, e[2]) for e in zip(seated, scores, ranks, strict=True)],
        )


def played(drawn, skill=lambda position: -position, afresh=False):
    """With `afresh`, each round is drawn by a new board that is given all the earlier games."""
    board, games = Scoreboard(drawn, range(drawn.players), SCALE), []
    pairing = Pairing(board)
    for index in range(len(drawn.spans)):
        if afresh:
            board = Scoreboard(board.design, range(drawn.players), SCALE)
            board.add(games)
            pairing = Pairing(board)
        new = list(games_of(pairing.draw(), index, skill))
        board.add(new)
        games += new
    return board


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
@pytest.mark.parametrize("seats", [1, 4])
def test_a_round_follows_from_the_seed_and_the_earlier_results(kind, seats):
    drawn = played(design(kind, 14, seats)).design
    assert drawn == played(design(kind, 14, seats), afresh=True).design
    assert drawn.rounds != played(design(kind, 14, seats), lambda each: each).design.rounds
    assert drawn.problem() is None and drawn.drawn_games == drawn.total_games


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
def test_a_rounds_tables_share_new_deals_on_which_all_have_every_seat(kind):
    drawn = played(design(kind, 13, games=8)).design
    games, seen = list(drawn.schedule(0, set())), set()
    for span, round_ in zip(drawn.spans, drawn.rounds, strict=True):
        own = games[span.before : span.last]
        seeds = {seed for seed, _ in own}
        assert len(seeds) == 2 and seeds.isdisjoint(seen)
        seen |= seeds
        sat = Counter((seed, *each) for seed, seated in own for each in enumerate(seated))
        tables = Counter(each for table in round_.tables for each in table)
        assert sat == {(s, at, e): tables[e] for s in seeds for at in range(4) for e in tables}


@pytest.mark.parametrize("players", [5, 10, 15])
def test_nobody_has_a_second_bye_before_all_have_had_one(players):
    byes = Counter(dict.fromkeys(range(players), 0))
    for each in played(design("swiss", players, rounds=9, keep=players)).design.rounds:
        assert sorted([*each.players, *each.byes]) == list(range(players))
        byes.update(each.byes)
        assert max(byes.values()) - min(byes.values()) <= 1


def test_swiss_seats_like_with_like_and_avoids_rematches():
    rounds = played(design("swiss", 64, rounds=6, keep=64)).design.rounds
    gaps = [fmean(max(table) - min(table) for table in each.tables) for each in rounds]
    assert gaps[-1] < gaps[0] / 2
    met = Counter(p for each in rounds for t in each.tables for p in combinations(sorted(t), 2))
    assert len(met) > 0.85 * met.total()


def test_swiss_ranks_by_the_rivals_met_and_not_by_the_mean():
    board = played(design("swiss", 32, rounds=8, keep=32))
    totals = Counter()
    for index in range(8):
        totals.update({each: own.score for each, own in board.totals(index).items()})
    by_mean = [each for each, _ in totals.most_common()]
    errors = [
        fmean(abs(at - e) for at, e in enumerate(order)) for order in (board.places(), by_mean)
    ]
    assert errors[0] < errors[1] / 2 and board.places()[0] == 1


@pytest.mark.parametrize("seats", [1, 4])
def test_a_cut_leaves_the_best(seats):
    drawn = played(design("swiss", 40, seats, rounds=10, keep=8)).design
    sizes = [len(each.players) for each in drawn.rounds]
    assert sizes == sorted(sizes, reverse=True) and (sizes[1], sizes[-1]) == (40, 8)
    assert {0, 1, 2, 3} < drawn.rounds[-1].players


@pytest.mark.parametrize("players", [4, 5, 6, 7, 9, 16, 23])
@pytest.mark.parametrize("seats", [1, 4])
def test_all_play_their_way_through_a_knockout_and_the_best_wins(players, seats):
    board = played(design("knockout", players, seats))
    rounds, places = board.design.rounds, board.places()
    own = [(at, e) for at, table in enumerate(rounds[0].tables) for e in table]
    assert sorted(e for at, e in own if (at, e) not in rounds[0].fill_ins) == list(range(players))
    assert places[0] == 1 and len(rounds[-1].players) == max(seats, 2)
    for earlier, later in pairwise(rounds):
        out = earlier.players - later.players
        assert later.players < earlier.players and not later.fill_ins
        assert max(map(places.get, later.players)) < min(map(places.get, out))


def test_a_lot_parts_those_who_are_level_and_they_share_a_place():
    boards = [played(design("knockout", 4, 1, seed), lambda each: 0) for seed in range(30)]
    assert len({each.design.rounds[-1].players for each in boards}) == 6
    assert sorted(boards[0].places().values()) == [1, 1, 3, 3]


def test_places_in_the_single_games_part_equal_means():
    board = Scoreboard(design("knockout", 2, 1, games=3), range(2), SCALE)
    Pairing(board).draw()
    scores = [((5, 1), (4, 2)), ((1, 2), (3, 1)), ((5, 1), (4, 2))]
    board.add(
        GameScores(n, n, [SeatScore(at, score, 1, rank) for at, (score, rank) in enumerate(game)])
        for n, game in enumerate(scores, start=1)
    )
    assert board.totals(0)[0].mean == board.totals(0)[1].mean and board.places() == {0: 1, 1: 2}


@pytest.mark.parametrize("seats", [1, 4])
def test_a_late_entrant_finds_its_level_but_passes_no_finalist(seats):
    first = design("swiss", 16, seats, rounds=8, keep=16)

    def place(earlier, skill):
        later = with_stage(earlier, {"kind": "late"}, 2, 1)
        return played(later, lambda each: skill if each == 16 else -each).places()[16]

    assert (place(first, 1), place(first, -99)) == (1, 17) and 7 <= place(first, -8) <= 11
    assert place(with_stage(first, {"kind": "final", "top": 4}, 3), 1) == 5
