"""What each complaint costs, in points of the unhappy share, by regressing who is unhappy on what they complain of."""

from collections.abc import Mapping
from typing import TypeVar

import numpy as np

from lifesent.report.shares import Z_95, Difference

CAVEAT = (
    "A complaint's cost is how much lower the unhappy share would be if its reviews were as happy as others with the "
    "same remaining complaints. It is an association: fixing it may not gain as much."
)
MEASURE = "Points of the unhappy share that go with each complaint. This is an association, and no proof of cause."
_DOUBTFUL_REVIEWS = 1.0
"""So many of a topic's reviews are taken to be a toss-up, or three that agree would claim to be exact."""
Key = TypeVar("Key")


def costs(unhappy: np.ndarray, complaints: Mapping[Key, np.ndarray]) -> dict[Key, Difference]:
    """`complaints` has places in `unhappy`. They are fitted together, so a review with two is not charged twice."""
    if not complaints:
        return {}
    kinds, reviews, hits = _kinds_of_review(unhappy, list(complaints.values()))
    inverse = np.linalg.pinv((kinds.T * reviews) @ kinds, hermitian=True)
    effects = inverse @ (kinds.T @ hits)
    fitted = kinds @ effects
    squared_errors = hits * (1 - fitted) ** 2 + (reviews - hits) * fitted**2
    # White's estimate, as the spread of a yes or no depends on its mean.
    spread = (kinds.T * squared_errors) @ kinds + _DOUBTFUL_REVIEWS * np.eye(len(effects))
    variances = np.diag(inverse @ spread @ inverse)
    shares = reviews @ kinds / len(unhappy)
    reaches = Z_95 * np.sqrt(shares**2 * variances + effects**2 * shares * (1 - shares) / len(unhappy))
    values = shares * effects
    # Complaints that nearly always come together cannot be told apart, but none can cost more than its own reviews.
    most = hits @ kinds / len(unhappy)
    figures = np.clip([values, values - reaches, values + reaches], most - shares, most).T.round(8)[1:].tolist()
    return dict(zip(complaints, map(Difference._make, figures), strict=True))


def _kinds_of_review(unhappy: np.ndarray, complaints: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each set of complaints that occurs, as a row of 1 and then 0s and 1s, with its reviews and its unhappy ones."""
    kind_of = np.zeros(len(unhappy), dtype=np.int64)
    kinds = np.eye(1, len(complaints) + 1, dtype=bool)
    for column, places in enumerate(complaints, start=1):
        split, which = np.unique(kind_of[places], return_inverse=True)
        kind_of[places] = len(kinds) + which
        kinds = np.vstack([kinds, kinds[split]])
        kinds[len(kinds) - len(split) :, column] = True
    reviews, hits = (np.bincount(some, minlength=len(kinds)) for some in (kind_of, kind_of[unhappy]))
    return kinds[reviews > 0].astype(np.float64), reviews[reviews > 0], hits[reviews > 0]
