"""`lifesent report` on a file, as a whole process, beside `predict` on the same file."""

import csv
import os
import sys
import tempfile
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.common import Figures, run_command
from lifesent.corpus.review import NEGATIVE, POSITIVE, SourceReview
from lifesent.research.corpora.catalogue import read_public
from tools import ROOT

REVIEWS, ENCODED_REVIEWS = 100_000, 12_000
ROUNDS = 3
FIRST_DAY, DAYS = date(2023, 1, 1), 730
_STARS = {NEGATIVE: 1, None: 3, POSITIVE: 5}


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        export = write_export(folder / "export.csv", range(REVIEWS))

        def best(verb: str, output: str) -> Figures:
            rounds = [run_lifesent(verb, export, "-o", folder / output) for _ in range(ROUNDS)]
            return min(rounds, key=lambda run: run["seconds"])

        predict, report = best("predict", "out.csv"), best("report", "out.html")
        runs = {"megabytes": export.stat().st_size / 2**20, "predict": predict, "small": report}
        runs["accurate"] = _accurate(folder)
    return {"report": runs | {"over_predict": ratio(report, predict)}}


def _accurate(folder: Path) -> Figures:
    def report(reviews: int) -> Figures:
        export = write_export(folder / "encoded.csv", range(reviews))
        return run_lifesent("report", export, "--accurate", "-o", folder / "out.html")

    # The first run downloads the encoders.
    report(100)
    return report(ENCODED_REVIEWS)


def write_export(path: Path, ids: range) -> Path:
    """Real reviews, repeated as needed, with an id, their kind as the product and a date within two years."""
    reviews = _reviews()
    days = np.random.default_rng(ids.start).integers(DAYS, size=len(ids)).tolist()
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("review_id", "date", "product", "stars", "text"))
        for number, day in zip(ids, days, strict=True):
            review = reviews[number % len(reviews)]
            writer.writerow(
                (f"r{number}", FIRST_DAY + timedelta(day), review.domain, _STARS[review.label], review.text)
            )
    return path


def run_lifesent(*arguments: object) -> Figures:
    """With processor time too, which other work on the machine moves far less than the wall clock."""
    before = os.times()
    # `python -m` looks for the package in the folder that it is run in, before anywhere else.
    figures = run_command([sys.executable, "-m", "lifesent", *arguments], ROOT / "src")
    after = os.times()
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    return figures | {"processor_seconds": spent}


def ratio(run: Figures, other: Figures) -> Figures:
    return {kind: run[kind] / other[kind] for kind in ("seconds", "processor_seconds")}


@cache
def _reviews() -> Sequence[SourceReview]:
    reviews = list(read_public("wide", sample=None, seed=0))
    return [reviews[place] for place in np.random.default_rng(0).permutation(len(reviews))]
