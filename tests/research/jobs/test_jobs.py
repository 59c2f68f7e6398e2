"""The stages without DVC: the same results wherever and however often the jobs run."""

import csv
import io
import json
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pyarrow.parquet as pq
import pytest

from lifesent.corpus.tables import CorpusFolder
from lifesent.methods.table import load
from lifesent.research.results.sheets import RESULTS
from lifesent.storage.checksums import hash_path
from lifesent.storage.file_names import file_stem
from stages.params import read_yaml
from support.project import ROOT, RUNS, Project, starter_rows, write_rows

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("jobs")]

BUILD = "data/build/starter"
EARLY_STAGES = ("download", "preprocess", "fit_bayes", "mine_patterns", "assemble_knowledge", "vectors")
ALL_RUNS = {
    **RUNS,
    "lnb": {"method": "lnb", "setting": "knowledge", "orders": 1, "labels": [0, 20]},
    "lifelong": {"method": "lifelong-linear", "setting": "knowledge"},
}
# One interpreter for several stages saves importing PyTorch for each.
IN_ONE_PROCESS = """
import runpy, sys
for stage, *arguments in [command.split() for command in sys.argv[1:]]:
    sys.argv[1:] = arguments
    runpy.run_module(f"stages.{stage}", run_name="__main__")
"""
TRAINING = [f"train {name}" for name in ALL_RUNS]


def build(project, stages, prelude="", **variables):
    return project.run("python", "-c", prelude + IN_ONE_PROCESS, *stages, **variables)


def hashes(project, pattern):
    return {
        path.relative_to(project.folder): hash_path(path) for path in sorted((project.folder / BUILD).glob(pattern))
    }


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("project"), ALL_RUNS)
    build(project, [*EARLY_STAGES, *TRAINING])
    return project


@pytest.fixture
def blank(built, tmp_path):
    project = built.copy(tmp_path / "copy")
    for folder in (BUILD, ".cache"):
        shutil.rmtree(project.folder / folder)
    return project


def test_saved_models_reload_and_give_the_saved_predictions(built):
    reviews = {one.row: one for _, one in CorpusFolder(built.folder / BUILD / "prepared").reviews("novels")}
    for name, run in ALL_RUNS.items():
        folder = built.folder / BUILD / "runs" / name
        saved = pq.read_table(
            folder / "predictions.parquet", filters=[("domain", "=", "novels"), ("budget", "=", "all")]
        )
        model = load(folder / "models" / ("pooled" if run["setting"] == "pooled" else file_stem("novels")))
        predicted = model.predict_proba([reviews[row] for row in saved["row"].to_pylist()])
        assert len(predicted) == 20
        assert predicted == pytest.approx(saved["p_positive"].to_numpy(), abs=1e-5)


def test_every_output_is_the_same_for_another_hash_seed_and_worker_count(built, blank):
    spread = "import stages, lifesent.corpus.tables as tables; tables._SMALL_BYTES = 0"
    build(blank, [*EARLY_STAGES, *TRAINING], spread, PYTHONHASHSEED="2", LIFESENT_WORKERS="2")
    assert hashes(blank, "*/*") == hashes(built, "*/*")


def test_changing_test_rows_changes_nothing_that_is_fitted(built, blank):
    corpus = CorpusFolder(built.folder / BUILD / "prepared")
    tested = {one.text for name in corpus.domains for tenth, one in corpus.reviews(name) if tenth == 0}
    rows = [
        [name, f"Zebra zebra zebra {text[::-1]}" if text in tested else text, label]
        for name, text, label in starter_rows()
    ]
    write_rows(blank.folder / "data/starter/reviews.csv", rows)
    build(blank, [*EARLY_STAGES, *TRAINING])
    for fitted in ("bayes", "patterns", "knowledge", "vectors", "runs/*/models"):
        assert hashes(blank, fitted) == hashes(built, fitted) != {}
    assert hashes(blank, "runs/nb/predictions.parquet") != hashes(built, "runs/nb/predictions.parquet")


def test_a_lone_domain_is_not_trained_again_when_another_is_added(blank):
    blank.change(runs={"alone": {"method": "blan", "setting": "alone"}})
    kept = starter_rows()[:201]
    for rows, pieces in ((kept, "2 computed, 0 reused"), (starter_rows()[:301], "1 computed, 2 reused")):
        write_rows(blank.folder / "data/starter/reviews.csv", rows)
        shutil.rmtree(blank.folder / BUILD, ignore_errors=True)
        assert f"Pieces of alone: {pieces}" in build(blank, [*EARLY_STAGES, "train alone"])


def test_a_gpu_reuses_nothing_from_the_cpu_and_its_jobs_take_seats(built, tmp_path):
    project = built.copy(tmp_path / "copy")
    gpu = "import stages; from lifesent.methods.contract import Method; Method.gpus = lambda self: {3: 'GPU'}"
    assert "0 computed, 1 reused" in build(project, ["train nb"])
    assert "1 computed, 0 reused" in build(project, ["train nb"], gpu)
    assert [path.name for path in project.folder.glob(".cache/gpus/*/*")] == ["3-0.lock"]


