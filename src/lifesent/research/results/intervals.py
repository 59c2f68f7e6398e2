"""Intervals for a run's scores and for the difference between two runs, and Holm's correction.

A score is uncertain through the test reviews that were drawn, and through the luck of training. Folds differ in both,
so their spread is the whole of it. Seeds of one fold differ only in training, and resampling the reviews adds the rest.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from lifesent.evaluation.resampling import resample_answers
from lifesent.evaluation.scores import outcomes, scores_of_counts
from lifesent.research.results.predictions import PredictionBlock, RunPredictions, by_threshold
from lifesent.research.runs import FULL_BUDGET

_SMALLEST_LOG_P = -30.0
_HALVINGS = 24
"""Of the range of the p-value's logarithm, which leaves it five digits."""


class Spread(NamedTuple):
    """The variance of a mean of a few replicates, as their spread estimates it."""

    variance: np.ndarray
    degrees_of_freedom: int


@dataclass(frozen=True)
class Estimate:
    """A run's scores less a baseline's, on the same reviews. Each array has one value for each of `sheets.SCORED`."""

    score: np.ndarray
    baseline: np.ndarray
    reviews: int
    folds: int
    replicates: list[int]
    """The run's number, then the baseline's."""
    resampled: np.ndarray
    """The variance of the difference over resamples of the reviews, with the trained models as they are."""
    unseen: np.ndarray
    """The part of that which the replicates share, and their spread therefore cannot show."""
    spreads: list[Spread]
    covers_training: bool
    """Not if a side with luck in its training has one replicate."""

    @property
    def difference(self) -> np.ndarray:
        return self.score - self.baseline

    def margin(self, confidence: float) -> np.ndarray:
        """Half the width of the interval around the difference."""
        return self._margin(1 - confidence)

    @property
    def p_values(self) -> np.ndarray:
        """Two-sided: one less the confidence at which the interval just reaches zero."""
        gap = np.abs(self.difference).round(9)
        low, high = np.full(len(gap), _SMALLEST_LOG_P), np.zeros(len(gap))
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            excludes_zero = self._margin(10**middle) < gap
            low, high = np.where(excludes_zero, low, middle), np.where(excludes_zero, middle, high)
        return 10**high

    def _margin(self, alpha: float | np.ndarray) -> np.ndarray:
        """Each variance has its own Student's t (Banerjee's interval).

        Satterthwaite's single t is narrower, but takes a few seeds that agree by chance for a precise estimate. For
        the same reason, the interval is never narrower than the reviews alone make it.
        """
        normal = ndtri(alpha / 2) ** 2
        between = sum(stdtrit(one.degrees_of_freedom, alpha / 2) ** 2 * one.variance for one in self.spreads)
        return np.sqrt(np.maximum(normal * self.unseen + between, normal * self.resampled))


Estimates = dict[str | None, Estimate]
"""By domain, and under None the mean over domains."""


class _Cell(NamedTuple):
    """One domain's test reviews in one fold."""

    blocks: Sequence[PredictionBlock]
    resampled: np.ndarray
    """The variance of the difference."""
    seen: np.ndarray
    """The part of it that comes from seeds erring on different reviews, which is in their spread too."""


def estimate(runs: Sequence[RunPredictions], resamples: int, seed: int, budget: str = FULL_BUDGET) -> Estimates:
    """The scores of one run, or of a run less a baseline on the folds that both have. Empty if they share none."""
    random = np.random.default_rng(seed)
    sides = [run.test[budget] for run in runs]
    cells: dict[str, dict[int, _Cell]] = {}
    for domain, fold in sides[0]:
        if (domain, fold) in sides[-1]:
            cells.setdefault(domain, {})[fold] = _resample([side[domain, fold] for side in sides], resamples, random)
    has_luck = [not run.is_deterministic(budget) for run in runs]
    estimates: Estimates = {domain: _mean([folds], has_luck) for domain, folds in cells.items()}
    return {**estimates, None: _mean(cells.values(), has_luck)} if cells else {}


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted p-values: rejecting those below α makes any false rejection in the family at most α likely."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.asarray(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1).tolist()


