"""Bayesian logistic regression with one Gaussian a weight, updated a batch at a time (a diagonal Laplace filter).

The prior is not stored. It is worked out from the counts whenever it is needed, so it sharpens as they grow.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from lifesent.methods.decision import sigmoid
from lifesent.methods.lifelong_linear.evidence import COUNTS, PRECISION, SHIFT, UNIT, FeatureSums
from lifesent.methods.lifelong_linear.features import Design, Kind, kinds_of
from lifesent.methods.lifelong_linear.linear_settings import LifelongSettings
from lifesent.text.key_index import ABSENT

_RATIO_FLOOR = 0.3
"""Added to a log-ratio's size, so that a feature that looks neutral by itself can still get a weight."""
_TYPICAL_IDF = 6.0
_INTERCEPT_VARIANCE = 100.0
_SETTLED = 2**30
"""A sum past which a weight no longer moves, and further evidence could only overflow."""


class SumsChange(NamedTuple):
    """The change that some reviews make to the evidence."""

    keys: np.ndarray
    sums: np.ndarray
    totals: np.ndarray


class Influence(NamedTuple):
    """For each review, the slope and the curvature of its log-likelihood in its score, when it was learned."""

    slope: np.ndarray
    curvature: np.ndarray


def weights(evidence: FeatureSums, keys: np.ndarray, settings: LifelongSettings) -> np.ndarray:
    """The posterior means of these features' weights. An unknown feature's is 0."""
    means, (known, sums) = np.zeros(len(keys)), evidence.find_known(keys)
    means[known] = _posterior(keys.take(known), sums, evidence.totals, settings)[0]
    return means


def score_covariance(evidence: FeatureSums, design: Design, settings: LifelongSettings) -> np.ndarray:
    """How unsure the weights leave these reviews' scores, and how those would move together. Shape (n, n)."""
    variance = _posterior(design.keys, evidence.find(design.keys), evidence.totals, settings)[1]
    by_feature = _scaled_by_feature(design, variance)
    return (by_feature.T @ by_feature).toarray()


class Study(NamedTuple):
    """Some reviews as they were fitted. The evidence is not changed until their `change` is added to it."""

    design: Design
    """Their features that are known, or that join the vocabulary."""
    labels: np.ndarray
    lengths: np.ndarray
    """Each review's number of features, whether admitted or not."""
    influence: Influence
    mean: np.ndarray
    """Each feature's most probable weight."""
    held: np.ndarray
    """Each feature's sums before these reviews."""
    counts: np.ndarray
    """How many of the reviews have each feature, by label."""

    def change(self) -> SumsChange:
        """What all the reviews add to the evidence."""
        sums = _sums(self.design, self.counts, self.influence, self.mean, self.held)
        return SumsChange(self.design.keys, sums, _totals(self.lengths, self.labels))

    def changes_by(self, groups: np.ndarray, count: int) -> list[SumsChange]:
        """What each of `count` groups adds, given each review's group."""
        if count == 1:
            return [self.change()]
        design, width = self.design, len(self.design.keys)
        # One wider matrix, with a column for each pair of a group and a feature, gives all the sums at once.
        pair_of_entry = groups[design.rows] * width + design.columns
        order = np.argsort(pair_of_entry, kind="stable")
        pairs, lengths = np.unique(pair_of_entry[order], return_counts=True)
        columns = pairs % width
        wide = Design(design.keys[columns], design.rows[order], lengths, design.values[order], design.height)
        sums = _sums(wide, _counts(wide, self.labels), self.influence, self.mean[columns], self.held[columns])

        totals = np.zeros((count, 2, 2), dtype=np.int64)
        np.add.at(totals[:, 0], (groups, self.labels), 1)
        np.add.at(totals[:, 1], (groups, self.labels), self.lengths)
        starts = np.searchsorted(pairs, width * np.arange(1, count))
        return list(map(SumsChange, np.split(wide.keys, starts), np.split(sums, starts), totals))


