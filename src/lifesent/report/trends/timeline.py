"""Reviews by period, and the trend of any share of them."""

from datetime import date
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lifesent.report.shares import Share
from lifesent.report.trends.bursts import Burst, BurstScan
from lifesent.report.trends.changes import FALSE_ALARMS, Change, dispersion_of, find_changes, gain, matters
from lifesent.report.trends.periods import DAYS_IN, FEW, Period, Unit, distinct_days, periods_of

_FOR_STEPS = 0.6
"""Their part of a series' false alarms. Bursts have the rest."""
_LEAST_DAYS_A_PERIOD = 3
_LONGEST_BURST = 0.75
"""Of a period. A longer rise is told by its steps, where it has any."""
_LEAST_FOR_DRIFT = 5
_PLAUSIBLE, _MOST_DATES = 3.0, 3
"""A step has a date if no more than three periods come within this log-likelihood of the best."""
_THIN, _BARELY_BEGUN = 0.5, 0.25
_NEIGHBOURS = 6


class Stretch(NamedTuple):
    """Some periods at one level."""

    first: int
    last: int
    share: Share


class Trend(NamedTuple):
    """A share over time."""

    shares: list[Share]
    """One for each of the report's periods."""
    changes: list[Change]
    burst: Burst | None = None
    stretches: tuple[Stretch, ...] = ()
    """The levels that last: those of the settled periods, without a burst that is over."""
    direction: int = 0
    """1 if the present level is clearly above the first, -1 if it is clearly below, and otherwise 0."""
    is_gradual: bool = False
    """Whether a slope describes it better than its steps do."""
    is_sudden: bool = False
    """Whether it is one step, whose period is fairly sure."""

    @property
    def peak(self) -> Stretch | None:
        """The highest level, if it is neither the first nor the present one."""
        highest = max(self.stretches, key=lambda one: one.share.value, default=None)
        return highest if highest in self.stretches[1:-1] else None

    @property
    def dip(self) -> Stretch | None:
        """The same for the lowest."""
        lowest = min(self.stretches, key=lambda one: one.share.value, default=None)
        return lowest if lowest in self.stretches[1:-1] else None


