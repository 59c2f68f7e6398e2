"""The generated files against their sources."""

import json

import pytest

from lifesent.config import merge
from lifesent.methods.table import create
from lifesent.research.jobs.trace import code_used
from lifesent.research.results.sheets import BY_RUN, OPTIONAL, OUTPUT_FILES
from recipes.by_run import by_run
from stages.params import read_yaml
from stages.traces import stage_code
from support.project import ROOT, Project
from tools import experiment_names, has_been_run, is_generated
from tools.check import quick_runs
from tools.experiments import STARTER, Experiment, load_experiment
from tools.generate import stale_files, stale_packaged_files


@pytest.mark.parametrize("name", [STARTER, *filter(is_generated, experiment_names())])
def test_no_generated_file_is_stale(name):
    assert list(stale_files(load_experiment(name))) == [], "Run ./run generate."


def test_the_packaged_models_pipeline_is_not_stale():
    assert list(stale_packaged_files()) == [], "Run ./run generate."


@pytest.mark.parametrize("name", [STARTER, "amazon20"])
def test_one_stage_watches_all_the_code_and_each_other_one_its_own_checksums(name):
    experiment = load_experiment(name)
    stages = read_yaml(experiment.folder / "dvc.yaml")["stages"]
    watched = [ROOT / path for path in stages.pop("trace_code")["deps"]]
    for code in stage_code(experiment.params).values():
        assert all(any(map((ROOT / "src" / file).is_relative_to, watched)) for file in code["files"])
    for stage in stages.keys() - {"train"}:
        code = [path for path in stages[stage]["deps"] if path.startswith(("src", "stages")) or "/code/" in path]
        assert [path.rpartition("/")[2] for path in code] == [f"{stage}.json"]


@pytest.mark.parametrize("name", list(filter(has_been_run, experiment_names())))
def test_nothing_of_the_analysts_stales_a_public_corpus(name):
    stages = read_yaml(load_experiment(name).folder / "dvc.yaml")["stages"].values()
    watched = [path for stage in stages for path in stage.get("do", stage)["deps"]]
    analysts = [f"src/lifesent/{package}" for package in ("cli", "report", "topics", "analysis", "reading")]
    assert [path for path in watched if path.startswith((*analysts, "requirements"))] == []


def test_a_run_depends_on_no_score_no_plumbing_and_no_other_method():
    code = code_used([create("nb")])
    assert "lifesent.methods.bayes.nb:NaiveBayes" in code["entries"]
    assert "lifesent/methods/bayes/count_tables.py" in code["files"]
    foreign = ("evaluation/", "results/", "compute/", "errors", "reading/", "neural/", "svm/", "lifelong_", "lnb")
    assert [file for file in code["files"] if any(part in file for part in foreign)] == []


def test_an_overlay_that_was_edited_makes_its_files_stale():
    experiment = load_experiment("chinese3")
    edited = Experiment(experiment.name, merge(experiment.values, {"bayes": {"min_count": 99}}))
    assert list(stale_files(edited)) == [experiment.folder / "params.yaml"]


def test_evaluate_declares_the_files_that_it_wrote_and_each_table_has_rows():
    experiment = load_experiment(STARTER)
    outs = read_yaml(experiment.folder / "dvc.yaml")["stages"]["evaluate"]["outs"]
    declared = {path.rpartition("/")[2] for out in outs for path in out}
    written = list((ROOT / experiment.params.folders.metrics).iterdir())
    assert declared == {file.name for file in written} >= {*OUTPUT_FILES, "manifest.json"} - OPTIONAL.keys()
    assert [file.name for file in written if file.is_file() and len(file.read_bytes().splitlines()) < 2] == []


def test_the_packaged_models_files_by_run_follow_from_its_scores():
    files = (ROOT / "metrics/packaged" / BY_RUN).iterdir()
    assert {file.stem: json.loads(file.read_bytes()) for file in files} == by_run(ROOT)


@pytest.mark.slow
def test_dvc_metrics_show_fits_a_wide_terminal_and_has_every_experiment():
    shown = Project(ROOT).run("dvc", "metrics", "show")
    assert "WARNING" not in shown
    assert max(len(line.rstrip()) for line in shown.splitlines()) <= 240
    assert all(file.relative_to(ROOT).as_posix() in shown for file in ROOT.glob(f"metrics/**/{BY_RUN}/*"))


def test_a_check_trains_no_network_no_encoder_and_no_lsc():
    experiment = load_experiment("amazon20")
    methods = {experiment.params.runs[name].method for name in quick_runs(experiment, fold=0)}
    assert methods >= {"nb", "lnb", "tfidf-svm", "lifelong-linear"}
    assert methods.isdisjoint({"blan", "nblan", "han", "lifelong-encoder", "lsc"})


def test_no_result_is_kept_without_a_lock():
    locked = {ROOT / load_experiment(name).params.folders.metrics for name in filter(has_been_run, experiment_names())}
    assert {results.parent for results in ROOT.glob("metrics/*/*/results.csv")} == locked
