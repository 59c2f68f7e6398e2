"""Named experiments and one's own corpus, driven by plain DVC as docs/pipeline.md describes.

The experiment and its trial are those of the tutorial, docs/first-comparison.md, and are run as it has them.
"""

import json
import re
import shlex

import pytest

from support.project import ROOT, Project, starter_rows, write_rows

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("day")]

RUNS = {"nb": {"method": "nb", "setting": "alone"}}
TUTORIAL = (ROOT / "docs/first-comparison.md").read_text(encoding="utf-8")
OVERLAY, FIRST_RUN, TRIAL = re.findall(r"```\w+\n(.*?)```", TUTORIAL, re.DOTALL)
QUICK, METRICS = "experiments/starter-quick", "metrics/starter/quick"
SUMMARY = f"{METRICS}/summary.json"


def follow(project, commands):
    """The output of each command. The tests' own environment stands in for .venv."""
    lines = commands.replace("./run", "python -m tools").replace(". .venv/bin/activate\n", "").splitlines()
    return [project.run(*shlex.split(line), LIFESENT_WORKERS="2") for line in lines]


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A project in which one experiment was run, committed and pushed. The other, `shop`, was never run."""
    project = Project.create(tmp_path_factory.mktemp("project"), RUNS)
    project.change(corpora={"shop": {"source": {"path": "data/shop.csv"}, "text": {}}}, vectors={"source": "none"})
    (project.folder / "experiments").mkdir()
    (project.folder / f"{QUICK}.yaml").write_text(OVERLAY)
    (project.folder / "experiments/shop.yaml").write_text(f"{OVERLAY}  corpus: shop\n")
    project.run("python", "-m", "tools", "generate", "starter-quick")
    project.run("dvc", "remote", "add", "--default", "team", str(tmp_path_factory.mktemp("remote")))
    project.commit()
    _, comparisons, *_ = follow(project, FIRST_RUN)
    assert all(row.endswith(",better") for row in comparisons.splitlines()[1:3])
    assert project.run("git", "status", "--porcelain") == ""
    project.run("dvc", "push", f"{QUICK}/dvc.yaml")
    return project


@pytest.fixture
def clone(published, tmp_path):
    published.run("git", "clone", "-q", ".", str(tmp_path / "clone"))
    return Project(tmp_path / "clone")


def changed_scores(project, *revisions):
    """By the folder of metrics, and then by `RUN.SCORE`."""
    changed, lines = {}, project.run("dvc", "metrics", "diff", "--json", *revisions).splitlines()
    for name, scores in json.loads(next(line for line in lines if line.startswith("{"))).items():
        folder, run = name.removesuffix(".json").split("/by-run/")
        changed.setdefault(folder, {}).update({f"{run}.{score}": change for score, change in scores.items()})
    return changed


def test_an_experiment_adds_only_its_lock_and_metrics_and_a_fresh_clone_can_compare_them(clone):
    added = clone.run("git", "diff", "--name-only", "HEAD~1").split()
    assert [name for name in added if not name.startswith("metrics/starter/quick/")] == [f"{QUICK}/dvc.lock"]
    scores = ("accuracy", "f1_negative")
    kinds = ("", "validation.", "tuned.")
    expected = {f"{run}.{kind}{score}" for run in ("nb-alone", "lnb-knowledge") for kind in kinds for score in scores}
    assert set(changed_scores(clone, "HEAD~1")[METRICS]) == expected


def test_a_pulled_experiment_trains_nothing_until_a_parameter_changes(clone):
    clone.run("dvc", "pull", f"{QUICK}/dvc.yaml")
    assert (clone.folder / "reports/starter/quick/index.html").is_file()
    assert (clone.folder / "data/experiments/starter/quick/runs/nb-alone/models").is_dir()
    assert clone.repro(f"{QUICK}/dvc.yaml") <= {f"{QUICK}/dvc.yaml:trace_code"}

    output, shown, plotted = follow(clone, TRIAL)
    assert set(re.findall(r"Running stage '(.+)'", output)) == {"train@nb-alone", "evaluate"}
    assert "WARNING" not in output
    changed = changed_scores(clone)[METRICS]
    assert {key.partition(".")[0] for key in changed} == {"nb-alone"}
    heading, _, row = shown.split("\n\n")[1].splitlines()
    assert heading == "fairer: methods.nb.smoothing=0.1"
    assert row.split()[::4] == ["nb-alone", f"{changed['nb-alone.f1_negative']['new']:.2f}"]
    assert max(map(len, shown.splitlines())) <= 80

    page = (clone.folder / "dvc_plots/index.html").read_text()
    assert "starter-quick: Accuracy" in page and len(plotted.splitlines()) == 1
    plots = json.loads(clone.run("dvc", "plots", "diff", "--json", "--split", "--targets", "starter-quick/accuracy"))
    ((plot,),) = plots["data"].values()
    bars = {
        row["rev"]: row["accuracy"]
        for row in plot["anchor_definitions"]["<DVC_METRIC_DATA>"]
        if row["run"] == "nb-alone"
    }
    assert [float(bars[rev]) for rev in ("HEAD", "workspace")] == [
        changed["nb-alone.accuracy"][side] for side in ("old", "new")
    ]


def test_the_check_holds_the_metrics_and_parameters_to_the_lock(clone):
    check = ("python", "-m", "tools", "check")
    assert "2 runs agree" in clone.run(*check, "starter-quick")
    assert "never run" in clone.run(*check, "shop", fails=True)
    with (clone.folder / "src/lifesent/methods/neural/blan.py").open("a") as file:
        file.write("# An edit.\n")
    listed = clone.run(*check, "--fresh", fails=True)
    assert "shop is not fresh:\n  never run\n" in listed and "Fresh: starter-quick." in listed
    (clone.folder / SUMMARY).write_text("{}")
    clone.change(methods={"nb": {"smoothing": 0.5}})
    message = clone.run(*check, "starter-quick", fails=True)
    assert f"committed results changed: {METRICS}" in message and "parameters changed: methods.nb" in message


def test_only_the_chosen_runs_are_trained(published, tmp_path):
    project = published.copy(tmp_path / "copy")
    project.change(methods={"nb": {"smoothing": 0.5}, "lnb": {"smoothing": 0.5}})
    output = project.run("python", "-m", "tools", "starter-quick", "--only", "lnb-knowledge")
    assert re.findall(r"Running stage '(.+)'", output) == ["train@lnb-knowledge"]
    assert re.search(r"^lnb-knowledge( +\d+\.\d\d){5}$", output, re.MULTILINE)


def write_shop(project, size):
    rows = [[name, f"Secret {text}", 5 if label == "positive" else 1] for name, text, label in starter_rows()[1:size]]
    write_rows(project.folder / "data/shop.csv", [["domain", "text", "rating"], *rows])


def test_a_users_corpus_can_be_queued_and_compared_and_its_text_stays_out_of_git(clone):
    write_shop(clone, 201)
    released = clone.folder / "metrics/shop/published/summary.json"
    released.parent.mkdir(parents=True)
    released.write_text('{"nb-alone": {"accuracy": 1.0}}')
    clone.commit()
    clone.run("dvc", "exp", "run", "--temp", "--name", "mine", "-S", "corpus=shop", "evaluate")
    assert list(changed_scores(clone, "HEAD", "mine")) == ["metrics/shop"]

    changes = ("-S", "corpus=shop", "-S", "methods.nb.smoothing=0.01")
    clone.run("dvc", "exp", "run", "--queue", "--name", "queued", *changes, "evaluate")
    clone.run("dvc", "exp", "run", "--run-all")
    assert changed_scores(clone, "mine", "queued")["metrics/shop"]

    history = clone.run("git", "log", "--all", "--patch")
    assert "metrics/shop/results.csv" in history
    assert "Secret" not in history
    assert "data/linked/corpus/0" not in history


def test_a_users_corpus_is_watched(clone):
    write_shop(clone, 201)
    clone.change(corpus="shop")
    assert clone.repro("download") == {"trace_code", "download"}
    assert clone.repro("download") == set()
    write_shop(clone, 301)
    assert clone.repro("download") == {"download"}
