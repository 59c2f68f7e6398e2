"""The one rule by which every method's threshold is tuned."""

import numpy as np

from lifesent.corpus.review import NEGATIVE, NEUTRAL, POSITIVE
from lifesent.evaluation.scores import METRICS, outcomes, scores_of_counts
from lifesent.research.runs import PAPER_THRESHOLD


def tuned_threshold(labels: np.ndarray, p_positive: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> float:
    """The threshold with the best macro F1 on these weighted reviews. Of equals, the one nearest the papers'.

    Only the order of the probabilities counts, so they need not be calibrated. Answers of neutral stay as they are.
    """
    if not np.isin([NEGATIVE, POSITIVE], labels).all():
        return PAPER_THRESHOLD
    values = np.unique(p_positive)
    candidates = np.append(PAPER_THRESHOLD, (values[:-1] + values[1:]) / 2)

    order = np.argsort(p_positive, kind="stable")
    if_negative, if_positive = (
        (weights[:, None] * outcomes(labels, np.where(predicted == NEUTRAL, NEUTRAL, side)))[order]
        for side in (NEGATIVE, POSITIVE)
    )
    # Row k has the counts when the k lowest reviews are called negative.
    counts = np.cumsum(np.vstack([if_positive.sum(axis=0), if_negative - if_positive]), axis=0)
    below = np.searchsorted(p_positive[order], candidates)
    # Rounding lets equal scores tie, whatever the order of the sums.
    macro_f1 = scores_of_counts(counts[below].round(6))[:, METRICS.index("macro_f1")].round(6)
    best = candidates[macro_f1 == macro_f1.max()]
    return float(best[np.abs(best - PAPER_THRESHOLD).argmin()])


def answers_at(threshold: float | np.ndarray, p_positive: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """The answers at another threshold. Those of neutral stay."""
    return np.where(predicted == NEUTRAL, NEUTRAL, p_positive >= threshold).astype(np.int8)