def class_costs(evidence: FeatureSums, labels: np.ndarray, settings: LifelongSettings) -> np.ndarray:
    """What the loss charges for a review of each class, once these labels have been counted too."""
    reviews = evidence.totals[0] + np.bincount(labels, minlength=2) + 1
    return reviews.mean() / reviews if settings.balanced else np.ones(2)


def study(
    evidence: FeatureSums,
    design: Design,
    labels: np.ndarray,
    settings: LifelongSettings,
    review_weights: np.ndarray | float = 1.0,
) -> Study:
    """Find the most probable weights, given the evidence and these reviews."""
    lengths = np.bincount(design.rows, minlength=design.height)
    design = design.select(_admitted(evidence, design, settings))
    held, counts = evidence.find(design.keys), _counts(design, labels)
    held[:, COUNTS] += counts
    mean, variance = _posterior(design.keys, held, evidence.totals + _totals(lengths, labels), settings)
    costs = class_costs(evidence, labels, settings)[labels] * review_weights
    influence = _most_probable(_covariance(design, variance), design.dot(mean), labels, costs)
    mean = mean + variance * design.column_sums(design.values * influence.slope.take(design.rows))
    return Study(design, labels, lengths, influence, mean, held, counts)


def retract(
    evidence: FeatureSums,
    design: Design,
    reached: np.ndarray,
    labels: np.ndarray,
    influence: Influence,
    settings: LifelongSettings,
) -> SumsChange:
    """The change that takes learned reviews out again. `reached` marks the entries that they were learned with."""
    totals = _totals(np.bincount(design.rows, minlength=design.height), labels)
    lengths = np.bincount(design.columns[reached], minlength=len(design.keys))
    design = design._replace(rows=design.rows[reached], lengths=lengths, values=design.values[reached])
    design = design.select(lengths > 0)
    mean = weights(evidence, design.keys, settings)
    sums = _sums(design, _counts(design, labels), influence, mean, evidence.find(design.keys))
    return SumsChange(design.keys, -sums, -totals)


def _posterior(
    keys: np.ndarray, sums: np.ndarray, totals: np.ndarray, settings: LifelongSettings
) -> tuple[np.ndarray, np.ndarray]:
    """Each weight's mean and variance."""
    negative, positive, precision, shift = np.ascontiguousarray(sums.T, dtype=np.float32)
    kinds = kinds_of(keys)
    # Each class is smoothed in proportion to its size, so that an unseen feature's ratio is exactly 1.
    per_negative, per_positive = (float(totals[1].sum() + 2) / (2 * float(size + 1)) for size in totals[1])
    ratio = np.log((positive * per_positive + 1) / (negative * per_negative + 1))

    variance = np.full(len(keys), settings.variance, dtype=np.float32)
    if settings.bayes_variance:
        variance *= np.square(_RATIO_FLOOR + np.abs(ratio))
    if settings.idf:
        variance *= (1 + np.log(float(totals[0].sum() + 1) / (negative + positive + 1))) / _TYPICAL_IDF
    mean = settings.bayes_mean * ratio * (kinds < Kind.OWN_WORD.value)
    variance[kinds >= Kind.OWN_INTERCEPT.value] = _INTERCEPT_VARIANCE
    variance[(kinds == Kind.OWN_WORD.value) | (kinds == Kind.OWN_INTERCEPT.value)] *= settings.domain_variance

    shrinkage = 1 / (1 + variance * np.maximum(precision, 0) * UNIT)
    return (mean + variance * shift * UNIT) * shrinkage, variance * shrinkage


