"""A named domain's own lean to complaints, which balancing a lesson keeps out of the weights.

The lean is the shift in log-odds that the labels ask for, less the shift that they ask for as they were weighted. Each
is one step of Newton's method, and so needs two sums. They are whole numbers, so a review can be taken out exactly.
"""

from collections.abc import Sequence

import numpy as np

from lifesent.corpus.review import POSITIVE
from lifesent.methods.decision import sigmoid

TERMS = 4
"""A review's slope and curvature, and both again at its weight."""
TRUST = 0.5
"""The share of the lean that is applied. All of it would give up too many positive reviews."""
DOUBTFUL = 1.5
"""A lesson was picked by its scores if half its reviews lie within these log-odds of the threshold."""
_STEPS_IN_ONE = 10_000
_PRIOR_PRECISION = 1.0


def terms_of(log_odds: np.ndarray, labels: np.ndarray, weights: np.ndarray, threshold: float) -> np.ndarray:
    """What each review of one domain's lesson adds to the sums, given its log-odds before the lesson.

    Nothing, if the lesson is so lopsided that it may have been picked by its labels, as an inbox of complaints is.
    Nor if it is praise that is set aside, which no lean would count.
    """
    set_aside = labels[weights == 0]
    if len(set_aside) and (POSITIVE in set_aside or np.median(np.abs(log_odds - threshold)) > DOUBTFUL):
        return np.zeros((len(labels), TERMS), np.int16)
    p_positive = sigmoid(log_odds)
    plain = np.column_stack([labels - p_positive, p_positive * (1 - p_positive)])
    return np.rint(_STEPS_IN_ONE * np.hstack([plain, plain * weights[:, np.newaxis]])).astype(np.int16)


class BaseRates:
    """The sums of each domain that has any."""

    def __init__(self, sums: dict[str, list[int]] | None = None) -> None:
        self.sums = dict(sums or {})

    def add(self, domain: str, terms: np.ndarray) -> None:
        total = terms.sum(axis=0, dtype=np.int64) + self.sums.get(domain, 0)
        self.sums[domain] = total.tolist()
        if not total.any():
            del self.sums[domain]

    def lean(self, domain: str) -> float:
        """What is added to the log-odds of the domain's reviews. A lean to praise would only hide rare complaints."""
        slopes, curvatures = np.reshape(self.sums.get(domain, [0] * TERMS), (2, 2)).T / _STEPS_IN_ONE
        asked, learned = slopes / (curvatures + _PRIOR_PRECISION)
        return TRUST * min(float(asked - learned), 0.0)

    def leans(self, domains: Sequence[str]) -> np.ndarray | float:
        """The same for each review's domain."""
        leans = {name: self.lean(name) for name in self.sums.keys() & domains} if self.sums else {}
        return np.array([leans.get(name, 0.0) for name in domains]) if leans else 0.0
