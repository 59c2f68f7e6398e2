"""A finished run's predictions, grouped as they are scored and resampled."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lifesent.corpus.review import NEUTRAL
from lifesent.errors import LifesentError
from lifesent.evaluation.scores import METRICS, calibration_error, score
from lifesent.research.results.threshold import answers_at, tuned_threshold
from lifesent.research.runs import FULL_BUDGET, PREDICTIONS_FILE, read_record

Replicate = tuple[int, int]
"""A fold and a seed."""

_WITHOUT_CHANCE = ("majority", "nb", "nb-chi2", "llv", "lnb")
"""These only count, so their own training has no luck in it. An SVM's solver stops at a point that its seed moves."""
_OF_THE_MACHINE = ("code_sha256", "versions", "trained_in_bfloat16")


@dataclass(frozen=True)
class PredictionBlock:
    """Every seed's predictions for one domain's reviews in one part of a fold, in the order of their rows."""

    seeds: list[int]
    rows: np.ndarray
    labels: np.ndarray
    predicted: np.ndarray
    """(seeds, reviews), at the papers' threshold."""
    p_positive: np.ndarray
    """(seeds, reviews); NaN where only answers are known."""
    tuned: np.ndarray | None = None
    """(seeds, reviews), at each seed's tuned threshold."""

    @property
    def answers(self) -> np.ndarray:
        """(thresholds, seeds, reviews)"""
        return np.stack([self.predicted] if self.tuned is None else [self.predicted, self.tuned])

    @cached_property
    def scores(self) -> np.ndarray:
        """(seeds, `sheets.SCORED`)"""
        return by_threshold(score(self.labels, self.answers))


def by_threshold(scores: np.ndarray) -> np.ndarray:
    """From (thresholds, ..., METRICS) to (..., `sheets.SCORED`), with NaN where there is no tuned threshold."""
    tuned = scores[1] if len(scores) > 1 else np.full((*scores.shape[1:-1], len(METRICS)), np.nan)
    return np.concatenate([scores[0], tuned], axis=-1)


Blocks = dict[tuple[str, int], PredictionBlock]
"""By domain and fold, sorted."""


@dataclass(frozen=True)
class RunPredictions:
    about: dict[str, Any]
    """At least the `method` and `setting`. A run of ours has its RUN_FILE, without what depends on the machine."""
    test: dict[str, Blocks]
    """By budget."""
    validation: Blocks = field(default_factory=dict)
    """At the full budget."""
    thresholds: dict[Replicate, float] = field(default_factory=dict)
    ece: float | None = None
    borrowed_from: str | None = None
    """The folder of the experiment that trained it, if that is another."""

    @property
    def method(self) -> str:
        return self.about["method"]

    @property
    def setting(self) -> str:
        return self.about["setting"]

    @property
    def hidden_size(self) -> int | None:
        return _hidden_size(self.about.get("settings", {}))

    @property
    def full(self) -> Blocks:
        return self.test[FULL_BUDGET]

    @property
    def folds(self) -> set[int]:
        return {fold for _, fold in self.full}

    def is_deterministic(self, budget: str) -> bool:
        """Whether another seed would give the same model. It would draw another order of domains, or other labels."""
        return self.method in _WITHOUT_CHANCE and self.setting in ("alone", "pooled") and budget == FULL_BUDGET


def read_run(folder: Path) -> RunPredictions:
    about = {key: value for key, value in read_record(folder).items() if key not in _OF_THE_MACHINE}
    table = pd.read_parquet(folder / PREDICTIONS_FILE)
    if not table["p_positive"].between(0, 1).all():
        raise LifesentError(f"{folder}: a probability is not between 0 and 1. Check the method's settings.")
    return from_table(about, table, folder)


