"""Weights that keep a lesson's mix of labels from becoming the model's opinion of every review.

A support inbox is all complaints. Learned at full weight, it would teach that any text is a complaint.
"""

import numpy as np

from lifesent.corpus.review import NEGATIVE, POSITIVE

SPARE_REVIEWS = 3
"""By how much one class may always outweigh the other, so that a few labels of one class count in full."""
EVEN = 1.5
"""A lesson whose larger class is at most this many times as heavy is learned as it is."""
LOPSIDED = {NEGATIVE: 4.0, POSITIVE: 12.0}
"""Past this, a class does harm by its number, whatever its weight. Real files lean to praise, so it may go further."""
LIGHT = 0.03
"""The weight of what is kept of a lopsided lesson. It rests on a few reviews, and one wrong label must not sway it."""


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
