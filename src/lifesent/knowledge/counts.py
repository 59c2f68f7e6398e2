"""One domain's naive Bayes parameters (BLAN's Eq. 1) and their ratios."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from lifesent.config import Config, Count
from lifesent.corpus.review import NEGATIVE, POSITIVE, Review


class BayesSettings(Config):
    smoothing: Annotated[float, Field(gt=0)] = 1.0
    """λ of Eq. 1."""
    min_count: Count = 3
    """A domain's vocabulary is the words that its training reviews use at least this often."""


@dataclass(frozen=True, eq=False)
class DomainCounts:
    """How often each word of a domain's vocabulary occurs in its negative and positive training reviews."""

    words: list[str]
    counts: np.ndarray
    """(words, 2), indexed by label."""

    @classmethod
    def from_counts(cls, words: Sequence[str], counts: np.ndarray, min_count: int) -> Self:
        kept = sorted(np.flatnonzero(counts.sum(axis=1) >= min_count).tolist(), key=words.__getitem__)
        return cls([words[index] for index in kept], counts[kept].astype(np.int64))

    @classmethod
    def from_reviews(cls, reviews: Sequence[Review], min_count: int) -> Self:
        by_label: dict[int | None, Counter[str]] = {NEGATIVE: Counter(), POSITIVE: Counter()}
        for review in reviews:
            by_label[review.label].update(review.tokens)
        words = list(by_label[NEGATIVE] | by_label[POSITIVE])
        counts = np.array([[by_label[NEGATIVE][word], by_label[POSITIVE][word]] for word in words]).reshape(-1, 2)
        return cls.from_counts(words, counts, min_count)


def word_probabilities(counts: np.ndarray, smoothing: float) -> np.ndarray:
    """Eq. 1: P(word | class), shape (words, 2)."""
    return (smoothing + counts) / (smoothing * len(counts) + counts.sum(axis=0))


def ratios(probabilities: np.ndarray) -> np.ndarray:
    """Each class's probability over the other's, shape (words, 2). A ratio above 1 is the word's polarity."""
    return probabilities / probabilities[:, ::-1]
