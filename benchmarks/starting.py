"""Commands that should feel instant, beside a Python that only imports scikit-learn."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import Figures, best_seconds
from tools import ROOT


def measure() -> Figures:
    def python(*arguments: str) -> str:
        return subprocess.run([sys.executable, *arguments], cwd=ROOT, check=True, capture_output=True, text=True).stdout

    python("-m", "dvc", "repro")
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "ten.csv")
        file.write_bytes(b"".join((ROOT / "data/starter/reviews.csv").read_bytes().splitlines(keepends=True)[:11]))
        contenders = {
            "predict_ten_reviews_seconds": partial(python, "-m", "lifesent", "predict", str(file)),
            "idle_dvc_repro_seconds": partial(python, "-m", "dvc", "repro"),
            "import_scikit_learn_seconds": partial(python, "-c", "import sklearn.svm"),
        }
        return {"starting": best_seconds(contenders)}
