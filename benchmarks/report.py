"""`lifesent report` on a file, as a whole process, beside `predict` on the same file."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import Figures, best_runs, ratio, run_lifesent, write_export

REVIEWS, ENCODED_REVIEWS = 100_000, 12_000
ROUNDS = 3


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        export, page = write_export(Path(scratch, "export.csv"), range(REVIEWS)), Path(scratch, "out.html")
        predict = partial(run_lifesent, "predict", export, "-o", Path(scratch, "out.csv"))
        runs = best_runs({"predict": predict, "small": partial(run_lifesent, "report", export, "-o", page)}, ROUNDS)
        runs["megabytes"] = export.stat().st_size / 2**20
        # The first run downloads the encoders.
        for reviews in (100, ENCODED_REVIEWS):
            runs["accurate"] = run_lifesent("report", write_export(export, range(reviews)), "--accurate", "-o", page)
    return {"report": runs | {"over_predict": ratio(runs["small"], runs["predict"])}}
