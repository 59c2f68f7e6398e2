"""Two periods, or two values of a column, side by side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lifesent.errors import LifesentError
from lifesent.report.shares import Share
from lifesent.report.trends.difference import Difference, difference
from lifesent.workspace.database import Workspace
from lifesent.workspace.row_facts import Side
from lifesent.workspace.selection import Selection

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

    @property
    def has_both_sides(self) -> bool:
        """Whether each has a review."""
        return bool(self.unhappy.first.whole and self.unhappy.second.whole)


def compare(
    workspace: Workspace,
    sides: Sequence[tuple[str, Selection]],
    editions: np.ndarray,
    unhappy: np.ndarray,
    themes: Mapping[tuple[Side, str], np.ndarray],
) -> Comparison | None:
    """`editions` are those of the counted reviews. `unhappy` marks some of them, and `themes` has places among them."""
    if not sides:
        return None
    (first_name, first), (second_name, second) = ((name, _members(workspace, side, editions)) for name, side in sides)
    if shared := int((first & second).sum()):
        raise LifesentError(
            f"{shared:,} of the reviews are in both {first_name} and {second_name}.",
            "Give {compare} two that do not overlap.",
            code="overlapping_sides",
        )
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
    return Comparison(first_name, second_name, overall, topics)


def _members(workspace: Workspace, side: Selection, editions: np.ndarray) -> np.ndarray:
    query, values = side.query(workspace)
    return np.isin(editions, workspace.arrays(["id"], f"({query})", values)[0])
