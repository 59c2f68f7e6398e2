"""From the runs' predictions to the small files that are kept in Git."""

import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd

from lifesent.corpus.tables import CorpusFolder
from lifesent.errors import LifesentError
from lifesent.research.results import committed, rows, sheets
from lifesent.research.results.external import PARTS, read_external
from lifesent.research.results.held_out import HeldOut
from lifesent.research.results.intervals import estimate
from lifesent.research.results.leaks import require_no_text
from lifesent.research.results.pairs import EvaluationSettings, choose_pairs, kind_of
from lifesent.research.results.predictions import RunPredictions, read_run
from lifesent.research.results.transfer import read_matrices
from lifesent.research.results.verdicts import Comparison, comparison_rows
from lifesent.research.runs import FULL_BUDGET, TRANSFER_FILE, budget_order, read_record
from lifesent.storage.atomic import write_json
from lifesent.storage.checksums import hash_path

_SUMMARISED = ("accuracy", "f1_negative")
_WITHOUT_TEXT = ("knowledge", "replay")
"""The settings in which a model may hold no review. Those that are replayed lie outside it, and are counted."""


def evaluate(
    runs: Mapping[str, Path],
    corpus: CorpusFolder,
    settings: EvaluationSettings,
    out: Path,
    borrowed: Mapping[str, Path] | None = None,
) -> None:
    """Score and compare the runs in these folders, and write into `out` their answers and the sheets that have rows.

    `borrowed` has the committed predictions of the other runs that the settings name.
    """
    if not runs:
        raise LifesentError("There is nothing to evaluate. Add an entry to runs.")
    borrowed = borrowed or {}
    if missing := settings.to_borrow([*runs, *borrowed]):
        raise LifesentError(f"evaluation names {missing[0]!r}, which is neither a run nor borrowed. Add its file.")
    held_out = HeldOut(corpus)
    own = {name: read_run(folder) for name, folder in runs.items()}
    for name, run in own.items():
        committed.require_fit(name, run, held_out)
    require_no_text({name: runs[name] for name, run in own.items() if run.setting in _WITHOUT_TEXT}, corpus)
    folds = sorted({fold for run in own.values() for fold in run.folds})
    own |= {name: read_external(source, held_out, folds) for name, source in settings.external.items()}
    scored = dict(own)
    for name, file in borrowed.items():
        scored[name] = replace(committed.read(file, held_out), borrowed_from=file.parents[1].name)
    shared_folds = set.intersection(*(run.folds for run in scored.values()))
    transfer_files = {name: folder / TRANSFER_FILE for name, folder in runs.items()}
    matrices = {name: read_matrices(file) for name, file in transfer_files.items() if file.is_file()}
    full, partial = _compare(scored, settings)

    results = [row for name, run in scored.items() for row in rows.result_rows(name, run, shared_folds)]
    means = [row for row in results if row["domain"] is None]
    for row in means:
        mean = estimate([scored[row["run"]]], settings.resamples, settings.seed)[None]
        row.update(rows.margin_cells(mean, settings.confidence))
    contents = {
        sheets.RESULTS: results,
        sheets.SCORES: [row for item in scored.items() for row in rows.score_rows(*item)],
        sheets.REPLICATES: [row for item in scored.items() for row in rows.replicate_rows(*item)],
        sheets.COMPARISONS: comparison_rows(full, settings.confidence),
        sheets.GAINS: list(rows.gain_rows(full, settings.confidence)),
        sheets.CURVES: [row for item in scored.items() for row in rows.curve_rows(*item)],
        sheets.CURVE_COMPARISONS: comparison_rows(partial, settings.confidence),
        sheets.TRANSFER: [row for item in matrices.items() for row in rows.transfer_rows(*item)],
        sheets.TRANSFER_MATRIX: [row for item in matrices.items() for row in rows.transfer_matrix_rows(*item)],
        sheets.STORAGE: [row for item in runs.items() for row in rows.storage_rows(*item)],
        sheets.RELIABILITY: [row for item in scored.items() for row in rows.reliability_rows(*item)],
        sheets.SPLITS: list(rows.split_rows(corpus, folds)),
        sheets.PLOT: means,
    }
    for sheet, lines in contents.items():
        if lines:
            sheet.write(out, lines)
        else:
            (out / sheet.name).unlink(missing_ok=True)
    summary = {row["run"]: summary_of(row) for row in means}
    write_json(out / sheets.SUMMARY_FILE, summary)
    write_by_run(out / sheets.BY_RUN, summary)
    committed.write_all(out, own, held_out)


def write_manifest(runs: Mapping[str, Path], corpus: CorpusFolder, parameters: dict[str, Any], out: Path) -> None:
    """Record what produced the metrics that `evaluate` left in `out`."""
    splits = pd.DataFrame(rows.split_rows(corpus, parameters["folds"]))
    manifest = {
        "parameters": parameters,
        "data_sha256": {domain: hash_path(corpus.file(domain)) for domain in corpus.domains},
        "split_sizes": splits.groupby("fold")[list(PARTS)].sum().add_prefix("fold-", axis=0).to_dict("index"),
        "runs": {name: read_record(folder) for name, folder in runs.items()},
    }
    write_json(out / "manifest.json", manifest)


def write_by_run(folder: Path, summary: Mapping[str, Any]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for name, scores in summary.items():
        write_json(folder / f"{quote(name, safe='')}.json", scores)


def summary_of(mean: sheets.Row) -> dict[str, Any]:
    """A run's entry in summary.json: its test scores, those `tuned`, and under `validation` those to choose by."""
    summary: dict[str, Any] = {metric: round(mean[metric], 2) for metric in _SUMMARISED}
    for kind in ("tuned", "validation"):
        if f"{kind}_accuracy" in mean:
            summary[kind] = {metric: round(mean[f"{kind}_{metric}"], 2) for metric in _SUMMARISED}
    return summary


def _compare(
    runs: Mapping[str, RunPredictions], settings: EvaluationSettings
) -> tuple[list[Comparison], list[Comparison]]:
    """Each pair at the full budget, and at each smaller budget that both of its runs have."""
    full: list[Comparison] = []
    partial: list[Comparison] = []
    kinds = {name: kind_of(name, run.method, run.setting) for name, run in runs.items()}
    for name, baseline in choose_pairs(kinds, settings):
        first, second = runs[name], runs[baseline]
        for budget in sorted(first.test.keys() & second.test.keys(), key=budget_order):
            paired = estimate([first, second], settings.resamples, settings.seed, budget)
            key = {"run": name, "baseline": baseline, "budget": budget}
            (full if budget == FULL_BUDGET else partial).append((key, paired))
    return full, partial
