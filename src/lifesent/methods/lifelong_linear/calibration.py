"""Probabilities and a threshold from the held-out scores of many domains, since one domain has too few."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from lifesent.methods.decision import best_threshold, fit_logistic, sigmoid

_KEPT_SCORES = 10_000
_PRIOR_STRENGTH = 5.0


@dataclass(frozen=True)
class Calibration:
    """The latest validation scores with their labels, and the line that turns a score into log-odds."""

    scores: np.ndarray = field(default_factory=lambda: np.zeros(0, dtype=np.float32))
    labels: np.ndarray = field(default_factory=lambda: np.zeros(0, dtype=np.int8))
    slope: float = 1.0
    intercept: float = 0.0

    def extended(self, scores: np.ndarray, labels: np.ndarray) -> Self:
        scores = np.concatenate([self.scores, scores], dtype=np.float32)[-_KEPT_SCORES:]
        labels = np.concatenate([self.labels, labels], dtype=np.int8)[-_KEPT_SCORES:]
        slope, intercept = fit_logistic(scores, labels, np.array([1.0, 0.0]), _PRIOR_STRENGTH)
        return type(self)(scores, labels, float(slope), float(intercept))

    def log_odds(self, scores: np.ndarray) -> np.ndarray:
        return self.slope * scores + self.intercept

    def threshold(self) -> float:
        return best_threshold(sigmoid(self.log_odds(self.scores)), self.labels)
