"""The groups that differ from the rest, and not merely by when their reviews came."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from lifesent.report.shares import Share
from lifesent.report.trends.changes import FALSE_ALARMS, matters
from lifesent.report.trends.mix import like_for_like
from lifesent.report.trends.periods import FEW, distinct_days
from lifesent.report.trends.sample import Breakdown, Sample

_WORTH_TESTING, _CLEAR = 2.0, 2.33
"""In standard errors."""
_MOST_TESTED = 100
_LITTLE_OVERLAP = 2
"""Comparing like days has multiplied the standard error by this."""


class Standout(NamedTuple):
    """A group whose unhappy share is clearly not that of the others."""

    value: str
    unhappy: Share
    others: float
    """Their unhappy share on the same days, or at any time if it `is_alone`."""
    is_worse: bool
    is_alone: bool
    """Whether too few others were reviewed on its days to tell the group from the time."""


def standouts(sample: Sample, breakdown: Breakdown) -> list[Standout]:
    """The worse groups and then the better, each with the clearest first. It allows for the number of groups."""
    copies = sample.copies
    kept = ~copies.is_extra
    places, unhappy, spells = breakdown.places[kept].astype(np.int32), sample.unhappy[kept], _spells(sample.days[kept])
    sizes, hits = (np.bincount(some, minlength=len(breakdown.values)) for some in (places, places[unhappy]))
    overall, compared = Share(int(hits.sum()), int(sizes.sum())), np.count_nonzero(sizes)
    if compared < 2 or overall.part in (0, overall.whole):
        return []
    rest = overall.whole - sizes
    variances = copies.clump * overall.value * (1 - overall.value) * overall.whole / np.maximum(sizes * rest, 1)
    gaps = hits / np.maximum(sizes, 1) - (overall.part - hits) / rest
    scores = (sizes > 0) * np.abs(gaps) / variances**0.5

    everyone = np.array([np.bincount(some, minlength=spells.max() + 1) for some in (spells[unhappy], spells)])
    beyond_chance, found = NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / compared), []
    for group in np.argsort(-scores, kind="stable")[:_MOST_TESTED]:
        own = Share(int(hits[group]), int(sizes[group]))
        others = overall.without(own)
        if scores[group] < _WORTH_TESTING or not breakdown.values[group] or not matters(own, others):
            continue
        if compared * own.p_value(others, copies.clump) >= FALSE_ALARMS:
            continue
        rows = np.flatnonzero(places == group)
        its = np.array([np.bincount(spells[some], minlength=everyone.shape[1]) for some in (rows[unhappy[rows]], rows)])
        alike, sign = like_for_like(everyone - its, its, copies.clump), np.sign(gaps[group])
        # Once time is shown to account for some of the gap, the rest must pass the corrected test by itself.
        is_partly_time = sign * (gaps[group] - alike.value) > _WORTH_TESTING * alike.error
        has_little_overlap = alike.error > _LITTLE_OVERLAP * variances[group] ** 0.5
        is_proven = sign * alike.value > (beyond_chance if is_partly_time else _CLEAR) * alike.error
        is_alone = has_little_overlap and not is_proven
        if is_proven or (is_alone and not is_partly_time):
            level = others.value if is_alone else float(np.clip(own.value - alike.value, 0, 1))
            found.append(Standout(breakdown.values[group], own, level, bool(sign > 0), bool(is_alone)))
    return sorted(found, key=lambda one: -one.unhappy.interval[0] if one.is_worse else one.unhappy.interval[1])


def _spells(days: np.ndarray) -> np.ndarray:
    """Each review's stretch of time: a busy day by itself, or a run of quiet ones."""
    distinct, places, counts = distinct_days(days)
    stands_alone = (counts >= FEW) | (distinct == 0)
    begins = (np.diff((counts.cumsum() - counts) // FEW, prepend=-1) > 0) | stands_alone | np.roll(stands_alone, 1)
    return (begins.cumsum() - 1)[places]
