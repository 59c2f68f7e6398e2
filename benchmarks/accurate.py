"""`lifesent predict --accurate` from file to file, as a whole process, beside Hugging Face's default pipeline."""

import csv
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import CORES, Figures, run_lifesent, write_csv
from lifesent.corpus.review import CLASS_NAMES, Review
from lifesent.research.corpora.catalogue import read_public
from lifesent.text.encoders.wording import detokenised
from recipes.linear import shuffled
from recipes.peers import default_pipeline, distilbert
from recipes.reviews import english
from recipes.samples import polar, split

REVIEWS, FEWER_REVIEWS, PEERS_REVIEWS = 10_000, 2_500, 400
"""Each sample is the start of the one before it. The peer has fewer because it is slow."""


def measure() -> Figures:
    amazon, wide = (split(read_public(name, sample=None, seed=0)) for name in ("dsc24", "wide"))
    # Our model was trained on neither, though some of wide's validation reviews calibrated it.
    return {"accurate": {"amazon": _side_by_side(amazon.test), "wide": _side_by_side(wide.validation)}}


def _side_by_side(reviews: Sequence[Review]) -> Figures:
    reviews = shuffled(english(polar(reviews)))
    with tempfile.TemporaryDirectory() as scratch:
        _predict(reviews[:200], Path(scratch))  # The first use downloads and builds the encoder.
        fewer, ours = (_predict(reviews[:count], Path(scratch)) for count in (FEWER_REVIEWS, REVIEWS))
    peer = _peer(reviews[:PEERS_REVIEWS])
    ratio = ours["reviews_per_second"] / peer["reviews_per_second"]
    return {"ours": ours, "smaller_file": fewer, "peer": peer, "ratio": ratio}


def _predict(reviews: Sequence[Review], folder: Path) -> Figures:
    texts, labelled = (detokenised(review.text) for review in reviews), folder / "labelled.csv"
    table = write_csv(folder / "reviews.csv", ("id", "text"), enumerate(texts))
    run = run_lifesent("predict", table, "--accurate", "-o", labelled)
    with labelled.open(encoding="utf-8", newline="") as file:
        answers = [CLASS_NAMES.index(row["sentiment"]) for row in csv.DictReader(file)]
    return {**_figures(reviews, answers, run["seconds"]), "peak_mb": run["peak_mb"]}


def _peer(reviews: Sequence[Review]) -> Figures:
    """With its default batches of one. It is timed with its model and the texts already in memory."""
    import torch

    torch.set_num_threads(CORES)
    default_pipeline()("A first call loads what it needs.")
    start = time.perf_counter()
    answers = distilbert([detokenised(review.text) for review in reviews], batch_size=1)
    return _figures(reviews, answers, time.perf_counter() - start)


def _figures(reviews: Sequence[Review], answers: Sequence[int], seconds: float) -> Figures:
    """The accuracy is on the rows that both have read."""
    right = [answer == review.label for review, answer in zip(reviews, answers, strict=True)][:PEERS_REVIEWS]
    return {"reviews_per_second": len(reviews) / seconds, "accuracy": 100 * float(np.mean(right))}