def test_bfloat16_reuses_nothing_from_float32_and_is_recorded(built, tmp_path):
    project = built.copy(tmp_path / "copy")
    rounding = "import stages; from lifesent.methods.contract import Method; Method.trains_in_bfloat16 = lambda _: True"
    assert "1 computed, 0 reused" in build(project, ["train nb"], rounding)
    for folder, used in ((built.folder, False), (project.folder, True)):
        assert json.loads((folder / BUILD / "runs/nb/run.json").read_bytes())["trained_in_bfloat16"] is used


def test_training_needs_no_dvc_nltk_mlxtend_or_gensim(built, tmp_path):
    bare = built.copy(tmp_path / "copy")
    absent = "import sys; sys.modules.update(dict.fromkeys(['dvc', 'nltk', 'mlxtend', 'gensim', 'numba']))"
    assert "6 computed" in build(bare, ["train blan", "train tsn"], absent, LIFESENT_MEMO="off")


@pytest.mark.parametrize("tiny_domains", [[], ["../up", "=1+1", "酒店"]])
def test_a_lone_domain_and_tiny_oddly_named_ones_reach_the_metrics(blank, tiny_domains):
    rows = [[name, f"Fine, number {number} of {name}.", "positive"] for name in tiny_domains for number in range(2)]
    write_rows(blank.folder / "data/starter/reviews.csv", [*starter_rows()[:41], *rows])
    build(blank, [*EARLY_STAGES, *TRAINING, "evaluate"])
    found = RESULTS.read(blank.folder / "metrics/starter")
    assert {row["domain"] for row in found if row["run"] == "blan"} == {"cameras", *tiny_domains, None}


def finished_pieces(project):
    return len(list(project.folder.glob(".cache/memo/train/[0-9a-f]*")))


def start_and_wait_for_a_piece(project, stages):
    command = [sys.executable, "-c", IN_ONE_PROCESS, *stages]
    process = subprocess.Popen(command, cwd=project.folder, env=project.environment)
    while not finished_pieces(project):
        assert process.poll() is None
        time.sleep(0.005)
    return process


def test_a_killed_stage_keeps_its_finished_domains_and_ends_the_same(built, blank):
    process = start_and_wait_for_a_piece(blank, [*EARLY_STAGES, "train blan"])
    process.kill()
    process.wait()
    kept = finished_pieces(blank)
    assert 0 < kept < 6
    assert f"{6 - kept} computed, {kept} reused" in blank.stage("train", "blan")
    assert hashes(blank, "runs/blan") == hashes(built, "runs/blan")


@contextmanager
def cluster(project):
    """A real scheduler and two worker processes on loopback."""
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}
    with distributed.LocalCluster(n_workers=0, **options) as local, distributed.Client(local) as client:
        address = local.scheduler_address
        command = ["dask", "worker", address, "--nthreads", "1", "--host", "127.0.0.1", "--no-nanny", "--no-dashboard"]
        environment = {**project.environment, "PYTHONPATH": str(project.folder / "src")}
        workers = [subprocess.Popen(command, cwd=project.folder.parent, env=environment) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=120)
            yield address, workers, client
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_gives_the_local_results_also_when_a_worker_is_killed(built, blank):
    with cluster(blank) as (address, workers, client):
        blank.change(compute={"scheduler": address})
        process = start_and_wait_for_a_piece(blank, [*EARLY_STAGES, "train blan", "train lnb"])
        assert all(client.processing().values())
        workers[0].kill()
        assert process.wait() == 0
    for output in ("prepared", "knowledge", "vectors", "runs/blan", "runs/lnb"):
        assert hashes(blank, output) == hashes(built, output)


def test_the_guide_to_adding_a_method_and_a_corpus_works_as_written(blank):
    guide = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    method, table_line, _, corpus, params = re.findall(r"```(?:python|csv|yaml)\n(.*?)```", guide, re.DOTALL)
    methods = blank.folder / "src/lifesent/methods"
    (methods / "word_vote.py").write_text(method)
    (methods / "table.py").write_text(
        (methods / "table.py").read_text().replace('    "majority"', table_line + '    "majority"')
    )
    rows = [[name, text, 5 if label == "positive" else 1] for name, text, label in starter_rows()[1:201]]
    write_rows(blank.folder / "data/shop.csv", [*csv.reader(corpus.splitlines()), *rows])
    blank.change(**read_yaml(io.StringIO(params)))
    values = read_yaml(blank.folder / "params.yaml")
    blank.write_params({**values, "runs": read_yaml(io.StringIO(params))["runs"]})

    build(blank, [*EARLY_STAGES, "train word-vote-alone", "train nb-alone", "evaluate"])
    means = {row["run"]: row for row in RESULTS.read(blank.folder / "metrics/shop") if row["domain"] is None}
    assert means["word-vote-alone"]["n_test"] == means["nb-alone"]["n_test"] >= 20
    contract = "from support.contract import *; [check('word-vote', Path(mkdtemp(dir='.'))) for check in CHECKS]"
    imports = "import stages; from pathlib import Path; from tempfile import mkdtemp; "
    blank.run("python", "-c", imports + contract, PYTHONPATH=str(ROOT / "tests"))
