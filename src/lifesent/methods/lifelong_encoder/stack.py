"""How the linear model's log-odds and a head's score make one answer, and when the head is asked at all."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from lifesent.methods.decision import best_threshold, fit_logistic, sigmoid

_KEPT_REVIEWS = 10_000
_PRIOR = (0.5, 2.5, 0.0)
"""The weights of a model that has met no validation review."""


@dataclass(frozen=True)
class Stack:
    """Logistic regression on both models' scores, fitted on the latest validation reviews of many domains."""

    opinions: np.ndarray = field(default_factory=lambda: np.zeros((0, 2), dtype=np.float32))
    """Each review's linear log-odds and head score."""
    labels: np.ndarray = field(default_factory=lambda: np.zeros(0, dtype=np.int8))
    weights: np.ndarray = field(default_factory=lambda: np.array(_PRIOR))
    """The weight of each of those two scores, and the intercept."""
    centre: float = 0.0
    """The linear model's threshold, in log-odds."""
    band: float | None = None
    """Reviews within this distance of the centre are encoded. None means all of them."""

    def extended(self, linear: np.ndarray, head: np.ndarray, labels: np.ndarray, centre: float, share: float) -> Self:
        """Refitted with more validation reviews. `band` is set so that `share` of them would be encoded."""
        opinions = np.concatenate([self.opinions, np.column_stack([linear, head])], dtype=np.float32)[-_KEPT_REVIEWS:]
        labels = np.concatenate([self.labels, labels], dtype=np.int8)[-_KEPT_REVIEWS:]
        weights = fit_logistic(opinions, labels, np.array(_PRIOR))
        band = float(np.quantile(np.abs(opinions[:, 0] - centre), share)) if share < 1 else None
        return replace(self, opinions=opinions, labels=labels, weights=weights, centre=centre, band=band)

    def doubts(self, linear: np.ndarray) -> np.ndarray:
        """Which reviews to encode: those near the threshold. No answer depends on the rest of a file."""
        return np.abs(linear - self.centre) < (np.inf if self.band is None else self.band)

    def log_odds(self, linear: np.ndarray, head: np.ndarray) -> np.ndarray:
        return self.weights[0] * linear + self.weights[1] * head + self.weights[2]

    def threshold(self) -> float:
        linear, head = self.opinions.T
        return best_threshold(sigmoid(np.where(self.doubts(linear), self.log_odds(linear, head), linear)), self.labels)
