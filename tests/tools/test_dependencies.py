"""The generated files against their sources."""

import pytest

from lifesent.config import merge
from lifesent.research.results.sheets import OPTIONAL, OUTPUT_FILES
from lifesent.storage.checksums import code_files, imports_of
from stages.params import load_params, read_yaml
from support.project import ROOT
from tools import experiment_names, has_been_run
from tools.check import quick_part
from tools.experiments import STARTER, Experiment, load_experiment
from tools.generate import stale_files

STAGES = read_yaml(ROOT / "dvc.yaml")["stages"]


def modules_under(paths):
    files = (file for path in paths for file in ([path] if path.is_file() else path.rglob("*")))
    return {file for file in files if file.suffix == ".py" and file.name != "__init__.py"}


@pytest.mark.parametrize("name", [STARTER, *experiment_names()])
def test_no_generated_file_is_stale(name):
    assert list(stale_files(load_experiment(name))) == [], "Run ./run generate."


def test_an_overlay_that_was_edited_makes_its_files_stale():
    experiment = load_experiment("chinese3")
    edited = Experiment(experiment.name, merge(experiment.values, {"bayes": {"min_count": 99}}))
    assert list(stale_files(edited)) == [experiment.folder / "params.yaml"]


@pytest.mark.parametrize("name", [name for name in STAGES if name not in ("train", "trace_code", "trace_inputs")])
def test_a_stage_lists_exactly_the_modules_that_it_imports(name):
    imported = code_files(*imports_of(ROOT / f"stages/{name}.py"))
    listed = modules_under(ROOT / path for path in STAGES[name]["deps"] if path.startswith("src/"))
    assert listed == modules_under(ROOT / "src" / path for path in imported)


@pytest.mark.parametrize("name", [STARTER, *filter(has_been_run, experiment_names())])
def test_evaluate_declares_the_files_that_it_wrote_and_each_table_has_rows(name):
    experiment = load_experiment(name)
    outs = read_yaml(experiment.folder / "dvc.yaml")["stages"]["evaluate"]["outs"]
    declared = {path.rpartition("/")[2] for out in outs for path in out}
    written = list((ROOT / experiment.params.folders.metrics).iterdir())
    assert declared == {file.name for file in written} >= {*OUTPUT_FILES, "manifest.json"} - OPTIONAL.keys()
    assert [file.name for file in written if len(file.read_bytes().splitlines()) < 2] == []


@pytest.mark.parametrize(
    ("name", "runs", "folds"),
    [
        ("amazon20-gaps", ["nbsvm-bi-pooled", "nbsvm-bi-beta-1"], [0]),
        ("amazon20-frozen", ["lifelong-linear-knowledge"], list(range(10))),
        ("amazon20-blan", ["blan-tuned"], [0]),
    ],
)
def test_a_check_trains_the_quick_runs_or_else_one_network(name, runs, folds):
    params = quick_part(load_experiment(name), fold=None).params
    assert (list(params.runs), params.folds) == (runs, folds)


def test_no_result_is_kept_without_a_lock():
    locked = {ROOT / load_experiment(name).params.folders.metrics for name in filter(has_been_run, experiment_names())}
    assert {results.parent for results in ROOT.glob("metrics/*/*/results.csv")} == locked


def test_the_starter_has_at_most_35_stages():
    assert len(STAGES) - 1 + len(load_params(ROOT / "params.yaml").runs) <= 35
