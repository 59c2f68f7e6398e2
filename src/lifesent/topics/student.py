"""The student, which does all the counting: a logistic regression a topic, learned from that topic's lesson alone."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from lifesent.analysis.threads import map_ahead
from lifesent.topics.clauses import cut_text, pieces_of
from lifesent.topics.features import Features, Letters, rarities
from lifesent.topics.matching import Matcher
from lifesent.topics.topic import Lesson, Sample
from lifesent.topics.vectors import word_vectors
from lifesent.topics.words import Worded

_REVISION = 2
"""Raise it with any change to how the student learns or reads."""
_PRIOR = -3.0
"""The log-odds of a clause that is like none in the lesson."""
_SURE = 20.0
"""Those of a clause with a listed word. One with an exception has minus this."""
_WEIGHT_OF_OWN, _WEIGHT_OF_OTHERS = 700, 1000
"""Of all the clauses that are about a topic, and of all that are not, however many there are of each."""
_WEIGHT_OF_WORDS = 100
"""In place of the first, for a topic that has words and no labels. It then reaches only a little beyond its words."""
_HEAVIEST = 15
"""Of one clause, or a tiny lesson would teach as if it were sure."""
_MOST_OUTWEIGHED = 55
"""Other clauses, by one of the topic's. Otherwise a rare topic of a large sample would count far beyond its labels."""
_WEIGHT_OF_A_MARK, _LIKE_A_MARK, _OVERRULED = 40, 0.75, 4
_STEPS = 28


class _Model(NamedTuple):
    """Of the topics that share a sample."""

    topics: list[int]
    rarity: np.ndarray
    weights: np.ndarray


class Student:
    """It reads clauses in batches, and the more at once the quicker."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.lessons = lessons
        self._words = Matcher([lesson.topic.words for lesson in lessons])
        self._exclusions = Matcher([lesson.topic.exclusions for lesson in lessons])
        by_sample: dict[Sample, list[int]] = {}
        for place, lesson in enumerate(lessons):
            if not _is_literal(lesson):
                by_sample.setdefault(lesson.sample, []).append(place)
        texts = chain(*(sample.texts for sample in by_sample), *map(_written, lessons), *(one.marks for one in lessons))
        self._letters = Letters(Worded(list(texts)))
        self._models = [self._learn(sample, places) for sample, places in by_sample.items()]

    def log_odds(self, clauses: Sequence[str]) -> np.ndarray:
        """Shape (clauses, lessons). A clause counts above 0. A long one has the highest figure of its pieces."""
        pieces = list(map(cut_text, clauses))
        worded = Worded(list(chain.from_iterable(pieces)))
        runs, vectors = self._letters.runs_in(worded.words), word_vectors().of(worded)
        odds = np.full((len(worded), len(self.lessons)), _PRIOR, dtype=np.float32)
        for topics, rarity, weights in self._models:
            odds[:, topics] += Features(worded.has, runs, rarity, vectors).times(weights)
        sizes = np.fromiter(map(len, pieces), dtype=int)
        odds, wholes = _highest(odds, sizes), worded.joined(clauses, sizes)
        odds[self._words.found_in(wholes)] = _SURE
        odds[self._exclusions.found_in(wholes)] = -_SURE
        return odds

    def counts(self, clauses: Sequence[str]) -> np.ndarray:
        """A mask of shape (clauses, lessons)."""
        return self.log_odds(clauses) > 0

    def _learn(self, sample: Sample, topics: list[int]) -> _Model:
        """The rows are the sample's clauses, and then each lesson's own, which have no weight for the others."""
        lessons, texts = [self.lessons[place] for place in topics], sample.texts
        size, written, marked = len(texts), [], []
        for lesson in lessons:
            written.append(_append(texts, _written(lesson)))
            marked.append([_append(texts, [piece.text for piece in pieces_of(text)]) for text in lesson.marks])
        worded = Worded(texts)
        runs, vectors = self._letters.runs_in(worded.words), word_vectors().of(worded)
        rarity = rarities(worded.has[:size], runs)
        features = Features(worded.has, runs, rarity, vectors)

        labels, excluded = (matcher.found_in(worded)[:, topics] for matcher in (self._words, self._exclusions))
        weights = np.zeros(labels.shape, dtype=np.float32)
        for column, (lesson, own_rows) in enumerate(zip(lessons, written, strict=True)):
            labels[[*lesson.labelled, *own_rows], column] = True
            labels[:, column] &= ~excluded[:, column]
            rows = np.append(np.arange(size), own_rows)
            total = _WEIGHT_OF_OWN if lesson.labelled or lesson.topic.examples else _WEIGHT_OF_WORDS
            weights[rows, column] = _balanced(labels[rows, column], total)
        learned = _regression(features, labels, weights)

        if changed := [column for column, lesson in enumerate(lessons) if lesson.marks]:
            odds = features.times(learned)
            for column in changed:
                for rows, belongs in zip(marked[column], lessons[column].marks.values(), strict=True):
                    # A review is about a topic if one of its clauses is, and that is taken to be the likeliest.
                    rows = rows[np.argsort(-odds[rows, column])[:1]] if belongs else rows
                    # A mark also overrules the teacher on the few clauses of the sample that are most like it.
                    likeness = (vectors[:size] @ vectors[rows].T).max(axis=1, initial=0)
                    wrong = np.flatnonzero((likeness >= _LIKE_A_MARK) & (labels[:size, column] != belongs))
                    wrong = wrong[np.argsort(-likeness[wrong], kind="stable")[:_OVERRULED]]
                    labels[wrong, column], weights[wrong, column] = belongs, _WEIGHT_OF_A_MARK / max(len(wrong), 1)
                    labels[rows, column], weights[rows, column] = belongs, _WEIGHT_OF_A_MARK
            learned[:, changed] = _regression(features, labels[:, changed], weights[:, changed])
        return _Model(topics, rarity, learned)


def student_version() -> int:
    """It changes with whatever makes one lesson give other counts, so that no trend joins two ways of counting."""
    return crc32(word_vectors().at(np.arange(100)).tobytes(), _REVISION)


def most_doubtful(scores: np.ndarray, count: int) -> list[int]:
    """The places of the clauses whose marks would teach most, given their scores from 0 to 1."""
    return np.argsort(np.abs(scores - 0.5), kind="stable")[:count].tolist()


def _highest(odds: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Of each so many rows. Few have more than one, so this is much quicker than `np.maximum.reduceat`."""
    firsts = np.cumsum(sizes) - sizes
    highest = odds[firsts]
    for later in range(1, sizes.max(initial=0)):
        longer = np.flatnonzero(sizes > later)
        highest[longer] = np.maximum(highest[longer], odds[firsts[longer] + later])
    return highest


