"""The pipeline under DVC. One project is built once, and each test changes a copy of it."""

import json
import re

import pytest

from stages.params import read_yaml
from support.project import RUNS, Project, starter_rows, write_rows

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("dvc")]

BLAN_ALONE = {"method": "blan", "setting": "alone"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("project"), {**RUNS, "blan-alone": BLAN_ALONE})
    assert len(project.repro()) == 14
    project.commit()
    return project


@pytest.fixture
def project(built, tmp_path):
    return built.copy(tmp_path / "copy")


def runs_due(project):
    """Asking DVC is much quicker than training them."""
    return {stage for stage in json.loads(project.run("dvc", "status", "--json")) if stage.startswith("train@")}


def test_a_second_run_does_nothing(built):
    assert built.repro() == set()
    assert built.run("git", "status", "--porcelain") == ""
    assert "index.html" in built.run("dvc", "plots", "show")


def test_a_tsn_parameter_reruns_only_tsn_and_metrics_diff_shows_it(project):
    project.change(methods={"tsn": {"learning_rate": 0.00001}})
    assert project.repro("evaluate") == {"trace_code", "trace_inputs", "train@tsn", "evaluate"}
    changed = json.loads(project.run("dvc", "metrics", "diff", "--json"))
    assert list(changed) == ["metrics/starter/by-run/tsn.json"]


def test_the_minimum_support_reruns_nothing_before_mining_and_no_run_that_ignores_it(project):
    project.change(patterns={"min_support": 19})
    assert project.repro("trace_inputs") == {"mine_patterns", "assemble_knowledge", "trace_inputs"}
    assert runs_due(project) == {"train@blan"}


def test_naive_bayes_does_not_wait_for_knowledge_or_vectors(built):
    needed = re.findall(r'"([\w@-]+)"', built.run("dvc", "dag", "--dot", "train@nb"))
    assert set(needed) == {"download", "preprocess", "trace_code", "train@nb"}


def test_editing_a_method_reruns_only_its_runs(project):
    with (project.folder / "src/lifesent/methods/bayes/nb.py").open("a") as file:
        file.write("# An edit.\n")
    assert project.repro("trace_inputs") == {"trace_code"}
    assert runs_due(project) == {"train@nb"}


NEW_METHOD = """
from lifesent.methods.majority import Majority


class Another(Majority):
    pass
"""


def test_a_new_method_a_new_score_another_reader_and_the_analysts_report_train_nothing(project):
    library = project.folder / "src/lifesent"

    def stages_run_after(*appended):
        for name, text in appended:
            with (library / name).open("a") as file:
                file.write(text)
        return project.repro("evaluate")

    with (project.folder / "requirements.txt").open("a") as file:
        file.write("for-analysts==1.0\n")
    assert "Generated" not in project.run("python", "-m", "tools", "generate")
    assert stages_run_after(("report/answer.py", "# An edit.\n")) == set()

    table = library / "methods/table.py"
    entry = '    "another": "lifesent.methods.another:Another",\n'
    table.write_text(table.read_text().replace('    "nb": ', f'{entry}    "nb": '))
    edits = [
        ("methods/another.py", NEW_METHOD),
        ("evaluation/scores.py", "\n\ndef new_score() -> float:\n    return 0.0\n"),
        ("reading/formats/xlsx.py", "# An edit.\n"),
    ]
    assert stages_run_after(*edits) == {"trace_code", "download", "evaluate"}


def test_changing_a_methods_entry_in_the_table_reruns_its_runs(project):
    with (project.folder / "src/lifesent/methods/bayes/lnb.py").open("a") as file:
        file.write("\n\nfrom lifesent.methods.bayes.nb import NaiveBayes\n\n\nclass Other(NaiveBayes):\n    pass\n")
    table = project.folder / "src/lifesent/methods/table.py"
    table.write_text(table.read_text().replace("bayes.nb:NaiveBayes", "bayes.lnb:Other"))
    assert project.repro("train@nb") == {"trace_code", "train@nb"}


def test_adding_or_editing_a_domain_preprocesses_and_refits_only_that_one(project):
    header, *rows = starter_rows()
    added = [["kites", f"Kite number {number} flew well.", "positive"] for number in range(5)]
    for table, reused in ((added + rows, 6), (added[1:] + rows, 6)):
        write_rows(project.folder / "data/starter/reviews.csv", [header, *table])
        assert project.run("dvc", "repro", "fit_bayes").count(f"Domains: 1 computed, {reused} reused") == 2


def test_a_trial_may_take_away_the_runs_that_fill_a_table(project):
    project.write_params({**read_yaml(project.folder / "params.yaml"), "runs": {"nb": RUNS["nb"]}})
    command = read_yaml(project.folder / "dvc.yaml")["stages"]["evaluate"]["cmd"]
    project.run(*command.split())
    assert len((project.folder / "metrics/starter/comparisons.csv").read_text().splitlines()) == 1
    assert not (project.folder / "metrics/starter/curves.csv").exists()


def test_a_bad_parameter_stops_the_first_stage(project):
    project.change(split={"seed": 1}, methods={"tsn": {"pie": 0.5}})
    output = project.run("dvc", "repro", fails=True)
    assert "methods.tsn.pie: unknown key. Did you mean pi?" in output
    assert output.count("Running stage") == 1
    assert "Traceback" not in output


def append(project, *names):
    for name in names:
        with (project.folder / name).open("a") as file:
            file.write("\n")


def staleness(project):
    return project.run("python", "-m", "tools", "check", "--fresh", "starter", fails=True).splitlines()[1:-2]


def test_a_fresh_clone_is_stale_only_for_what_can_change_a_result(built, tmp_path):
    built.run("git", "clone", "-q", ".", str(tmp_path / "clone"))
    clone = Project(tmp_path / "clone")
    append(clone, "src/lifesent/methods/bayes/lsc.py", "src/lifesent/research/page/drawing.py")
    assert clone.run("python", "-m", "tools", "check", "--fresh") == "Fresh: starter.\n"

    append(clone, "src/lifesent/methods/neural/tsn.py")
    assert staleness(clone) == ["  code changed: trace_inputs, train@tsn"]

    clone.change(bayes={"min_count": 2}, runs={"new": {"method": "nb", "setting": "alone"}})
    append(clone, "data/starter/reviews.csv", "metrics/starter/by-run/nb.json")
    assert staleness(clone) == [
        "  never run: train@new",
        "  parameters changed: bayes, runs",
        "  code changed: trace_inputs",
        "  input files changed: data/starter/reviews.csv",
        "  committed results changed: metrics/starter/by-run",
    ]


def test_a_run_that_was_trained_again_but_not_scored_is_not_fresh(project):
    project.change(methods={"nb": {"smoothing": 0.5}})
    project.repro("train@nb")
    assert staleness(project) == ["  not run since an earlier stage was: evaluate"]