class Timeline:
    """`days` has an ordinal for each review, or 0 to leave it out. `clump` rows make one independent review."""

    def __init__(self, days: np.ndarray, unit: Unit | None, clump: float) -> None:
        self.days, self.clump = days, clump
        self.periods: list[Period] = []
        self.dates: tuple[date, date] | None = None
        self.settled = range(0)
        """The places of the periods that are full enough to set a verdict."""
        self._scan: BurstScan | None = None
        dated = np.flatnonzero(days)
        self._day_of = np.full(len(days), -1, dtype=np.int32)
        if not len(dated):
            return
        self._days, self._day_of[dated], self._daily = distinct_days(days[dated])
        self.dates = date.fromordinal(self._days[0]), date.fromordinal(self._days[-1])
        self.periods = periods_of(self._days, self._daily, unit)
        self._first_days = np.searchsorted(self._days, [period.start.toordinal() for period in self.periods])
        self.settled = _settled_periods(self.periods, self._by_period(self._daily), self.dates[1])
        # A few reviews of an unfinished period are no burst either.
        unsettled = np.append(self._first_days, len(self._days))[self.settled.stop]
        self._scanned = slice(unsettled if self._daily[unsettled:].sum() < FEW else None)
        # Some exports give only the month, as one of its days.
        if len(self._days[self._scanned]) >= _LEAST_DAYS_A_PERIOD * len(self.periods):
            self._scan = BurstScan(
                self._days[self._scanned], self._daily[self._scanned], DAYS_IN[self.periods[0].unit], clump
            )

    def during(self, stretch: Stretch, trend: Trend) -> np.ndarray:
        """Which reviews make up one of the trend's levels."""
        first, last = self.periods[stretch.first].start, self.periods[stretch.last].end
        return _between(self.days, first, last) & ~_in_past_burst(self.days, trend.burst)

    def trend(self, places: np.ndarray, series: float) -> Trend:
        """The share that the reviews in these places are of each period. It may spend `FALSE_ALARMS / series`."""
        if not self.periods:
            return Trend([], [])
        days = self._day_of[places]
        daily = np.bincount(days[days >= 0], minlength=len(self._days))
        counts, totals = self._by_period(daily), self._by_period(self._daily)
        shares = list(map(Share, counts.tolist(), totals.tolist()))
        burst = self._scan.find(daily[self._scanned], series / (1 - _FOR_STEPS)) if self._scan else None
        changes = lasting = self._changes(counts, totals, series)
        if burst and changes and burst.days > _LONGEST_BURST * DAYS_IN[self.periods[0].unit]:
            burst = None
        if burst and burst.is_over:
            is_calm = ~_in_past_burst(self._days, burst)
            counts, totals = self._by_period(daily * is_calm), self._by_period(self._daily * is_calm)
            lasting = self._changes(counts, totals, series)
        if not self.settled:
            return Trend(shares, changes, burst)

        edges = [self.settled.start, *(change.began for change in lasting), self.settled.stop]
        stretches = tuple(
            Stretch(start, stop - 1, Share(int(counts[start:stop].sum()), int(totals[start:stop].sum())))
            for start, stop in pairwise(edges)
        )
        used = self._used(totals)
        direction = _direction(stretches, max(self.clump, dispersion_of(counts[used], totals[used])))
        is_gradual = bool(direction) and _is_slope(used, counts[used], totals[used], stretches)
        is_sudden = len(stretches) == 2 and not is_gradual and _has_a_date(counts[used], totals[used], self.clump)
        return Trend(shares, changes, burst, stretches, direction, is_gradual, is_sudden)

    def _changes(self, counts: np.ndarray, totals: np.ndarray, series: float) -> list[Change]:
        used = self._used(totals)
        changes = find_changes(counts[used], totals[used], series / _FOR_STEPS, self.clump)
        return [change._replace(began=int(used[change.began])) for change in changes]

    def _used(self, totals: np.ndarray) -> np.ndarray:
        settled = np.arange(self.settled.start, self.settled.stop)
        return settled[totals[settled] > 0]

    def _by_period(self, daily: np.ndarray) -> np.ndarray:
        return np.add.reduceat(daily, self._first_days)


def _settled_periods(periods: list[Period], totals: np.ndarray, last_day: date) -> range:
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


def _direction(stretches: tuple[Stretch, ...], dispersion: float) -> int:
    """The steps have passed their corrected test, so one plain test of the two ends is enough."""
    start, present = stretches[0].share, stretches[-1].share
    if not matters(start, present) or start.p_value(present, dispersion) >= FALSE_ALARMS / 2:
        return 0
    return 1 if present.value > start.value else -1


def _is_slope(places: np.ndarray, counts: np.ndarray, totals: np.ndarray, stretches: tuple[Stretch, ...]) -> bool:
    """By Akaike's criterion. A line has two parameters, and each step has its date and its height."""
    if len(places) < _LEAST_FOR_DRIFT:
        return False
    shares, overall = counts / totals, counts.sum() / totals.sum()
    line = np.polynomial.Polynomial.fit(places, shares, 1, w=totals**0.5)(places)
    heights = np.array([one.share.value for one in stretches])
    steps = heights[np.searchsorted([one.last for one in stretches], places)]
    off_line, off_steps = (totals @ (shares - fit) ** 2 / (overall * (1 - overall)) for fit in (line, steps))
    return bool(off_line + 2 * 2 < off_steps + 2 * (2 * len(stretches) - 1))


def _has_a_date(counts: np.ndarray, totals: np.ndarray, clump: float) -> bool:
    hits, reviews = counts.cumsum()[:-1], totals.cumsum()[:-1]
    fits = gain(hits, reviews, counts.sum() - hits, totals.sum() - reviews) / clump
    return bool(np.ptp(np.flatnonzero(fits > fits.max() - _PLAUSIBLE)) < _MOST_DATES)


def _between(days: np.ndarray, first: date, last: date) -> np.ndarray:
    return (first.toordinal() <= days) & (days <= last.toordinal())


def _in_past_burst(days: np.ndarray, burst: Burst | None) -> np.ndarray:
    return _between(days, burst.first, burst.last) if burst and burst.is_over else np.zeros(len(days), dtype=bool)
