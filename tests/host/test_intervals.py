import pytest
from scipy import stats

from tourney.standings.intervals import BlockSums, t_975


def sums(blocks):
    return BlockSums(
        len(blocks),
        sum(score for score, _ in blocks),
        sum(size for _, size in blocks),
        sum(score**2 for score, _ in blocks),
        sum(score * size for score, size in blocks),
        sum(size**2 for _, size in blocks),
    )


@pytest.mark.parametrize("freedom", [*range(1, 12), 30, 1000, 10**7])
def test_the_t_quantile_is_good_to_four_figures(freedom):
    assert t_975(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-4)


def test_equal_blocks_give_the_usual_t_interval():
    scores = [31, 44, 27, 38, 40, 29]
    means = [score / 20 for score in scores]
    low, high = stats.ttest_1samp(means, 0).confidence_interval()
    total = sums([(score, 20) for score in scores])
    assert (total.mean - total.margin(), total.mean + total.margin()) == pytest.approx((low, high))


def test_a_short_block_weighs_by_its_size():
    total = sums([(30, 20), (50, 20), (5, 5)])
    assert total.mean == 85 / 45
    residuals = [30 - 20 * 85 / 45, 50 - 20 * 85 / 45, 5 - 5 * 85 / 45]
    assert total.margin() == pytest.approx(
        4.302653 * (1.5 * sum(r * r for r in residuals)) ** 0.5 / 45
    )


def test_one_block_has_no_interval():
    assert sums([(30, 20)]).margin() is None
