"""Reviews by period, and the trend of any share of them."""

from datetime import date
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lifesent.report.shares import Share
from lifesent.report.trends.bursts import BurstScan
from lifesent.report.trends.changes import FALSE_ALARMS, dispersion_of, find_changes, matters
from lifesent.report.trends.coverage import missing_rating, settled_periods
from lifesent.report.trends.mix import Kinds, Mix, like_for_like
from lifesent.report.trends.periods import DAYS_IN, FEW, Period, Unit, distinct_numbers, periods_of
from lifesent.report.trends.sample import Sample

_FOR_STEPS, _FOR_BURSTS, _FOR_HALVES = 0.5, 0.4, 0.3
"""Their parts of a series' false alarms. They may add up to over 1, as many an alarm is raised by two of them."""
_LEAST_DAYS_A_PERIOD = 3
_PARTS_OF_THE_RECENT = 4
_LONGEST_BURST = 0.75
"""Of a period. A longer rise is told by its steps, where it has any."""
_MUCH_BY_MIX = 0.25
_LIKE_FOR_LIKE, _UNEXPECTED = 2.58, 0.7
"""Standard errors: of a change in the unhappy share within kinds of review, and more for an unexpected one."""


class Stretch(NamedTuple):
    """All the reviews from the start of one period to the end of another."""

    first: Period
    last: Period
    share: Share

    @property
    def days(self) -> int:
        """Its length."""
        return (self.last.end - self.first.start).days + 1


class Shift(NamedTuple):
    """An earlier stretch against a later one."""

    before: Stretch
    after: Stretch
    p_value: float
    """Corrected for all that the report tests."""
    direction: int
    """1 if the share clearly rose, like for like, -1 if it clearly fell, and otherwise 0."""
    mix: Mix | None = None
    """What accounts for much of a clear change, or hides one."""

    @property
    def is_mix(self) -> bool:
        """Whether the share moved by the mix of reviews alone."""
        return bool(self.mix and not self.direction)

    @property
    def excess(self) -> float:
        """How many more reviews the later stretch has than the earlier share would give."""
        return self.after.share.part - self.before.share.value * self.after.share.whole


class Trend(NamedTuple):
    """A share over time."""

    shares: list[Share]
    """One for each of the report's periods."""
    steps: tuple[Shift, ...] = ()
    """Between the levels that lasted, of any age."""
    now: Shift | None = None
    """The first and the last level of the recent periods, or their two halves if there is one level."""
    between: tuple[Stretch, ...] = ()
    burst: Shift | None = None
    """The days before it, and its own."""
    is_burst_over: bool = False


