"""Two periods, or two values of a column, side by side."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lifesent.report.findings.reviews import ReportReviews
from lifesent.report.shares import Difference, Share, difference
from lifesent.report.trends.standouts import Dates
from lifesent.topics.topic import Side

_FALSE_ALARMS = 0.05


class Contrast(NamedTuple):
    """One share on both sides."""

    kind: str
    """"unhappy", "complaint" or "praise"."""
    topic: str | None
    first: Share
    second: Share
    is_clear: bool
    """Whether chance does not explain the difference. For a topic, that allows for the number of topics."""

    @property
    def difference(self) -> Difference:
        """The second less the first."""
        return difference(self.first, self.second)


class Comparison(NamedTuple):
    """Two parts of a report's reviews."""

    first: str
    second: str
    unhappy: Contrast
    topics: list[Contrast]
    """Complaints and then praise, each with the largest difference first."""
    dates: Dates | None
    """Those to which two groups were narrowed, as the ones that they share."""
    are_apart: bool
    """Whether two groups were compared whole, though their dates differ."""

    @property
    def has_both_sides(self) -> bool:
        """Whether each has a review."""
        return bool(self.unhappy.first.whole and self.unhappy.second.whole)


def compare(reviews: ReportReviews, themes: Mapping[tuple[Side, str], np.ndarray]) -> Comparison | None:
    """`themes` has places in the reviews' sample."""
    if not reviews.question.compare:
        return None
    (first_name, _), (second_name, _) = reviews.question.compare
    unhappy, sides = reviews.sample.unhappy, reviews.compared
    first, second = (sides.of_each[reviews.in_sample] == side for side in (0, 1))
    sizes = int(first.sum()), int(second.sum())

    def shares(some: np.ndarray) -> tuple[Share, Share]:
        return Share(int(first[some].sum()), sizes[0]), Share(int(second[some].sum()), sizes[1])

    overall = Contrast("unhappy", None, *shares(unhappy), all(sizes) and difference(*shares(unhappy)).is_clear)
    topics = []
    for (side, topic), places in themes.items() if all(sizes) else ():
        one, other = shares(places)
        if one.part or other.part:
            topics.append(Contrast(side, topic, one, other, len(themes) * one.p_value(other) < _FALSE_ALARMS))
    topics.sort(key=lambda contrast: (contrast.kind, -abs(contrast.difference.value)))
    return Comparison(first_name, second_name, overall, topics, sides.dates, sides.are_apart)
