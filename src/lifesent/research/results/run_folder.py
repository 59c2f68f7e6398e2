"""Open the folder of a finished run, which `lifesent.research.runs` describes."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lifesent.errors import LifesentError
from lifesent.evaluation.scores import METRICS, outcomes, scores_of_counts
from lifesent.research.results.predictions import Blocks, PredictionBlock, RunPredictions
from lifesent.research.results.transfer import TRANSFER_METRICS
from lifesent.research.runs import FULL_BUDGET, PREDICTIONS_FILE, RUN_FILE


def read_run(folder: Path) -> RunPredictions:
    for name in (RUN_FILE, PREDICTIONS_FILE):
        if not (folder / name).is_file():
            raise LifesentError(f"{folder} is not a finished run: it has no {name}. Train it first, with ./run.")
    about = json.loads((folder / RUN_FILE).read_text(encoding="utf-8"))
    table = pd.read_parquet(folder / PREDICTIONS_FILE).sort_values(["seed", "row"])
    if table.empty:
        raise LifesentError(f"{folder} holds no predictions. Give the corpus more labelled reviews.")
    parts: dict[str, dict[str, Blocks]] = {"test": {}, "validation": {}}
    for (part, budget, domain, fold), members in table.groupby(["part", "budget", "domain", "fold"]):
        where = f"{folder / PREDICTIONS_FILE}, domain {domain!r}, fold {fold}"
        parts[part].setdefault(budget, {})[domain, int(fold)] = _block(members, where)
    if FULL_BUDGET not in parts["test"]:
        raise LifesentError(f"{folder} has no test reviews. Give the corpus more labelled reviews, or use more folds.")
    return RunPredictions(
        about["method"],
        about["setting"],
        parts["test"],
        parts["validation"].get(FULL_BUDGET, {}),
        bool(about["extra_text"]),
        _hidden_size(about["settings"]),
    )


def read_matrices(file: Path) -> dict[int, np.ndarray]:
    """By order, an array (TRANSFER_METRICS, 1 + domains, domains): the row `alone`, then the rows of `after`."""
    table = pd.read_parquet(file)
    size = table["step"].max() + 1
    cells = pd.MultiIndex.from_product([range(-1, size), range(size)])
    matrices = {}
    for order, members in table.groupby("order"):
        is_in_cell = pd.DataFrame(outcomes(members["label"].to_numpy(), members["predicted"].to_numpy()), members.index)
        counts = is_in_cell.groupby([members["step"], members["position"]]).sum().reindex(cells)
        scores = pd.DataFrame(scores_of_counts(counts.to_numpy()), columns=METRICS)[list(TRANSFER_METRICS)]
        matrices[int(order)] = scores.to_numpy().T.reshape(-1, 1 + size, size)
    return matrices


def _block(members: pd.DataFrame, where: str) -> PredictionBlock:
    seeds, rows = np.unique(members["seed"]), np.unique(members["row"])
    if not np.array_equal(members["row"], np.tile(rows, len(seeds))):
        raise LifesentError(f"{where}: not every seed predicts every review once. Train this run again.")
    p_positive = members["p_positive"].to_numpy(np.float64)
    if not ((p_positive >= 0) & (p_positive <= 1)).all():
        raise LifesentError(f"{where}: a probability is not between 0 and 1. Check the method's settings.")
    return PredictionBlock(
        seeds.tolist(),
        rows,
        members["label"].to_numpy(np.int8)[: len(rows)],
        members["predicted"].to_numpy(np.int8).reshape(len(seeds), -1),
        p_positive.reshape(len(seeds), -1),
    )


def _hidden_size(settings: Mapping[str, Any]) -> int | None:
    """A network's size, which a method may keep in a block of its settings. A teacher's is not the student's."""
    if "hidden" in settings:
        return settings["hidden"]
    blocks = (value for key, value in settings.items() if isinstance(value, dict) and not key.startswith("teacher"))
    return next(filter(None, map(_hidden_size, blocks)), None)
