"""Weights that keep a lesson's mix of labels from becoming the model's opinion of every review.

A support inbox is all complaints. Learned at full weight, it would teach that any text is a complaint. So a lesson is
balanced, and a named domain's own lean to complaints is kept beside the weights, as its base rate.
"""

from collections.abc import Sequence

import numpy as np

from lifesent.corpus.review import NEGATIVE, POSITIVE
from lifesent.methods.decision import sigmoid

SPARE_REVIEWS = 3
"""By how much one class may always outweigh the other, so that a few labels of one class count in full."""
EVEN = 1.5
"""A lesson whose larger class is at most this many times as heavy is learned as it is."""
LOPSIDED = {NEGATIVE: 4.0, POSITIVE: 12.0}
"""Past this, a class does harm by its number, whatever its weight. Real files lean to praise, so it may go further."""
LIGHT = 0.03
"""The weight of what is kept of a lopsided lesson. It rests on a few reviews, and one wrong label must not sway it."""

TERMS = 4
"""A review's slope and curvature, and both again at its weight."""
TRUST = 0.5
"""The share of the lean that is applied. All of it would give up too many positive reviews."""
DOUBTFUL = 1.5
"""A lesson was picked by its scores if half its reviews lie within these log-odds of the threshold."""
_STEPS_IN_ONE = 10_000
_PRIOR_PRECISION = 1.0


def review_weights(labels: np.ndarray, class_costs: np.ndarray, fingerprints: np.ndarray) -> np.ndarray:
    """Each review's weight. Those with 0 are to be set aside.

    `class_costs` is what the loss charges for a review of each class, so a lesson with the model's usual mix is even.
    """
    heaviness = np.bincount(labels, minlength=2) * class_costs
    larger = int(heaviness.argmax())
    excess = heaviness[larger] / (heaviness.min() + SPARE_REVIEWS)
    weights = np.ones(len(labels))
    of_larger = np.flatnonzero(labels == larger)
    if excess > LOPSIDED[larger]:
        # Fingerprints are as good as random, and do not depend on the order of the rows.
        shuffled = of_larger[np.argsort(fingerprints[of_larger], kind="stable")]
        kept = max(round(len(shuffled) / excess), 1)
        weights *= LIGHT
        weights[shuffled[kept:]] = 0
    elif excess > EVEN:
        weights[of_larger] = 1 / excess
    return weights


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
    """The sums of each domain that has any, from which its lean is worked out.

    The lean is the shift in log-odds that the labels ask for, less the shift that they ask for as they were weighted.
    Each is one step of Newton's method, and so needs two sums. They are whole numbers, so a review comes out exactly.
    """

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
