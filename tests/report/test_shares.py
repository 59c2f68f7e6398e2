"""Intervals and tests of a share."""

import pytest
from scipy.stats import binomtest, fisher_exact

from lifesent.report.shares import Share, percent


@pytest.mark.parametrize("share", [Share(0, 5), Share(3, 7), Share(400, 400), Share(90_000, 400_000)])
def test_intervals_and_tests_agree_with_scipy(share):
    assert share.interval == pytest.approx(binomtest(*share).proportion_ci(method="wilson"), abs=1e-6)
    table = [[share.part, share.whole - share.part], [30, 60]]
    tails = (fisher_exact(table, side).pvalue for side in ("less", "greater"))
    assert share.p_value(Share(30, 90)) == pytest.approx(min(1, 2 * min(tails)))


def test_rounding_never_claims_none_or_all():
    assert list(map(percent, (0, 0.0001, 0.047, 0.38, 0.997, 0.9999, 1))) == [
        *("0%", "<0.1%", "4.7%", "38%", "99.7%", ">99.9%", "100%")
    ]
