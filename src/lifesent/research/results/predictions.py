"""A finished run's predictions, grouped as they are scored and resampled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lifesent.errors import LifesentError
from lifesent.evaluation.scores import score
from lifesent.research.runs import FULL_BUDGET, PREDICTIONS_FILE, read_record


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


def read_run(folder: Path) -> RunPredictions:
    about = read_record(folder)
    table = pd.read_parquet(folder / PREDICTIONS_FILE)
    if not table["p_positive"].between(0, 1).all():
        raise LifesentError(f"{folder}: a probability is not between 0 and 1. Check the method's settings.")
    test, validation = table[table["part"] == "test"], table[table["part"] == "validation"]
    by_budget = {budget: blocks_of(own, folder) for budget, own in test.groupby("budget")}
    if FULL_BUDGET not in by_budget:
        raise LifesentError(f"{folder} has no test reviews. Give the corpus more labelled reviews, or use more folds.")
    validated = blocks_of(validation[validation["budget"] == FULL_BUDGET], folder)
    extra_text, hidden_size = bool(about["extra_text"]), _hidden_size(about["settings"])
    return RunPredictions(about["method"], about["setting"], by_budget, validated, extra_text, hidden_size)


def blocks_of(table: pd.DataFrame, origin: Path) -> Blocks:
    """From rows of PREDICTIONS_FILE that have one part and budget."""
    groups = table.sort_values(["seed", "row"]).groupby(["domain", "fold"])
    return {(name, int(fold)): _block(own, f"{origin}, domain {name!r}, fold {fold}") for (name, fold), own in groups}


def _block(members: pd.DataFrame, where: str) -> PredictionBlock:
    seeds, rows = np.unique(members["seed"]), np.unique(members["row"])
    if not np.array_equal(members["row"], np.tile(rows, len(seeds))):
        raise LifesentError(f"{where}: not every seed predicts every review once. Train this run again.")
    return PredictionBlock(
        seeds.tolist(),
        rows,
        members["label"].to_numpy(np.int8)[: len(rows)],
        members["predicted"].to_numpy(np.int8).reshape(len(seeds), -1),
        members["p_positive"].to_numpy(np.float64).reshape(len(seeds), -1),
    )


def _hidden_size(settings: Mapping[str, Any]) -> int | None:
    """A network's size, which a method may keep in a block of its settings. A teacher's is not the student's."""
    if "hidden" in settings:
        return settings["hidden"]
    blocks = (value for key, value in settings.items() if isinstance(value, dict) and not key.startswith("teacher"))
    return next(filter(None, map(_hidden_size, blocks)), None)
