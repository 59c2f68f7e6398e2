"""A run's predictions in memory, grouped as they are scored and resampled."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lifesent.evaluation.scores import score
from lifesent.research.runs import FULL_BUDGET


@dataclass(frozen=True)
class PredictionBlock:
    """Every seed's predictions for one domain's reviews in one part of a fold, in the order of their rows."""

    seeds: list[int]
    rows: np.ndarray
    labels: np.ndarray
    predicted: np.ndarray
    """(seeds, reviews)"""
    p_positive: np.ndarray
    """(seeds, reviews); NaN where only labels were given."""

    @cached_property
    def scores(self) -> np.ndarray:
        """(seeds, METRICS)"""
        return score(self.labels, self.predicted)


Blocks = dict[tuple[str, int], PredictionBlock]
"""By domain and fold, sorted."""


@dataclass(frozen=True)
class RunPredictions:
    method: str
    setting: str
    test: dict[str, Blocks]
    """By budget."""
    validation: Blocks = field(default_factory=dict)
    """At the full budget."""
    extra_text: bool | None = None
    hidden_size: int | None = None

    @property
    def full(self) -> Blocks:
        return self.test[FULL_BUDGET]

    @property
    def folds(self) -> set[int]:
        return {fold for _, fold in self.full}
