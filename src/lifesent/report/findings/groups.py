"""The groups that a column parts the reviews into: how unhappy each is, and what it complains of."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from lifesent.report.findings.values import Group, Unusual
from lifesent.report.shares import Share
from lifesent.report.trends.sample import Breakdown, Sample
from lifesent.report.trends.standouts import Standout
from lifesent.topics.sampling import LEAST_REVIEWS

_FALSE_ALARMS, _WORTH_TESTING, _LEAST_LIFT = 0.05, 2.0, 1.25
_FEWEST_TO_RANK = 10


def groups_of(
    sample: Sample, breakdown: Breakdown, complaints: Mapping[str, np.ndarray], standouts: list[Standout]
) -> list[Group]:
    """The clearly worse, then the rest by their unhappy share, and the tiny last. `complaints` has places, by topic."""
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
            _main_complaint(own[group]),
            unusual=tuple(unusual.get(group, ())),
            complaints=own[group],
        )
        for group, value in enumerate(values)
        if reviews[group]
    }
    for one in standouts:
        groups[one.value] = groups[one.value]._replace(stands_out="worse" if one.is_worse else "better")

    def rank(group: Group) -> tuple[bool, bool, float, int, str]:
        is_tiny = group.unhappy.whole < _FEWEST_TO_RANK
        return group.stands_out != "worse", is_tiny, -group.unhappy.value, -group.unhappy.whole, group.value

    return sorted(groups.values(), key=rank)


def _main_complaint(complaints: Mapping[str, Share]) -> str | None:
    common = [topic for topic, share in complaints.items() if share.part >= LEAST_REVIEWS]
    return max(common, key=complaints.__getitem__, default=None)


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
