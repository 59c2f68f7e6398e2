"""The interval on a difference of two shares."""

import numpy as np
import pytest

from lifesent.report.shares import Share, difference
from lifesent.report.trends.mix import like_for_like


@pytest.mark.parametrize(("shares", "sizes"), [((0.2, 0.3), (40, 400)), ((0.02, 0.1), (100, 60))])
def test_the_interval_holds_the_true_difference_95_times_in_100(shares, sizes):
    draws = np.random.default_rng(0).binomial(sizes, shares, (3000, 2)).tolist()
    found = [difference(*map(Share, hits, sizes)) for hits in draws]
    assert np.mean([one.low <= shares[1] - shares[0] <= one.high for one in found]) == pytest.approx(0.955, abs=0.02)


def test_a_difference_is_told_in_points():
    found = difference(Share(48, 80), Share(56, 70))
    assert (str(found), found.is_clear) == ("+20.0 points (likely +5.2 to +33.4)", True)
    assert not difference(Share(0, 10), Share(0, 20)).is_clear


def test_like_for_like_ignores_the_sizes_of_the_kinds():
    found = like_for_like(np.array([[9, 5, 7], [90, 10, 7]]), np.array([[2, 54, 0], [10, 90, 0]]), clump=1)
    assert found.value == pytest.approx(0.1)
