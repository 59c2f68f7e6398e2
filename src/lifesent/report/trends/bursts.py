"""A rise too short to show in its period, such as two bad weeks in a month (Kulldorff's scan statistic)."""

from typing import NamedTuple

import numpy as np

from lifesent.report.shares import Share
from lifesent.report.trends.changes import FALSE_ALARMS, dispersion_of, gain
from lifesent.report.trends.periods import FEW

_LENGTHS = (1, 3, 7, 14, 28, 56, 112, 224, 448)
"""Of the windows, in days."""
_OVERLAP = 4
_LEAST_AROUND, _TIMES_AROUND = 500, 10
"""Each side of a window has at least this many reviews, and this many times the window's."""
_LEAST_ODDS = 2
_MOST_EDGES = 30


class Burst(NamedTuple):
    """Some days on which a share stood far above those on both sides."""

    days: list[int]
    """Ordinals: the first and last of the days before it, and its own first and last."""
    before: Share
    during: Share
    is_over: bool
    """Whether enough reviews came after it to tell."""
    p_value: float
    """Corrected for all that the report tests."""


class BurstScan:
    """The windows of one file, which all its series share. `totals` has the reviews of each of the distinct `days`."""

    def __init__(self, days: np.ndarray, totals: np.ndarray, period_days: float, clump: float) -> None:
        self._days, self._totals, self._clump = days, totals, clump
        self._reviews = np.append(0, totals.cumsum())
        self._lengths = [length for length in _LENGTHS if length <= 2 * period_days]
        windows = [self._windows(length) for length in self._lengths]
        self._sizes = np.array([len(some) for some in windows])
        self._kind = np.repeat(np.arange(len(windows)), self._sizes)
        self._start, self._stop = np.concatenate(windows).T
        self._before, self._after = self._sides(self._start, self._stop)

    def find(self, counts: np.ndarray, series: float) -> Burst | None:
        """The clearest, from each day's count. This series may spend `FALSE_ALARMS / series`."""
        hits, reviews = np.append(0, counts.cumsum()), self._reviews
        edges = np.array([self._before, self._start, self._stop, self._after])
        hits_before, inside, hits_after = np.diff(hits[edges], axis=0)
        before, size, after = np.diff(reviews[edges], axis=0)
        around = before + after
        # Against the higher side where they differ, so that the days next to a step are no burst.
        pooled = (hits_before + hits_after) / np.maximum(around, 1)
        usual = np.maximum.reduce([pooled, _at_least(hits_before, before), _at_least(hits_after, after)])
        is_high = (before >= FEW) & (inside * (1 - usual) > _LEAST_ODDS * usual * (size - inside))
        if not is_high.any():
            return None
        best = int(np.where(is_high, gain(inside, size, usual * around, around), -1).argmax())

        length, tests = self._lengths[self._kind[best]], series * len(self._lengths) * self._sizes[self._kind[best]]
        window = Share(int(inside[best]), int(size[best]))
        sides = Share(round(usual[best] * around[best]), int(around[best]))
        # Only a rise is looked for, so the test is one-sided.
        p_value = float(tests * window.p_value(sides, self._dispersion(counts, best, length)) / 2)
        if p_value >= FALSE_ALARMS:
            return None
        start, stop = self._sharpened(hits, best, length)
        first = self._before[best]
        earlier, during = (
            Share(int(hits[b] - hits[a]), int(reviews[b] - reviews[a])) for a, b in ((first, start), (start, stop))
        )
        days = self._days[[first, start - 1, start, stop - 1]].tolist()
        return Burst(days, earlier, during, bool(reviews[-1] - reviews[stop] >= FEW), p_value)

    def _windows(self, length: int) -> np.ndarray:
        """The places in `days` at which each starts and stops. The last one ends on the last day."""
        stride = max(1, length // _OVERLAP)
        ends = np.unique(self._days[-1] - (self._days[-1] - self._days) // stride * stride)
        return np.searchsorted(self._days, np.column_stack((ends - length, ends)), "right")

    def _sides(self, start: np.ndarray, stop: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        reviews = self._reviews
        reach = np.maximum(_LEAST_AROUND, _TIMES_AROUND * (reviews[stop] - reviews[start]))
        before = np.searchsorted(reviews, reviews[start] - reach, "right") - 1
        return np.maximum(before, 0), np.minimum(np.searchsorted(reviews, reviews[stop] + reach), len(reviews) - 1)

    def _dispersion(self, counts: np.ndarray, window: int, length: int) -> float:
        """Among the other spans of this length."""
        inside = slice(self._start[window], self._stop[window])
        days, counts, totals = (np.delete(values, inside) for values in (self._days, counts, self._totals))
        blocks = np.flatnonzero(np.diff((days - days[0]) // length, prepend=-1))
        return max(self._clump, dispersion_of(np.add.reduceat(counts, blocks), np.add.reduceat(totals, blocks)))

    def _sharpened(self, hits: np.ndarray, window: int, length: int) -> tuple[int, int]:
        """The likeliest edges near the window's own."""
        first, last, reviews = self._before[window], self._after[window], self._reviews
        shifts = np.unique(np.linspace(-length - 2, length + 2, 2 * _MOST_EDGES + 1).round().astype(int))
        starts, stops = (np.clip(edge[window] + shifts, first + 1, last) for edge in (self._start, self._stop))
        start, stop = (edges.ravel() for edges in np.meshgrid(starts, stops))
        start, stop = start[start < stop], stop[start < stop]
        inside, size = hits[stop] - hits[start], reviews[stop] - reviews[start]
        outside, around = hits[last] - hits[first] - inside, reviews[last] - reviews[first] - size
        best = np.where(inside * around > outside * size, gain(inside, size, outside, around), -1).argmax()
        return int(start[best]), int(stop[best])


def _at_least(hits: np.ndarray, reviews: np.ndarray) -> np.ndarray:
    """The share less one standard error, and 0 for a side too small to tell."""
    share = hits / np.maximum(reviews, 1)
    return (reviews >= FEW) * (share - np.sqrt(share * (1 - share) / np.maximum(reviews, 1)))
