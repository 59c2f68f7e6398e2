"""A run's predictions in memory, grouped as they are scored and resampled."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq

from lifesent.errors import LifesentError
from lifesent.evaluation.runs import FULL_BUDGET, PREDICTIONS_FILE, RUN_FILE
from lifesent.evaluation.scores import score


@dataclass(frozen=True)
class Block:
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


Blocks = dict[tuple[str, int], Block]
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
    """Open the folder that `lifesent.evaluation.runs` describes."""
    for name in (RUN_FILE, PREDICTIONS_FILE):
        if not (folder / name).is_file():
            raise LifesentError(f"{folder} is not a finished run: it has no {name}. Train it first, with ./run.")
    about = json.loads((folder / RUN_FILE).read_text(encoding="utf-8"))
    keys = ["part", "budget", "domain"]
    with pq.ParquetFile(folder / PREDICTIONS_FILE, read_dictionary=keys) as file:
        table = file.read(use_threads=False).unify_dictionaries()
    if not table.num_rows:
        raise LifesentError(f"{folder} holds no predictions. Give the corpus more labelled reviews.")
    encoded = [table[key].combine_chunks() for key in keys]
    names = [column.dictionary.to_pylist() for column in encoded]
    columns = {name: table[name].to_numpy() for name in ("fold", "seed", "row", "label", "predicted", "p_positive")}
    codes = np.stack([*(column.indices.to_numpy() for column in encoded), columns["fold"]])
    order = np.lexsort([columns["row"], columns["seed"], *codes])
    parts: dict[str, dict[str, Blocks]] = {"test": {}, "validation": {}}
    for members in np.split(order, np.flatnonzero(np.diff(codes[:, order]).any(axis=0)) + 1):
        *indices, fold = codes[:, members[0]].tolist()
        part, budget, domain = (known[index] for known, index in zip(names, indices, strict=True))
        where = f"{folder / PREDICTIONS_FILE}, domain {domain!r}, fold {fold}"
        block = _block({name: values[members] for name, values in columns.items()}, where)
        parts[part].setdefault(budget, {})[domain, fold] = block
    if FULL_BUDGET not in parts["test"]:
        raise LifesentError(f"{folder} has no test reviews. Give the corpus more labelled reviews, or use more folds.")
    return RunPredictions(
        about["method"],
        about["setting"],
        {budget: dict(sorted(blocks.items())) for budget, blocks in parts["test"].items()},
        dict(sorted(parts["validation"].get(FULL_BUDGET, {}).items())),
        bool(about["extra_text"]),
        _hidden_size(about["settings"]),
    )


def domain_means(blocks: Blocks, folds: Collection[int] | None = None) -> dict[str | None, np.ndarray]:
    """Each domain's METRICS, averaged over seeds and these folds. Under None, the plain mean over domains."""
    by_domain: dict[str, list[np.ndarray]] = {}
    for (domain, fold), block in blocks.items():
        if folds is None or fold in folds:
            by_domain.setdefault(domain, []).append(block.scores.mean(axis=0))
    means: dict[str | None, np.ndarray] = {domain: np.mean(scores, axis=0) for domain, scores in by_domain.items()}
    return {**means, None: np.mean(list(means.values()), axis=0)} if means else {}


def seeds_of(blocks: Blocks) -> list[int]:
    return sorted({seed for block in blocks.values() for seed in block.seeds})


def _block(columns: Mapping[str, np.ndarray], where: str) -> Block:
    seeds, rows = np.unique(columns["seed"]), np.unique(columns["row"])
    if not np.array_equal(columns["row"], np.tile(rows, len(seeds))):
        raise LifesentError(f"{where}: not every seed predicts every review once. Train this run again.")
    if not ((columns["p_positive"] >= 0) & (columns["p_positive"] <= 1)).all():
        raise LifesentError(f"{where}: a probability is not between 0 and 1. Check the method's settings.")
    return Block(
        seeds.tolist(),
        rows,
        columns["label"][: len(rows)].astype(np.int8),
        columns["predicted"].astype(np.int8).reshape(len(seeds), -1),
        columns["p_positive"].astype(np.float64).reshape(len(seeds), -1),
    )


def _hidden_size(settings: Mapping[str, Any]) -> int | None:
    """A network's size, which a method may keep in a block of its settings. A teacher's is not the student's."""
    if "hidden" in settings:
        return settings["hidden"]
    blocks = (value for key, value in settings.items() if isinstance(value, dict) and not key.startswith("teacher"))
    return next(filter(None, map(_hidden_size, blocks)), None)