def from_table(about: dict[str, Any], table: pd.DataFrame, origin: Path) -> RunPredictions:
    """From the rows of a PREDICTIONS_FILE. Only the full budget is tuned: a smaller one would gain labels by it."""
    test, validation = table[table["part"] == "test"], table[table["part"] == "validation"]
    by_budget = {budget: _blocks(own, origin) for budget, own in test.groupby("budget")}
    if FULL_BUDGET not in by_budget:
        raise LifesentError(f"{origin} has no test reviews. Give the corpus more labelled reviews, or use more folds.")
    full, validated = by_budget[FULL_BUDGET], _blocks(validation[validation["budget"] == FULL_BUDGET], origin)
    labels, p_positive = sided_probabilities(full)
    ece = round(calibration_error(labels, p_positive), 4) if len(labels) else None
    thresholds = {}
    if table["p_positive"].notna().all() and set(replicates_of(full)) <= set(replicates_of(validated)):
        thresholds = {replicate: _threshold(validated, replicate) for replicate in replicates_of(full)}
        for (domain, fold), block in full.items():
            own = np.array([[thresholds[fold, seed]] for seed in block.seeds])
            full[domain, fold] = replace(block, tuned=answers_at(own, block.p_positive, block.predicted))
    return RunPredictions(about, by_budget, validated, thresholds, ece)


def replicates_of(blocks: Blocks) -> list[Replicate]:
    return sorted({(fold, seed) for (_, fold), block in blocks.items() for seed in block.seeds})


def sided_probabilities(blocks: Blocks) -> tuple[np.ndarray, np.ndarray]:
    """The labels and probabilities of all domains and replicates. A probability supposes that a review takes a side."""
    labels = np.concatenate([np.tile(block.labels, len(block.seeds)) for block in blocks.values()])
    p_positive = np.concatenate([block.p_positive.ravel() for block in blocks.values()])
    kept = ~np.isnan(p_positive) & (labels != NEUTRAL)
    return labels[kept], p_positive[kept]


def _threshold(validation: Blocks, replicate: Replicate) -> float:
    """One for all domains, since each has few validation reviews. They weigh the same, as they do in the scores."""
    fold, seed = replicate
    blocks = [block for (_, own_fold), block in validation.items() if own_fold == fold]
    largest = max(len(block.rows) for block in blocks)

    def of_seed(values: Iterable[np.ndarray]) -> np.ndarray:
        return np.concatenate([own[block.seeds.index(seed)] for own, block in zip(values, blocks, strict=True)])

    return tuned_threshold(
        np.concatenate([block.labels for block in blocks]),
        of_seed(block.p_positive for block in blocks),
        of_seed(block.predicted for block in blocks),
        np.concatenate([np.full(len(block.rows), largest / len(block.rows)) for block in blocks]),
    )


def _blocks(table: pd.DataFrame, origin: Path) -> Blocks:
    """From rows that have one part and budget."""
    table = table.sort_values(["seed", "row"])
    # Slicing arrays is several times faster than slicing the table.
    columns = {name: table[name].to_numpy() for name in ("seed", "row", "label", "predicted", "p_positive")}
    blocks = {}
    for (domain, fold), places in sorted(table.groupby(["domain", "fold"]).indices.items()):
        members = {name: column[places] for name, column in columns.items()}
        blocks[domain, int(fold)] = _block(members, f"{origin}, domain {domain!r}, fold {fold}")
    return blocks


def _block(members: Mapping[str, np.ndarray], where: str) -> PredictionBlock:
    seeds, rows = np.unique(members["seed"]), np.unique(members["row"])
    if not np.array_equal(members["row"], np.tile(rows, len(seeds))):
        raise LifesentError(f"{where}: not every seed predicts every review once. Train this run again.")
    return PredictionBlock(
        seeds.tolist(),
        rows,
        members["label"][: len(rows)].astype(np.int8),
        members["predicted"].astype(np.int8).reshape(len(seeds), -1),
        members["p_positive"].astype(np.float64).reshape(len(seeds), -1),
    )


def _hidden_size(settings: Mapping[str, Any]) -> int | None:
    """A network's size, which a method may keep in a block of its settings. A teacher's is not the student's."""
    if "hidden" in settings:
        return settings["hidden"]
    blocks = (value for key, value in settings.items() if isinstance(value, dict) and not key.startswith("teacher"))
    return next(filter(None, map(_hidden_size, blocks)), None)
