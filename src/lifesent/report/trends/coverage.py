"""Which periods an export covers well enough to be judged by."""

from datetime import date
from itertools import groupby, pairwise

import numpy as np

from lifesent.report.trends.periods import FEW, Period

_THIN, _BARELY_BEGUN = 0.5, 0.25
_NEIGHBOURS = 6
_LEAST_MISSED = 20
_WITHOUT_A_LOW_RATING = 500
"""Hundreds of reviews of a good product may have no 1 star. Those of a bad one still have some 5 stars."""


def settled_periods(periods: list[Period], totals: np.ndarray, last_day: date) -> range:
    """All but a few reviews at either end, and a last period that has barely begun."""
    start, stop = _thin_periods(totals), len(totals) - _thin_periods(totals[::-1])
    last = periods[-1]
    elapsed = ((last_day - last.start).days + 1) / ((last.end - last.start).days + 1)
    if stop == len(totals) > 1 and elapsed <= _BARELY_BEGUN and totals[-1] < _BARELY_BEGUN * _usual(totals[-2::-1]):
        stop -= 1
    return range(start, max(start, stop))


def missing_rating(ratings: np.ndarray, edges: np.ndarray) -> tuple[int, range] | None:
    """The latest run of periods without a rating that is common in the rest. `edges` part the ratings by period.

    A scraper that takes the newest so many of each rating reaches furthest back for the rarest. A 0 is no rating.
    """
    counts = np.array([np.bincount(ratings[a:b], minlength=ratings.max() + 1) for a, b in pairwise(edges)])
    used, rated, gaps = np.flatnonzero(counts.sum(axis=0)[1:]) + 1, counts[:, 1:].sum(axis=1), []
    for rating in used.tolist() if len(used) > 2 else ():
        for has_some, group in groupby(range(len(counts)), key=(counts[:, rating] > 0).__getitem__):
            run = list(group)
            if not has_some and (reviews := rated[run].sum()) >= (FEW if rating == used[-1] else _WITHOUT_A_LOW_RATING):
                missed = reviews * counts[:, rating].sum() / (rated.sum() - reviews)
                gaps += [(rating, range(run[0], run[-1] + 1))] if missed >= _LEAST_MISSED else []
    return max(gaps, key=lambda gap: (gap[1].stop, len(gap[1])), default=None)


def _thin_periods(totals: np.ndarray) -> int:
    """How many of the first hold few reviews between them, and far fewer than one of those that follow."""
    reached = totals.cumsum()
    counts = range(min(int(np.searchsorted(reached, FEW)), len(totals) - 1), 0, -1)
    return next((count for count in counts if reached[count - 1] < _THIN * _usual(totals[count:])), 0)


def _usual(totals: np.ndarray) -> float:
    return float(np.median(totals[:_NEIGHBOURS]))
