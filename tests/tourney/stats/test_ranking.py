import random

import pytest
import trueskill

from tourney.stats.ranking import evidence_of

LIBRARY = trueskill.TrueSkill(tau=0)


@pytest.mark.parametrize(
    ("players", "games"),
    [
        *[(2, 60), (3, 40), (4, 40), (9, 6), (50, 1)],
        *[pytest.param(*each, marks=pytest.mark.extended) for each in [(4, 1_500), (50, 10)]],
    ],
)
def test_it_gives_the_ratings_of_the_librarys_own_graph(players, games):
    rng = random.Random(games)
    for _ in range(games):
        spread = rng.choice([0, 0.5, 5, 12])
        priors = [
            (rng.gauss(25, spread), rng.choice([25 / 3, rng.uniform(0.02, 8)]))
            for _ in range(players)
        ]
        ranks = sorted(rng.randrange(2 * players) for _ in priors)
        groups = [(trueskill.Rating(*prior),) for prior in priors]
        expected = LIBRARY.rate(groups, ranks, min_delta=0.001)
        evidence = evidence_of(ranks, priors)
        for (prior,), (gain, shift), (rating,) in zip(groups, evidence, expected, strict=True):
            precision = prior.pi + gain
            after = (prior.tau + shift) / precision, precision**-0.5
            assert after == pytest.approx((rating.mu, rating.sigma), rel=0, abs=1e-10)
