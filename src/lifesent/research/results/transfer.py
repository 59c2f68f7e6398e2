"""Transfer between domains, as functions of one score matrix.

`after[i, j]` is the score on the domain learned j-th, after the i-th was learned; `alone[j]` is that of a model which
learned only that domain. A domain without test reviews has NaN and is left out, and a mean of nothing is NaN.
"""

import numpy as np

TRANSFER_METRICS = ("accuracy", "f1_negative")


def forward_transfer(after: np.ndarray, alone: np.ndarray) -> float:
    """What the past adds to a new domain: the mean of after[j, j] − alone[j], for all but the first."""
    return known_mean((np.diagonal(after) - alone)[1:])


def backward_transfer(after: np.ndarray) -> float:
    """What later domains add to earlier ones: the mean of after[last, j] − after[j, j], for all but the last."""
    return known_mean((after[-1] - np.diagonal(after))[:-1])


def forgetting(after: np.ndarray) -> float:
    """The fall from each domain's best: the mean of max(after[j:last, j]) − after[last, j], for all but the last."""
    return known_mean(np.array([after[j:-1, j].max() - after[-1, j] for j in range(len(after) - 1)]))


def zero_shot(after: np.ndarray) -> float:
    """The score just before a domain is learned: the mean of after[j − 1, j], for all but the first."""
    return known_mean(np.diagonal(after, offset=1))


def final_score(after: np.ndarray) -> float:
    """The mean of after[last, j]."""
    return known_mean(after[-1])


def known_mean(values: np.ndarray) -> float:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else np.nan
