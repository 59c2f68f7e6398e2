"""`lifesent predict` from file to file, as a whole process, beside the fastText command and scikit-learn."""

import csv
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.common import Figures, run_command
from lifesent.corpus.review import SourceReview
from lifesent.errors import LifesentError
from lifesent.reading import open_reviews
from lifesent.research.corpora.catalogue import read_public
from lifesent.storage.fetching import Resource, fetch

REVIEWS, FEWER_REVIEWS, TRAINING_REVIEWS = 200_000, 50_000, 10_000
ROUNDS = 2
COPIES = 3
"""Of the reviews in a larger file, which shows whether memory grows."""
_GITHUB = "https://raw.githubusercontent.com"
EXPORTS = (
    Resource(
        "wide/threads/threads_reviews.csv",
        f"{_GITHUB}/Yes-and/text-analytics-semestral-work/0c4c2ea04e31e7954845bd67192788a4d601bf43/threads_reviews.csv",
        "dbc0e05baef7171f5fd364d80f78ad37522f93802b8a18cee5c3736e4cca2c48",
    ),
    Resource(
        "wide/yelp/yelp.csv.zip",
        f"{_GITHUB}/RWooters/Textclassifier/5aa7c2f5237f245feaae5f45f70991b3a53e17f8/yelp.csv.zip",
        "fc0093d9cdf96e35e1a1b7c3f76297c22959245068c7627ea56bc0891dbd4499",
    ),
    Resource(
        "wide/clothing/Womens Clothing E-Commerce Reviews.csv.zip",
        f"{_GITHUB}/irmakozveren01/Womens-clothing-text-analysis/18e084eca89ca3f0fe66ee29933876c2e8b909af"
        "/Womens%20Clothing%20E-Commerce%20Reviews.csv.zip",
        "a4f0ce0ea78c9ffbda816f6cab9b2b193c2854db0d84a4f0d4126b245359d5d0",
    ),
)
"""Reviews as people typed them, with emoji and markup. The two corpora are tokenised, and too few."""


def measure() -> Figures:
    if not shutil.which("fasttext"):
        raise LifesentError("This needs the fasttext command. On Debian or Ubuntu: apt install fasttext")
    dsc24 = list(read_public("dsc24", sample=None, seed=0))
    dsc24 = [dsc24[place] for place in np.random.default_rng(0).permutation(len(dsc24))]
    train, fewer = dsc24[:TRAINING_REVIEWS], [review.text for review in dsc24[-FEWER_REVIEWS:]]
    with tempfile.TemporaryDirectory() as scratch:
        beside_scikit_learn = _beside_scikit_learn(train, fewer, Path(scratch))
        beside_fasttext = _beside_fasttext(train, _mixed_texts(dsc24), Path(scratch))
    return {"command": {"fasttext": beside_fasttext, "scikit_learn": beside_scikit_learn}}


def _mixed_texts(dsc24: Sequence[SourceReview]) -> list[str]:
    texts = [review.text for review in (*dsc24, *read_public("amazon20", sample=None, seed=0))]
    for export in EXPORTS:
        with open_reviews(fetch(export), labels="ignored") as file:
            for batch in file.batches():
                texts += filter(None, batch.block.column(file.layout.text_column))
    return [texts[place] for place in np.random.default_rng(0).choice(len(texts), REVIEWS, replace=False)]


def _beside_fasttext(train: Sequence[SourceReview], texts: Sequence[str], folder: Path) -> Figures:
    """fastText is handed one lower-case review a line, and writes only its label and probability."""
    training, lines, model = folder / "train.txt", folder / "reviews.txt", folder / "fasttext"
    training.write_text("".join(f"__label__{one.label} {_as_line(one.text)}" for one in train), encoding="utf-8")
    lines.write_text("".join(map(_as_line, texts)), encoding="utf-8")
    settings = ["-wordNgrams", 2, "-epoch", 1, "-thread", 1, "-verbose", 0]
    run_command(["fasttext", "supervised", "-input", training, "-output", model, *settings])
    fasttext = ["fasttext", "predict-prob", model.with_suffix(".bin")]
    table = _write_table(texts, folder)

    runs: dict[str, list[Figures]] = {"peer": [], "ours": [], "one_thread": []}
    for _ in range(ROUNDS):
        runs["peer"].append(run_command([*fasttext, lines], output=folder / "labels.txt"))
        runs["ours"].append(_predict(table))
        output = _labelled(table).read_bytes()
        with patch.dict(os.environ, LIFESENT_WORKERS="1"):
            runs["one_thread"].append(_predict(table))
        if _labelled(table).read_bytes() != output:
            raise LifesentError("The output depends on the number of threads.")
    peer, ours, one_thread = map(_best, runs.values())
    megabytes = table.stat().st_size / 2**20
    return {
        "megabytes": megabytes,
        "larger_file": _predict(_write_table([*texts] * COPIES, folder)),
        "peer": peer | {"loading_seconds": run_command([*fasttext, os.devnull])["seconds"]},
        "ours": ours,
        "ratio": peer["seconds"] / ours["seconds"],
        "one_thread_ratio": peer["seconds"] / one_thread["seconds"],
    }


def _beside_scikit_learn(train: Sequence[SourceReview], texts: Sequence[str], folder: Path) -> Figures:
    """scikit-learn is timed on `predict` alone, with the texts and the model already in memory."""
    svm = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), binary=True), LinearSVC(C=0.5))
    svm.fit([review.text for review in train], [review.label for review in train])
    table = _write_table(texts, folder)
    _predict(table)  # The first large run after installing compiles the loops.
    peer_seconds, runs = [], []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        svm.predict(texts)
        peer_seconds.append(time.perf_counter() - start)
        runs.append(_predict(table))
    ours = _best(runs)
    return {"peer": {"seconds": min(peer_seconds)}, "ours": ours, "ratio": min(peer_seconds) / ours["seconds"]}


def _as_line(text: str) -> str:
    return " ".join(text.lower().split()) + "\n"


def _write_table(texts: Sequence[str], folder: Path) -> Path:
    path = folder / "reviews.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
    return path


def _labelled(table: Path) -> Path:
    return table.with_name("labelled.csv")


def _predict(table: Path) -> Figures:
    return run_command([sys.executable, "-m", "lifesent", "predict", table, "-o", _labelled(table)])


def _best(runs: list[Figures]) -> Figures:
    """The shortest time, and the most memory."""
    return {"seconds": min(run["seconds"] for run in runs), "peak_mb": max(run["peak_mb"] for run in runs)}
