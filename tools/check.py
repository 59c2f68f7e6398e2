"""./run check: whether a fresh run gives the committed results."""

import argparse
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from lifesent.errors import LifesentError
from lifesent.methods.neural.base import NeuralMethod
from lifesent.methods.table import method_class
from lifesent.research.results.sheets import RESULTS, SCORES, Row, Sheet
from tools import ROOT, has_been_run, recipe_stages
from tools.experiments import STARTER, Experiment, load_experiment
from tools.generate import stale_files
from tools.lock import departures_from_lock, stale_stages
from tools.repro import in_scratch, side_by_side

TOLERANCE = 0.1
"""Points, on every score of a method without a network."""
NETWORK_TOLERANCE = 3.5
"""Points of mean accuracy, which is two of the starter's test reviews: other processors round a network differently."""
_KEYS = {RESULTS: ("run", "domain"), SCORES: ("run", "domain", "fold", "seed")}
_TO_POINTS = {"ece": 100}


def check(experiment: Experiment, fold: int | None = None) -> None:
    """Run afresh, with no cache or memo, in a scratch folder, and compare with the committed metrics."""
    if fold is not None and fold not in experiment.params.folds:
        raise LifesentError(f"{experiment.name} has no fold {fold}. Choose among {experiment.params.folds}.")
    outdated = [f"{path.relative_to(ROOT)} is stale" for path in stale_files(experiment)]
    if experiment.name == STARTER:
        _require_none(outdated or stale_stages(ROOT), "Run ./run, and commit dvc.yaml, dvc.lock and metrics/.")
    else:
        check_record(experiment.name)
        _require_none(outdated, "Run ./run generate.")
        experiment = quick_part(experiment, fold)
    runs = experiment.params.runs
    networks = [name for name, run in runs.items() if _has_network(run.method)]
    exact = [name for name in runs if name not in networks]
    committed = ROOT / experiment.params.folders.metrics
    with tempfile.TemporaryDirectory() as scratch:
        side_by_side(experiment.params, in_scratch(Path(scratch), experiment.values))
        fresh = scratch / experiment.params.folders.metrics
        differences = compare(committed, fresh, TOLERANCE, exact, fold) if exact else []
        differences += network_differences(committed, fresh, networks)
    _require_none(differences, f"If the change is meant, run the experiment again and commit {committed}.")
    print(f"{len(runs)} {'run agrees' if len(runs) == 1 else 'runs agree'} with {committed.relative_to(ROOT)}.")


def check_record(name: str) -> None:
    """Stop unless the named pipeline's lock holds today's parameters and the committed metrics."""
    if not has_been_run(name):
        raise LifesentError(f"{name} has never been run, so there is nothing to check. ./run {name} runs it.")
    _require_none(departures_from_lock(name), f"Restore those, or run ./run {name} and commit what it writes.")


def quick_part(experiment: Experiment, fold: int | None) -> Experiment:
    """The experiment with its quick runs alone, or without any, with one network on one fold."""
    params = experiment.params
    runs = {name: params.run(name) for name in params.runs}
    tested = [name for name, run in runs.items() if fold is None or fold in (run.folds or ())]
    if not tested:
        raise LifesentError(f"No run of {experiment.name} has fold {fold}. Leave out --fold.")
    quick = [name for name in tested if not _has_network(runs[name].method) and runs[name].method != "lsc"]
    if quick:
        return _only(experiment, quick, fold, vectors={"source": "none"})
    # An overlay lists its slowest runs first.
    quickest = tested[-1]
    return _only(experiment, [quickest], (runs[quickest].folds or params.folds)[0] if fold is None else fold)