def _is_literal(lesson: Lesson) -> bool:
    """Whether it asks for nothing but some phrases as they are written."""
    teaches = lesson.labelled or lesson.marks or lesson.topic.examples
    return not teaches and all(phrase.startswith("[") for phrase in lesson.topic.words)


def _written(lesson: Lesson) -> list[str]:
    return list(dict.fromkeys((*lesson.topic.words, *lesson.topic.examples)))


def _append(texts: list[str], more: list[str]) -> np.ndarray:
    """Gives the places that they get."""
    texts += more
    return np.arange(len(texts) - len(more), len(texts))


def _balanced(is_own: np.ndarray, total_of_own: float) -> np.ndarray:
    """Each clause's weight."""
    of_others = _WEIGHT_OF_OTHERS / max((~is_own).sum(), 1)
    of_own = min(total_of_own / max(is_own.sum(), 1), _MOST_OUTWEIGHED * of_others)
    return np.minimum(np.where(is_own, of_own, of_others), _HEAVIEST)


def _regression(features: Features, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A library's solver takes one topic at a time, and is too slow for forty.

    No step here looks across columns, so each half of them can have a core.
    """
    middle = (labels.shape[1] + 1) // 2
    halves = [half for half in (slice(middle), slice(middle, None)) if labels[:, half].shape[1]]
    return np.hstack(list(map_ahead(lambda half: _descend(features, labels[:, half], weights[:, half]), halves)))


def _descend(features: Features, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Nesterov's method on the weighted log loss plus half the squared norm.

    What is learned is a sum of the clauses' features. It is kept as each clause's part, since they are the fewer.
    """
    labels, weights = labels.astype(np.float32, order="C"), np.ascontiguousarray(weights)
    # The loss's steepest curvature, by power iteration, sets the step and the momentum.
    probe = weights
    for _ in range(4):
        product = features.likeness_times(probe)
        length = np.sqrt(np.maximum((probe * product).sum(axis=0), 1e-24))
        probe = weights * product / length
    curvature = 1 + length / 4
    momentum = (np.sqrt(curvature) - 1) / (np.sqrt(curvature) + 1)
    learned = ahead = np.zeros_like(weights)
    for _ in range(_STEPS):
        odds = _PRIOR + features.likeness_times(ahead)
        # The logistic function, several times as fast as SciPy's.
        errors = weights * (0.5 + np.tanh(odds / 2) / 2 - labels)
        stepped = ahead - (errors + ahead) / curvature
        learned, ahead = stepped, stepped + momentum * (stepped - learned)
    return features.transposed_times(learned)
