"""The columns that a report compares its reviews by, and the groups that they give."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from lifesent.reading import words
from lifesent.report.findings import Group, Unusual
from lifesent.report.shares import Share
from lifesent.report.trends.sample import Breakdown, Sample
from lifesent.report.trends.standouts import standouts
from lifesent.topics.sampling import LEAST_REVIEWS
from lifesent.workspace import kept_columns
from lifesent.workspace.database import Workspace
from lifesent.workspace.imports.stored import StoredImport
from lifesent.workspace.row_facts import read_grouping

_FALSE_ALARMS, _WORTH_TESTING, _LEAST_LIFT = 0.05, 2.0, 1.25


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

    counts = {topic: sizes(places[complaining]) for topic, complaining in complaints.items()}
    complains = np.zeros(len(places), dtype=bool)
    for complaining in complaints.values():
        complains[complaining] = True
    unusual = _unusual(counts, sizes(places[complains]), sample.copies.clump) if counts else {}
    reviews, unhappy = sizes(places).tolist(), sizes(places[sample.unhappy]).tolist()
    own: dict[int, dict[str, Share]] = defaultdict(dict)
    for topic, by_group in counts.items():
        for group in np.flatnonzero(by_group).tolist():
            own[group][topic] = Share(int(by_group[group]), reviews[group])
    groups = {
        value: Group(
            value,
            Share(unhappy[group], reviews[group]),
            max(own[group], key=own[group].__getitem__, default=None),
            unusual=tuple(unusual.get(group, ())),
            complaints=own[group],
        )
        for group, value in enumerate(values)
        if reviews[group]
    }
    leading = [
        groups.pop(one.value)._replace(stands_out="worse" if one.is_worse else "better")
        for one in (standouts(sample, breakdown) if groups else ())
    ]
    return leading + sorted(groups.values(), key=lambda group: (-group.unhappy.whole, group.value))


def _unusual(counts: Mapping[str, np.ndarray], complaining: np.ndarray, clump: float) -> dict[int, list[Unusual]]:
    """By group. Shares are of complaining reviews, or every complaint would be unusual in an unhappy group."""
    everyone, tests = int(complaining.sum()), len(counts) * np.count_nonzero(complaining >= LEAST_REVIEWS)
    found: list[tuple[float, int, Unusual]] = []
    for topic, by_group in counts.items():
        overall = Share(int(by_group.sum()), everyone)
        expected = complaining * overall.value
        # Only to spare the exact test: a group nearer than this to what is expected cannot pass it.
        excess = (by_group - expected) / np.sqrt(expected * (1 - overall.value) * (1 - complaining / everyone) + 1e-9)
        for group in np.flatnonzero((by_group >= LEAST_REVIEWS) & (excess > _WORTH_TESTING)).tolist():
            own = Share(int(by_group[group]), int(complaining[group]))
            others = overall.without(own)
            if own.value >= _LEAST_LIFT * others.value and tests * own.p_value(others, clump) < _FALSE_ALARMS:
                found.append((-excess[group], group, Unusual(topic, own, others)))
    unusual = defaultdict(list)
    for _, group, complaint in sorted(found):
        unusual[group].append(complaint)
    return unusual


def is_version(column: str) -> bool:
    """Whether its values are best shown in their own order."""
    return "version" in words(column)


def natural_order(value: str) -> list[tuple[int, str]]:
    """A key by which 2.9 comes before 2.10."""
    return [(int(digits or -1), other) for digits, other in re.findall(r"(\d{1,18})|(\D+)", value)]
