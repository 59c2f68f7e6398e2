"""./run docs: refill the docs' tables from metrics/, so that no figure is copied by hand.

A table stands between `<!-- KIND ARGUMENTS -->` and `<!-- end -->`, where KIND names a function below.
"""

import json
import re
from collections import ChainMap
from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path

from lifesent.research.page.blan_table import PAPERS_CORPUS
from lifesent.research.page.papers import shortfalls
from lifesent.research.page.published import AMAZON, BLAN_TABLE, TABLE_3_LINES, TSN_METHODS, TSN_TABLE, TableLine
from lifesent.research.results.sheets import COMPARISONS, CURVE_COMPARISONS, CURVES, RESULTS, TRANSFER, Row
from recipes.card import card
from tools import EXPERIMENTS, ROOT
from tools.attention_tables import figure2, top_word_gaps, top_words
from tools.benchmark_tables import Table, dsc_table, forgetting_table, pycontinual

METRICS = ROOT / "metrics"
_HEADINGS = {
    "accuracy": "Accuracy",
    "f1_negative": "F1",
    "validation_accuracy": "Validation accuracy",
    "validation_f1_negative": "Validation F1",
    "ece": "Calibration error",
    "folds": "Folds",
    "extra_text": "Extra text",
}


def table3(*folders: str) -> Table:
    """Each run on all of its folds, beside the paper. Cells far below the paper's are marked."""
    means = ChainMap(*map(_means, folders))
    corpus = PAPERS_CORPUS[Path(folders[0]).parts[0]]

    def cells(line: TableLine, kind: str) -> list[str]:
        row, published = means.get(f"{line.method}-{kind}"), line.published(corpus, kind)
        ours = _pair(row["accuracy"], row["f1_negative"]) if row else "–"
        far_below = row and any(shortfalls(row, "f1_negative", published))
        return [ours + (" †" if far_below else ""), _pair(*published) if published else ""]

    table: Table = [("Method", "Alone", "Paper", "Lifelong", "Paper", "Setting", "Folds")]
    for line in [*TABLE_3_LINES, TableLine("TF-IDF SVM", "tfidf-svm", "pooled", in_paper=False)]:
        if lifelong := means.get(f"{line.method}-{line.kind}"):
            alone = cells(line, "alone") if line.has_alone else ["", ""]
            table.append((line.title, *alone, *cells(line, line.kind), line.setting, lifelong["folds"]))
    return table


def headline(*lines: str) -> Table:
    """Each line is "title | keeps old text | folder | run", or has "paper" and a method as its last two."""
    table: Table = [("Method", "Keeps old text", "Accuracy", "F1", "Folds")]
    for line in lines:
        title, keeps, folder, run = line.split(" | ")
        if folder == "paper":
            accuracy, f1, folds = *BLAN_TABLE[run].score(AMAZON, lifelong=True), ""
        else:
            accuracy, f1, folds = (_means(folder)[run][key] for key in ("accuracy", "f1_negative", "folds"))
        table.append((title, keeps, f"{accuracy:.1f}", f"{f1:.1f}", folds))
    return table


def tsn_table(folder: str) -> Table:
    found = {(row["method"], str(row["domain"]).lower()): row for row in RESULTS.read(METRICS / folder)}
    table: Table = [("Domain", *(heading for title in TSN_METHODS.values() for heading in (title, "Paper")))]
    for domain, paper in TSN_TABLE.items():
        ours = {method: [found[method, domain][key] for key in ("accuracy", "f1_positive")] for method in paper}
        table.append((domain.title(), *(_pair(*scores[method]) for method in paper for scores in (ours, paper))))
    return table


def scores(source: str, *columns: str) -> Table:
    """`source` is a folder, with ":PATTERN" after it for only the runs that match."""
    folder, _, pattern = source.partition(":")
    means = {run: row for run, row in _means(folder).items() if re.fullmatch(pattern or ".*", run)}
    rows = [(f"`{run}`", *(_number(row[column], column) for column in columns)) for run, row in means.items()]
    return [("Run", *(_HEADINGS[column] for column in columns)), *rows]


def pairs(folder: str, metric: str, *wanted: str) -> Table:
    """Comparisons whose "run:baseline" matches one of the patterns in `wanted`, or all."""
    table: Table = [("Run", "Against", "Folds", _HEADINGS[metric], "Difference [95% interval]", "Verdict")]
    for row in COMPARISONS.read(METRICS / folder):
        if row["metric"] == metric and _is(row, wanted):
            both = f"{row['score']:.1f} against {row['baseline_score']:.1f}"
            table.append(
                (f"`{row['run']}`", f"`{row['baseline']}`", row["folds"], both, _interval(row), row["verdict"])
            )
    return table


