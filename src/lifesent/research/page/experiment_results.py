"""One experiment's metrics, as its page and the docs' tables look them up."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from lifesent.research.results import committed, sheets
from lifesent.research.results.pairs import kind_of, main_runs
from lifesent.research.results.sheets import Row, negative_f1_beside
from lifesent.research.runs import read_record

# Below this share of negative reviews, accuracy says little: the majority class alone scores well.
_SKEWED_BELOW = 35


class ExperimentResults:
    def __init__(
        self, corpus_name: str, metrics: Path, folders: Mapping[str, Path], borrowed: Mapping[str, Path] | None = None
    ) -> None:
        """`folders` has those of the runs that are at hand, and `borrowed` the files of other experiments' runs."""
        borrowed = borrowed or {}
        self.corpus_name = corpus_name
        self.folders = folders
        self.records = {run: read_record(folder) for run, folder in folders.items()}
        self.records |= {run: committed.load(file).about for run, file in borrowed.items()}
        self.by_domain = group_first(sheets.RESULTS.read(metrics), "run", "domain")
        self.means = {run: row for (run, domain), row in self.by_domain.items() if domain is None}
        self.answer_files = {run: borrowed.get(run, committed.file_of(metrics, run)) for run in self.means}
        self.kinds = {run: kind_of(run, row["method"], row["setting"]) for run, row in self.means.items()}
        self.main = main_runs(self.kinds)
        self.scores = sheets.SCORES.read(metrics)
        self.replicates = group(sheets.REPLICATES.read(metrics), "run")
        self.comparisons = sheets.COMPARISONS.read(metrics)
        self.gains = sheets.GAINS.read(metrics)
        self.curves = sheets.CURVES.read(metrics)
        self.curve_comparisons = sheets.CURVE_COMPARISONS.read(metrics)
        self.transfer = sheets.TRANSFER.read(metrics)
        self.transfer_matrix = sheets.TRANSFER_MATRIX.read(metrics)
        self.storage = group_first(sheets.STORAGE.read(metrics), "run")
        """Only of the runs that are scored by their last model."""
        self.reliability = sheets.RELIABILITY.read(metrics)
        self.splits = sheets.SPLITS.read(metrics)
        self.domains = group_first(self.splits, "domain")
        rates = [row["negative_rate"] for row in self.domains.values() if row["labelled"]]
        self.has_neutral = any(row["neutral"] for row in self.splits)
        is_skewed = sum(rates) < _SKEWED_BELOW * len(rates) and not self.has_neutral
        self.lead_metric = "f1_negative" if is_skewed else "accuracy"
        shared = f"shared_{self.lead_metric}"
        self.share_folds = all(row[shared] is not None for row in self.means.values())
        self.folds_differ = any(row[shared] != row[self.lead_metric] for row in self.means.values())
        self.ranked_by = shared if self.share_folds else self.lead_metric
        ranked = (row["run"] for row in self.contenders(self.ranked_by))
        self.ranking: list[str] = list(dict.fromkeys([*ranked, *self.means]))
        """The runs, best first: on the folds that all share, if there are any. Those that cannot win come last."""

    def contenders(self, column: str) -> list[Row]:
        """The mean rows that may be the best in a column of scores, best first: those that find a negative review."""
        metric = column.removeprefix("shared_")
        found = column.replace(metric, negative_f1_beside(metric))
        rows = (row for row in self.means.values() if row[found])
        return sorted(rows, key=lambda row: (-row[column], -row["macro_f1"]))

    def is_lifelong_gain(self, pair: Row) -> bool:
        """Whether the pair sets a method with past domains against the same method alone."""
        method, setting = self.kinds[pair["run"]]
        return setting != "alone" and self.main.get((method, "alone")) == pair["baseline"]

    def orders(self, metric: str) -> dict[str, list[Row]]:
        """Each run's measures of transfer: a row for each order, and then their mean."""
        return group((row for row in self.transfer if row["metric"] == metric), "run")


def group(rows: Iterable[Row], *keys: str) -> dict[Any, list[Row]]:
    """Rows by the value of one column, or the tuple of several, in their order."""
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[keys[0]] if len(keys) == 1 else tuple(map(row.get, keys)), []).append(row)
    return groups


def group_first(rows: Iterable[Row], *keys: str) -> dict[Any, Row]:
    return {key: members[0] for key, members in group(rows, *keys).items()}
