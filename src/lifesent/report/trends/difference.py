"""How far two shares are apart: as they stand, and like for like."""

from typing import NamedTuple

import numpy as np

from lifesent.report.shares import Share


class Difference(NamedTuple):
    """One share less another, with its 95% interval. All three run from -1 to 1."""

    value: float
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out 0."""
        return self.low > 0 or self.high < 0

    def __str__(self) -> str:
        value, low, high = (f"{100 * number:+z.1f}" for number in self)
        return f"{value} points (likely {low} to {high})"


def difference(first: Share, second: Share) -> Difference:
    """`second` less `first`. Newcombe's interval is built from Wilson's, and like it holds for few reviews."""
    value = second.value - first.value
    (first_low, first_high), (second_low, second_high) = first.interval, second.interval
    below = np.hypot(second.value - second_low, first_high - first.value)
    above = np.hypot(second_high - second.value, first.value - first_low)
    return Difference(value, float(value - below), float(value + above))


class LikeForLike(NamedTuple):
    """Mantel and Haenszel's difference of two shares, which compares reviews of the same kind only."""

    value: float
    error: float
    """The standard error, which is infinite where no kind has reviews on both sides."""


def like_for_like(first: np.ndarray, second: np.ndarray, clump: float) -> LikeForLike:
    """`second` less `first`. Each has a row of hits and a row of reviews, with a column for every kind."""
    is_shared = (first[1] > 0) & (second[1] > 0)
    if not is_shared.any():
        return LikeForLike(0.0, np.inf)
    hits, reviews, other_hits, others = (counts[is_shared].astype(float) for counts in (*first, *second))
    both = reviews + others
    weights = reviews * others / both
    # Half a review each way, or a kind in which all agree would claim to be exact.
    pooled = (hits + other_hits + 0.5) / (both + 1)
    value = weights @ (other_hits / others - hits / reviews) / weights.sum()
    variance = clump * weights @ (pooled * (1 - pooled) * (both + 1) / both) / weights.sum() ** 2
    return LikeForLike(float(value), float(variance**0.5))
