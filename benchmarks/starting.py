"""Commands that should feel instant, beside release 0.2.0 and a Python that only imports scikit-learn."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import Figures, best_seconds, run_python, write_ten_reviews
from tools import ROOT
from tools.releases import LATEST

ROUNDS = 5


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        # Whole clones, because DVC loads every experiment's pipeline even when it reproduces the starter.
        head = _reproduced("HEAD", Path(scratch, "head"))
        release = _reproduced(LATEST, Path(scratch, "release"))
        file = write_ten_reviews(Path(scratch))
        contenders = {
            "predict_ten_reviews_seconds": partial(run_python, head, "-m", "lifesent", "predict", file),
            "idle_dvc_repro_seconds": partial(run_python, head, "-m", "dvc", "repro"),
            "release_idle_dvc_repro_seconds": partial(run_python, release, "-m", "dvc", "repro"),
            "import_scikit_learn_seconds": partial(run_python, head, "-c", "import sklearn.svm"),
        }
        seconds = best_seconds(contenders, ROUNDS)
    over_release = seconds["idle_dvc_repro_seconds"] / seconds["release_idle_dvc_repro_seconds"]
    return {"starting": seconds | {"idle_dvc_repro_over_release": over_release}}


def _reproduced(commit: str, clone: Path) -> Path:
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
    run_python(clone, "-m", "dvc", "repro")
    return clone
