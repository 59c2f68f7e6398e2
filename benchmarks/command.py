"""`lifesent predict` from file to file, as a whole process, beside the fastText command and scikit-learn."""

import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.common import Figures, best_runs, best_seconds, run_command, run_lifesent, shuffled_corpus, write_csv
from lifesent.corpus.review import SourceReview
from lifesent.errors import LifesentError
from lifesent.reading import open_reviews
from lifesent.research.corpora.catalogue import read_public
from lifesent.research.corpora.pins import pinned
from lifesent.storage.fetching import fetch

REVIEWS, FEWER_REVIEWS, TRAINING_REVIEWS = 200_000, 50_000, 10_000
ROUNDS = 2
COPIES = 3
"""Of the reviews in a larger file, which shows whether memory grows."""
EXPORTS = ("wide/threads", "wide/yelp", "wide/clothing")
"""Reviews as people typed them, with emoji and markup. The two corpora are tokenised, and too few."""


def measure() -> Figures:
    if not shutil.which("fasttext"):
        raise LifesentError("This needs the fasttext command. On Debian or Ubuntu: apt install fasttext")
    dsc24 = shuffled_corpus("dsc24")
    train, fewer = dsc24[:TRAINING_REVIEWS], [review.text for review in dsc24[-FEWER_REVIEWS:]]
    with tempfile.TemporaryDirectory() as scratch:
        beside_scikit_learn = _beside_scikit_learn(train, fewer, Path(scratch))
        beside_fasttext = _beside_fasttext(train, _mixed_texts(dsc24), Path(scratch))
    return {"command": {"fasttext": beside_fasttext, "scikit_learn": beside_scikit_learn}}


def _mixed_texts(dsc24: Sequence[SourceReview]) -> list[str]:
    texts = [review.text for review in (*dsc24, *read_public("amazon20", sample=None, seed=0))]
    for folder in EXPORTS:
        (export,) = pinned(folder).values()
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

    def on_one_thread() -> Figures:
        output = _labelled(table).read_bytes()
        with patch.dict(os.environ, LIFESENT_WORKERS="1"):
            run = _predict(table)
        if _labelled(table).read_bytes() != output:
            raise LifesentError("The output depends on the number of threads.")
        return run

    theirs = partial(run_command, [*fasttext, lines], output=folder / "labels.txt")
    contenders: dict[str, Callable[[], Figures]] = {
        "peer": theirs,
        "ours": partial(_predict, table),
        "one_thread": on_one_thread,
    }
    peer, ours, one_thread = best_runs(contenders, ROUNDS).values()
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
    peer, ours = best_seconds({"peer": lambda: svm.predict(texts), "ours": lambda: _predict(table)}, ROUNDS).values()
    return {"peer": {"seconds": peer}, "ours": {"seconds": ours}, "ratio": peer / ours}


def _as_line(text: str) -> str:
    return " ".join(text.lower().split()) + "\n"


def _write_table(texts: Sequence[str], folder: Path) -> Path:
    return write_csv(folder / "reviews.csv", ("id", "text"), enumerate(texts))


def _labelled(table: Path) -> Path:
    return table.with_name("labelled.csv")


def _predict(table: Path) -> Figures:
    return run_lifesent("predict", table, "-o", _labelled(table))
