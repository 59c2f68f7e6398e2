"""./run check: which experiments are not fresh, and whether a new run gives the committed results."""

import argparse
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from lifesent.corpus.tables import CorpusFolder
from lifesent.errors import LifesentError
from lifesent.methods.neural.base import NeuralMethod
from lifesent.methods.table import method_class
from lifesent.research.results.sheets import RESULTS, SCORES, Row, Sheet
from lifesent.storage.atomic import write_json
from tools import ROOT, experiment_names, freshness, recipe_stages, short_networks
from tools.experiments import STARTER, Experiment, load_experiment
from tools.generate import stale_files
from tools.repro import in_scratch, side_by_side

TOLERANCE = 0.1
"""Points, on every score of a method without a network."""
PACKAGED = recipe_stages.FOLDER.name
_KEYS = {RESULTS: ("run", "domain"), SCORES: ("run", "domain", "fold", "seed")}
_TO_POINTS = {"ece": 100}


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="./run check")
    parser.add_argument("names", nargs="*", metavar="NAME", help="an experiment")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--fold", type=int, help="run and compare this fold alone")
    mode.add_argument("--fresh", action="store_true", help="train nothing, and fail if an experiment is not fresh")
    mode.add_argument("--record", action="store_true", help="write the short networks' probabilities for its corpus")
    options = parser.parse_args(arguments)
    if options.fresh or not (options.names or options.record):
        stale = list_stale(options.names or [STARTER, *experiment_names()])
        if not options.names and recipe_stages.FOLDER.is_dir() and (reasons := _reasons(PACKAGED)):
            print("The packaged model lags its recipe:", *reasons, sep="\n  ", flush=True)
        if options.fresh:
            if stale:
                raise LifesentError("Run each of those with ./run NAME, and commit its lock and metrics.")
            return
    for name in options.names or [STARTER]:
        if options.record:
            record(load_experiment(name))
        elif name == PACKAGED:
            _require_lock(name, freshness.Staleness(results=freshness.of_packaged_model().results))
            print("The packaged model and its scores are those that its lock records. It was not trained again.")
        else:
            check(load_experiment(name), options.fold)


def list_stale(names: Sequence[str]) -> list[str]:
    """Print and return those that are not fresh."""
    stale = {name: reasons for name in names if (reasons := _reasons(name))}
    for name, reasons in stale.items():
        print(f"{name} is not fresh:", *reasons, sep="\n  ")
    print(f"Fresh: {', '.join(name for name in names if name not in stale) or 'none'}.", flush=True)
    return list(stale)


def check(experiment: Experiment, fold: int | None = None) -> None:
    """Run afresh, with no cache or memo, in a scratch folder, and compare with what is committed."""
    if fold is not None and fold not in experiment.params.folds:
        raise LifesentError(f"{experiment.name} has no fold {fold}. Choose among {experiment.params.folds}.")
    _require_lock(experiment.name, freshness.of_experiment(experiment))
    _require_none([f"{path.relative_to(ROOT)} is stale" for path in stale_files(experiment)], "Run ./run generate.")
    runs = quick_runs(experiment, fold)
    committed = experiment.params.folders.metrics
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        _run(experiment, runs, fold, scratch)
        differences = compare(ROOT / committed, scratch / committed, TOLERANCE, runs, fold) if runs else []
        _require_none(differences, f"If the change is meant, run the experiment again and commit {committed}.")
        if runs:
            print(f"{len(runs)} {'run agrees' if len(runs) == 1 else 'runs agree'} with {committed}.", flush=True)
        if others := [name for name in experiment.params.runs if name not in runs]:
            print(f"The scores of these were not compared: {', '.join(others)}.", flush=True)
        if any(_is_network(run.method) for run in experiment.params.runs.values()):
            _check_networks(experiment, scratch)


def record(experiment: Experiment) -> None:
    file = short_networks.committed_file(experiment.params.corpus)
    with tempfile.TemporaryDirectory() as folder:
        _prepare(experiment, Path(folder))
        write_json(file, _short_probabilities(experiment, Path(folder)))
    print(f"Wrote {file.relative_to(ROOT)}.")


def quick_runs(experiment: Experiment, fold: int | None) -> list[str]:
    """The runs that take seconds, and give the same scores on any processor."""
    runs = {name: experiment.params.run(name) for name in experiment.params.runs}
    return [
        name
        for name, run in runs.items()
        if not _is_network(run.method)
        and run.method not in ("lifelong-encoder", "lsc")
        and (fold is None or fold in (run.folds or ()))
    ]


def _reasons(name: str) -> list[str]:
    if name == PACKAGED:
        return freshness.of_packaged_model().reasons()
    try:
        return freshness.of_experiment(load_experiment(name)).reasons()
    except LifesentError as error:
        # One overlay that cannot be read must not hide the others.
        return [str(error)]


def _require_lock(name: str, staleness: freshness.Staleness) -> None:
    """Only the starter is quick enough to run after every edit. For the rest, a check is how newer code is judged."""
    reasons = (staleness if name == STARTER else replace(staleness, code=[])).reasons()
    if reasons:
        remedy = f"Run ./run {name}, and commit its lock and metrics."
        raise LifesentError("\n  ".join([f"{name} is not what its dvc.lock records:", *reasons]) + f"\n{remedy}")


def _run(experiment: Experiment, runs: list[str], fold: int | None, scratch: Path) -> None:
    """The starter whole, so that every stage is tried. Of any other experiment, only what is compared."""
    if experiment.name == STARTER:
        side_by_side(experiment.params, in_scratch(scratch, experiment.values))
    elif runs:
        part = _only(experiment, runs, fold)
        run_stages = in_scratch(scratch, part.values)
        side_by_side(part.params, run_stages, runs)
        run_stages(["evaluate"], part.params.compute.cores)
    else:
        _prepare(experiment, scratch)


def _prepare(experiment: Experiment, scratch: Path) -> None:
    in_scratch(scratch, experiment.values)(["download", "preprocess"], experiment.params.compute.cores)


def _check_networks(experiment: Experiment, scratch: Path) -> None:
    file, command = short_networks.committed_file(experiment.params.corpus), f"./run check {experiment.name} --record"
    if not file.is_file():
        print(f"No network was checked, as this corpus has no probabilities yet. {command} writes them.")
        return
    fresh = _short_probabilities(experiment, scratch)
    _require_none(short_networks.differences(file, fresh), f"If the change is meant, run {command} and commit.")
    print(f"{len(fresh)} short networks agree with {file.relative_to(ROOT)}.")


def _short_probabilities(experiment: Experiment, scratch: Path) -> short_networks.Probabilities:
    params = experiment.params
    return short_networks.probabilities(CorpusFolder(scratch / params.folders.build / "prepared"), params.entry.text)


def _is_network(method: str) -> bool:
    return issubclass(method_class(method), NeuralMethod)


def _only(experiment: Experiment, runs: list[str], fold: int | None) -> Experiment:
    """The experiment with these runs alone. Curves, transfer and pairs are not compared, so they are not run."""
    values = experiment.values
    folds = {} if fold is None else {"folds": [fold]}
    kept = {name: {**values["runs"][name], **folds, "orders": 0, "labels": [], "shares": []} for name in runs}
    evaluation = experiment.params.evaluation.model_dump(include={"resamples", "confidence", "seed"})
    return Experiment(experiment.name, {**values, **folds, "runs": kept, "evaluation": evaluation})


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
