"""Calibration and decision thresholds, fitted on held-out reviews."""

import numpy as np

from lifesent.corpus.review import NEGATIVE


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -np.asarray(scores, dtype=np.float64)))


def fit_logistic(scores: np.ndarray, labels: np.ndarray, prior: np.ndarray, strength: float = 1.0) -> np.ndarray:
    """Platt scaling, or stacking: one slope for each column of `scores` (n, k), then an intercept.

    A Gaussian prior of precision `strength` pulls them to `prior`, which is the answer when there are few rows.
    """
    design = np.column_stack([scores, np.ones(len(scores))])
    weights = np.array(prior, dtype=np.float64)

    def loss(candidate: np.ndarray) -> float:
        margins = (2.0 * labels - 1) * (design @ candidate)
        return np.logaddexp(0, -margins).sum() + strength / 2 * np.square(candidate - prior).sum()

    for _ in range(100):
        p_positive = sigmoid(design @ weights)
        gradient = design.T @ (p_positive - labels) + strength * (weights - prior)
        hessian = (design.T * (p_positive * (1 - p_positive))) @ design + strength * np.eye(len(weights))
        step = np.linalg.solve(hessian, gradient)
        while loss(weights - step) > loss(weights) and np.abs(step).max() > 1e-9:
            step /= 2
        weights -= step
        if np.abs(step).max() < 1e-8:
            break
    return weights


def best_threshold(p_positive: np.ndarray, labels: np.ndarray) -> float:
    """The threshold on calibrated probabilities that maximises the negative class's F1 on these held-out reviews.

    Calling one more review negative raises the expected F1 exactly when its P(negative) exceeds half of F1. The best
    F1 is a far steadier estimate than the cut at which it occurs, so the threshold comes from that.
    """
    negative = labels == NEGATIVE
    if negative.all() or not negative.any():
        return 0.5
    order = np.argsort(p_positive, kind="stable")
    f1 = 2 * np.cumsum(negative[order]) / (np.arange(1, len(order) + 1) + negative.sum())
    last_of_tie = np.append(np.diff(p_positive[order]) > 0, True)
    return float(1 - f1[last_of_tie].max() / 2)
