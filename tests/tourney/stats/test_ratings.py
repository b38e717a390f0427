import random
from itertools import pairwise, permutations
from statistics import stdev

import pytest
import trueskill

from tourney.stats.ratings import Rating, rate, rate_with_returning

FRESH = dict.fromkeys("abcd", Rating())


def test_a_game_without_ties_is_the_librarys_update_without_drift():
    before = {"a": Rating(30, 2), "b": Rating(25, 8), "c": Rating(20, 4), "d": Rating(27, 1)}
    groups = [(trueskill.Rating(*before[name]),) for name in "abcd"]
    expected = trueskill.TrueSkill(tau=0).rate(groups, [3, 1, 2, 4])
    after = rate("abcd", [3, 1, 2, 4], before)
    for name, (rating,) in zip("abcd", expected, strict=True):
        assert after[name] == pytest.approx((rating.mu, rating.sigma))


def test_a_race_of_fifty_is_still_one_ranking_of_the_librarys():
    groups = [(trueskill.Rating(),)] * 50
    (best,), *_ = trueskill.TrueSkill(tau=0).rate(groups, min_delta=0.001)
    after = rate(range(50), range(50), dict.fromkeys(range(50), Rating()))
    assert after[0] == pytest.approx((best.mu, best.sigma))


@pytest.mark.parametrize("ranks", [(1, 1, 1, 4), (1, 2, 2, 2), (1, 1, 1, 1)])
def test_equal_players_who_tie_get_equal_ratings_in_every_order(ranks):
    rank_of = dict(zip("abcd", ranks, strict=True))
    outcomes = [
        rate(order, [rank_of[name] for name in order], FRESH) for order in permutations("abcd")
    ]
    assert all(outcome == outcomes[0] for outcome in outcomes)
    assert len(set(outcomes[0].values())) == len(set(ranks))


def test_order_makes_no_difference_among_unequal_players_who_tie():
    before = {"a": Rating(30, 2), "b": Rating(25, 8), "c": Rating(20, 4)}
    outcomes = [rate(order, [1, 1, 1], before) for order in permutations("abc")]
    assert all(outcome == outcomes[0] for outcome in outcomes)


def test_only_people_stay_uncertain():
    ratings = dict(FRESH)
    for game in range(300):
        ratings |= rate("ab", [1, 2] if game % 2 else [2, 1], ratings, people={"a"})
    assert ratings["b"].sigma < 0.5 < 0.7 < ratings["a"].sigma


def test_a_player_in_three_seats_is_rated_at_its_true_distance():
    beta, rng, ratings = 25 / 6, random.Random(3), dict(FRESH)
    for _ in range(600):
        performances = [rng.gauss(skill, beta) for skill in (beta, 0, 0, 0)]
        ranks = [sum(other > own for other in performances) for own in performances]
        ratings |= rate("abbb", ranks, ratings)
    assert (ratings["a"].mu - ratings["b"].mu) / beta == pytest.approx(1, abs=0.25)


def test_returning_players_do_not_meet_again_or_grow_more_certain():
    before = {"person": Rating(25, 5), "earlier": Rating(25, 5), "new": Rating()}
    seats, returning = list(before), {"person", "earlier"}
    after = rate_with_returning(seats, [2, 3, 1], before, set(), returning)
    assert after == rate_with_returning(seats, [3, 2, 1], before, set(), returning)
    assert all(after[each].mu < 25 and after[each].sigma == 5 for each in returning)
    assert after["new"].mu > 25 and after["new"].sigma < Rating().sigma


def race(skills, rng, floors=None):
    """The ranks of one race. With `floors`, performances that round alike draw."""
    runs = [rng.gauss(skill, 25 / 6) for skill in skills]
    return [-round(run / floors) if floors else -round(run * 1e6) for run in runs]


@pytest.mark.parametrize("floors", [None, 10])
def test_a_large_race_is_rated_alike_in_any_order_and_as_one_result(floors):
    rng = random.Random(1)
    before = {each: Rating(rng.choice([20, 25, 40]), rng.choice([2, 8])) for each in range(500)}
    rank_of = dict(enumerate(race([25] * 500, rng, floors)))
    after = rate(list(before), list(rank_of.values()), before)
    order = rng.sample(list(before), 500)
    assert rate(order, [rank_of[each] for each in order], before) == after
    for each, (_, sigma) in before.items():
        assert (sigma**-2 + (25 / 6) ** -2) ** -0.5 < after[each].sigma <= sigma
    alike = sorted((each for each in before if before[each] == (25, 8)), key=rank_of.get)
    for one, other in pairwise(alike):
        assert (after[one].mu > after[other].mu) == (rank_of[one] < rank_of[other])
        assert (after[one] == after[other]) == (rank_of[one] == rank_of[other])


@pytest.mark.parametrize("floors", [None, 10])
def test_large_races_recover_known_skills_within_the_uncertainty_that_they_give(floors):
    rng = random.Random(2)
    skills = [rng.gauss(25, 25 / 3) for _ in range(200)]
    ratings = dict.fromkeys(range(200), Rating())
    for _ in range(10):
        ratings = rate(range(200), race(skills, rng, floors), ratings)
    shift = sum(skills) / 200 - 25
    errors = [
        (mu + shift - skill) / sigma
        for skill, (mu, sigma) in zip(skills, ratings.values(), strict=True)
    ]
    assert max(each.sigma for each in ratings.values()) < 3
    assert 0.8 < stdev(errors) < 1.2


def test_a_large_race_that_all_draw_moves_nobody_and_no_upset_overflows():
    before = {each: Rating(25 + each, 0.1) for each in range(60)}
    drawn = rate(range(60), [1] * 60, before)
    assert all(drawn[each] == pytest.approx(before[each]) for each in before)
    before |= {0: Rating(-900, 0.1), 59: Rating(900, 0.1)}
    upset = rate(range(60), range(60), before)
    assert -900 < upset[0].mu < upset[59].mu < 900


def test_a_latecomer_to_a_large_race_is_rated_on_one_result_and_moves_nobody():
    before = dict.fromkeys(range(100), Rating(25, 4)) | {"late": Rating()}
    after = rate_with_returning(list(before), [*range(2, 102), 1], before, set(), set(range(100)))
    assert after == before | {"late": after["late"]}
    assert after["late"].mu > 35 and after["late"].sigma > 3.7
