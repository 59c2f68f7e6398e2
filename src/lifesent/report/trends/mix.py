"""Whether a share moved because the groups did, or because their sizes did."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lifesent.report.shares import Share
from lifesent.report.trends.periods import FEW, distinct_numbers
from lifesent.report.trends.sample import Breakdown

_LARGEST = 20
"""A column's other groups are taken as one."""
_LEAST_GROWTH = 0.05
_SIZEABLE, _ABSENT = 0.1, 0.1
"""A group with a tenth of the reviews at one time is absent at another if it has under a tenth of that share."""


class LikeForLike(NamedTuple):
    """Mantel and Haenszel's difference of two shares, which compares reviews of the same kind only."""

    value: float
    error: float
    """The standard error, which is infinite where no kind has reviews on both sides."""
    clearest_rise: float = 0.0
    """Of any one kind, in standard errors."""


def like_for_like(first: np.ndarray, second: np.ndarray, clump: float) -> LikeForLike:
    """`second` less `first`. Each has a row of hits and a row of reviews, with a column for every kind."""
    is_shared = (first[1] > 0) & (second[1] > 0)
    if not is_shared.any():
        return LikeForLike(0.0, np.inf)
    hits, reviews, other_hits, others = (counts[is_shared].astype(float) for counts in (*first, *second))
    both, rises = reviews + others, other_hits / others - hits / reviews
    weights = reviews * others / both
    # Half a review each way, or a kind in which all agree would claim to be exact.
    pooled = (hits + other_hits + 0.5) / (both + 1)
    spreads = clump * pooled * (1 - pooled) * (both + 1) / both
    own = (np.minimum(reviews, others) >= FEW) * rises / np.sqrt(spreads / weights)
    value, error = weights @ rises / weights.sum(), (weights @ spreads) ** 0.5 / weights.sum()
    return LikeForLike(float(value), float(error), float(own.max()))


class GroupShift(NamedTuple):
    """One group's share, earlier and later."""

    value: str
    before: Share
    after: Share


class Mix(NamedTuple):
    """A shift between the groups of a column."""

    column: str
    mover: GroupShift
    """The group whose growth, or leaving, accounts for most."""
    groups: list[GroupShift]
    """Those that have reviews at both times, the largest first."""

    @property
    def comes_or_goes(self) -> bool:
        """Whether the mover has hardly any of its reviews at one of the times."""
        fewer, more = sorted((self.mover.before.whole, self.mover.after.whole))
        return fewer < _ABSENT * more


class Kinds:
    """Reviews are of one kind if they are in the same group of every column. They are in order of date."""

    def __init__(self, breakdowns: Sequence[Breakdown], recent: slice) -> None:
        self._kinds = np.zeros(len(breakdowns[0].places) if breakdowns else 0, dtype=np.int32)
        self._columns: list[tuple[str, list[str], np.ndarray]] = []
        """Each with its values, and the place among them of every kind."""
        self._reviews = cache(lambda start, stop: self._count(self._kinds[start:stop]))
        for one in breakdowns:
            # What a new version brings is a true change. Another column may merely follow the mood, as "priority" does.
            if one.role == "cause" or (one.role == "plain") == _comes_or_goes(one.places[recent]):
                self._add(one)

    def table(self, hits: np.ndarray, span: slice) -> np.ndarray:
        """For `like_for_like`, of the reviews in a span of places."""
        inside = hits[(span.start <= hits) & (hits < span.stop)]
        return np.array([self._count(self._kinds[inside]), self._reviews(span.start, span.stop)])

    def __bool__(self) -> bool:
        return bool(self._columns)

    def mix(self, before: np.ndarray, after: np.ndarray, by_mix: float) -> Mix | None:
        """From two tables, the shift that goes furthest to explain a change of `by_mix`."""
        best, found = -np.inf, None
        for column, values, groups in self._columns:
            hits, reviews, new_hits, new = (np.bincount(groups, row, len(values)) for row in (*before, *after))
            growth = new / new.sum() - reviews / reviews.sum()
            lead = (hits + new_hits) / np.maximum(reviews + new, 1) - hits.sum() / reviews.sum()
            has_left = (new == 0) & (growth < -_LEAST_GROWTH)
            # Where one group leaves, the others grow by as much, and it is the one to name.
            effects = np.sign(by_mix) * growth * lead * np.where(has_left, 10, 1)
            effects[~(has_left | (growth > _LEAST_GROWTH)) | (np.array(values) == "")] = -np.inf
            if effects.max() > best:
                counts = np.array([hits, reviews, new_hits, new], dtype=int).T.tolist()
                shifts = [
                    GroupShift(name, Share(*row[:2]), Share(*row[2:])) for name, row in zip(values, counts, strict=True)
                ]
                overlap = np.minimum(reviews, new)
                shared = [shifts[at] for at in np.argsort(-overlap, kind="stable") if overlap[at] and values[at]]
                best, found = effects.max(), Mix(column, shifts[effects.argmax()], shared)
        return found

    def _add(self, breakdown: Breakdown) -> None:
        sizes = np.bincount(breakdown.places)
        large = [group for group in np.argsort(-sizes, kind="stable")[:_LARGEST] if sizes[group] >= FEW]
        ranks = np.full(len(sizes), len(large), dtype=np.int32)
        ranks[large] = np.arange(len(large))
        values = [*(breakdown.values[group] for group in large), ""]
        pairs, self._kinds, _ = distinct_numbers(self._kinds * len(values) + ranks[breakdown.places])
        earlier, own = np.divmod(pairs, len(values))
        self._columns = [(name, names, groups[earlier]) for name, names, groups in self._columns]
        self._columns.append((breakdown.column, values, own))

    def _count(self, kinds: np.ndarray) -> np.ndarray:
        return np.bincount(kinds, minlength=len(self._columns[0][2]))


def _comes_or_goes(places: np.ndarray) -> bool:
    """Whether a group is among the first of these reviews and not the last, or the reverse."""
    some = max(FEW, len(places) // 8)
    ends = [np.bincount(end, minlength=places.max() + 1) / some for end in (places[:some], places[-some:])]
    return bool(((np.maximum(*ends) >= _SIZEABLE) & (np.minimum(*ends) < _ABSENT * np.maximum(*ends))).any())
