"""Choosing periods, and naming them."""

from datetime import date

import numpy as np
import pytest

from lifesent.errors import LifesentError
from lifesent.report.trends.periods import Period, periods_in_words, periods_of

NEW_YEAR = date(2024, 1, 1).toordinal()


def periods(days, unit=None):
    return periods_of(*np.unique(days, return_counts=True), unit)


@pytest.mark.parametrize(
    ("days", "reviews", "first"),
    [(30, 3000, "2024-01-01"), (700, 3000, "2024-01"), (3000, 600, "2024-Q1"), (3000, 100, "2024")],
)
def test_the_period_suits_the_span_and_the_number_of_reviews(days, reviews, first):
    assert periods(NEW_YEAR + np.linspace(0, days, reviews).astype(int))[0].key == first


def test_weeks_begin_on_monday_and_a_thin_tail_does_not_set_the_scale():
    found = periods([NEW_YEAR - 150, *(NEW_YEAR + 2 + np.arange(3000) % 100)])
    assert [period.when for period in found[1:3]] == [f"in the week of {day} January 2024" for day in (1, 8)]


def test_too_many_periods_are_refused():
    with pytest.raises(LifesentError, match="longer `period`"):
        periods(NEW_YEAR + np.arange(500), "day")


@pytest.mark.parametrize(
    ("unit", "first", "last", "words"),
    [
        ("day", "2024-02-28", "2024-02-29", "on 28 and 29 February 2024"),
        ("week", "2024-12-16", "2024-12-30", "from 16 December 2024 to 5 January 2025"),
        ("month", "2024-02-01", "2024-03-01", "in February and March 2024"),
        ("quarter", "2023-10-01", "2024-04-01", "from Q4 2023 to Q2 2024"),
        ("year", "2023-01-01", "2023-01-01", "in 2023"),
    ],
)
def test_a_run_of_periods_is_named(unit, first, last, words):
    assert periods_in_words(*(Period(unit, date.fromisoformat(day)) for day in (first, last))) == words
