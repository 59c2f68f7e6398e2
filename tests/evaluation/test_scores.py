import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import accuracy_score, f1_score

from lifesent.evaluation.scores import calibration_error, reliability, score


@pytest.mark.parametrize(("positive_rate", "predicted_rate"), [(0.8, 0.6), (1, 1), (1, 0.5), (0, 0), (0, 1)])
def test_scores_equal_scikit_learns(positive_rate, predicted_rate):
    labels, predicted = (np.random.default_rng(0).random((2, 60)) < [[positive_rate], [predicted_rate]]).astype(int)
    f1 = f1_score(labels, predicted, labels=[0, 1], average=None, zero_division=0)
    macro = f1_score(labels, predicted, average="macro")
    assert score(labels, predicted) == pytest.approx(100 * np.array([accuracy_score(labels, predicted), *f1, macro]))


@pytest.mark.parametrize("classes", [(3, 3), (3, 2), (2, 3)])
def test_macro_f1_is_over_the_classes_that_occur_or_are_predicted(classes):
    labels, predicted = np.random.default_rng(0).integers(classes, size=(60, 2)).T
    expected = accuracy_score(labels, predicted), f1_score(labels, predicted, average="macro")
    assert score(labels, predicted)[[0, 3]] == pytest.approx(100 * np.array(expected))


def test_reliability_equals_scikit_learns():
    random = np.random.default_rng(0)
    p_positive = random.beta(0.4, 0.2, 500)
    labels = (random.random(500) < p_positive).astype(int)
    _, sizes, predicted, observed = zip(*reliability(labels, p_positive), strict=True)
    np.testing.assert_allclose([observed, predicted], calibration_curve(labels, p_positive, n_bins=15))
    assert sum(sizes) == 500


def test_calibration_error_by_hand():
    # Two reviews at 0.1 with one positive miss by 0.4; three at 1.0 with two positives miss by a third.
    error = calibration_error(np.array([0, 1, 1, 1, 0]), np.array([0.1, 0.1, 1, 1, 1]))
    assert error == pytest.approx((2 * 0.4 + 3 / 3) / 5)
