"""Which run is first, and which of the others can be told from it."""

from typing import NamedTuple

from lifesent.corpus.tables import CorpusFolder
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.results import committed
from lifesent.research.results.held_out import HeldOut
from lifesent.research.results.intervals import estimate, holm
from lifesent.research.results.pairs import EvaluationSettings
from lifesent.research.results.sheets import SCORED, TUNED, Row
from lifesent.research.results.verdicts import IN_ONE_REPLICATE, REAL, judged, pair_rows


class Gap(NamedTuple):
    """The first run's score less another's, on the test reviews that both predicted."""

    lead: float
    margin: float
    verdict: str
    covers_training: bool

    @property
    def is_real(self) -> bool:
        return self.verdict in REAL

    @property
    def needs_replicates(self) -> bool:
        return self.verdict in IN_ONE_REPLICATE


class Standings(NamedTuple):
    gaps: dict[str, Gap]
    """For each other run that can be compared with the first."""
    confidence: float
    level: list[str]
    """The runs that share first place, to one decimal. None, if no run finds a negative review."""
    best_without_text: str | None
    """The best run that keeps no text of past domains."""
    best_scores: dict[str, float]
    """By column. Only scores on the same reviews may be called the best."""
    best_tuned: Row | None
    """The mean row of the run that is first at the tuned thresholds."""


def standings_of(results: ExperimentResults, corpus: CorpusFolder, settings: EvaluationSettings) -> Standings:
    key = results.ranked_by
    rows = results.contenders(key)
    level = [row["run"] for row in rows if round(row[key], 1) == round(rows[0][key], 1)]
    without_text = next((row["run"] for row in rows if row["setting"] in ("alone", "knowledge")), None)
    tuned_key = key.replace(results.lead_metric, TUNED + results.lead_metric)
    alike = [key] if results.folds_differ else [key, *SCORED]
    best = {column: row[column] for column in alike for row in results.contenders(column)[:1] if results.share_folds}
    best_tuned = next(iter(results.contenders(tuned_key)), None)
    return Standings(_gaps(results, corpus, settings), settings.confidence, level, without_text, best, best_tuned)


def _gaps(results: ExperimentResults, corpus: CorpusFolder, settings: EvaluationSettings) -> dict[str, Gap]:
    """A pair that `evaluate` compared keeps its verdict. The others are compared here, and corrected with them."""
    first, *others = results.ranking
    compared = [row for row in results.comparisons if row["metric"] == results.lead_metric and row["n_test"]]
    known = [row for row in compared if first in (row["run"], row["baseline"])]
    held_out = HeldOut(corpus)
    best = committed.read(results.answer_files[first], held_out)
    added = []
    for run in (run for run in others if not any(run in (row["run"], row["baseline"]) for row in known)):
        paired = estimate(
            [best, committed.read(results.answer_files[run], held_out)], settings.resamples, settings.seed
        )
        rows = pair_rows({"run": first, "baseline": run}, paired.get(None), settings.confidence)
        added += [row for row in rows if row["metric"] == results.lead_metric and row["n_test"]]
    adjusted = holm([row["p_value"] for row in (*added, *compared)])
    gaps = {}
    for row in (*known, *map(judged, added, adjusted)):
        other, sign = (row["baseline"], 1) if row["run"] == first else (row["run"], -1)
        margin = (row["high"] - row["low"]) / 2
        gaps[other] = Gap(sign * row["difference"], margin, row["verdict"], row["training_noise"] == "included")
    return gaps
