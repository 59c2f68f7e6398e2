"""Dates that cannot belong with the others, and periods too thin to set a verdict."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from lifesent.report.trends.periods import Period, distinct_days

FEW = 30
"""Fewer reviews than this cannot stand for a level."""
_TAIL = 0.05
_SHORTEST_GAP, _PLACEHOLDER_GAP = 183, 3653
_PLACEHOLDER_DAYS = 2
"""Time zones spread the zero of a clock over two days."""
_THIN, _BARELY_BEGUN = 0.5, 0.25
_NEIGHBOURS = 6


def find_strays(days: np.ndarray) -> np.ndarray:
    """Which of these ordinals lie beyond a gap longer than the span of the rest. A 0 is no date, and no stray."""
    distinct, _, counts = distinct_days(days[days > 0])
    if not len(distinct):
        return np.zeros(len(days), dtype=bool)
    is_real = ~_placeholders(distinct)
    real, reached = distinct[is_real], counts[is_real].cumsum()
    low, high = np.searchsorted(reached, (_TAIL * reached[-1], (1 - _TAIL) * reached[-1])).tolist()
    while True:
        gap = max(real[high] - real[low], _SHORTEST_GAP)
        wider = np.searchsorted(real, real[low] - gap), np.searchsorted(real, real[high] + gap, "right") - 1
        if wider == (low, high):
            return (days > 0) & ~np.isin(days, real[low : high + 1])
        low, high = wider


def _placeholders(distinct: np.ndarray) -> np.ndarray:
    """Such as 1 January 1970, which may stand for a missing date in any number of rows."""
    era = np.append(0, (np.diff(distinct) > _PLACEHOLDER_GAP).cumsum())
    is_lone = np.bincount(era)[era] <= _PLACEHOLDER_DAYS
    return is_lone & ~is_lone.all()


def settled_periods(periods: Sequence[Period], totals: np.ndarray, last_day: date) -> range:
    """All but a few reviews at either end, and a last period that has barely begun."""
    start, stop = _thin_periods(totals), len(totals) - _thin_periods(totals[::-1])
    last = periods[-1]
    elapsed = ((last_day - last.start).days + 1) / ((last.end - last.start).days + 1)
    if stop == len(totals) > 1 and elapsed <= _BARELY_BEGUN and totals[-1] < _BARELY_BEGUN * _usual(totals[-2::-1]):
        stop -= 1
    return range(start, max(start, stop))


def _thin_periods(totals: np.ndarray) -> int:
    """How many of the first hold few reviews between them, and far fewer than one of those that follow."""
    reached = totals.cumsum()
    counts = range(min(int(np.searchsorted(reached, FEW)), len(totals) - 1), 0, -1)
    return next((count for count in counts if reached[count - 1] < _THIN * _usual(totals[count:])), 0)


def _usual(totals: np.ndarray) -> float:
    return float(np.median(totals[:_NEIGHBOURS]))
