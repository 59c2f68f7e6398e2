"""One experiment's metrics, as the sections of the report look them up."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lifesent.research.results import sheets
from lifesent.research.results.pairs import Kind, kind_of, main_runs
from lifesent.research.results.sheets import Row
from lifesent.research.runs import RUN_FILE

# Below this share of negative reviews, accuracy says little: the majority class alone scores well.
_SKEWED_BELOW = 35


class ExperimentResults:
    def __init__(self, corpus_name: str, metrics: Path, runs: Mapping[str, Path]) -> None:
        self.corpus_name = corpus_name
        self.folders = runs
        self.results = {(row["run"], row["domain"]): row for row in sheets.RESULTS.read(metrics)}
        self.means: dict[str, Row] = {run: row for (run, domain), row in self.results.items() if domain is None}
        self.kinds: dict[str, Kind] = {
            run: kind_of(run, row["method"], row["setting"]) for run, row in self.means.items()
        }
        self.main = main_runs(self.kinds)
        self.scores = sheets.SCORES.read(metrics)
        self.comparisons = sheets.COMPARISONS.read(metrics)
        self.gains = sheets.GAINS.read(metrics)
        self.curves = sheets.CURVES.read(metrics)
        self.curve_comparisons = sheets.CURVE_COMPARISONS.read(metrics)
        self.transfer = sheets.TRANSFER.read(metrics)
        self.transfer_matrix = sheets.TRANSFER_MATRIX.read(metrics)
        self.storage: dict[str, Row] = group_first(sheets.STORAGE.read(metrics), "run")
        """Only of the runs that are scored by their last model."""
        self.reliability = sheets.RELIABILITY.read(metrics)
        self.splits = sheets.SPLITS.read(metrics)
        self.domains: dict[str, Row] = group_first(self.splits, "domain")
        rates = [row["negative_rate"] for row in self.domains.values() if row["labelled"]]
        self.lead_metric = "f1_negative" if sum(rates) < _SKEWED_BELOW * len(rates) else "accuracy"
        shared = f"shared_{self.lead_metric}"
        self.share_folds = all(row[shared] is not None for row in self.means.values())
        self.folds_differ = any(row[shared] != row[self.lead_metric] for row in self.means.values())
        self.ranked_by = shared if self.share_folds else self.lead_metric

    def about(self, run: str) -> dict[str, Any]:
        """The run's own record, where its folder is at hand."""
        if run not in self.folders or not (self.folders[run] / RUN_FILE).is_file():
            return {}
        return json.loads((self.folders[run] / RUN_FILE).read_text(encoding="utf-8"))

    def ranking(self) -> list[str]:
        """The runs, best first: on the folds that all share, if there are any."""
        return sorted(self.means, key=lambda run: (-self.means[run][self.ranked_by], -self.means[run]["macro_f1"]))

    def is_lifelong_gain(self, run: str, baseline: str) -> bool:
        """Whether the pair sets a method with past domains against the same method alone."""
        method, setting = self.kinds[run]
        return setting != "alone" and self.main.get((method, "alone")) == baseline


def group(rows: list[Row], *keys: str) -> dict[Any, list[Row]]:
    """Rows by the value of one column, or the tuple of several, in their order."""
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[keys[0]] if len(keys) == 1 else tuple(row[key] for key in keys), []).append(row)
    return groups


def group_first(rows: list[Row], *keys: str) -> dict[Any, Row]:
    return {key: members[0] for key, members in group(rows, *keys).items()}
