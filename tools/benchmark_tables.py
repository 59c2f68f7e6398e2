"""The tables of docs/benchmark.md. Ours take a folder of metrics, and then lines of "title | run"."""

from collections.abc import Iterator, Sequence

from lifesent.research.results.sheets import RESULTS, STORAGE, TRANSFER, Row
from tools import ROOT

Table = list[Sequence[object]]

PYCONTINUAL = {
    "LAMOL (GPT-2)": (92.11, 91.72),
    "BERT on all ten at once": (89.77, 89.28),
    "CTR (BERT)": (89.31, 88.75),
    "HAT (BERT with adapters)": (88.00, 87.26),
    "DER++ (frozen BERT)": (86.70, 85.46),
    "SRK (frozen BERT)": (83.99, 82.66),
    "KAN (frozen BERT)": (82.32, 81.23),
    "EWC (frozen BERT)": (72.77, 65.76),
}
"""Accuracy and macro F1 on its ten DSC domains, from docs/benchmarks.png of ZixuanKe/PyContinual at 25a859b."""

_STORED = ("Stores", "Reviews kept", "Uses the domain's name")


def dsc_table(folder: str, *lines: str) -> Table:
    table: Table = [("Method", "Accuracy", "Macro F1", "Forgetting", *_STORED)]
    for title, mean, orders, stored in _runs(folder, "accuracy", lines):
        scores = (f"{mean['accuracy']:.2f}", f"{mean['macro_f1']:.2f}", f"{orders[None]['forgetting']:.1f}")
        table.append((title, *scores, *_stored(stored, "accuracy", orders[0])))
    return table


def pycontinual() -> Table:
    rows = [(title, *(f"{score:.2f}" for score in scores)) for title, scores in PYCONTINUAL.items()]
    return [("Method", "Accuracy", "Macro F1"), *rows]


def forgetting_table(folder: str, *lines: str) -> Table:
    """All in F1 of the negative class, but for the final accuracy."""
    headings = ("Final accuracy", "Final F1 (range over orders)", "Forgetting", "Backward transfer", "Forward transfer")
    table: Table = [("Method", *headings, *_STORED)]
    for title, mean, orders, stored in _runs(folder, "f1_negative", lines):
        finals = [row["final"] for row in orders.values()]
        final = f"{mean['f1_negative']:.1f} ({min(finals):.1f} to {max(finals):.1f})"
        transfer = (f"{orders[None][key]:+.1f}" for key in ("backward_transfer", "forward_transfer"))
        scores = (f"{mean['accuracy']:.1f}", final, f"{orders[None]['forgetting']:.1f}", *transfer)
        table.append((title, *scores, *_stored(stored, "f1_negative", orders[0])))
    return table


def _runs(folder: str, metric: str, lines: Sequence[str]) -> Iterator[tuple[str, Row, dict[int | None, Row], Row]]:
    """Each line's title, its run's mean scores, its transfer by order, and what it stores."""
    results, transfer, storage = (sheet.read(ROOT / "metrics" / folder) for sheet in (RESULTS, TRANSFER, STORAGE))
    for line in lines:
        title, run = line.split(" | ")
        (mean,) = (row for row in results if row["run"] == run and row["domain"] is None)
        orders = {row["order"]: row for row in transfer if row["run"] == run and row["metric"] == metric}
        (stored,) = (row for row in storage if row["run"] == run)
        yield title, mean, orders, stored


def _stored(row: Row, metric: str, first_order: Row) -> tuple[str, str, str]:
    change = row[f"{metric}_without_domain"] - first_order["final"]
    needs = f"yes; {change:+.1f} without" if row["reads_domain"] == "yes" else "no"
    return f"{row['total_bytes'] / 1e6:.1f} MB", f"{row['reviews']:,}", needs
