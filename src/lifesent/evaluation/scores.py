"""Confusion matrices of any number of classes, and their scores. Accuracy and F1 are percentages."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lifesent.corpus.review import CLASS_NAMES, NEGATIVE, NEUTRAL, POSITIVE

METRICS = ("accuracy", "f1_negative", "f1_positive", "macro_f1")
CALIBRATION_BINS = 15


def confusion(labels: np.ndarray, predicted: np.ndarray, classes: int = len(CLASS_NAMES)) -> np.ndarray:
    """The confusion matrix, with a row for each true label and a column for each predicted one."""
    return np.bincount(classes * labels + predicted, minlength=classes**2).reshape(classes, classes)


def accuracy(counts: np.ndarray) -> np.ndarray:
    """From counts of shape (..., classes, classes)."""
    return 100.0 * np.trace(counts, axis1=-2, axis2=-1) / np.maximum(counts.sum(axis=(-2, -1)), 1)


def f1_scores(counts: np.ndarray) -> np.ndarray:
    """Each class's F1. That of a class that neither occurs nor is predicted is 0, as in scikit-learn."""
    right = np.diagonal(counts, axis1=-2, axis2=-1)
    true_or_predicted = counts.sum(axis=-1) + counts.sum(axis=-2)
    return 100.0 * (2 * right) / np.maximum(true_or_predicted, 1)


def macro_f1(counts: np.ndarray) -> np.ndarray:
    """The mean of the classes' F1."""
    return f1_scores(counts).mean(axis=-1)


def describe(counts: np.ndarray, classes: Sequence[str] = CLASS_NAMES) -> dict[str, Any]:
    """Percentages, and the counts by true and then predicted label. As in scikit-learn, an undefined score is 0."""
    negative = classes.index("negative")
    found = counts[negative, negative]
    scores = {
        "accuracy": accuracy(counts),
        "f1_negative": f1_scores(counts)[negative],
        "macro_f1": macro_f1(counts),
        "precision_negative": 100 * found / max(counts[:, negative].sum(), 1),
        "recall_negative": 100 * found / max(counts[negative].sum(), 1),
    }
    rows = [dict(zip(classes, row, strict=True)) for row in counts.tolist()]
    return {
        "reviews": int(counts.sum()),
        **{name: round(float(value), 2) for name, value in scores.items()},
        "confusion": dict(zip(classes, rows, strict=True)),
    }


def outcomes(labels: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Six counts for each prediction, on a new last axis. `scores_of_counts` reads their sums.

    For each of three classes, whether it was rightly predicted. Then how many of the label and the answer name it.
    """
    is_true, is_predicted = (classes[..., None] == np.arange(NEUTRAL + 1) for classes in (labels, predicted))
    return np.concatenate([is_true & is_predicted, is_true.astype(np.int8) + is_predicted], axis=-1)


def scores_of_counts(counts: np.ndarray) -> np.ndarray:
    """METRICS (..., 4). As in scikit-learn, macro F1 leaves out a class that neither occurs nor is predicted."""
    right, named = np.split(np.moveaxis(counts, -1, 0), 2)
    f1 = 200.0 * right / np.maximum(named, 1)
    share_right = 200.0 * right.sum(axis=0) / np.maximum(named.sum(axis=0), 1)
    macro = f1.sum(axis=0) / np.maximum((named > 0).sum(axis=0), 1)
    return np.stack([share_right, f1[NEGATIVE], f1[POSITIVE], macro], axis=-1)


def score(labels: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """METRICS (..., 4) for labels (n,) and predictions (..., n)."""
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
