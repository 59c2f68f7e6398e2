"""What twenty marks on its most doubtful clauses do for a topic that the built-in teacher found.

The reader's labels stand in for a person. Half of its clauses may be marked and the other half are scored, both ways.
"""

from statistics import fmean
from typing import Any

import numpy as np
from scipy.special import expit

from lifesent.topics.student import Student, most_doubtful
from lifesent.topics.topic import Lesson
from lifesent.workspace.mentions import survey_of
from tools.topic_quality.exports import HALVES, NOT_ENGLISH
from tools.topic_quality.reader import CLAUSES, readers_lessons
from tools.topic_quality.scoring import issues_of
from tools.topic_quality.stored import opened

ROUNDS, A_ROUND = 4, 5
LEAST_CLAUSES = 10
"""That the reader gave to an issue, for its topic to be scored."""


def marks() -> dict[str, Any]:
    """The mean F1 over clauses, for each half's English exports."""
    figures = {}
    for half, exports in HALVES.items():
        pairs = [pair for export in exports if export not in NOT_ENGLISH for pair in _before_and_after(export)]
        before, after = (round(fmean(scores), 1) for scores in zip(*pairs, strict=True))
        figures[half] = {"topics": len(pairs) // 2, "before": before, "after": after, "gain": round(after - before, 1)}
    return figures


def _before_and_after(export: str) -> list[tuple[float, float]]:
    read = readers_lessons(export)
    texts, matched = read[0].sample.texts, _matched(export, read)
    lessons = [lesson for lesson, _ in matched] * 2
    truth = np.column_stack([labels for _, labels in matched] * 2)
    is_scored = np.not_equal.outer(np.arange(CLAUSES) % 2, np.repeat([0, 1], len(matched)))
    is_offered = ~is_scored
    first = scores = expit(Student(lessons).log_odds(texts))
    for _ in range(ROUNDS):
        for column, lesson in enumerate(lessons):
            offered = np.flatnonzero(is_offered[:, column])
            asked = offered[most_doubtful(scores[offered, column], A_ROUND)]
            is_offered[asked, column] = False
            answers = {texts[row]: bool(truth[row, column]) for row in asked}
            lessons[column] = lesson._replace(marks={**lesson.marks, **answers})
        scores = expit(Student(lessons).log_odds(texts))
    return list(zip(*(_f1((one > 0.5) & is_scored, truth & is_scored) for one in (first, scores)), strict=True))


def _matched(export: str, read: list[Lesson]) -> list[tuple[Lesson, np.ndarray]]:
    """For each issue that both name, the teacher's first topic and a mask of the reader's clauses."""
    with opened(export) as (workspace, scorer):
        found = [lesson for lesson in survey_of(workspace, scorer).topics() if lesson.topic.side == "complaint"]
    matched = []
    for issue in issues_of(export):
        places = [place for lesson in read if issue.is_named(lesson.topic.name) for place in lesson.labelled]
        naming = [lesson for lesson in found if issue.is_named(lesson.topic.name)]
        if naming and len(set(places)) >= LEAST_CLAUSES:
            matched.append((naming[0], np.isin(np.arange(CLAUSES), places)))
    return matched


def _f1(found: np.ndarray, truth: np.ndarray) -> list[float]:
    """For each column."""
    return (200 * (found & truth).sum(axis=0) / np.maximum(found.sum(axis=0) + truth.sum(axis=0), 1)).tolist()
