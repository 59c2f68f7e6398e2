"""Commands that should feel instant, beside a Python that only imports scikit-learn."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import Figures, best_seconds, run_python, write_ten_reviews
from tools import ROOT

ROUNDS = 5


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        # A whole clone, because DVC loads every experiment's pipeline even when it reproduces the starter.
        head = _reproduced(Path(scratch, "head"))
        file = write_ten_reviews(Path(scratch))
        contenders = {
            "predict_ten_reviews_seconds": partial(run_python, head, "-m", "lifesent", "predict", file),
            "idle_dvc_repro_seconds": partial(run_python, head, "-m", "dvc", "repro"),
            "import_scikit_learn_seconds": partial(run_python, head, "-c", "import sklearn.svm"),
        }
        seconds = best_seconds(contenders, ROUNDS)
    return {"starting": seconds}


def _reproduced(clone: Path) -> Path:
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    run_python(clone, "-m", "dvc", "repro")
    return clone
