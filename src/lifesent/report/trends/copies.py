"""Copies of a review, which are no new evidence."""

from typing import NamedTuple

import numpy as np

SHORTEST_PASTED = 60
"""In characters. Many people write "Great app" by themselves."""
_TIMES_THE_USUAL = 5
_SUSPECTS = 3
"""The commonest long texts, which have no say in what is usual."""
_LEAST_OWN_TEXTS, _LEAST_OWN_SHARE = 10, 0.2


class Copies(NamedTuple):
    """What is repeated among the reviews."""

    pasted: list[int]
    """How many times each pasted review stands, the commonest first."""
    is_extra: np.ndarray
    """For each review, whether it is a later copy of a pasted one."""
    clump: float
    """How many rows make one independent review: 2 where every row is doubled."""


def find_copies(texts: np.ndarray, lengths: np.ndarray, days: np.ndarray) -> Copies:
    """Pasted reviews, and the doubling of rows that have no id to show it. The arrays are those of a `Sample`."""
    is_extra = np.zeros(len(days), dtype=bool)
    if not len(days):
        return Copies([], is_extra, 1.0)
    order = np.argsort(texts)
    texts, sorted_days = texts[order], days[order]
    starts = np.flatnonzero(np.append(True, texts[1:] != texts[:-1]))
    times = np.diff(starts, append=len(order))
    first, last = np.minimum.reduceat(sorted_days, starts), np.maximum.reduceat(sorted_days, starts)

    is_long = lengths[order[starts]] >= SHORTEST_PASTED
    is_pasted = is_long & (times >= _TIMES_THE_USUAL * _usual_times(times[is_long]))
    if is_pasted.any() and len(dated := days[days > 0]):
        # A form's stock answer comes up from the start of the file to its end.
        early, late = np.quantile(dated, (0.25, 0.75))
        is_pasted &= ~((first > 0) & (first < early) & (last > late))
    for start, count in zip(starts[is_pasted], times[is_pasted], strict=True):
        rows = order[start : start + count]
        is_extra[rows[np.lexsort((rows, days[rows]))[1:]]] = True

    own = times[(first == last) & ~is_pasted]
    return Copies(sorted(times[is_pasted].tolist(), reverse=True), is_extra, _clump(own, len(order)))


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
