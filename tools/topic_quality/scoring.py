"""Complaints against the issues that a model found by reading, before it saw any topics.

An export's labels give each issue the `rows` that have it, and patterns for its good `names`. A name is good if it
matches one pattern, and " & " joins parts of a pattern that must all match, in any order.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from lifesent.errors import LifesentError
from stages.params import read_yaml
from tools.topic_quality.exports import GROUPS, LABELLED, checksum, unhappy

LARGEST, FIRST = 20, 3
Complaints = Mapping[str, Collection[int]]
"""Each complaint's name and the rows that it counts, in the order shown to a user."""


class Issue(NamedTuple):
    name: str
    patterns: Sequence[str]
    rows: set[int]

    def is_named(self, name: str) -> bool:
        # A name that is a list of terms has one a line, and each can match as if it were the whole name.
        flags = re.IGNORECASE | re.MULTILINE
        return any(all(re.search(part, name, flags) for part in one.split(" & ")) for one in self.patterns)


def issues_of(export: str) -> list[Issue]:
    group = next((group for group, exports in GROUPS.items() if export in exports), "development")
    labels = read_yaml(Path(__file__).parent / group / f"{export}.yaml")
    if labels["checksum"] != checksum(export):
        raise LifesentError(f"The rows of the export {export} have changed since they were labelled.")
    return [Issue(name, issue["names"], set(issue["rows"])) for name, issue in labels["issues"].items()]


def score(export: str, complaints: Complaints, *, names: bool = False) -> dict[str, Any]:
    """The measures of any complaints, whose rows are those of `exports.reviews(export)`."""
    return measures(issues_of(export), set(unhappy(export).index[:LABELLED]), complaints, names=names)


def by_half(complaints_of: Callable[[str], Complaints], groups: Mapping[str, Sequence[str]] = GROUPS) -> dict[str, Any]:
    """The measures of every export, and each group's totals."""
    figures = {export: score(export, complaints_of(export)) for exports in groups.values() for export in exports}
    return figures | {group: totals([figures[export] for export in exports]) for group, exports in groups.items()}


def measures(issues: list[Issue], labelled: set[int], complaints: Complaints, *, names: bool = False) -> dict[str, Any]:
    """Percentages, over the LARGEST first complaints and the labelled rows.

    For `f1`, the complaints that name an issue find its reviews together. For `blind_f1` its best one does, whatever
    its name. `largest_first` says whether one of the FIRST complaints names an issue that most reviews have.
    """
    counted = {name: labelled.intersection(rows) for name, rows in list(complaints.items())[:LARGEST]}
    naming = {issue.name: list(filter(issue.is_named, counted)) for issue in issues}
    by_name = [(issue.rows, {row for name in naming[issue.name] for row in counted[name]}) for issue in issues]
    blind = [(issue.rows, _best(issue, counted.values())) for issue in issues]
    most = max(len(issue.rows) for issue in issues)
    largest = [name for issue in issues if len(issue.rows) == most for name in naming[issue.name]]
    figures = {
        "named": round(100 * sum(map(bool, naming.values())) / len(issues), 1),
        "f1": round(_f1(by_name), 1),
        "blind_f1": round(_f1(blind), 1),
        "largest_first": any(name in largest for name in list(counted)[:FIRST]),
    }
    missed = [issue for issue, found in naming.items() if not found]
    return figures | ({"names": "; ".join(counted), "missed": "; ".join(missed)} if names else {})


def totals(figures: Sequence[Mapping[str, Any]]) -> dict[str, float]:
    """Each percentage's mean over some exports, and how many of them have their largest issue first."""
    means = {key: round(fmean(one[key] for one in figures), 1) for key in ("named", "f1", "blind_f1")}
    return means | {"largest_first": sum(one["largest_first"] for one in figures)}


def _best(issue: Issue, candidates: Iterable[set[int]]) -> set[int]:
    # The empty set is first, so that it wins where no complaint has any of the issue's rows.
    return max([set(), *candidates], key=lambda rows: _f1([(issue.rows, rows)]))


def _f1(pairs: list[tuple[set[int], set[int]]]) -> float:
    """Over all pairs of review and issue, given each issue's true rows and found rows."""
    return 200 * sum(len(true & found) for true, found in pairs) / sum(len(true) + len(found) for true, found in pairs)
