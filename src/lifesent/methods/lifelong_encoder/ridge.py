"""Ridge regression from sums alone.

Each review is the row [vector, 1, ±1]. The sum of the rows' outer products holds XᵀX, XᵀY, the means and the counts.
It is symmetric, so its upper triangle is kept. It is made of whole numbers, so no order of adding changes it.
"""

from math import isqrt
from typing import NamedTuple

import numpy as np

_ROWS_AT_ONCE = 4096
"""So few that float64 holds their products' sums exactly."""
_LEAST_VARIANCE = 1.0
"""Of one step of a vector. It keeps a constant dimension from being divided by zero."""


class FittedHead(NamedTuple):
    """A solved ridge regression. Its score is about -1 for a negative review and 1 for a positive one."""

    weights: np.ndarray
    intercept: float

    def scores(self, vectors: np.ndarray) -> np.ndarray:
        # A matrix product would round a row differently in another batch.
        return (vectors * self.weights).sum(axis=1) + self.intercept


def sums_of(vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The sums of products that ridge regression needs. `vectors` is (n, width) and holds whole numbers."""
    triangle = np.triu_indices(vectors.shape[1] + 2)
    sums = np.zeros(len(triangle[0]), dtype=np.int64)
    for start in range(0, len(labels), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        rows = np.column_stack([vectors[part], np.ones(len(labels[part])), 2 * labels[part] - 1])
        sums += (rows.T @ rows)[triangle].astype(np.int64)
    return sums


def class_counts(sums: np.ndarray) -> np.ndarray:
    """The numbers of negative and of positive reviews in the sums."""
    count, balance = sums[-3:-1]
    return np.array([count - balance, count + balance]) / 2


def solve(sums: np.ndarray, penalty: float) -> FittedHead:
    """Fit the regression. The penalty is on standardised vectors of length about 1, and not on the intercept."""
    size = isqrt(2 * len(sums))
    moments = np.zeros((size, size))
    moments[np.triu_indices(size)] = sums
    moments += np.triu(moments, 1).T
    width, count = size - 2, max(moments[-2, -2], 1.0)
    means, mean_target = moments[-2, :width] / count, moments[-2, -1] / count

    scatter = moments[:width, :width] - count * np.outer(means, means)
    covariance_with_target = moments[:width, -1] - count * means * mean_target
    variances = np.maximum(np.diag(scatter) / count, _LEAST_VARIANCE)
    weights = np.linalg.solve(scatter + np.diag(penalty * width * variances), covariance_with_target)
    return FittedHead(weights, float(mean_target - means @ weights))
