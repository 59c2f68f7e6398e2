"""Groups of clauses that say the same."""

import numpy as np

from lifesent.topics.sampling import LEAST_REVIEWS
from lifesent.topics.vectors import unit

_LEAST_CHANCE, FEW = 0.35, 300
"""That a clause names an issue, for it to shape a cluster. Of a few clauses, all do."""
_MOST_LINKED = 1800
_LINKED, _MEMBER, _TWINS = 0.45, 0.55, 0.75
"""Cosines: of a cluster's clauses with each other, of a clause with its centre, and of two centres that are one."""
_LIKE_A_HEADING, _HEAD_START, _SURE_CHANCE = 0.55, 0.08, 0.7


def under_headings(vectors: np.ndarray, chances: np.ndarray, headings: np.ndarray, is_common: np.ndarray) -> np.ndarray:
    """Shape (clauses, headings): whether a common heading is the nearest to a clause, and near enough.

    So "the lid broke" and "the strap snapped" come together, where clusters would form around lids and straps.
    """
    likeness = vectors @ headings.T
    nearest = (likeness + _HEAD_START * is_common).argmax(axis=1, keepdims=True)
    is_near = (likeness >= _LIKE_A_HEADING) & (chances[:, np.newaxis] > _SURE_CHANCE)
    return (nearest == np.arange(len(headings))) & is_common & is_near


def clusters_of(vectors: np.ndarray, chances: np.ndarray) -> list[np.ndarray]:
    """The places of each one's clauses."""
    telling = (vectors if len(vectors) <= FEW else vectors[chances > _LEAST_CHANCE])[:_MOST_LINKED]
    centres = [telling[group].sum(axis=0) for group in _linked(telling, _LINKED) if len(group) >= LEAST_REVIEWS]
    centres = [chances[group] @ vectors[group] for group in _nearest(vectors, centres) if len(group) >= LEAST_REVIEWS]
    groups = _nearest(vectors, centres)
    return [np.concatenate([groups[one] for one in twins]) for twins in _linked(unit(np.array(centres)), _TWINS)]


def _linked(vectors: np.ndarray, least: float) -> list[np.ndarray]:
    """By average linkage, which needs no seed and no number of clusters."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    if len(vectors) < 2:
        return [np.arange(1)] if len(vectors) else []
    # The square of some thousands of clauses is the largest thing in a report's memory, so it is not copied.
    distances = squareform(vectors @ vectors.T, checks=False)
    np.maximum(np.subtract(1, distances, out=distances), 0, out=distances)
    labels = fcluster(linkage(distances, "average"), 1 - least, "distance")
    return [np.flatnonzero(labels == label) for label in np.unique(labels)]


def _nearest(vectors: np.ndarray, centres: list[np.ndarray]) -> list[np.ndarray]:
    """For each centre, the places of the vectors that are near it and nearer to no other."""
    if not centres:
        return []
    likeness = vectors @ unit(np.array(centres)).T
    nearest = np.where(likeness.max(axis=1) >= _MEMBER, likeness.argmax(axis=1), -1)
    return [np.flatnonzero(nearest == place) for place in range(len(centres))]
