"""From a chat model's labels to lessons, and how well the student agrees with labels that it never saw."""

from collections.abc import Sequence
from itertools import compress
from zlib import crc32

import numpy as np

from lifesent.topics.matching import Matcher, can_match
from lifesent.topics.student import Student
from lifesent.topics.teachers.chat.clauses import shown
from lifesent.topics.teachers.chat.prompt import Labels
from lifesent.topics.topic import Lesson, Piece, Sample, Topic
from lifesent.topics.words import Worded

_LEAST_USES, _LEAST_PRECISION = 2, 0.7
_FOLDS = 4


def lessons_from(pieces: Sequence[Piece], labels: Labels, *, are_proposed: bool) -> list[Lesson]:
    """A listed word always counts, so a proposed topic keeps only those words that its labels bear out."""
    sample = Sample(pieces)
    worded = Worded(sample.texts)
    return [
        Lesson(_borne_out(topic, places, worded) if are_proposed else topic, sample, sorted(set(places)))
        for topic, places in labels.items()
    ]


def with_agreement(pieces: Sequence[Piece], labels: Labels, judged: int, *, are_proposed: bool) -> list[Lesson]:
    """The same, each with its F1 on the first `judged` clauses, of which a part at a time is kept back."""
    if not labels:
        return []
    is_about = np.zeros((len(pieces), len(labels)), dtype=bool)
    for column, places in enumerate(labels.values()):
        is_about[places, column] = True
    counted = np.zeros_like(is_about)
    # A review's clauses stay together, as they would give each other away.
    folds = np.array([crc32(piece.review.encode(errors="replace")) % _FOLDS for piece in pieces])
    for is_back in (folds == fold for fold in np.unique(folds)):
        others = {topic: np.flatnonzero(own).tolist() for topic, own in zip(labels, is_about[~is_back].T, strict=True)}
        student = Student(lessons_from(list(compress(pieces, ~is_back)), others, are_proposed=are_proposed))
        counted[is_back] = student.counts([piece.text for piece in compress(pieces, is_back)])
    counted, is_about = counted[:judged], is_about[:judged]
    scores = 2 * (counted & is_about).sum(axis=0) / np.maximum(counted.sum(axis=0) + is_about.sum(axis=0), 1)
    lessons = lessons_from(pieces, labels, are_proposed=are_proposed)
    return [lesson._replace(agreement=round(score, 2)) for lesson, score in zip(lessons, scores.tolist(), strict=True)]


def as_listed(lesson: Lesson) -> Topic:
    """For a list of topics, where examples stand for the labels."""
    labelled = (shown(lesson.sample.pieces[place]) for place in lesson.labelled)
    return lesson.topic._replace(examples=tuple(dict.fromkeys((*lesson.topic.examples, *filter(can_match, labelled)))))


def _borne_out(topic: Topic, places: list[int], worded: Worded) -> Topic:
    has_word = Matcher([[word] for word in topic.words]).found_in(worded)
    uses = has_word[sorted(set(places))].sum(axis=0)
    is_sure = uses >= np.maximum(_LEAST_USES, _LEAST_PRECISION * has_word.sum(axis=0))
    return topic._replace(words=tuple(compress(topic.words, is_sure)))
