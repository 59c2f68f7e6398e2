"""Intervals, periods and changes."""

from datetime import date

import numpy as np
import pytest
from scipy.stats import binomtest, fisher_exact

from lifesent.errors import LifesentError
from lifesent.report.shares import Share, percent
from lifesent.report.trends.changes import find_changes
from lifesent.report.trends.periods import periods_of

SERIES = 80
MONTHS = np.full(12, 2000)
NEW_YEAR = date(2024, 1, 1).toordinal()


@pytest.mark.parametrize("share", [Share(0, 5), Share(3, 7), Share(400, 400)])
def test_intervals_and_tests_agree_with_scipy(share):
    assert share.interval == pytest.approx(binomtest(*share).proportion_ci(method="wilson"), abs=1e-6)
    table = [[share.part, share.whole - share.part], [30, 60]]
    tails = (fisher_exact(table, side).pvalue for side in ("less", "greater"))
    assert share.p_value(Share(30, 90)) == pytest.approx(2 * min(tails))


def test_rounding_never_claims_none_or_all():
    assert list(map(percent, (0, 0.0001, 0.047, 0.38, 0.997, 0.9999, 1))) == [
        *("0%", "<0.1%", "4.7%", "38%", "99.7%", ">99.9%", "100%")
    ]


@pytest.mark.parametrize(
    ("days", "reviews", "first"),
    [(30, 3000, "2024-01-01"), (700, 3000, "2024-01"), (3000, 600, "2024-Q1"), (3000, 100, "2024")],
)
def test_the_period_suits_the_span_and_the_number_of_reviews(days, reviews, first):
    assert periods_of(NEW_YEAR + np.linspace(0, days, reviews).astype(int))[0][0].key == first


def test_weeks_begin_on_monday_and_a_stray_date_does_not_set_the_scale():
    periods, places = periods_of(np.array([date(1970, 1, 1).toordinal(), *(NEW_YEAR + np.arange(3000) % 100)]))
    assert [periods[place].when for place in places[7:9]] == [f"in the week of {day} January 2024" for day in (1, 8)]


def test_too_many_periods_are_refused():
    with pytest.raises(LifesentError, match="longer `period`"):
        periods_of(NEW_YEAR + np.arange(500), "day")


def test_chance_is_rarely_called_a_change():
    random = np.random.default_rng(0)
    totals = random.integers(5, 400, 24)
    shares = np.linspace(0.01, 0.4, 5)
    alarms = sum(any(find_changes(random.binomial(totals, p), totals, len(shares)) for p in shares) for _ in range(200))
    assert alarms < 10


def test_a_doubling_is_found_in_its_month():
    random, found = np.random.default_rng(0), 0
    for began in random.integers(1, 12, 100):
        counts = random.binomial(MONTHS, np.where(np.arange(12) < began, 0.05, 0.1))
        found += [change.began for change in find_changes(counts, MONTHS, SERIES)] == [began]
    assert found >= 90


def test_a_burst_has_a_start_and_an_end():
    rise, fall = find_changes(np.array([100] * 5 + [220] + [100] * 6), MONTHS, SERIES)
    assert (rise.began, rise.before, rise.after, fall.began) == (5, Share(500, 10_000), Share(220, 2000), 6)


def test_a_share_that_always_jumps_about_has_not_changed():
    assert find_changes(np.array([100, 260, 140, 300, 90, 210] * 2), MONTHS, SERIES) == []
