"""Paired bootstrap intervals for the difference between two runs, and Holm's correction."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from lifesent.errors import LifesentError
from lifesent.evaluation.resampling import resample_answers
from lifesent.evaluation.scores import outcomes, scores_of_counts
from lifesent.research.results.predictions import Blocks, PredictionBlock


@dataclass(frozen=True)
class Paired:
    """Two runs on the same reviews. Each array holds one value for each of METRICS."""

    reviews: int
    score: np.ndarray
    baseline: np.ndarray
    variance: np.ndarray
    """The variance of the difference, over resamples."""

    @property
    def difference(self) -> np.ndarray:
        return self.score - self.baseline

    def margin(self, confidence: float) -> np.ndarray:
        """Half the width of the interval around the difference."""
        return NormalDist().inv_cdf((1 + confidence) / 2) * np.sqrt(self.variance)

    @property
    def p_values(self) -> list[float]:
        """Two-sided p-values. They come from the standard error, so the number of resamples does not limit them."""
        errors = np.maximum(np.sqrt(self.variance), 1e-12)
        gaps = np.abs(self.difference).round(9)
        return [math.erfc(z / math.sqrt(2)) for z in gaps / errors]


def paired_bootstrap(run: Blocks, baseline: Blocks, resamples: int, seed: int) -> dict[str | None, Paired]:
    """Compare on the folds that both have: by domain, and under None the mean over domains. Empty if there are none."""
    random = np.random.default_rng(seed)
    by_domain: dict[str, list[Paired]] = {}
    for (domain, fold), block in run.items():
        if (other := baseline.get((domain, fold))) is None:
            continue
        if not (np.array_equal(block.rows, other.rows) and np.array_equal(block.labels, other.labels)):
            raise LifesentError(
                f"Two runs differ in the test reviews of {domain!r} in fold {fold}, so one was trained on an older "
                "corpus. Train them again, with ./run."
            )
        by_domain.setdefault(domain, []).append(_resample(block, other, resamples, random))
    means: dict[str | None, Paired] = {domain: _mean(folds) for domain, folds in by_domain.items()}
    return {**means, None: _mean(list(means.values()))} if means else {}


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted p-values: rejecting those below α makes any false rejection in the family at most α likely."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.asarray(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1).tolist()


def _resample(run: PredictionBlock, baseline: PredictionBlock, resamples: int, random: np.random.Generator) -> Paired:
    answers = np.vstack([run.labels, run.predicted, baseline.predicted])
    kinds, drawn = resample_answers(answers, resamples, random)
    scores = scores_of_counts(drawn @ outcomes(kinds[0], kinds[1:]).astype(np.float64))  # (seeds, resamples, METRICS)
    differences = scores[: len(run.seeds)].mean(axis=0) - scores[len(run.seeds) :].mean(axis=0)
    variance = differences.var(axis=0, ddof=1)
    return Paired(len(run.labels), run.scores.mean(axis=0), baseline.scores.mean(axis=0), variance)


def _mean(parts: Sequence[Paired]) -> Paired:
    """The mean of several comparisons. They are resampled independently, so their variances add."""
    return Paired(
        sum(part.reviews for part in parts),
        np.mean([part.score for part in parts], axis=0),
        np.mean([part.baseline for part in parts], axis=0),
        np.sum([part.variance for part in parts], axis=0) / len(parts) ** 2,
    )
