"""Reviews with exact shares, month by month."""

from datetime import date

import numpy as np

from lifesent.report.trends.sample import Breakdown, Sample


def month(number, unhappy, reviews, group="A"):
    """Rows of (day, is unhappy, group) in 2024, with the unhappy ones spread evenly over 28 days."""
    return days(date(2024, number, 1), 28, unhappy, reviews, group)


def days(first, length, unhappy, reviews, group="A"):
    start = first.toordinal()
    return [
        (start + row * length // reviews, (row + 1) * unhappy // reviews > row * unhappy // reviews, group)
        for row in range(reviews)
    ]


def year(unhappy, reviews=200, group="A", first=1):
    return [row for number, count in enumerate(unhappy, first) for row in month(number, count, reviews, group)]


def sample_of(rows, column="product", texts=None, length=80):
    """Each review has a long text of its own, unless `texts` are given."""
    ordinals, unhappy, groups = map(np.array, zip(*rows, strict=True))
    values, places = np.unique(groups, return_inverse=True)
    breakdown = Breakdown(column, values.tolist(), places, "version" if column == "version" else "cause")
    texts = np.arange(len(rows)) if texts is None else np.unique(texts, return_inverse=True)[1]
    return Sample(ordinals, unhappy, texts, np.full(len(rows), length), [breakdown])
