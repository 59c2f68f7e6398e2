"""Transfer between domains, measured on one score matrix.

`after[i, j]` is the score on the domain learned j-th, after the i-th was learned; `alone[j]` is that of a model which
learned only that domain. A domain without test reviews has NaN and is left out, and a mean of nothing is NaN.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from lifesent.evaluation.scores import METRICS, outcomes, scores_of_counts

TRANSFER_METRICS = ("accuracy", "f1_negative")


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


def measures(after: np.ndarray, alone: np.ndarray) -> dict[str, float]:
    return {
        "final": known_mean(after[-1]),
        # The score just before a domain is learned: after[j − 1, j], for all but the first.
        "zero_shot": known_mean(np.diagonal(after, offset=1)),
        # What the past adds to a new domain: after[j, j] − alone[j], for all but the first.
        "forward_transfer": known_mean((np.diagonal(after) - alone)[1:]),
        # What later domains add to earlier ones: after[last, j] − after[j, j], for all but the last.
        "backward_transfer": known_mean((after[-1] - np.diagonal(after))[:-1]),
        # The fall from each domain's best: max(after[j:last, j]) − after[last, j], for all but the last.
        "forgetting": known_mean(np.array([after[j:-1, j].max() - after[-1, j] for j in range(len(after) - 1)])),
    }


def known_mean(values: np.ndarray) -> float:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else np.nan
