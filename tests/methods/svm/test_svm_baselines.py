"""NBSVM against its formula, and the tf-idf SVM against scikit-learn's pipeline."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from lifesent.corpus.review import NEGATIVE, labels_of
from lifesent.methods.contract import Task, log_odds
from lifesent.methods.decision import best_threshold
from lifesent.methods.table import create, load
from support.word_soup import word_soup

TRAIN, VALIDATION = word_soup("a", 1, 150)[:90], word_soup("a", 1, 150)[90:]
TEST = word_soup("b", 2)


@pytest.mark.parametrize(("name", "bigrams"), [("nbsvm-uni", False), ("nbsvm-bi", True)])
@pytest.mark.parametrize("beta", [0.25, 1])
def test_nbsvm_equals_its_formula(name, bigrams, beta, monkeypatch):
    monkeypatch.setattr("lifesent.methods.svm.nbsvm.TOLERANCE", 1e-6)

    def grams(review):
        return [*review.tokens, *(pairwise(review.tokens) if bigrams else ())]

    vocabulary = list(dict.fromkeys(gram for review in TRAIN for gram in grams(review)))

    def binary(reviews):
        return np.array([[gram in held for gram in vocabulary] for held in map(grams, reviews)], dtype=float)

    f, y = binary(TRAIN), 2 * labels_of(TRAIN) - 1
    p, q = 1 + f[y > 0].sum(axis=0), 1 + f[y < 0].sum(axis=0)
    r = np.log(p / p.sum()) - np.log(q / q.sum())

    def loss_and_gradient(w):
        slack = np.maximum(0, 1 - y * (f * r @ w))
        return w @ w / 2 + slack @ slack, w - 2 * (y * slack) @ (f * r)

    w = minimize(loss_and_gradient, np.zeros(len(r)), jac=True, method="L-BFGS-B", tol=1e-13).x
    expected = binary(TEST) * r @ ((1 - beta) * np.abs(w).mean() + beta * w)
    model = create(name, {"beta": beta}).fit(Task(TRAIN))
    np.testing.assert_allclose(log_odds(model.predict_proba(TEST)), expected, atol=1e-3)


def test_nbsvm_reads_reviews_as_if_rare_words_were_not_there():
    def padded(reviews):
        return [replace(r, sentences=[r.tokens[:1], [f"rare{r.row}"], r.tokens[1:]]) for r in reviews]

    # Each added word occurs twice in all, but only once in each domain.
    pooled = TRAIN + word_soup("c", 3, len(TRAIN))
    plain, with_rare = (create("nbsvm-bi", {"min_count": 2}).fit(Task(train)) for train in (pooled, padded(pooled)))
    np.testing.assert_array_equal(with_rare.predict_proba(padded(VALIDATION)), plain.predict_proba(VALIDATION))


def test_tfidf_svm_equals_scikit_learn():
    pipeline = make_pipeline(
        TfidfVectorizer(binary=True, ngram_range=(1, 2)), LinearSVC(C=0.5, class_weight="balanced", tol=1e-8)
    ).fit([review.text for review in TRAIN], labels_of(TRAIN))
    expected = pipeline.decision_function([review.text for review in TEST])
    model = create("tfidf-svm").fit(Task(TRAIN, VALIDATION))
    np.testing.assert_allclose(model.margins(TEST), expected, atol=1e-3)
    np.testing.assert_array_equal(model.predict(TEST), model.margins(TEST) >= 0)
    assert model.threshold_ == 0.5


def test_c_is_chosen_on_validation_reviews_or_else_is_the_first():
    candidates = [1000.0, 1e-4, 0.3]
    singles = [create("tfidf-svm", {"c": [c]}).fit(Task(TRAIN)) for c in candidates]
    f1 = [f1_score(labels_of(VALIDATION), model.predict(VALIDATION), pos_label=NEGATIVE) for model in singles]
    best = int(np.argmax(f1))
    assert best > 0
    for validation, expected in ((VALIDATION, best), ([], 0)):
        model = create("tfidf-svm", {"c": candidates}).fit(Task(TRAIN, validation))
        np.testing.assert_array_equal(model.margins(TEST), singles[expected].margins(TEST))


def test_tuning_calibrates_and_moves_the_threshold_but_not_the_margins(tmp_path):
    plain = create("tfidf-svm").fit(Task(TRAIN, VALIDATION))
    create("tfidf-svm", {"tune_threshold": True}).fit(Task(TRAIN, VALIDATION)).save(tmp_path)
    tuned, labels = load(tmp_path), labels_of(VALIDATION)

    def log_loss(model):
        return -np.log(np.abs(1 - labels - model.predict_proba(VALIDATION))).sum()

    np.testing.assert_array_equal(tuned.margins(TEST), plain.margins(TEST))
    assert log_loss(tuned) < log_loss(plain)
    assert tuned.threshold_ == best_threshold(tuned.predict_proba(VALIDATION), labels) != 0.5
    assert tuned.fit(Task(TRAIN)).threshold_ == 0.5
