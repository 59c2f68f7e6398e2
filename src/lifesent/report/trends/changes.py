"""When a share moved to another level, by more than chance explains.

Every run of periods is compared with the rest, which finds a burst as well as a step (Olshen's circular binary
segmentation). The test is Fisher's, with Bonferroni's correction for all the runs of all the series.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from lifesent.report.shares import Share

FALSE_ALARMS = 0.01
"""The greatest chance that a report calls any change where there is none."""
_LEAST_JUMPS, _LEAST_IN_A_JUMP = 9, 10
_MEDIAN_OF_CHI_SQUARE = 0.4549
_ERROR_OF_MEDIAN = 2.5
"""Its relative standard error, times the root of the number of jumps."""
_SMALLEST_STEP, _SMALLEST_RATIO = 0.01, 1.2


class Change(NamedTuple):
    """A step between two levels."""

    began: int
    """The place of the first period at the new level."""
    before: Share
    after: Share
    p_value: float
    """Corrected for all that the report tests."""

    @property
    def rise(self) -> float:
        """Negative for a fall."""
        return self.after.value - self.before.value


def find_changes(counts: np.ndarray, totals: np.ndarray, series: float, clump: float = 1.0) -> list[Change]:
    """The steps in `counts` out of `totals`, in order.

    This series may spend `FALSE_ALARMS / series`. It takes `clump` rows to make one independent review.
    """
    tests = series * len(totals) * (len(totals) - 1) / 2
    dispersion = max(clump, dispersion_of(counts, totals))

    def level(start: int, stop: int) -> Share:
        return Share(int(counts[start:stop].sum()), int(totals[start:stop].sum()))

    def p_value(one: Share, other: Share) -> float:
        return min(1.0, tests * one.p_value(other, dispersion)) if matters(one, other) else 1.0

    def cuts_within(start: int, stop: int) -> list[int]:
        if stop - start < 2:
            return []
        first, last = (start + edge for edge in _most_unlike_run(counts[start:stop], totals[start:stop]))
        run, whole = level(first, last), level(start, stop)
        if p_value(run, whole.without(run)) >= FALSE_ALARMS:
            return []
        edges = sorted({start, first, last, stop})
        return edges[1:-1] + [cut for piece in pairwise(edges) for cut in cuts_within(*piece)]

    edges = [0, *sorted(cuts_within(0, len(totals))), len(totals)]
    while True:
        levels = [level(*piece) for piece in pairwise(edges)]
        steps = [Change(at, *pair, p_value(*pair)) for at, pair in zip(edges[1:], pairwise(levels), strict=False)]
        # A run can stand out although one of its ends is mere noise.
        weakest = max(steps, key=lambda step: (step.p_value, -abs(step.rise)), default=None)
        if weakest is None or weakest.p_value < FALSE_ALARMS:
            return steps
        edges.remove(weakest.began)


def matters(one: Share, other: Share) -> bool:
    """Among a million reviews, 20.0% and 20.4% differ by more than chance, and nobody need hear of it."""
    low, high = sorted((one.value, other.value))
    return high - low >= _SMALLEST_STEP or high > _SMALLEST_RATIO * low


def _most_unlike_run(counts: np.ndarray, totals: np.ndarray) -> tuple[int, int]:
    """The edges that give the likeliest pair of levels. A run from the start is the mirror of one to the end."""
    hits, reviews = np.append(0, counts.cumsum()), np.append(0, totals.cumsum())
    first, last = (edges + 1 for edges in np.triu_indices(len(totals), 1))
    run_hits, run_reviews = hits[last] - hits[first], reviews[last] - reviews[first]
    fit = gain(run_hits, run_reviews, hits[-1] - run_hits, reviews[-1] - run_reviews)
    return int(first[fit.argmax()]), int(last[fit.argmax()])


def gain(hits: np.ndarray, reviews: np.ndarray, other_hits: np.ndarray, others: np.ndarray) -> np.ndarray:
    """How much likelier two shares are than one, as a logarithm."""
    apart = _log_likelihood(hits, reviews) + _log_likelihood(other_hits, others)
    return apart - _log_likelihood(hits + other_hits, reviews + others)


def _log_likelihood(hits: np.ndarray, reviews: np.ndarray) -> np.ndarray:
    share = hits / np.maximum(reviews, 1)
    return xlogy(hits, share) + xlogy(reviews - hits, 1 - share)


def dispersion_of(counts: np.ndarray, totals: np.ndarray) -> float:
    """How much more neighbouring periods differ than sampling explains. A median is not moved by a few true steps."""
    hits, reviews = counts[1:] + counts[:-1], totals[1:] + totals[:-1]
    # A count that goes 0, 1, 0 jumps by chance alone, but not as a chi-square does.
    usable = np.minimum(hits, reviews - hits) >= _LEAST_IN_A_JUMP
    if usable.sum() < _LEAST_JUMPS:
        return 1.0
    variances = hits / reviews * (1 - hits / reviews) * (1 / totals[1:] + 1 / totals[:-1])
    jumps = np.diff(counts / totals)[usable] ** 2 / variances[usable]
    estimate = float(np.median(jumps)) / _MEDIAN_OF_CHI_SQUARE
    # Less one standard error, or the noise of a dozen jumps would hide true changes.
    return max(1.0, estimate / (1 + _ERROR_OF_MEDIAN / len(jumps) ** 0.5))
