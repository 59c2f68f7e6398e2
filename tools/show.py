"""Scores in a terminal: ./run show, and what ./run NAME --only prints."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from lifesent.research.results.evaluate import summary_of
from lifesent.research.results.predictions import read_run
from lifesent.research.results.rows import result_rows
from lifesent.research.results.sheets import BY_RUN
from stages.folders import Folders
from tools import ROOT
from tools.experiments import STARTER, Experiment, load_experiment
from tools.repro import dvc_json

Summary = dict[str, dict[str, Any]]
"""A summary.json."""

_COLUMNS = {
    "validation.accuracy": "Val. acc.",
    "validation.f1_negative": "Val. F1",
    "accuracy": "Test acc.",
    "f1_negative": "Test F1",
    "tuned.f1_negative": "Tuned F1",
}


def show(arguments: Sequence[str]) -> None:
    """`dvc exp show` has a column for every parameter and score. Here each trial lists only what it changed."""
    parser = argparse.ArgumentParser(prog="./run show")
    parser.add_argument("name", nargs="?", default=STARTER, metavar="NAME", help="an experiment")
    experiment = load_experiment(parser.parse_args(arguments).name)
    workspace, *commits = dvc_json(ROOT, "exp", "show")
    head = commits[0] if commits else workspace
    head_params, head_scores = _recorded(head, experiment)
    print(f"{head['name'] or head['rev'][:7]}\n{_table(head_scores)}")
    for name, revision in [*_trials(head), ("workspace", workspace)]:
        params, scores = _recorded(revision, experiment)
        changes = [f"{key}={value}" for key, value in params.items() if head_params.get(key) != value]
        moved = {run: own for run, own in scores.items() if head_scores.get(run) != own}
        if params and (changes or moved):
            print(f"\n{name}: {' '.join(changes) or 'the same parameters'}\n{_table(moved)}")


def scores_of_runs(folders: Mapping[str, Path]) -> str:
    rows = (row for name, folder in folders.items() for row in result_rows(name, read_run(folder), []))
    return _table({row["run"]: summary_of(row) for row in rows if row["domain"] is None})


def _trials(commit: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The finished `dvc exp run`s on a commit, oldest first."""
    for trial in reversed(commit["experiments"] or []):
        if (trial["executor"] or {}).get("state") in (None, "success"):
            yield trial["name"], trial["revs"][0]


def _recorded(revision: dict[str, Any], experiment: Experiment) -> tuple[dict[str, Any], Summary]:
    """A revision's parameters by dotted key, and the scores that they lead to. Empty where it has none."""
    files = revision.get("data") or {}
    params_file = (experiment.folder / "params.yaml").relative_to(ROOT)
    params = files.get("params", {}).get(str(params_file), {}).get("data")
    if not params:
        return {}, {}
    # At the root, a trial may have chosen another corpus.
    folders = Folders(params["corpus"]) if experiment.name == STARTER else experiment.params.folders
    (flat,) = pd.json_normalize(params).to_dict("records")
    metrics = {Path(name): file.get("data", {}) for name, file in files["metrics"].items()}
    return flat, {
        path.stem: scores for path, scores in sorted(metrics.items()) if path.parent == folders.metrics / BY_RUN
    }


def _table(summary: Summary) -> str:
    if not summary:
        return "No new scores."
    table = pd.json_normalize(list(summary.values())).set_axis(list(summary)).reindex(columns=list(_COLUMNS))
    return table.rename(columns=_COLUMNS).to_string(float_format="%.2f", na_rep="")
