"""The columns that a report compares its reviews by, and the groups that they give."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from lifesent.reading import words
from lifesent.report.findings import Group
from lifesent.report.shares import Share
from lifesent.report.trends.sample import Breakdown, Sample
from lifesent.report.trends.standouts import standouts
from lifesent.workspace import kept_columns
from lifesent.workspace.database import Workspace
from lifesent.workspace.exports import StoredImport
from lifesent.workspace.row_facts import read_grouping


class Groupings:
    """The columns of the chosen reviews. Only those that are `counted` are in a breakdown."""

    def __init__(
        self, workspace: Workspace, imports: Sequence[StoredImport], by: Sequence[str], counted: np.ndarray
    ) -> None:
        stored = kept_columns.stored_columns(workspace)

        def in_role(*roles: str) -> list[str]:
            """As the workspace spells them."""
            numbers = {one.layout["kept_columns"].get(one.layout[role]) for one in imports for role in roles}
            return [name for name, number in stored.items() if number in numbers]

        self._counted = counted
        self.of = cache(lambda column: read_grouping(workspace, stored[column]))
        asked = dict.fromkeys(kept_columns.find_stored_column(workspace, name)[0] for name in by)
        # Trends compare the dates already.
        asked_for = [name for name in asked if name not in in_role("date_column")]
        products = kept_columns.product_columns(stored, in_role("domain_column"))
        usual = self._telling(products) + self._telling(kept_columns.version_columns(stored))
        platform = self._telling(kept_columns.platform_columns(stored))

        self.product = next(iter(self._telling(products) or products), None)
        """The column that says what a quote is of."""
        self.shown = [self._breakdown(name) for name in asked_for or usual]
        self.ratings = in_role("rating_column", "label_column")
        causes = [name for name in dict.fromkeys(usual + platform + asked_for) if name not in self.ratings]
        self.causes = list(map(self._breakdown, causes))
        """Those whose mix may account for a change."""

    def _breakdown(self, column: str) -> Breakdown:
        values, places = self.of(column)
        return Breakdown(column, values, places[self._counted], is_version(column))

    def _telling(self, columns: list[str]) -> list[str]:
        """The first that parts the reviews into groups, and not into single reviews, if any does."""
        for column in columns:
            values, places = self.of(column)
            if sum(map(bool, values)) > 1 and np.bincount(places).max() > 1:
                return [column]
        return []


def groups_of(sample: Sample, breakdown: Breakdown, complaints: Mapping[str, np.ndarray]) -> list[Group]:
    """Those that stand out, the worse first, and then the largest. `complaints` has places in the sample, by topic."""
    values, places = breakdown.values, breakdown.places

    def sizes(some: np.ndarray) -> np.ndarray:
        return np.bincount(some, minlength=len(values))

    main: np.ndarray = np.full(len(values), None)
    most = np.zeros(len(values), dtype=int)
    for topic, complaining in complaints.items():
        counts = sizes(places[complaining])
        main[counts > most] = topic
        most = np.maximum(most, counts)
    shares = map(Share, sizes(places[sample.unhappy]).tolist(), sizes(places).tolist())
    groups = {group.value: group for group in map(Group, values, shares, main) if group.unhappy.whole}
    leading = [
        groups.pop(one.value)._replace(stands_out="worse" if one.is_worse else "better")
        for one in (standouts(sample, breakdown) if groups else ())
    ]
    return leading + sorted(groups.values(), key=lambda group: (-group.unhappy.whole, group.value))


def is_version(column: str) -> bool:
    """Whether its values are best shown in their own order."""
    return "version" in words(column)


def natural_order(value: str) -> list[tuple[int, str]]:
    """A key by which 2.9 comes before 2.10."""
    return [(int(digits or -1), other) for digits, other in re.findall(r"(\d{1,18})|(\D+)", value)]
