"""The rows of comparisons, and what each may claim."""

from collections.abc import Iterator, Sequence

import numpy as np

from lifesent.research.results.intervals import Estimate, Estimates, holm
from lifesent.research.results.sheets import SCORED, Row, negative_f1_beside

Comparison = tuple[Row, Estimates]
"""The cells that name a pair, and what `estimate` gave for it."""

REAL = ("better", "worse")
IN_ONE_REPLICATE = ("ahead in one replicate", "behind in one replicate")
"""The test reviews cannot explain the gap, but the luck of training might."""
FINDS_NO_NEGATIVE = "finds no negative review"


def comparison_rows(comparisons: Sequence[Comparison], confidence: float) -> list[Row]:
    """One row a pair and metric. All the pairs are one family for the correction, in each metric."""
    rows = [row for key, estimates in comparisons for row in pair_rows(key, estimates.get(None), confidence)]
    for metric in SCORED:
        family = [row for row in rows if row["metric"] == metric and row["n_test"]]
        for row, adjusted in zip(family, holm([row["p_value"] for row in family]), strict=True):
            row.update(judged(row, adjusted))
    return rows


def pair_rows(key: Row, mean: Estimate | None, confidence: float) -> Iterator[Row]:
    """A row for each score that both sides have, with the verdict that it gets if its gap is significant."""
    if mean is None:
        yield from (key | {"metric": metric, "folds": 0, "n_test": 0, "verdict": "no shared fold"} for metric in SCORED)
        return
    margins, p_values = mean.margin(confidence), mean.p_values
    for index in np.flatnonzero(~np.isnan(mean.difference)):
        difference, f1 = mean.difference[index], SCORED.index(negative_f1_beside(SCORED[index]))
        blind = [key[side] for side, scores in (("run", mean.score), ("baseline", mean.baseline)) if not scores[f1]]
        wins, loses = REAL if mean.covers_training else IN_ONE_REPLICATE
        leader, verdict = (key["run"], wins) if difference > 0 else (key["baseline"], loses)
        yield key | {
            "metric": SCORED[index],
            "folds": mean.folds,
            "replicates": mean.replicates[0],
            "baseline_replicates": mean.replicates[1],
            "n_test": mean.reviews,
            "score": mean.score[index],
            "baseline_score": mean.baseline[index],
            "difference": difference,
            "low": difference - margins[index],
            "high": difference + margins[index],
            "confidence": confidence,
            "training_noise": training_noise(mean),
            "p_value": p_values[index],
            "verdict": "no winner" if leader in blind else verdict,
            "note": "; ".join(f"{name} {FINDS_NO_NEGATIVE}" for name in blind),
        }


def judged(row: Row, p_holm: float) -> Row:
    """One of `pair_rows`, given its corrected p-value."""
    return row | {"p_holm": p_holm, "verdict": row["verdict"] if p_holm < 1 - row["confidence"] else "cannot tell"}


def training_noise(mean: Estimate) -> str:
    return "included" if mean.covers_training else "unknown"
