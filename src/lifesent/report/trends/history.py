"""From the reviews to every trend, and the verdict."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, Literal, NamedTuple

import numpy as np

from lifesent.report.shares import Share
from lifesent.report.trends.changes import FALSE_ALARMS
from lifesent.report.trends.periods import FEW, Period, Unit
from lifesent.report.trends.sample import Sample
from lifesent.report.trends.timeline import Shift, Stretch, Timeline, Trend
from lifesent.workspace.selection import Selection

Verdict = Literal["worse", "better", "steady", "mix", "unknown"]
_NEW, _WIDESPREAD = 0.02, 0.2
"""A new version's share of the earlier reviews, at most, and of the later ones, at least."""


class Strays(NamedTuple):
    """The reviews whose dates are far from all the others."""

    reviews: int
    first: date
    last: date


@dataclass(frozen=True)
class History:
    """What happened over time. Stray dates and the later copies of a pasted review are in none of its shares."""

    periods: list[Period]
    """Those that have reviews."""
    settled: range
    """The places of those that are full enough to be trusted."""
    recent: range
    """The places of the last of those, which set the verdict."""
    dates: tuple[date, date] | None
    trend: Trend
    """Of the unhappy share."""
    themes: dict[Any, Trend]
    release: tuple[str, str, Share] | None
    """The column and the name of a version that came with the change, and its unhappy share since."""
    missing: tuple[int, Stretch] | None
    """A rating that the export lacks for a time."""
    strays: Strays | None
    pasted: list[int]
    """How many times each pasted review stands."""
    clump: float
    """How many rows make one independent review."""

    @property
    def has_trends(self) -> bool:
        """Whether there are periods to draw."""
        return len(self.periods) > 1

    @property
    def verdict(self) -> Verdict:
        """The present level against the one at which the recent periods began."""
        now = self.trend.now
        if not now or now.before.share.whole + now.after.share.whole < FEW:
            return "unknown"
        if not now.direction:
            return "mix" if now.mix else "steady"
        return "worse" if now.direction > 0 else "better"

    @property
    def early_sign(self) -> Stretch | None:
        """The time after the settled periods, if its unhappy share is unlike the present level."""
        if not self.trend.now or not (late := self.trend.shares[self.settled.stop :]):
            return None
        share = Share(sum(one.part for one in late), sum(one.whole for one in late))
        is_unlike = share.p_value(self.trend.now.after.share, self.clump) < FALSE_ALARMS / 10
        return Stretch(self.periods[self.settled.stop], self.periods[-1], share) if is_unlike else None

    @property
    def earlier_step(self) -> Shift | None:
        """The unhappy share's last one that is too old to set the verdict."""
        steps = [one for one in self.trend.steps if one.after.first <= self.periods[self.recent.start]]
        return steps[-1] if steps else None

    @property
    def counted(self) -> Selection:
        """The reviews that the trends count."""
        return Selection(trend=bool(self.strays or self.pasted))

    def during(self, stretch: Stretch) -> Selection:
        """Those that make up a stretch."""
        return self.counted._replace(since=stretch.first.start, until=stretch.last.end)

    def latest_change(self, trend: Trend) -> tuple[bool, str] | None:
        """Whether a share has risen or fallen lately, and since when, or else whether it had a burst."""
        if trend.now and trend.now.direction:
            return trend.now.direction > 0, trend.now.after.first.label
        return (True, f"burst, {trend.burst.after.first.label}") if trend.burst and trend.burst.direction > 0 else None

    def change_rows(self, trend: Trend) -> list[Shift]:
        """The steps, with the start and the end of any burst."""
        shifts = list(trend.steps)
        if burst := trend.burst:
            after = Period("day", burst.after.last.end + timedelta(days=trend.is_burst_over))
            ending = burst._replace(before=burst.after, after=Stretch(after, after, burst.before.share))
            shifts += [burst, ending] if trend.is_burst_over else [burst]
        return sorted(shifts, key=lambda shift: shift.after.first.start)


def trace(
    sample: Sample, themes: Mapping[Any, np.ndarray], unit: Unit | None = None, *, judges_all: bool = False
) -> History:
    """`themes` has the places in the sample of each topic's complaints, or praise.

    Half of the allowed false alarms go to the unhappy share, which is the main question. The themes share the rest.
    """
    timeline = Timeline(sample, unit, judges_all=judges_all)
    trend = timeline.trend(np.flatnonzero(sample.unhappy), series=2)
    strays = sample.days[sample.is_stray]
    return History(
        periods=timeline.periods,
        settled=timeline.settled,
        recent=timeline.recent,
        dates=timeline.dates,
        trend=trend,
        themes={key: timeline.trend(places, series=2 * len(themes)) for key, places in themes.items()},
        release=_release(sample, trend.now) if trend.now and trend.now.direction else None,
        missing=timeline.missing,
        strays=Strays(len(strays), *map(date.fromordinal, (strays.min(), strays.max()))) if len(strays) else None,
        pasted=sample.copies.pasted,
        clump=sample.copies.clump,
    )


def _release(sample: Sample, shift: Shift) -> tuple[str, str, Share] | None:
    for column, values, places, _ in (one for one in sample.breakdowns if one.role == "version"):
        before, after = (
            sample.is_evidence & (sample.days >= first.start.toordinal()) & (sample.days <= last.end.toordinal())
            for first, last, _ in (shift.before, shift.after)
        )
        old, new, hits = (
            np.bincount(places[some], None, len(values)) for some in (before, after, after & sample.unhappy)
        )
        version = int((new * (old <= _NEW * old.sum())).argmax())
        share = Share(int(hits[version]), int(new[version]))
        leads = shift.direction * (share.value - shift.after.share.value) >= 0
        if values[version] and old[version] <= _NEW * old.sum() and share.whole >= _WIDESPREAD * new.sum() and leads:
            return column, values[version], share
    return None
