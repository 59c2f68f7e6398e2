"""The rows of a lesson: checked, told apart by their fingerprints, and grouped by domain."""

from collections.abc import Sequence

import numpy as np

from lifesent.corpus.review import CLASS_NAMES
from lifesent.errors import LifesentError
from lifesent.methods.abilities import Lesson


def checked_lesson(
    texts: Sequence[str],
    labels: Sequence[int] | np.ndarray,
    domain: str | Sequence[str],
    classes: Sequence[str] = CLASS_NAMES,
) -> Lesson:
    """A checked batch of labelled texts, with one domain for all the rows or one for each."""
    if len(labels) != len(texts):
        raise LifesentError(f"There are {len(texts)} texts and {len(labels)} labels. Give one label for each text.")
    for row, label in enumerate(labels, start=1):
        if label not in range(len(classes)):
            choices = " and ".join(f"{number} for {name}" for number, name in enumerate(classes))
            raise LifesentError(f"Row {row} has the label {label!r}. Use {choices}.")
    domains = [domain] * len(texts) if isinstance(domain, str) else domain
    if len(domains) != len(texts):
        raise LifesentError(f"There are {len(texts)} texts and {len(domains)} domains. Give one, or one for each.")
    return Lesson(texts, np.array(labels, dtype=np.int64), domains)


def rows_by_domain(domains: Sequence[str]) -> dict[str, np.ndarray]:
    rows: dict[str, list[int]] = {}
    for row, name in enumerate(domains):
        rows.setdefault(name, []).append(row)
    return {name: np.array(members) for name, members in rows.items()}


def distinct_rows_by_domain(domains: Sequence[str], prints: np.ndarray) -> dict[str, np.ndarray]:
    """The last row with each text that has tokens, in order of fingerprint, so that the order given cannot matter."""
    distinct = {}
    for name, rows in rows_by_domain(domains).items():
        backwards = rows[prints[rows] != 0][::-1]
        distinct[name] = backwards[np.unique(prints[backwards], return_index=True)[1]]
    return distinct


def part(lesson: Lesson, rows: list[int]) -> Lesson:
    return Lesson([lesson.texts[row] for row in rows], lesson.labels[rows], [lesson.domains[row] for row in rows])