def curves(source: str, metric: str) -> Table:
    """`source` is as in `scores`."""
    folder, _, pattern = source.partition(":")
    means = [row for row in CURVES.read(METRICS / folder) if row["domain"] is None]
    found = {(row["run"], row["budget"]): row[metric] for row in means if re.fullmatch(pattern or ".*", row["run"])}
    budgets = sorted({budget for _, budget in found}, key=lambda budget: float(budget.partition("=")[2] or "inf"))
    runs = dict.fromkeys(run for run, _ in found)
    rows = [(f"`{run}`", *(_number(found.get((run, budget)), metric) for budget in budgets)) for run in runs]
    return [("Run", *(budget.replace("=", " ") for budget in budgets)), *rows]


def curve_pairs(folder: str, metric: str, *wanted: str) -> Table:
    rows = [row for row in CURVE_COMPARISONS.read(METRICS / folder) if row["metric"] == metric and _is(row, wanted)]
    cells = [
        (f"`{r['run']}`", f"`{r['baseline']}`", r["budget"].replace("=", " "), _interval(r), r["verdict"]) for r in rows
    ]
    return [("Run", "Against", "Training data", "Difference [95% interval]", "Verdict"), *cells]


def transfer(folder: str) -> Table:
    rows = [row for row in TRANSFER.read(METRICS / folder) if row["metric"] == "f1_negative"]
    table: Table = [("Run", "Final F1, range over orders", "Forward transfer", "Backward transfer", "Forgetting")]
    for mean in (row for row in rows if row["order"] is None):
        finals = [row["final"] for row in rows if row["run"] == mean["run"] and row["order"] is not None]
        measures = (f"{mean[key]:+.1f}" for key in ("forward_transfer", "backward_transfer", "forgetting"))
        table.append((f"`{mean['run']}`", f"{min(finals):.1f} to {max(finals):.1f}", *measures))
    return table


def benchmarks(*lines: str) -> Table:
    """Each line is "label | text", with paths into benchmarks.json, and formats, in braces."""
    return _filled("benchmarks.json", lines)


def report_quality(*lines: str) -> Table:
    """The same, with paths into report.json."""
    return _filled("report.json", lines)


def _filled(file: str, lines: Sequence[str]) -> Table:
    measured = json.loads((METRICS / file).read_text(encoding="utf-8"))

    def figure(match: re.Match[str]) -> str:
        return format(reduce(lambda found, key: found[key], match[1].split("."), measured), match[2])

    rows = [re.sub(r"\{([\w.]+):([^}]*)\}", figure, line).split(" | ") for line in lines]
    return [("What", "Measured"), *rows]


def speeds() -> Table:
    models = json.loads((METRICS / "benchmarks.json").read_text(encoding="utf-8"))["speed_and_accuracy"]
    rows = [(m["name"], f"{m['reviews_per_second']:,.0f}", _pair(m["accuracy"], m["f1_negative"])) for m in models]
    return [("Model", "Reviews a second", "Accuracy / F1"), *rows]


_TABLES: list[Callable[..., Table]] = [
    table3,
    headline,
    tsn_table,
    scores,
    pairs,
    curves,
    curve_pairs,
    transfer,
    dsc_table,
    pycontinual,
    forgetting_table,
    benchmarks,
    report_quality,
    speeds,
    card,
    figure2,
    top_words,
    top_word_gaps,
]
_KINDS = {table.__name__: table for table in _TABLES}
_BLOCK = re.compile(rf"(<!-- ({'|'.join(_KINDS)})\b(.*?)-->\n).*?(<!-- end -->)", re.DOTALL)


def refilled(page: Path) -> str:
    def fill(match: re.Match[str]) -> str:
        arguments = match[3].strip().splitlines() if "\n" in match[3] else match[3].split()
        header, *rows = _KINDS[match[2]](*arguments)
        lines = [f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows)]
        return f"{match[1]}\n" + "\n".join(lines) + f"\n\n{match[4]}"

    return _BLOCK.sub(fill, page.read_text(encoding="utf-8"))


def pages() -> list[Path]:
    return [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *sorted(EXPERIMENTS.glob("*/README.md"))]


def _is(comparison: Row, wanted: Sequence[str]) -> bool:
    name = f"{comparison['run']}:{comparison['baseline']}"
    return any(re.fullmatch(pattern, name) for pattern in wanted or [".*"])


def _means(folder: str) -> dict[str, Row]:
    return {row["run"]: row for row in RESULTS.read(METRICS / folder) if row["domain"] is None}


def _pair(accuracy: float, f1: float) -> str:
    return f"{accuracy:.1f} / {f1:.1f}"


def _interval(row: Row) -> str:
    return f"{row['difference']:+.1f} [{row['low']:+.1f}, {row['high']:+.1f}]"


def _number(value: object, column: str) -> object:
    if isinstance(value, float):
        return f"{value:.3f}" if column == "ece" else f"{value:.1f}"
    return "" if value is None else value


if __name__ == "__main__":
    for page in pages():
        page.write_text(refilled(page), encoding="utf-8")
