"""`lifesent report` as a whole process, beside `predict` on the same file and beside itself on ten times the rows."""

import csv
import os
import sys
import tempfile
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from benchmarks.common import Figures, run_command
from lifesent.corpus.review import NEGATIVE, POSITIVE, SourceReview
from lifesent.research.corpora.catalogue import read_public

REVIEWS, MANY_REVIEWS = 100_000, 1_000_000
_STARS = {NEGATIVE: 1, None: 3, POSITIVE: 5}


def measure() -> Figures:
    reviews = list(read_public("wide", sample=None, seed=0))
    reviews = [reviews[place] for place in np.random.default_rng(0).permutation(len(reviews))]
    with tempfile.TemporaryDirectory() as scratch:
        export = _write_export(reviews, REVIEWS, Path(scratch))
        megabytes = export.stat().st_size / 2**20
        # The first large run after installing compiles the loops.
        predict = min((_run("predict", export, ".csv") for _ in range(2)), key=lambda run: run["seconds"])
        small = _run("report", export, ".html")
        large = _run("report", _write_export(reviews, MANY_REVIEWS, Path(scratch)), ".html")
    runs = {"megabytes": megabytes, "predict": predict, "small": small, "large": large}
    return {"report": runs | {"over_predict": _ratios(small, predict), "large_over_small": _ratios(large, small)}}


def _write_export(reviews: Sequence[SourceReview], rows: int, folder: Path) -> Path:
    """Real reviews, repeated as needed, with their kind as the product and a date within two years."""
    days = np.random.default_rng(0).integers(730, size=rows).tolist()
    path = folder / "export.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("date", "product", "stars", "text"))
        for review, day in zip(islice(cycle(reviews), rows), days, strict=True):
            writer.writerow((date(2023, 1, 1) + timedelta(day), review.domain, _STARS[review.label], review.text))
    return path


def _run(verb: str, export: Path, suffix: str) -> Figures:
    """With processor time too, which other work on the machine moves far less than the wall clock."""
    before = os.times()
    figures = run_command([sys.executable, "-m", "lifesent", verb, export, "-o", export.with_name(f"out{suffix}")])
    after = os.times()
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    return figures | {"processor_seconds": spent}


def _ratios(run: Figures, other: Figures) -> Figures:
    return {kind: run[kind] / other[kind] for kind in ("seconds", "processor_seconds")}
