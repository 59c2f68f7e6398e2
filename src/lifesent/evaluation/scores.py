"""Scores of predictions. Accuracy and F1 are percentages; calibration is in probabilities."""

import numpy as np

METRICS = ("accuracy", "f1_negative", "f1_positive")
CALIBRATION_BINS = 15


def outcomes(labels: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Each prediction's cell of the confusion matrix, one-hot on a new last axis, as `scores_of_counts` reads it."""
    return (2 * labels + predicted)[..., None] == np.arange(4)


def scores_of_counts(counts: np.ndarray) -> np.ndarray:
    """METRICS (..., 3) from counts (..., 4) of true negatives, false positives, false negatives and true positives.

    The F1 of a class that neither occurs nor is predicted is 0, as in scikit-learn.
    """
    true_negative, true_positive = counts[..., 0], counts[..., 3]
    wrong = counts[..., 1] + counts[..., 2]
    right = (true_negative + true_positive, 2 * true_negative, 2 * true_positive)
    return np.stack([100.0 * hits / np.maximum(hits + wrong, 1) for hits in right], axis=-1)


def score(labels: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """METRICS (..., 3) for labels (n,) and predictions (..., n)."""
    return scores_of_counts(outcomes(labels, predicted).sum(axis=-2))


def reliability(labels: np.ndarray, p_positive: np.ndarray) -> list[tuple[int, int, float, float]]:
    """Each occupied bin of equal width: its index, its size, its mean probability and its share of positives."""
    bins = np.minimum((p_positive * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    sizes, predicted, observed = (np.bincount(bins, weights) for weights in (None, p_positive, labels))
    return [(int(i), int(sizes[i]), predicted[i] / sizes[i], observed[i] / sizes[i]) for i in np.flatnonzero(sizes)]


def calibration_error(labels: np.ndarray, p_positive: np.ndarray) -> float:
    """The expected calibration error: the gap between probability and frequency, averaged over reviews by bin."""
    bins = reliability(labels, p_positive)
    return sum(size * abs(predicted - observed) for _, size, predicted, observed in bins) / len(labels)
