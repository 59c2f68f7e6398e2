"""From the reviews to every trend, and the verdict."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, Literal, NamedTuple

import numpy as np

from lifesent.report.shares import Share
from lifesent.report.trends.changes import FALSE_ALARMS, Change
from lifesent.report.trends.mix import Mix, find_mix
from lifesent.report.trends.periods import FEW, Period, Unit
from lifesent.report.trends.sample import Sample
from lifesent.report.trends.timeline import Timeline, Trend

Verdict = Literal["worse", "better", "steady", "mix", "unknown"]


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
    """The places of those that are full enough to set a verdict."""
    dates: tuple[date, date] | None
    trend: Trend
    """Of the unhappy share."""
    themes: dict[Any, Trend]
    mix: Mix | None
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
        """The present level against where the file began."""
        stretches = self.trend.stretches
        if len(self.settled) < 2 or (len(stretches) == 1 and stretches[0].share.whole < FEW):
            return "unknown"
        if not self.trend.direction:
            return "steady"
        if self.mix and self.mix.is_all:
            return "mix"
        return "worse" if self.trend.direction > 0 else "better"

    @property
    def early_sign(self) -> Share | None:
        """The unhappy share after the settled periods, if it is unlike the present level."""
        if not self.trend.stretches or not (late := self.trend.shares[self.settled.stop :]):
            return None
        share = Share(sum(one.part for one in late), sum(one.whole for one in late))
        return share if share.p_value(self.trend.stretches[-1].share, self.clump) < FALSE_ALARMS / 10 else None

    def latest_change(self, trend: Trend) -> tuple[bool, str] | None:
        """Whether it was a rise, and when: the last step between lasting levels, or a burst if that came later."""
        stretches, burst = trend.stretches, trend.burst
        began = self.periods[stretches[-1].first] if len(stretches) > 1 else None
        if burst and (not began or burst.first > began.end):
            return True, f"burst, {Period('day', burst.first).label}"
        return (stretches[-1].share.value > stretches[-2].share.value, began.label) if began else None

    def change_rows(self, trend: Trend) -> list[tuple[str, Share, Share, float]]:
        """When each step began, the shares before and after, and its p-value. A burst that no step shows is by day."""
        steps = [(self.periods[change.began], change) for change in trend.changes]
        burst = trend.burst
        if burst and not any(at.start <= burst.last and burst.first <= at.end for at, step in steps if step.rise > 0):
            steps.append((Period("day", burst.first), Change(0, burst.around, burst.during, burst.p_value)))
            if burst.is_over:
                after = Period("day", burst.last + timedelta(days=1))
                steps.append((after, Change(0, burst.during, burst.around, burst.p_value)))
        steps.sort(key=lambda pair: pair[0].start)
        return [(period.key, step.before, step.after, step.p_value) for period, step in steps]


def trace(sample: Sample, themes: Mapping[Any, np.ndarray], unit: Unit | None = None) -> History:
    """`themes` has the places in the sample of each topic's complaints, or praise.

    Half of the allowed false alarms go to the unhappy share, which is the main question. The themes share the rest.
    """
    copies, is_stray = sample.copies, sample.is_stray
    timeline = Timeline(np.where(is_stray | copies.is_extra, 0, sample.days), unit, copies.clump)
    trend = timeline.trend(np.flatnonzero(sample.unhappy), series=2)
    strays = sample.days[is_stray]
    return History(
        periods=timeline.periods,
        settled=timeline.settled,
        dates=timeline.dates,
        trend=trend,
        themes={key: timeline.trend(places, series=2 * len(themes)) for key, places in themes.items()},
        mix=_mix(sample, timeline, trend) if trend.direction else None,
        strays=Strays(len(strays), *map(date.fromordinal, (strays.min(), strays.max()))) if len(strays) else None,
        pasted=copies.pasted,
        clump=copies.clump,
    )


def _mix(sample: Sample, timeline: Timeline, trend: Trend) -> Mix | None:
    """Of the column that leaves least of the change unexplained."""
    first, last = trend.stretches[0], trend.stretches[-1]
    times = [timeline.during(stretch, trend) for stretch in (first, last, first._replace(last=first.first))]
    start, present, opening = times
    found = (find_mix(one, sample.unhappy, start, present, opening, timeline.clump) for one in sample.breakdowns)
    return min(filter(None, found), key=lambda mix: (not mix.is_all, trend.direction * mix.like_for_like), default=None)