def _terms(blocks: Sequence[PredictionBlock], scores: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Arrays with a row for each seed, whose means add up to the difference.

    Equal seeds share an order of domains, so they are paired. Otherwise the sides count as independent, which can only
    widen the interval as long as an order that helps one side does not harm the other.
    """
    if len(blocks) == 1:
        return list(scores)
    return [scores[0] - scores[1]] if blocks[0].seeds == blocks[1].seeds else [scores[0], -scores[1]]


def _resample(blocks: Sequence[PredictionBlock], resamples: int, random: np.random.Generator) -> _Cell:
    labels = blocks[0].labels
    answers = [block.answers for block in blocks]
    stacked = np.vstack([labels, *(own.reshape(-1, len(labels)) for own in answers)])
    kinds, drawn = resample_answers(stacked, resamples, random)
    # With the resamples as the innermost axis, the sums over classes are several times faster.
    counts = outcomes(kinds[0], kinds[1:]).swapaxes(1, 2).astype(np.float64) @ drawn.T
    of_sides = np.split(scores_of_counts(counts.swapaxes(1, 2)), [len(answers[0]) * len(blocks[0].seeds)])
    scores = [by_threshold(of_sides[i].reshape(*own.shape[:2], resamples, -1)) for i, own in enumerate(answers)]
    terms = _terms(blocks, scores)  # each (seeds, resamples, SCORED)
    resampled = np.sum([term.mean(axis=0) for term in terms], axis=0).var(axis=0, ddof=1)
    seen = np.zeros_like(resampled)
    for term in terms:
        if len(term) > 1:
            seen += (term - term.mean(axis=0)).var(axis=1, ddof=1).mean(axis=0) / (len(term) - 1)
    return _Cell(blocks, resampled, seen)


def _mean(domains: Collection[Mapping[int, _Cell]], has_luck: Sequence[bool]) -> Estimate:
    """The mean over folds and then domains. Cells are resampled independently, so their variances add."""
    cells = [cell for folds in domains for cell in folds.values()]
    weights = np.array([1 / len(domains) / len(folds) for folds in domains for _ in folds])
    score, *baseline = np.tensordot(weights, [[one.scores.mean(axis=0) for one in cell.blocks] for cell in cells], 1)
    resampled = weights**2 @ [cell.resampled for cell in cells]

    by_fold = [[own[fold] for own in domains if fold in own] for fold in sorted(set().union(*domains))]
    terms = [_terms_of_fold(fold) for fold in by_fold]
    replicates = [sum(len(fold[0].blocks[side].seeds) for fold in by_fold) for side in range(len(has_luck))]
    if len(by_fold) > 1:
        unseen = np.zeros_like(resampled)
        samples = [np.array([sum(term.mean(axis=0) for term in fold) for fold in terms])]
    else:
        unseen = np.maximum(resampled - weights**2 @ [cell.seen for cell in cells], 0)
        samples = [term for term in terms[0] if len(term) > 1]
    return Estimate(
        score=score,
        baseline=baseline[0] if baseline else np.zeros_like(score),
        reviews=sum(len(cell.blocks[0].rows) for cell in cells),
        folds=len(by_fold),
        replicates=replicates,
        resampled=resampled,
        unseen=unseen,
        spreads=[Spread(sample.var(axis=0, ddof=1) / len(sample), len(sample) - 1) for sample in samples],
        covers_training=all(count > 1 for count, lucky in zip(replicates, has_luck, strict=True) if lucky),
    )


def _terms_of_fold(cells: Sequence[_Cell]) -> list[np.ndarray]:
    """Of the mean over domains, since one seed's luck can move them all together."""
    sides = zip(*(cell.blocks for cell in cells), strict=True)
    return _terms(cells[0].blocks, [np.mean([block.scores for block in side], axis=0) for side in sides])
