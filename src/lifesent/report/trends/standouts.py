"""The groups that differ from the others of the same dates."""

from datetime import date
from typing import NamedTuple

import numpy as np

from lifesent.report.shares import Share
from lifesent.report.trends.changes import FALSE_ALARMS, matters
from lifesent.report.trends.mix import like_for_like
from lifesent.report.trends.periods import FEW, distinct_numbers
from lifesent.report.trends.sample import Breakdown, Sample

_WORTH_TESTING, _CLEAR = 2.0, 2.33
"""In standard errors."""
_MOST_TESTED = 100
_STRAGGLERS, _NEARLY_ALL = 0.01, 0.95
Dates = tuple[date, date]


class Standout(NamedTuple):
    """A group whose unhappy share is clearly not that of the others."""

    value: str
    unhappy: Share
    others: Share
    dates: Dates | None
    """Those of both shares, unless they are of all the reviews."""

    @property
    def is_worse(self) -> bool:
        """Or else it is better."""
        return self.unhappy.value > self.others.value


def standouts(sample: Sample, breakdown: Breakdown) -> list[Standout]:
    """The surest to be unhappy first. It allows for the number of groups."""
    kept, clump = sample.is_evidence, sample.copies.clump
    places, unhappy = breakdown.places[kept], sample.unhappy[kept]
    sizes, hits = (np.bincount(some, minlength=len(breakdown.values)) for some in (places, places[unhappy]))
    overall, compared = Share(int(hits.sum()), int(sizes.sum())), np.count_nonzero(sizes)
    if compared < 2 or overall.part in (0, overall.whole):
        return []
    spread = clump * overall.value * (1 - overall.value) * sizes * (1 - sizes / overall.whole)
    scores = np.abs(hits - sizes * overall.value) / np.sqrt(spread + 1e-9)

    days, day_of, daily = distinct_numbers(sample.days[kept])
    everyone, spells, found = np.array([np.bincount(day_of[unhappy], minlength=len(days)), daily]), _spells(daily), []
    for group in np.argsort(-scores, kind="stable")[:_MOST_TESTED]:
        if scores[group] < _WORTH_TESTING or not breakdown.values[group]:
            continue
        rows = np.flatnonzero(places == group)
        its = np.array([np.bincount(day_of[some], minlength=len(days)) for some in (rows[unhappy[rows]], rows)])
        dates = shared_dates(days, its[1], daily - its[1])
        inside = (dates[0].toordinal() <= days) & (days <= dates[1].toordinal()) if dates else days >= 0
        own, others = (Share(*table[:, inside].sum(axis=1).tolist()) for table in (its, everyone - its))
        if not matters(own, others) or compared * own.p_value(others, clump) >= FALSE_ALARMS:
            continue
        # Within those dates too, a group may merely have had more of its reviews on a bad day.
        theirs, its = (np.add.reduceat(table, spells, axis=1) for table in (everyone - its, its))
        alike = like_for_like(theirs, its, clump)
        if np.sign(own.value - others.value) * alike.value > _CLEAR * alike.error:
            found.append(Standout(breakdown.values[group], own, others, dates))
    return sorted(found, key=lambda one: -one.unhappy.interval[0])


def shared_dates(days: np.ndarray, first: np.ndarray, second: np.ndarray) -> Dates | None:
    """From the later start of two groups to the earlier end, given their reviews on each of the distinct days.

    None if that is nearly all of both, or if one is mostly undated. If they never meet, the end is before the start.
    """
    sides = [daily * (days > 0) for daily in (first, second)]
    if any(2 * dated.sum() <= daily.sum() for dated, daily in zip(sides, (first, second), strict=True)):
        return None
    ends = [np.searchsorted(one.cumsum(), one.sum() * np.array([_STRAGGLERS, 1 - _STRAGGLERS])) for one in sides]
    start, last = max(one[0] for one in ends), min(one[1] for one in ends)
    if all(one[start : last + 1].sum() >= _NEARLY_ALL * one.sum() for one in sides):
        return None
    return date.fromordinal(days[start]), date.fromordinal(days[last])


def _spells(daily: np.ndarray) -> np.ndarray:
    """Where each stretch of time begins: a busy day by itself, or a run of quiet ones."""
    is_busy = daily >= FEW
    return np.flatnonzero((np.diff((daily.cumsum() - daily) // FEW, prepend=-1) > 0) | is_busy | np.roll(is_busy, 1))
