"""`lifesent predict --accurate` from file to file, as a whole process, beside Hugging Face's default pipeline."""

import csv
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import CORES, Figures, run_command
from lifesent.corpus.public.table import read_public
from lifesent.corpus.review import CLASS_NAMES, SourceReview
from lifesent.methods.language import not_english
from lifesent.text.encoders.wording import detokenised
from tools.packaged.peers import default_pipeline, distilbert

REVIEWS, FEWER_REVIEWS, PEERS_REVIEWS = 10_000, 2_500, 600
"""Each sample is the start of the one before it. The peer has fewer because it is slow."""


def measure() -> Figures:
    reviews = _unseen_english()
    with tempfile.TemporaryDirectory() as scratch:
        _predict(reviews[:200], Path(scratch))  # The first use downloads and builds the encoder.
        fewer, ours = (_predict(reviews[:count], Path(scratch)) for count in (FEWER_REVIEWS, REVIEWS))
    peer = _peer(reviews[:PEERS_REVIEWS])
    ratio = ours["reviews_per_second"] / peer["reviews_per_second"]
    return {"accurate": {"ours": ours, "smaller_file": fewer, "peer": peer, "ratio": ratio}}


def _unseen_english() -> list[SourceReview]:
    """Of dsc24's test set, which neither model was trained on."""
    test = [review for review in read_public("dsc24", sample=None, seed=0) if review.fixed_test]
    foreign = not_english([review.text for review in test])
    return [test[place] for place in np.random.default_rng(0).permutation(np.flatnonzero(~foreign))]


def _predict(reviews: Sequence[SourceReview], folder: Path) -> Figures:
    table, labelled = folder / "reviews.csv", folder / "labelled.csv"
    with table.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(detokenised(review.text) for review in reviews)])
    run = run_command([sys.executable, "-m", "lifesent", "predict", table, "--accurate", "-o", labelled])
    with labelled.open(encoding="utf-8", newline="") as file:
        answers = [CLASS_NAMES.index(row["sentiment"]) for row in csv.DictReader(file)]
    return {**_figures(reviews, answers, run["seconds"]), "peak_mb": run["peak_mb"]}


def _peer(reviews: Sequence[SourceReview]) -> Figures:
    """With its default batches of one. It is timed with its model and the texts already in memory."""
    import torch

    torch.set_num_threads(CORES)
    default_pipeline()("A first call loads what it needs.")
    start = time.perf_counter()
    answers = distilbert([detokenised(review.text) for review in reviews], batch_size=1)
    return _figures(reviews, answers, time.perf_counter() - start)


def _figures(reviews: Sequence[SourceReview], answers: Sequence[int], seconds: float) -> Figures:
    """The accuracy is on the rows that both have read."""
    right = [answer == review.label for review, answer in zip(reviews, answers, strict=True)][:PEERS_REVIEWS]
    return {"reviews_per_second": len(reviews) / seconds, "accuracy": 100 * float(np.mean(right))}
