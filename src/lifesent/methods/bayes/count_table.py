"""A count table, and the multinomial naive Bayes estimates that it gives."""

from dataclasses import dataclass

import numpy as np

from lifesent.corpus.review import NEGATIVE, POSITIVE


@dataclass(frozen=True)
class CountTable:
    """Word and review counts by class. Its vocabulary is the columns that have a count."""

    counts: np.ndarray
    """Shape (2, words)."""
    documents: np.ndarray
    """Shape (2,)."""

    def __add__(self, other: "CountTable") -> "CountTable":
        return CountTable(self.counts + other.counts, self.documents + other.documents)

    @property
    def seen(self) -> np.ndarray:
        return self.counts.sum(axis=0) > 0

    @property
    def has_both_classes(self) -> bool:
        return bool(self.documents.all())

    @property
    def prior(self) -> float:
        return prior_log_odds(self.documents)

    def denominators(self, smoothing: float) -> np.ndarray:
        """λ|V| plus each class's total, shape (2,)."""
        return smoothing * max(int(np.count_nonzero(self.seen)), 1) + self.counts.sum(axis=1)

    def ratios(self, smoothing: float) -> np.ndarray:
        """P(w|+) / P(w|-), and 1 outside the vocabulary. One class alone cannot show which way a word leans."""
        ratios = likelihood_ratios(self.counts, self.denominators(smoothing), smoothing)
        return np.where(self.seen & self.has_both_classes, ratios, 1.0)


def likelihood_ratios(counts: np.ndarray, denominators: np.ndarray, smoothing: float) -> np.ndarray:
    likelihoods = (smoothing + counts) / denominators[:, None]
    return likelihoods[POSITIVE] / likelihoods[NEGATIVE]


def prior_log_odds(documents: np.ndarray) -> float:
    """log P(+) / P(-) from the number of reviews in each class, with half a review added to both."""
    return float(np.log((documents[POSITIVE] + 0.5) / (documents[NEGATIVE] + 0.5)))


def class_sizes(labels: np.ndarray) -> np.ndarray:
    return np.bincount(labels, minlength=2)


def is_strong(ratios: np.ndarray, margin: float) -> np.ndarray:
    """Whether each word is at least `margin` times as likely in one class as in the other."""
    return (ratios >= margin) | (ratios <= 1 / margin)
