"""All that the trends need to know of the reviews, and which are no evidence: copies, and those with stray dates."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from lifesent.report.trends.periods import distinct_numbers

SHORTEST_PASTED = 60
"""In characters. Many people write "Great app" by themselves."""
_TIMES_THE_USUAL = 5
_MOSTLY, _NO_COINCIDENCE = 0.75, 1e-6
_SUSPECTS = 3
"""The commonest long texts, which have no say in what is usual."""
_LEAST_OWN_TEXTS, _LEAST_OWN_SHARE = 10, 0.2
_TAIL = 0.05
_SHORTEST_GAP, _PLACEHOLDER_GAP = 183, 3653
_PLACEHOLDER_DAYS = 2
"""Time zones spread the zero of a clock over two days."""


class Copies(NamedTuple):
    """What is repeated among the reviews."""

    pasted: list[int]
    """How many times each pasted review stands, the commonest first."""
    is_extra: np.ndarray
    """For each review, whether it is a later copy of a pasted one."""
    clump: float
    """How many rows make one independent review: 2 where every row is doubled."""
    own_days: np.ndarray
    own_times: np.ndarray
    """The day of each other text that belongs to one day, and how many times it stands."""

    def clump_within(self, first: date, last: date, reviews: int) -> float:
        """The same of some days, which have so many reviews."""
        is_within = (first.toordinal() <= self.own_days) & (self.own_days <= last.toordinal())
        return _clump(self.own_times[is_within], reviews)


class Breakdown(NamedTuple):
    """A column that parts the reviews into groups, such as products."""

    column: str
    values: list[str]
    places: np.ndarray
    """Of each review's cell among `values`."""
    role: Literal["cause", "version", "plain"] = "cause"
    """A plain column is not known to say what a review is of, or where it comes from."""


@dataclass(frozen=True)
class Sample:
    """Each array has an entry for every counted review, in any order."""

    days: np.ndarray
    """Ordinals, and 0 where there is no date."""
    unhappy: np.ndarray
    texts: np.ndarray
    """Numbers from 0, which are equal where the texts are."""
    lengths: np.ndarray
    """Of the texts, in characters."""
    breakdowns: Sequence[Breakdown] = ()
    """The columns whose mix may account for a change."""
    ratings: np.ndarray | None = None
    """Whole numbers on one scale, and 0 where there is none."""

    @cached_property
    def copies(self) -> Copies:
        """What is repeated among them."""
        return find_copies(self.texts, self.lengths, self.days)

    @cached_property
    def is_stray(self) -> np.ndarray:
        """For each review, whether its date is far from all the others."""
        return find_strays(self.days)

    @cached_property
    def is_evidence(self) -> np.ndarray:
        """For each review, whether it is neither a stray nor a later copy."""
        return ~(self.is_stray | self.copies.is_extra)


def find_copies(texts: np.ndarray, lengths: np.ndarray, days: np.ndarray) -> Copies:
    """Pasted reviews, and the doubling of rows that have no id to show it. The arrays are those of a `Sample`."""
    is_extra = np.zeros(len(days), dtype=bool)
    if not len(days):
        return Copies([], is_extra, 1.0, days, days)
    times = np.bincount(texts)
    first, last = np.full(len(times), days.max()), np.zeros(len(times), dtype=days.dtype)
    np.minimum.at(first, texts, days)
    np.maximum.at(last, texts, days)
    is_long = np.zeros(len(times), dtype=bool)
    is_long[texts] = lengths >= SHORTEST_PASTED
    is_often = times >= _TIMES_THE_USUAL * _usual_times(times[is_long])
    is_pasted = is_long & is_often
    if is_often.any() and len(dated := days[days > 0]):
        # A form's stock answer comes up from the start of the file to its end.
        early, late = np.quantile(dated, (0.25, 0.75))
        is_pasted &= ~((first > 0) & (first < early) & (last > late))
        is_pasted[_of_one_day(texts, days, times, np.flatnonzero(is_often[texts] & (days > 0)))] = True
    rows = np.flatnonzero(is_pasted[texts])
    rows = rows[np.lexsort((days[rows], texts[rows]))]
    is_extra[rows[1:][texts[rows[1:]] == texts[rows[:-1]]]] = True

    own = np.flatnonzero((first == last) & (times > 0) & ~is_pasted)
    pasted = sorted(times[is_pasted].tolist(), reverse=True)
    return Copies(pasted, is_extra, _clump(times[own], len(days)), first[own], times[own])


def _of_one_day(texts: np.ndarray, days: np.ndarray, times: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The texts of these rows that stand on one day and hardly on any other: one review under many listings."""
    distinct, day_of, daily = distinct_numbers(days)
    pairs, counts = np.unique(texts[rows].astype(np.int64) * len(distinct) + day_of[rows], return_counts=True)
    text, day = np.divmod(pairs, len(distinct))
    chance = (daily[day] / len(days)) ** (counts - 1)
    return text[(counts > _MOSTLY * times[text]) & (chance < _NO_COINCIDENCE)]


def _usual_times(times: np.ndarray) -> float:
    """How often the text of a typical review stands."""
    others = np.sort(times)[:-_SUSPECTS]
    return float(np.median(np.repeat(others, others))) if len(others) else 1.0


def _clump(times: np.ndarray, reviews: int) -> float:
    """Kish's design effect, among texts that belong to one day. Those are one person's words, however short."""
    if len(times) < _LEAST_OWN_TEXTS or times.sum() < _LEAST_OWN_SHARE * reviews:
        return 1.0
    times = times[times < _TIMES_THE_USUAL * np.median(times)]
    return float((times**2).sum() / times.sum())


def find_strays(days: np.ndarray) -> np.ndarray:
    """Which of these ordinals lie beyond a gap longer than the span of the rest. A 0 is no date, and no stray."""
    distinct, _, counts = distinct_numbers(days[days > 0])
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
