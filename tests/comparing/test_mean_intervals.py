"""The standings' intervals, on resampled scores."""

import numpy as np
import pytest

from benchmarks.simulation.coverage import coverage
from benchmarks.simulation.pools import Pool, play
from tests.host.hosting import FOUR
from tests.host.test_intervals import sums
from tests.tui.scenes import stored
from tourney.experiment import Experiment
from tourney.mean_intervals import mean_interval
from tourney.rotations import early_rotations
from tourney.schedule import Plan
from tourney.store import tournaments
from tourney.store.games import in_rated_order


@pytest.mark.parametrize("games", [24, 100])
def test_intervals_at_a_table_do_not_take_the_change_of_neighbours_for_luck(games, table_pool):
    ours, plain = coverage(table_pool, "larger-value", games, 500, np.random.default_rng(3))
    # Wider than the benchmark's bounds, as the pool and the trials are few.
    assert 0.92 <= ours <= 0.98 < plain


@pytest.fixture(scope="module")
def table_pool():
    return play(Experiment("chefshat", FOUR, 240, seed=4, options={"matches": 3}))


@pytest.mark.parametrize("games", [10, 100])
def test_intervals_cover_a_player_that_nearly_always_wins(games):
    floors = np.array([*[51] * 93, 50, 50, 50, 40, 33, 33, 16]).reshape(-1, 1, 1)
    plan = Plan("spire", {"acts": 3, "ascension": 0}, (), 100, 0)
    pool = Pool(plan, np.full((100, 1), "strong"), floors)
    ours, plain = coverage(pool, "strong", games, 2000, np.random.default_rng(5))
    assert plain < 0.9 < 0.93 <= ours <= 0.97


def test_an_interval_stays_on_the_scale_and_never_shrinks_to_a_point():
    assert mean_interval(sums([(51, 1)] * 24), [], 1, 51) == pytest.approx((51 - 51 / 49, 51))
    low, high = mean_interval(sums([(51, 1), (2, 1)]), [], 1, 51)
    assert 0 <= low < 2 and 50 < high <= 51
    assert mean_interval(sums([(51, 1)]), [], 1, 51) == (None, None)


def test_a_stored_tournament_gives_its_whole_rotations_in_order(saves, store):
    tournament, _ = stored(saves, store, [*FOUR, "random"], games=12, played=43)
    early = early_rotations(store, tournaments.get(store, tournament))
    games = [game.to_json() for game in in_rated_order(store)]
    for (name, _), player in tournaments.player_ids(store, tournament).items():
        own = [
            [score for seat, score in zip(g["seats"], g["scores"], strict=True) if seat == name]
            for g in games
        ]
        expected = [
            [(sum(each), len(each)) for each in own[at : at + 20] if each] for at in (0, 20)
        ]
        assert early[player] == expected
