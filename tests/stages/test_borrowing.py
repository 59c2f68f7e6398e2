"""An experiment that compares a run of its own with one that another experiment trained and committed."""

import re

import pytest

from lifesent.research.results.sheets import COMPARISONS, RESULTS
from support.project import Project

pytestmark = pytest.mark.slow

LENDER = """\
about: Two baselines
time: 1 min
params:
  folds: [0, 1, 2]
  runs:
    nb: {method: nb, setting: pooled}
    lnb: {method: lnb, setting: knowledge}
  evaluation: {comparisons: [[nb, lnb]]}
"""
BORROWER = """\
about: One of them again
time: 1 min
extends: starter-old
params:
  runs:
    mine: {method: nb, setting: pooled}
  evaluation: {comparisons: [[mine, lnb]]}
"""


def test_a_fresh_clone_gets_the_same_interval_without_training_the_borrowed_run(tmp_path):
    project = Project.create(tmp_path / "project", {"nb": {"method": "nb", "setting": "alone"}})
    (project.folder / "experiments").mkdir()
    (project.folder / "experiments/starter-old.yaml").write_text(LENDER)
    project.run("python", "-m", "tools", "starter-old", "evaluate")
    (project.folder / "experiments/starter-new.yaml").write_text(BORROWER)
    project.run("python", "-m", "tools", "generate", "starter-new")
    project.commit()
    project.run("git", "clone", "-q", ".", str(tmp_path / "clone"))
    clone, metrics = Project(tmp_path / "clone"), tmp_path / "clone/metrics/starter"

    output = clone.run("dvc", "repro", "experiments/starter-new/dvc.yaml:evaluate")
    assert "starter-old" not in output
    assert re.findall(r"Running stage '.*train@(.+)'", output) == ["mine"]
    assert COMPARISONS.read(metrics / "new") == [row | {"run": "mine"} for row in COMPARISONS.read(metrics / "old")]
    assert {(row["run"], row["borrowed_from"]) for row in RESULTS.read(metrics / "new")} == {
        ("mine", None),
        ("lnb", "old"),
    }

    (metrics / "old/predictions/lnb.json").write_bytes((metrics / "old/predictions/nb.json").read_bytes())
    assert "borrowed/lnb.json" in clone.run("dvc", "status", "experiments/starter-new/dvc.yaml:evaluate")
