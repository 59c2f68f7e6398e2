"""A confusion matrix, and the scores that the command shows for it."""

from typing import Any

import numpy as np

from lifesent.evaluation.scores import outcomes, scores_of_counts


def confusion(labels: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """The four counts that `scores_of_counts` reads."""
    return outcomes(labels, predicted).sum(axis=0)


def macro_f1(counts: np.ndarray) -> np.ndarray:
    return scores_of_counts(counts)[..., 1:].mean(axis=-1)


def describe(counts: np.ndarray) -> dict[str, Any]:
    """Percentages, and the counts by true and then predicted label. As in scikit-learn, an undefined score is 0."""
    found, missed, false_alarms, passed = counts.tolist()
    accuracy, f1_negative, _ = scores_of_counts(counts)
    scores = {
        "accuracy": accuracy,
        "f1_negative": f1_negative,
        "macro_f1": macro_f1(counts),
        "precision_negative": 100 * found / max(found + false_alarms, 1),
        "recall_negative": 100 * found / max(found + missed, 1),
    }
    return {
        "reviews": int(counts.sum()),
        **{name: round(float(value), 2) for name, value in scores.items()},
        "confusion": {
            "negative": {"negative": found, "positive": missed},
            "positive": {"negative": false_alarms, "positive": passed},
        },
    }
