"""Prediction from raw text, beside fastText and scikit-learn."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.common import Figures, amazon20, as_typed, best_seconds
from lifesent.corpus.review import Review, labels_of
from lifesent.evaluation.scores import METRICS, score
from lifesent.methods.contract import Method, Task, log_odds
from lifesent.methods.decision import best_threshold, fit_logistic, sigmoid
from lifesent.methods.table import create

Scorer = Callable[[list[Review]], np.ndarray]


def measure() -> Figures:
    train, validation, test = ([*map(as_typed, amazon20(part))] for part in ("train", "validation", "test"))
    linear = create("lifelong-linear").fit(Task(train, validation))
    fasttext = _fasttext(train, validation)
    svm = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), binary=True), LinearSVC(C=0.5, class_weight="balanced"))
    svm.fit(_texts(train), labels_of(train))

    texts, ready = _texts(train), list(map(_tokens, train))
    seconds = best_seconds(
        {
            "lifelong-linear": partial(_predict, linear, texts),
            "fastText": partial(fasttext.predict, ready),
            "scikit-learn": partial(svm.predict, texts),
        },
        repeats=5,
    )
    rates = {name: len(texts) / spent for name, spent in seconds.items()}
    scores = {
        "lifelong-linear": _mean_scores(test, linear.predict(test)),
        "fastText": _tuned_scores(partial(_fasttext_scores, fasttext), validation, test),
        "scikit-learn": _tuned_scores(lambda reviews: svm.decision_function(_texts(reviews)), validation, test),
    }
    rows = [{"name": name, "reviews_per_second": rates[name], **scores[name]} for name in scores]
    return {"speed_and_accuracy": rows}


def _predict(model: Method[Any], texts: list[str]) -> np.ndarray:
    return model.predict(model.read(texts, "GPS"))


def _texts(reviews: list[Review]) -> list[str]:
    return [review.text for review in reviews]


def _tokens(review: Review) -> str:
    return " ".join(review.tokens)


def _fasttext(train: list[Review], validation: list[Review]) -> Any:
    """With bigrams, and the better of two training lengths on the validation reviews."""
    import fasttext

    def validation_f1(model: Any) -> float:
        return _tuned_scores(partial(_fasttext_scores, model), validation, validation)["f1_negative"]

    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "train.txt")
        shuffled = (train[index] for index in np.random.default_rng(0).permutation(len(train)))
        file.write_text("".join(f"__label__{one.label} {_tokens(one)}\n" for one in shuffled), encoding="utf-8")
        settings = {"wordNgrams": 2, "lr": 0.5, "thread": 1, "verbose": 0}
        models = (fasttext.train_supervised(str(file), epoch=epochs, **settings) for epochs in (5, 15))
        return max(models, key=validation_f1)


def _fasttext_scores(model: Any, reviews: list[Review]) -> np.ndarray:
    labels, chances = model.predict(list(map(_tokens, reviews)), k=2)
    return log_odds(np.array([p[names.index("__label__1")] for names, p in zip(labels, chances, strict=True)], float))


def _tuned_scores(peer: Scorer, validation: list[Review], test: list[Review]) -> dict[str, float]:
    """A peer's scores, with its threshold chosen as ours are."""
    held_out, labels = peer(validation), labels_of(validation)
    slope, intercept = fit_logistic(held_out, labels, prior=np.array([1.0, 0.0]))
    threshold = best_threshold(sigmoid(slope * held_out + intercept), labels)
    return _mean_scores(test, (sigmoid(slope * peer(test) + intercept) >= threshold).astype(np.int64))


def _mean_scores(reviews: list[Review], predicted: np.ndarray) -> dict[str, float]:
    domains, labels = np.array([review.domain for review in reviews]), labels_of(reviews)
    each = [score(labels[domains == name], predicted[domains == name]) for name in np.unique(domains)]
    return dict(zip(METRICS[:2], np.mean(each, axis=0).tolist(), strict=False))