def _admitted(evidence: FeatureSums, design: Design, settings: LifelongSettings) -> np.ndarray:
    """Which columns are known or join the vocabulary. If it is nearly full, the most frequent ones join."""
    admitted = evidence.index.find(design.keys) != ABSENT
    reviews, kinds = design.lengths, kinds_of(design.keys)
    always = (kinds == Kind.WORD.value) | (kinds >= Kind.OWN_INTERCEPT.value)
    new = np.flatnonzero(~admitted & (always | (reviews >= settings.min_reviews)))
    room = max(settings.max_features - len(evidence), 0)
    admitted[new if len(new) <= room else new[np.argsort(-reviews[new], kind="stable")[:room]]] = True
    return admitted


def _totals(lengths: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.array([np.bincount(labels, minlength=2), np.bincount(labels, lengths, minlength=2)], dtype=np.int64)


def _counts(design: Design, labels: np.ndarray) -> np.ndarray:
    return np.bincount(2 * design.columns + labels.take(design.rows), minlength=2 * len(design.keys)).reshape(-1, 2)


def _sums(design: Design, counts: np.ndarray, influence: Influence, mean: np.ndarray, held: np.ndarray) -> np.ndarray:
    """The reviews' counts, and the Gaussian with their likelihood's slope and curvature at the weights `mean`."""
    precision = design.column_sums(np.square(design.values) * influence.curvature.take(design.rows))
    slope = design.column_sums(design.values * influence.slope.take(design.rows))
    gaussian = np.rint(np.column_stack([precision, slope + precision * mean]) / UNIT)
    grown = np.abs(held[:, [PRECISION, SHIFT]]) + np.abs(gaussian)
    gaussian[(grown[:, 0] > _SETTLED) | (grown[:, 1] > _SETTLED)] = 0
    return np.column_stack([counts, gaussian]).astype(np.int32)


def _scaled_by_feature(design: Design, variance: np.ndarray) -> Any:
    """A sparse matrix with a row for each feature: its values, times its weight's standard deviation."""
    from scipy.sparse import csr_array

    starts = np.append(0, np.cumsum(design.lengths))
    scaled = design.values * np.sqrt(variance).repeat(design.lengths)
    return csr_array((scaled, design.rows, starts), shape=(len(design.keys), design.height))


def _covariance(design: Design, variance: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """Multiplication by the prior covariance of the reviews' scores, which is never formed."""
    # Long rows multiply faster than many short ones.
    by_review = _scaled_by_feature(design, variance).T.tocsr()
    transposed = by_review.T
    return lambda vector: by_review @ (transposed @ vector)


def _most_probable(
    covariance: Callable[[np.ndarray], np.ndarray], prior_scores: np.ndarray, labels: np.ndarray, costs: np.ndarray
) -> Influence:
    """Newton's method on one unknown a review, far fewer than one a feature.

    The scores are `prior_scores + covariance(slope)`. This is the mode of a Gaussian process classifier.
    """
    from scipy.sparse.linalg import LinearOperator, cg

    def loss(slope: np.ndarray, scores: np.ndarray) -> float:
        return costs @ np.logaddexp(0, (1 - 2 * labels) * scores) + slope @ (scores - prior_scores) / 2

    def curvature(scores: np.ndarray) -> np.ndarray:
        return costs * sigmoid(scores) * sigmoid(-scores)

    slope, scores = np.zeros(len(labels)), prior_scores
    for _ in range(30):
        residual = costs * (labels - sigmoid(scores)) - slope
        if np.abs(residual).max() < 0.01:
            break
        root = np.sqrt(curvature(scores))
        system = LinearOperator((len(root),) * 2, lambda v, root=root: v + root * covariance(root * v), dtype=float)
        target = root * covariance(residual)
        tolerance = 0.1 * min(np.linalg.norm(residual), np.linalg.norm(target))
        step = residual - root * cg(system, target, rtol=0, atol=tolerance, maxiter=100)[0]
        moved, size, current = covariance(step), 1.0, loss(slope, scores)
        while size > 1e-4 and loss(slope + size * step, scores + size * moved) > current:
            size /= 2
        slope, scores = slope + size * step, scores + size * moved
    return Influence(slope, curvature(scores))
