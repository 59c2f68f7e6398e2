"""The CSV files of a metrics folder: their columns, and cells that keep their meaning in a spreadsheet."""

import csv
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lifesent.errors import LifesentError
from lifesent.evaluation.scores import METRICS
from lifesent.storage.atomic import atomic_path

Row = dict[str, Any]
"""None is an empty cell, or as `domain` or `order` the mean row. NaN is an undefined value, written n/a."""

TUNED = "tuned_"
SCORED = (*METRICS, *(TUNED + metric for metric in METRICS))
"""Each score at the papers' threshold, and then at the tuned one."""

MEAN = "mean"
_KEYS_WITH_MEAN = ("domain", "order")
_TEXT_COLUMNS = {"run", "baseline", "method", "setting", "domain", "budget", "metric", "verdict", "note", "extra_text"}
_TEXT_COLUMNS |= {"reads_domain", "training_noise", "borrowed_from"}
# p_positive keeps the usual two decimals: a network's further ones differ between processors.
_FORMATS = {"confidence": "g", "p_value": ".3g", "p_holm": ".3g", "threshold": ".12g"}
_FORMATS |= dict.fromkeys(("ece", "positive_rate"), ".4f")
_MONTH = "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|oct(ober)?|(sept?|nov|dec)(ember)?"
# A spreadsheet would take these for a truth value or a date, and a script would take the first for the mean row.
_RESERVED = re.compile(rf"({MEAN}|true|false|({_MONTH})[-/., ]*\d[-/., \d]*)\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: tuple[str, ...]

    def write(self, folder: Path, rows: Iterable[Mapping[str, Any]]) -> None:
        lines = ([_cell(column, row.get(column)) for column in self.columns] for row in rows)
        write_csv(folder / self.name, self.columns, lines)

    def read(self, folder: Path) -> list[Row]:
        path = folder / self.name
        if not path.is_file():
            if self.name in OPTIONAL:
                return []
            raise LifesentError(f"{path} is missing. Run the evaluate stage, with ./run.")
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = csv.reader(file)
            try:
                if tuple(next(lines, ())) != self.columns:
                    raise ValueError("its columns have changed")
                return [{key: _value(key, cell) for key, cell in zip(self.columns, row, strict=True)} for row in lines]
            except (ValueError, csv.Error) as error:
                raise LifesentError(
                    f"{path}, line {lines.line_num}, cannot be read ({error}). Run the evaluate stage again."
                ) from None


def negative_f1_beside(metric: str) -> str:
    """The F1 of the negative class at this score's threshold. A run in which that is 0 wins nothing."""
    return TUNED + "f1_negative" if metric.startswith(TUNED) else "f1_negative"


def _each(*patterns: str, of: Sequence[str] = METRICS) -> list[str]:
    return [pattern.format(metric) for metric in of for pattern in patterns]


_BRIEF = ("accuracy", "f1_negative", "f1_positive")
"""All that the longest tables have."""
_SIZES = ("folds", "replicates", "baseline_replicates", "n_test")
_INTERVAL = ("difference", "low", "high", "confidence", "training_noise")
_TEST = ("metric", *_SIZES, "score", "baseline_score", *_INTERVAL, "p_value", "p_holm", "note", "verdict")
_ABOUT = ("folds", "seeds", "replicates", "extra_text", "hidden_size", "ece", *_each("validation_{}"))
_OF_THE_MEAN = (*_each("{}_margin", of=SCORED), "training_noise", "borrowed_from", "note")
_TRANSFER = ("final", "zero_shot", "forward_transfer", "backward_transfer", "forgetting")
_PART_SIZES = ("train", "validation", "test")
_STORED = ("model_bytes", "reviews", "review_bytes", "total_bytes")

RESULTS = Sheet(
    "results.csv",
    ("run", "method", "setting", "domain", "n_test", *SCORED, *_ABOUT, *_each("shared_{}", of=SCORED), *_OF_THE_MEAN),
)
SCORES = Sheet("scores.csv", ("run", "domain", "fold", "seed", *_BRIEF))
REPLICATES = Sheet("replicates.csv", ("run", "fold", "seed", *SCORED, "threshold"))
COMPARISONS = Sheet("comparisons.csv", ("run", "baseline", *_TEST))
GAINS = Sheet("gains.csv", ("run", "baseline", "domain", *_each("{}", "{}_margin", of=_BRIEF)))
CURVES = Sheet("curves.csv", ("run", "budget", "domain", "seeds", "replicates", *_each("{}", "{}_sd")))
CURVE_COMPARISONS = Sheet("curve_comparisons.csv", ("run", "baseline", "budget", *_TEST))
TRANSFER = Sheet("transfer.csv", ("run", "metric", "order", *_TRANSFER, "note"))
TRANSFER_MATRIX = Sheet("transfer_matrix.csv", ("run", "step", "position", "accuracy", "f1_negative"))
STORAGE = Sheet("storage.csv", ("run", *_STORED, "reads_domain", *_each("{}_without_domain")))
RELIABILITY = Sheet("reliability.csv", ("run", "bin", "predictions", "p_positive", "positive_rate"))
SPLITS = Sheet(
    "splits.csv",
    ("domain", "fold", "labelled", "unlabelled", "neutral", "negative_rate", *_PART_SIZES, "test_negative"),
)
PLOT = Sheet("plot.csv", ("run", "method", "setting", *SCORED))
SUMMARY_FILE = "summary.json"
BY_RUN = "by-run"
"""The folder that has each entry of the summary as a file, since `dvc metrics show` gives each file one row."""
PREDICTIONS = "predictions"
"""The folder that has each run's answers."""

_OPTIONAL = (COMPARISONS, GAINS, CURVES, CURVE_COMPARISONS, TRANSFER, TRANSFER_MATRIX, STORAGE)
_SHEETS = (RESULTS, SCORES, REPLICATES, *_OPTIONAL, RELIABILITY, SPLITS, PLOT)
OUTPUT_FILES = (SUMMARY_FILE, *(sheet.name for sheet in _SHEETS))
OPTIONAL = {sheet.name: sheet for sheet in _OPTIONAL}
"""An experiment can have no row for these, and then no such file."""


def as_text(name: str) -> str:
    """A name as a cell. Unless it is plainly a word it gets a leading apostrophe, which a reader removes."""
    return name if name[:1].isalpha() and not _RESERVED.fullmatch(name) else f"'{name}"


def write_csv(path: Path, header: Sequence[str], lines: Iterable[Sequence[object]]) -> None:
    with atomic_path(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        plain = csv.writer(file, lineterminator="\n")
        # With that terminator, Python before 3.13 would leave a carriage return in a cell unquoted.
        quoted = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_ALL)
        plain.writerow(header)
        for line in lines:
            (quoted if any("\r" in cell for cell in line if isinstance(cell, str)) else plain).writerow(line)


def _cell(column: str, value: Any) -> object:
    if value is None:
        return MEAN if column in _KEYS_WITH_MEAN else ""
    if isinstance(value, str):
        return as_text(value) if value or column == "domain" else ""
    if isinstance(value, float):
        return "n/a" if math.isnan(value) else format(value, "z" + _FORMATS.get(column, ".2f"))
    return value


def _value(column: str, cell: str) -> Any:
    if not cell or (cell == MEAN and column in _KEYS_WITH_MEAN):
        return None
    if column in _TEXT_COLUMNS:
        return cell.removeprefix("'")
    if cell == "n/a":
        return math.nan
    return int(cell) if cell.removeprefix("-").isdigit() else float(cell)