class Timeline:
    """A sample's dated reviews. The recent periods are those of the last year, or all if it `judges_all`."""

    def __init__(self, sample: Sample, unit: Unit | None, *, judges_all: bool) -> None:
        self.periods: list[Period] = []
        self.dates: tuple[date, date] | None = None
        self.settled = self.recent = range(0)
        """The places of the periods that can be trusted, and of the last of those, which set the verdict."""
        self.missing: tuple[int, Stretch] | None = None
        """A rating that the export lacks for a time."""
        self._clump, self._scan = sample.copies.clump, None
        dated = np.flatnonzero(sample.is_evidence & (sample.days > 0))
        if not len(dated):
            return
        self._days, day_of, daily = distinct_numbers(sample.days[dated])
        self.dates = date.fromordinal(self._days[0]), date.fromordinal(self._days[-1])
        self.periods = periods_of(self._days, daily, unit)
        # In order of date, any stretch of reviews is a slice. Small numbers are sorted the fastest.
        order = dated[np.argsort(day_of.astype(np.min_scalar_type(len(daily))), kind="stable")]
        self._rank = np.full(len(sample.days), -1, dtype=np.int32)
        self._rank[order] = np.arange(len(order))
        self._day_edges = np.append(0, daily.cumsum())
        starts = np.searchsorted(self._days, [period.start.toordinal() for period in self.periods])
        self._first_days = np.append(starts, len(daily))
        self._edges = self._day_edges[self._first_days]
        self._totals = np.diff(self._edges)

        self.settled = settled_periods(self.periods, self._totals, self.dates[1])
        if sample.ratings is not None and (missing := missing_rating(sample.ratings[order], self._edges)):
            rating, gap = missing
            self.missing = rating, self._stretch(np.arange(0), np.array(gap))
            self.settled = range(gap.stop, self.settled.stop) or range(self.settled.start, gap.start)
        if not self.settled:
            return
        unit, end = self.periods[0].unit, self.periods[self.settled[-1]].end
        reach = np.inf if judges_all else max(366, 2 * DAYS_IN[unit] + 1)
        first = next(at for at in self.settled if (end - self.periods[at].start).days < reach)
        self.recent = range(first, self.settled.stop)
        # Where two exports were joined, only the rows that both had are doubled. Any test may fall on those.
        for some in filter(len, np.array_split(self.recent, _PARTS_OF_THE_RECENT)):
            dates = self.periods[some[0]].start, self.periods[some[-1]].end
            self._clump = max(self._clump, sample.copies.clump_within(*dates, self._totals[some].sum()))
        breakdowns = [one._replace(places=one.places[order]) for one in sample.breakdowns]
        self._kinds = Kinds(breakdowns, slice(self._edges[first], self._edges[self.recent.stop]))
        # A few reviews of an unfinished period are no burst either.
        has_tail = self._totals[self.recent.stop :].sum() >= FEW and not self.missing
        self._scanned = slice(self._first_days[first], None if has_tail else self._first_days[self.recent.stop])
        # Some exports give only the month, as one of its days.
        if len(days := self._days[self._scanned]) >= _LEAST_DAYS_A_PERIOD * len(self.recent):
            self._scan = BurstScan(days, daily[self._scanned], DAYS_IN[unit], self._clump)

    def trend(self, places: np.ndarray, series: float) -> Trend:
        """The share that the reviews in these places are of each period. It may spend `FALSE_ALARMS / series`."""
        if not self.periods:
            return Trend([])
        hits = np.sort(self._rank[places])
        hits = hits[hits >= 0]
        counts = np.diff(np.searchsorted(hits, self._edges))
        shares = list(map(Share, counts.tolist(), self._totals.tolist()))
        if len(self.recent) < 2:
            return Trend(shares)

        def cuts_in(periods: np.ndarray) -> dict[int, float]:
            changes = find_changes(counts[periods], self._totals[periods], series / _FOR_STEPS, self._clump)
            return {int(periods[change.began]): change.p_value for change in changes}

        def levels(periods: np.ndarray) -> list[Stretch]:
            pieces = np.split(periods, np.searchsorted(periods, sorted(cuts)))
            return [self._stretch(hits, piece) for piece in pieces if len(piece)]

        # A change of mix moves many series at once, and each then has its chance to seem changed within the kinds.
        errors = _LIKE_FOR_LIKE + np.log10(series / 2)
        recent, (burst, is_over) = np.array(self.recent), self._burst(hits, series, errors)
        cuts = cuts_in(recent)
        if burst and cuts and burst.after.days > _LONGEST_BURST * DAYS_IN[self.periods[0].unit]:
            burst = None
        if burst and is_over:
            began, ended = burst.after.first.start, burst.after.last.end
            calm = [at for at in self.recent if self.periods[at].end < began or ended < self.periods[at].start]
            if len(calm) > 1:
                cuts = cuts_in(recent := np.array(calm))
        every = np.append(np.arange(self.settled.start, self.recent.start), recent)
        if len(every) > len(recent):
            cuts |= {at: p for at, p in cuts_in(every).items() if at <= recent[0] or not cuts}

        dispersion = max(self._clump, dispersion_of(counts[recent], self._totals[recent]))
        if len(stretches := levels(recent)) > 1:
            # The steps have passed their corrected test, so one plain test of the two ends is enough.
            now = self._shift(hits, stretches[0], stretches[-1], dispersion, errors, tests=2)
        else:
            reached = self._totals[recent].cumsum()
            middle = 1 + int(np.abs(reached[:-1] - reached[-1] / 2).argmin())
            halves = self._stretch(hits, recent[:middle]), self._stretch(hits, recent[middle:])
            now = self._shift(hits, *halves, dispersion, errors, tests=series / _FOR_HALVES)
            if now.p_value < FALSE_ALARMS:
                cuts[int(recent[middle])] = now.p_value
        errors += _UNEXPECTED * (len(cuts) > 1)
        steps = [
            self._shift(hits, *pair, dispersion, errors)._replace(p_value=cuts[at])
            for at, pair in zip(sorted(cuts), pairwise(levels(every)), strict=True)
        ]
        return Trend(shares, tuple(steps), now, tuple(stretches[1:-1]), burst, is_over)

    def _burst(self, hits: np.ndarray, series: float, errors: float) -> tuple[Shift | None, bool]:
        """The clearest, and whether enough reviews came after it to tell that it is over."""
        daily = np.diff(np.searchsorted(hits, self._day_edges))[self._scanned]
        if not (burst := self._scan and self._scan.find(daily, series / _FOR_BURSTS)):
            return None, False
        days = [Period("day", date.fromordinal(day)) for day in burst.days]
        before, during = Stretch(days[0], days[1], burst.before), Stretch(days[2], days[3], burst.during)
        return self._shift(hits, before, during, self._clump, errors)._replace(p_value=burst.p_value), burst.is_over

    def _shift(
        self, hits: np.ndarray, before: Stretch, after: Stretch, dispersion: float, errors: float, tests: float = 0
    ) -> Shift:
        """Its p-value allows for so many `tests`. With none, the difference is known to be clear."""
        change = after.share.value - before.share.value
        p_value = tests * before.share.p_value(after.share, dispersion) if matters(before.share, after.share) else 1.0
        direction = int(np.sign(change)) * (p_value < FALSE_ALARMS)
        if not self._kinds:
            return Shift(before, after, p_value, direction)
        first, second = (self._kinds.table(hits, self._span(one)) for one in (before, after))
        within = like_for_like(first, second, dispersion)
        sign, by_mix = np.sign(within.value), change - within.value
        may_differ = direction or abs(within.value) > errors * within.error
        if not (mix := may_differ and self._kinds.mix(first, second, by_mix)):
            return Shift(before, after, p_value, direction)
        # A group that enters or leaves makes a step wherever it does, so more is asked of a change beside it.
        errors += _UNEXPECTED * (sign != direction or mix.comes_or_goes)
        own = int(sign * (abs(within.value) > errors * within.error))
        own = own or int(direction > 0 and within.clearest_rise > errors + _UNEXPECTED)
        if not (own or direction):
            return Shift(before, after, p_value, 0)
        if abs(by_mix) > _MUCH_BY_MIX * max(abs(change), abs(within.value)):
            return Shift(before, after, p_value, own, mix)
        return Shift(before, after, p_value, direction if own == direction else 0)

    def _stretch(self, hits: np.ndarray, periods: np.ndarray) -> Stretch:
        """Where a burst parts the periods, it is the larger side. So it is always one plain range of dates."""
        runs = np.split(periods, np.flatnonzero(np.diff(periods) > 1) + 1)
        run = max(runs, key=lambda run: self._totals[run].sum())
        edges = self._edges[[run[0], run[-1] + 1]]
        share = Share(*(int(stop - start) for start, stop in (np.searchsorted(hits, edges), edges)))
        return Stretch(self.periods[run[0]], self.periods[run[-1]], share)

    def _span(self, stretch: Stretch) -> slice:
        days = stretch.first.start.toordinal(), stretch.last.end.toordinal() + 1
        return slice(*self._day_edges[np.searchsorted(self._days, days)].tolist())
