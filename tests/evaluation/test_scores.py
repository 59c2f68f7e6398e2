import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import accuracy_score, f1_score

from lifesent.evaluation.scores import calibration_error, reliability, score
from lifesent.research.results import transfer


@pytest.mark.parametrize(("positive_rate", "predicted_rate"), [(0.8, 0.6), (1, 1), (1, 0.5), (0, 0), (0, 1)])
def test_scores_equal_scikit_learns(positive_rate, predicted_rate):
    labels, predicted = (np.random.default_rng(0).random((2, 60)) < [[positive_rate], [predicted_rate]]).astype(int)
    f1 = f1_score(labels, predicted, labels=[0, 1], average=None, zero_division=0)
    assert score(labels, predicted) == pytest.approx(100 * np.array([accuracy_score(labels, predicted), *f1]))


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


AFTER = np.array([[60.0, 40, 30], [68, 70, 50], [62, 64, 90]])
ALONE = np.array([60.0, 55, 81])


def test_transfer_on_a_matrix_worked_by_hand():
    assert transfer.forward_transfer(AFTER, ALONE) == (15 + 9) / 2
    assert transfer.backward_transfer(AFTER) == (2 - 6) / 2
    assert transfer.forgetting(AFTER) == (6 + 6) / 2
    assert transfer.zero_shot(AFTER) == (40 + 50) / 2
    assert transfer.final_score(AFTER) == 72


def test_a_score_from_before_a_domain_was_learned_cannot_be_forgotten():
    after = AFTER.copy()
    after[0, 1] = 99
    assert transfer.forgetting(after) == transfer.forgetting(AFTER)


def test_transfer_leaves_out_a_domain_without_test_reviews():
    after = AFTER.copy()
    after[:, 1] = np.nan
    assert transfer.forward_transfer(after, ALONE) == 9
    assert transfer.backward_transfer(after) == 2
    assert transfer.forgetting(after) == 6
