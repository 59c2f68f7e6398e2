"""The topics of a sample of some reviews."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lifesent.analysis.additions import cascade_of
from lifesent.analysis.scoring import Scorer
from lifesent.topics.polarity import Polarity
from lifesent.topics.sampling import Said, Specimens, said_in
from lifesent.topics.student import Student
from lifesent.topics.teachers.built_in import BuiltIn
from lifesent.topics.topic import Lesson, Side

MOST: dict[Side, int] = {"complaint": 20, "praise": 20}
_COVERED, _ALIKE = 0.6, 0.4
"""The share of a topic's labelled clauses that others count, and of two topics' clauses that both do."""
_TWINS_OVERLAP = 0.33
"""Two proposed topics are one from this share of clauses in common."""
_LEAST_NEW, _RISE = 5, 4


class Newcomer(NamedTuple):
    """A complaint that is none of the known topics."""

    lesson: Lesson
    is_covered: bool
    """Whether broader topics count most of it already."""
    has_risen: bool


class Survey:
    """A sample of some reviews. It is drawn when it is first needed."""

    def __init__(self, draw: Callable[[], Specimens], scorer: Scorer) -> None:
        self._draw, self.scorer = draw, scorer
        cascade = cascade_of(scorer.model)
        self.has_encoder = bool(cascade and cascade.settings.multilingual_encoder)
        self._quick_polarity = Polarity(Scorer(cascade.linear_, scorer.domain) if cascade else scorer)

    @cached_property
    def said(self) -> Said:
        return said_in(*self._drawn, self._specimens.names, self._quick_polarity)

    @cached_property
    def teacher(self) -> BuiltIn:
        return BuiltIn(self.said, self.scorer.listener, has_encoder=self.has_encoder)

    @property
    def reviews(self) -> int:
        """How many were drawn."""
        return sum(map(len, self._drawn))

    @property
    def polarity(self) -> Polarity:
        """What gives mentions their side. An encoder does only in a file that it can read whole."""
        return Polarity(self.scorer) if cascade_of(self.scorer.model) and self.said.is_whole else self._quick_polarity

    def topics(self, known: Sequence[Lesson] = ()) -> list[Lesson]:
        """The largest complaints and the largest praise, beside the `known` topics."""
        names = {lesson.topic.name.casefold() for lesson in known}
        proposed = []
        for lesson in (lesson for side in MOST for lesson in self.teacher.propose(side)):
            if lesson.topic.name.casefold() not in names:
                names.add(lesson.topic.name.casefold())
                proposed.append(lesson)
        before, counted = np.split(self._counted([*known, *proposed]), [len(known)], axis=1)
        covered, found = before.sum(axis=1) > 0, []
        for side, most in MOST.items():
            chosen: list[tuple[Lesson, np.ndarray]] = []
            for lesson, counts in zip(proposed, counted.T, strict=True):
                if lesson.topic.side != side or covered[lesson.labelled].mean() >= _COVERED:
                    continue
                overlaps = [_overlap(counts, other) for _, other in chosen]
                if max(overlaps, default=0) >= _TWINS_OVERLAP:
                    first, other = chosen[place := int(np.argmax(overlaps))]
                    chosen[place] = first._replace(labelled=[*first.labelled, *lesson.labelled]), other | counts
                elif len(chosen) < most:
                    chosen.append((lesson, counts))
            found += [lesson for lesson, _ in chosen]
        return found

    def newcomers(self, known: Sequence[Lesson], past: "Survey | None" = None) -> list[Newcomer]:
        """The sizeable ones, the largest first."""
        names = {lesson.topic.name.casefold() for lesson in known}
        proposed = [one for one in self.teacher.propose("complaint") if one.topic.name.casefold() not in names]
        counted, earlier = np.split(self._counted([*proposed, *known]), [len(proposed)], axis=1)
        covered, others, kept = earlier.sum(axis=1) > 0, list(earlier.T), []
        for lesson, counts in zip(proposed, counted.T, strict=True):
            if self._reviews_with(counts) >= _LEAST_NEW and all(_overlap(counts, other) < _ALIKE for other in others):
                others.append(counts)
                kept.append(lesson)
        risen = self.have_risen(kept, past) if past else [False] * len(kept)
        return [
            Newcomer(one, covered[list(one.labelled)].mean() >= _COVERED, rose)
            for one, rose in zip(kept, risen, strict=True)
        ]

    def have_risen(self, lessons: Sequence[Lesson], past: "Survey") -> list[bool]:
        """Whether each complaint is several times as common in these reviews as in earlier ones."""
        if not lessons:
            return []
        student = Student(lessons)
        now, then = ([one._reviews_with(own) for own in one._counted_by(student).T] for one in (self, past))
        growth = max(len(self._drawn[0]), 1) / max(len(past._drawn[0]), 1)
        return [count >= max(_LEAST_NEW, _RISE * growth * before) for count, before in zip(now, then, strict=True)]

    def twins(self, found: Sequence[Lesson], earlier: Sequence[Lesson]) -> dict[int, int]:
        """For some places among the found topics, that of the earlier one with its name or with many of its clauses."""
        if not (found and earlier):
            return {}
        counted, before = np.split(self._counted([*found, *earlier]), [len(found)], axis=1)
        likeness = np.array([[_overlap(counts, other) for other in before.T] for counts in counted.T])
        likeness += np.equal.outer(*([one.topic.name for one in some] for some in (found, earlier)))
        twins = {}
        while likeness.max() >= _ALIKE:
            place, other = divmod(int(likeness.argmax()), len(earlier))
            twins[place] = other
            likeness[place] = likeness[:, other] = 0
        return twins

    def _counted(self, lessons: Sequence[Lesson]) -> np.ndarray:
        return self._counted_by(Student(lessons))

    def _counted_by(self, student: Student) -> np.ndarray:
        """A mask of shape (the sample's clauses, lessons). A topic of one side has no clause of the other."""
        counted = student.counts(self.said.sample.texts)
        for column, lesson in enumerate(student.lessons):
            if lesson.topic.side:
                counted[:, column] &= self.said.sides[lesson.topic.side]
        return counted

    def _reviews_with(self, clauses: np.ndarray) -> int:
        return len(np.unique(self.said.reviews[clauses & self.said.sides["complaint"]]))

    @cached_property
    def _specimens(self) -> Specimens:
        return self._draw()

    @cached_property
    def _drawn(self) -> tuple[list[str], list[str]]:
        return self._specimens.drawn()


def _overlap(first: np.ndarray, second: np.ndarray) -> float:
    return (first & second).sum() / max((first | second).sum(), 1)
