import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from lifesent.methods.decision import best_threshold, fit_logistic, sigmoid

RANDOM = np.random.default_rng(0)
SCORES = RANDOM.normal(1, 2, (20_000, 2))
P_POSITIVE = sigmoid(SCORES @ [1.5, 0.2] + 1)
LABELS = (RANDOM.random(len(SCORES)) < P_POSITIVE).astype(int)


def test_stacking_equals_scikit_learn_when_the_prior_is_weak():
    peer = LogisticRegression(C=1e9, tol=1e-9).fit(SCORES, LABELS)
    assert fit_logistic(SCORES, LABELS, np.zeros(3), 1e-9) == pytest.approx(
        [*peer.coef_[0], *peer.intercept_], abs=1e-3
    )


def test_without_rows_the_prior_and_the_default_stand():
    assert fit_logistic(SCORES[:0], LABELS[:0], np.array([0.5, 0.5, 0])).tolist() == [0.5, 0.5, 0]
    assert best_threshold(P_POSITIVE[:3], np.ones(3)) == 0.5


def test_the_threshold_reaches_the_best_f1_of_calibrated_scores():
    def f1(threshold):
        return f1_score(LABELS, threshold <= P_POSITIVE, pos_label=0)

    assert f1(best_threshold(P_POSITIVE, LABELS)) > max(map(f1, np.linspace(0.3, 0.9, 13))) - 0.003