def network_differences(committed: Path, fresh: Path, runs: list[str]) -> list[str]:
    old, new = SCORES.read(committed), SCORES.read(fresh)
    differences = []
    for run in runs:
        now = [row for row in new if row["run"] == run]
        folds = {row["fold"] for row in now}
        before = [row for row in old if row["run"] == run and row["fold"] in folds]
        was, is_now = (fmean(row["accuracy"] for row in rows) if rows else None for rows in (before, now))
        if was is None or is_now is None:
            differences.append(f"{run}: it has no scores to compare")
        elif abs(was - is_now) > NETWORK_TOLERANCE:
            differences.append(f"{run}: mean accuracy was {was:.2f} and is now {is_now:.2f}")
    return differences


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="./run check")
    parser.add_argument("names", nargs="*", default=[STARTER], metavar="NAME", help="an experiment")
    parser.add_argument("--fold", type=int, help="run and compare this fold alone")
    options = parser.parse_args(arguments)
    for name in options.names:
        if name == recipe_stages.FOLDER.name:
            check_record(name)
            print("The packaged model and its scores are those that its lock records. It was not trained again.")
        else:
            check(load_experiment(name), options.fold)


def _has_network(method: str) -> bool:
    return method == "lifelong-encoder" or issubclass(method_class(method), NeuralMethod)


def _only(experiment: Experiment, runs: list[str], fold: int | None, **changes: Any) -> Experiment:
    """The experiment with these runs alone. Curves and transfer are not compared, so they are not run."""
    values = experiment.values
    folds = {} if fold is None else {"folds": [fold]}
    kept = {name: {**values["runs"][name], **folds, "orders": 0, "labels": [], "shares": []} for name in runs}
    return Experiment(experiment.name, {**values, **folds, "runs": kept, "evaluation": {}, "report": {}, **changes})


def _require_none(differences: list[str], remedy: str) -> None:
    if differences:
        raise LifesentError("\n".join([*differences[:20], f"{len(differences)} in all. {remedy}"]))


def compare(
    committed: Path, fresh: Path, tolerance: float, runs: Collection[str] | None = None, fold: int | None = None
) -> list[str]:
    """One line for each difference between two metrics folders; none if they agree.

    Scores may differ by `tolerance` points, and counts and names not at all. With `runs` or `fold`, only their rows
    are compared.
    """
    if not tolerance >= 0:
        raise LifesentError(f"The tolerance is {tolerance}. Give a number of points that is 0 or more.")
    differences = []
    for sheet in _KEYS if fold is None else [SCORES]:
        before, after = (_rows(sheet, folder, runs, fold) for folder in (committed, fresh))
        found = {row["run"] for row in (*before.values(), *after.values())}
        differences += [f"{sheet.name}: run {run!r} is in neither folder" for run in runs or () if run not in found]
        if not found and not runs:
            differences.append(f"{sheet.name}: there is no row to compare")
        # A run's scores on the folds that all share depend on which other runs there are.
        columns = [column for column in sheet.columns if runs is None or not column.startswith("shared_")]
        for key in before | after:
            if key not in after or key not in before:
                differences.append(f"{key} is {'missing from' if key in before else 'only in'} the fresh results")
                continue
            for column in columns:
                old, new = before[key][column], after[key][column]
                if not _agree(old, new, tolerance / _TO_POINTS.get(column, 1)):
                    differences.append(f"{key}: {column} was {old!r} and is now {new!r}")
    return differences


def _rows(sheet: Sheet, folder: Path, runs: Collection[str] | None, fold: int | None) -> dict[str, Row]:
    rows = {}
    for row in sheet.read(folder):
        if (runs is None or row["run"] in runs) and (fold is None or row["fold"] == fold):
            names = ("mean over domains" if row[key] is None else f"{key} {row[key]!r}" for key in _KEYS[sheet])
            key = f"{sheet.name}: {', '.join(names)}"
            if key in rows:
                raise LifesentError(f"In {folder}, {key} occurs twice. Run the evaluate stage again.")
            rows[key] = row
    return rows


def _agree(old: object, new: object, tolerance: float) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        return abs(old - new) <= tolerance + 1e-9
    return old == new
