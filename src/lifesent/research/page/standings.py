"""Which run is first, and which of the others the test reviews can tell from it."""

from typing import NamedTuple

from lifesent.evaluation.scores import METRICS
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.results.bootstrap import holm, paired_bootstrap
from lifesent.research.results.pairs import EvaluationSettings
from lifesent.research.results.predictions import read_run


class Gap(NamedTuple):
    """The first run's score less another's, on the test reviews that both predicted."""

    lead: float
    margin: float
    is_real: bool


class Standings(NamedTuple):
    gaps: dict[str, Gap]
    """For each other run that can be compared with the first."""
    confidence: float
    level: list[str]
    """The runs that share first place, to one decimal."""
    best_without_text: str | None
    """The best run that keeps no text of past domains."""
    best_scores: dict[str, float]
    """By column. Only scores on the same reviews may be called the best."""


def standings_of(results: ExperimentResults, settings: EvaluationSettings) -> Standings:
    rows = [results.means[run] for run in results.ranking]
    key = results.ranked_by
    level = [row["run"] for row in rows if round(row[key], 1) == round(rows[0][key], 1)]
    without_text = next((row["run"] for row in rows if row["setting"] in ("alone", "knowledge")), None)
    alike = [key] if results.folds_differ else [key, *METRICS, "macro_f1"]
    best = {column: max(row[column] for row in rows) for column in alike if results.share_folds}
    return Standings(_gaps(results, settings), settings.confidence, level, without_text, best)


def _gaps(results: ExperimentResults, settings: EvaluationSettings) -> dict[str, Gap]:
    """A pair that `evaluate` compared keeps its verdict. The others are compared here, and corrected with them."""
    first, *others = results.ranking
    compared = [row for row in results.comparisons if row["metric"] == results.lead_metric and row["n_test"]]
    gaps = {}
    for row in compared:
        if first in (row["run"], row["baseline"]):
            other, sign = (row["baseline"], 1) if row["run"] == first else (row["run"], -1)
            gaps[other] = Gap(sign * row["difference"], (row["high"] - row["low"]) / 2, row["verdict"] != "cannot tell")
    if first not in results.folders:
        return gaps
    metric, best = METRICS.index(results.lead_metric), read_run(results.folders[first]).full
    pairs = {}
    for run in (run for run in others if run in results.folders and run not in gaps):
        if paired := paired_bootstrap(best, read_run(results.folders[run]).full, settings.resamples, settings.seed):
            pairs[run] = paired[None]
    adjusted = holm([*(pair.p_values[metric] for pair in pairs.values()), *(row["p_value"] for row in compared)])
    return gaps | {
        run: Gap(pair.difference[metric], pair.margin(settings.confidence)[metric], p_value < 1 - settings.confidence)
        for (run, pair), p_value in zip(pairs.items(), adjusted, strict=False)
    }
