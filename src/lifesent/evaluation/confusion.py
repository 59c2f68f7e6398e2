"""A confusion matrix of any number of classes, and the scores that the command shows for it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lifesent.corpus.review import CLASS_NAMES


def confusion(labels: np.ndarray, predicted: np.ndarray, classes: int = len(CLASS_NAMES)) -> np.ndarray:
    """The confusion matrix, with a row for each true label and a column for each predicted one."""
    return np.bincount(classes * labels + predicted, minlength=classes**2).reshape(classes, classes)


def f1_scores(counts: np.ndarray) -> np.ndarray:
    """Each class's F1 in percent, from counts of shape (..., classes, classes)."""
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
        "accuracy": 100 * np.trace(counts) / max(counts.sum(), 1),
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
