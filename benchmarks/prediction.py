"""Prediction from raw text, beside fastText, scikit-learn and MiniLM."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.common import CORES, Figures, amazon20, as_typed, best_seconds, random_vectors
from lifesent.corpus.review import Review, labels_of
from lifesent.evaluation.scores import METRICS, score
from lifesent.evaluation.sheets import SCORES
from lifesent.methods.contract import Task
from lifesent.methods.table import create
from lifesent.text.tokenizer import Tokenizer
from tools import ROOT

MINILM = {"model": "sentence-transformers/all-MiniLM-L6-v2", "max_tokens": 96}
COMMITTED = {
    "blan-plus": (ROOT / "metrics/amazon20/plus", "blan-plus-pooled"),
    "MiniLM-L6": (ROOT / "metrics/amazon20/encoder", "encoder-pooled"),
}
"""Where the networks' scores come from, once their experiments have run."""


def measure() -> Figures:
    train, validation, test = ([*map(as_typed, amazon20(part))] for part in ("train", "validation", "test"))
    linear = create("lifelong-linear").fit(Task(train, validation))
    fasttext = _fasttext(train, validation)
    svm = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), binary=True), LinearSVC(C=0.5, class_weight="balanced"))
    svm.fit([review.text for review in train], labels_of(train))

    texts, ready = [review.text for review in train], list(map(_tokens, train))
    seconds = best_seconds(
        {
            "lifelong-linear": lambda: linear.predict(linear.read(texts, "GPS")),
            "fastText": lambda: fasttext.predict(ready),
            "scikit-learn": lambda: svm.predict(texts),
        }
    )
    rates = {name: len(texts) / spent for name, spent in seconds.items()} | _network_rates(train, test[::8])
    scores = {
        "lifelong-linear": _mean_scores(test, linear.predict(test)),
        "fastText": _mean_scores(test, _fasttext_labels(fasttext, test)),
        "scikit-learn": _mean_scores(test, svm.predict([review.text for review in test])),
        **{name: _committed_scores(folder, run) for name, (folder, run) in COMMITTED.items() if folder.is_dir()},
    }
    return {
        "prediction": {
            "reviews_per_second": rates,
            "linear_over_fasttext": rates["lifelong-linear"] / rates["fastText"],
            "linear_over_scikit_learn": rates["lifelong-linear"] / rates["scikit-learn"],
            "blan_plus_over_minilm": rates["blan-plus"] / rates["MiniLM-L6"],
        },
        "speed_and_accuracy": [{"name": name, "reviews_per_second": rates[name], **scores[name]} for name in scores],
    }


def _network_rates(train: list[Review], timed: list[Review]) -> dict[str, float]:
    """Speed does not depend on the weights, so the networks are hardly trained. Tokenising is timed too."""
    plus = create("blan-plus", {"epochs": 1, "threads": CORES}, tokenizer=Tokenizer(normalise="stem"))
    plus.fit(Task(train[::20], vectors=random_vectors(train)))
    minilm = create("encoder", {**MINILM, "threads": CORES}).fit(Task([]))
    texts = [review.text for review in timed]
    contenders = {
        "blan-plus": lambda: plus.predict(plus.read(texts, "GPS")),
        "MiniLM-L6": lambda: minilm.predict(minilm.read(texts)),
    }
    return {name: len(texts) / spent for name, spent in best_seconds(contenders, repeats=2).items()}


def _tokens(review: Review) -> str:
    return " ".join(review.tokens)


def _fasttext(train: list[Review], validation: list[Review]) -> Any:
    """With bigrams, and the better of two training lengths on the validation reviews."""
    import fasttext

    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "train.txt")
        shuffled = (train[index] for index in np.random.default_rng(0).permutation(len(train)))
        file.write_text("".join(f"__label__{one.label} {_tokens(one)}\n" for one in shuffled), encoding="utf-8")
        settings = {"wordNgrams": 2, "lr": 0.5, "thread": 1, "verbose": 0}
        models = (fasttext.train_supervised(str(file), epoch=epochs, **settings) for epochs in (5, 15))
        return max(
            models, key=lambda model: _mean_scores(validation, _fasttext_labels(model, validation))["f1_negative"]
        )


def _fasttext_labels(model: Any, reviews: list[Review]) -> np.ndarray:
    return np.array([int(labels[0][-1]) for labels in model.predict(list(map(_tokens, reviews)))[0]])


def _mean_scores(reviews: list[Review], predicted: np.ndarray) -> dict[str, float]:
    domains, labels = np.array([review.domain for review in reviews]), labels_of(reviews)
    each = [score(labels[domains == name], predicted[domains == name]) for name in np.unique(domains)]
    return dict(zip(METRICS[:2], np.mean(each, axis=0).tolist(), strict=False))


def _committed_scores(folder: Path, run: str) -> dict[str, float]:
    rows = SCORES.read(folder)
    domains = [row for row in rows if row["run"] == run and row["fold"] == 0 and row["domain"] is not None]
    return {metric: float(np.mean([row[metric] for row in domains])) for metric in METRICS[:2]}
