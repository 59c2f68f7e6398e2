"""Whether a share moved because the groups did, or because their sizes did."""

from typing import NamedTuple

import numpy as np

from lifesent.report.shares import Share
from lifesent.report.trends.changes import FALSE_ALARMS
from lifesent.report.trends.sample import Breakdown

_CLEAR = 2.58
"""Standard errors, which chance passes one time in 200."""
_LIKELY = 1.96
_WORTH_TELLING, _MOST = 0.25, 0.5
_LARGEST = 20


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


class GroupShift(NamedTuple):
    """One group's unhappy share at the start and at present."""

    value: str
    start: Share
    present: Share


class Mix(NamedTuple):
    """A shift between the groups of a column, which accounts for some of a change."""

    column: str
    mover: GroupShift
    """The group whose growth accounts for most."""
    groups: list[GroupShift]
    """The largest of those that have reviews at both times."""
    like_for_like: float
    """The change within the groups."""
    moved: GroupShift | None
    """The largest group that clearly went the way of the whole by itself, if any did."""
    is_all: bool
    """Whether it leaves no clear change within the groups."""
    is_release: bool
    """Whether the mover is a new version. What that brings is a true change, for the people who update."""


def find_mix(
    breakdown: Breakdown, unhappy: np.ndarray, start: np.ndarray, present: np.ndarray, opening: np.ndarray, clump: float
) -> Mix | None:
    """`start` and `present` mark the reviews of two levels that differ, and `opening` those of the first period."""

    def sizes(reviews: np.ndarray) -> np.ndarray:
        return np.bincount(breakdown.places[reviews], minlength=len(breakdown.values))

    hits, reviews, new_hits, new_reviews = map(sizes, (start & unhappy, start, present & unhappy, present))

    def shift(group: int) -> GroupShift:
        shares = Share(int(hits[group]), int(reviews[group])), Share(int(new_hits[group]), int(new_reviews[group]))
        return GroupShift(breakdown.values[group], *shares)

    change = new_hits.sum() / new_reviews.sum() - hits.sum() / reviews.sum()
    sign = np.sign(change)
    within = like_for_like(np.array([hits, reviews]), np.array([new_hits, new_reviews]), clump)
    by_mix = sign * (change - within.value)
    if by_mix < max(_LIKELY * within.error, _WORTH_TELLING * abs(change)):
        return None

    growth = new_reviews / new_reviews.sum() - reviews / reviews.sum()
    lead = (hits + new_hits) / np.maximum(reviews + new_reviews, 1) - hits.sum() / reviews.sum()
    mover = int(np.where(growth > 0, sign * growth * lead, -np.inf).argmax())
    if not breakdown.values[mover]:
        return None
    overlap = np.minimum(reviews, new_reviews)
    groups = [shift(group) for group in np.argsort(-overlap, kind="stable")[:_LARGEST] if overlap[group]]
    along = (one for one in groups if sign * (one.present.value - one.start.value) > 0)
    moved = next((one for one in along if len(groups) * one.start.p_value(one.present, clump) < FALSE_ALARMS), None)
    is_real = bool(moved) or sign * within.value > _CLEAR * within.error
    is_release = breakdown.are_versions and not sizes(opening)[mover]
    is_all = not is_real and not is_release and by_mix > _MOST * abs(change)
    return Mix(breakdown.column, shift(mover), groups, within.value, moved, bool(is_all), is_release)
