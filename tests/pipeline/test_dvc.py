"""The pipeline under DVC. One project is built once, and each test changes a copy of it."""

import json

import pytest

from support.project import Project, starter_rows, write_rows
from tools.check import stale_stages

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("dvc")]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("project"))
    assert len(project.repro()) == 12
    project.commit()
    return project


@pytest.fixture
def project(built, tmp_path):
    return built.copy(tmp_path / "copy")


def test_a_second_run_does_nothing(built):
    assert built.repro() == set()
    assert built.run("git", "status", "--porcelain") == ""
    assert "index.html" in built.run("dvc", "plots", "show")


def test_a_tsn_parameter_reruns_only_tsn_and_metrics_diff_shows_it(project):
    project.change(methods={"tsn": {"learning_rate": 0.00001}})
    assert project.repro() == {"train@tsn", "evaluate", "report"}
    changed = json.loads(project.run("dvc", "metrics", "diff", "--json"))["metrics/starter/summary.json"]
    assert {key.partition(".")[0] for key in changed} == {"tsn"}


def test_the_minimum_support_reruns_nothing_before_mining_and_no_run_that_ignores_it(project):
    project.change(patterns={"min_support": 19})
    assert project.repro("evaluate") == {
        "mine_patterns",
        "assemble_knowledge",
        "trace_inputs",
        "train@blan",
        "evaluate",
    }


def test_editing_a_method_reruns_only_its_runs(project):
    with (project.folder / "src/lifesent/methods/bayes/nb.py").open("a") as file:
        file.write("# An edit.\n")
    assert project.repro("evaluate") == {"trace_inputs", "train@nb", "evaluate"}


def test_adding_or_editing_a_domain_preprocesses_and_refits_only_that_one(project):
    header, *rows = starter_rows()
    added = [["kites", f"Kite number {number} flew well.", "positive"] for number in range(5)]
    for table, reused in ((added + rows, 6), (added[1:] + rows, 6)):
        write_rows(project.folder / "data/starter/reviews.csv", [header, *table])
        assert project.run("dvc", "repro", "fit_bayes").count(f"Domains: 1 computed, {reused} reused") == 2


def test_a_bad_parameter_stops_the_first_stage(project):
    project.change(split={"seed": 1}, methods={"tsn": {"pie": 0.5}})
    output = project.run("dvc", "repro", fails=True)
    assert "methods.tsn.pie: unknown key. Did you mean pi?" in output
    assert output.count("Running stage") == 1
    assert "Traceback" not in output


def test_a_stale_lock_is_found_in_a_fresh_clone(built, tmp_path):
    built.run("git", "clone", "-q", ".", str(tmp_path / "clone"))
    clone = Project(tmp_path / "clone")
    assert stale_stages(clone.folder) == []
    clone.change(bayes={"min_count": 2})
    for name in ("src/lifesent/methods/neural/tsn.py", "metrics/starter/summary.json"):
        with (clone.folder / name).open("a") as file:
            file.write("\n")
    stale = "\n".join(stale_stages(clone.folder))
    for change in ("fit_bayes: params.yaml", "trace_inputs: src/lifesent/methods", "evaluate: metrics/starter/summary"):
        assert change in stale


def test_a_users_corpus_is_watched_and_stays_out_of_git_and_of_experiments(project):
    rows = starter_rows()[1:]
    table = [
        ["domain", "text", "rating"],
        *([name, f"Secret {text}", 5 if label == "positive" else 1] for name, text, label in rows),
    ]
    write_rows(project.folder / "shop.csv", table[:201])
    project.change(corpus="shop", corpora={"shop": {"source": {"path": "shop.csv"}, "text": {}}})
    project.run("dvc", "exp", "run", "--name", "mine", "download")
    ref = project.run("git", "for-each-ref", "--format=%(refname)", "refs/exps/*/*/mine").strip()
    tracked = project.run("git", "ls-tree", "-r", "--name-only", ref).split()
    assert "params.yaml" in tracked
    assert [name for name in tracked if "shop" in name or name.startswith("data/linked/corpus/0")] == []
    project.run("git", "check-ignore", "metrics/shop/results.csv")
    project.run("git", "check-ignore", "reports/shop/index.html")
    assert project.repro("download") == set()
    write_rows(project.folder / "shop.csv", table)
    assert project.repro("download") == {"download"}


def test_a_named_experiment_leaves_the_project_and_other_metrics_as_they_were(project):
    (project.folder / "experiments").mkdir()
    (project.folder / "experiments/starter-quick.yaml").write_text(
        "about: a test\ntime: 1 min\nparams:\n"
        "  runs: {first: {method: nb, setting: alone}, second: {method: lnb, setting: knowledge}}\n"
    )
    project.run("python", "-m", "tools", "starter-quick", LIFESENT_WORKERS="2")
    assert project.run("git", "status", "--porcelain").splitlines() == ["?? experiments/", "?? metrics/starter/quick/"]
    assert list(json.loads((project.folder / "metrics/starter/quick/summary.json").read_text())) == ["first", "second"]


def test_a_dvc_remote_shares_the_cache(project, tmp_path):
    project.run("dvc", "remote", "add", "--default", "team", str(tmp_path / "remote"))
    project.run("dvc", "push")
    project.commit()
    project.run("git", "clone", "-q", ".", str(tmp_path / "clone"))
    clone = Project(tmp_path / "clone")
    clone.run("dvc", "pull")
    assert (clone.folder / "reports/starter/index.html").is_file()
    assert clone.repro() == set()
