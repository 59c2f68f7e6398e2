"""Ten reviews from a cold start, beside the first release, which is taken from the repository's history."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import Figures, best_seconds, run_python, write_ten_reviews
from tools import ROOT
from tools.releases import unpack_release

RELEASE = "d8cb461"
ROUNDS = 15


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        unpack_release(RELEASE, folder)
        predict = ("-m", "lifesent", "predict", write_ten_reviews(folder))
        roots = {"release_seconds": folder, "seconds": ROOT}
        seconds = best_seconds({name: partial(run_python, root, *predict) for name, root in roots.items()}, ROUNDS)
    return {"cold_start": seconds | {"share_of_release": seconds["seconds"] / seconds["release_seconds"]}}
