import numpy as np

from lifesent.research.results.transfer import measures

AFTER = np.array([[60.0, 40, 30], [68, 70, 50], [62, 64, 90]])
ALONE = np.array([60.0, 55, 81])


def test_transfer_on_a_matrix_worked_by_hand():
    assert measures(AFTER, ALONE)["forward_transfer"] == (15 + 9) / 2
    assert measures(AFTER, ALONE)["backward_transfer"] == (2 - 6) / 2
    assert measures(AFTER, ALONE)["forgetting"] == (6 + 6) / 2
    assert measures(AFTER, ALONE)["zero_shot"] == (40 + 50) / 2
    assert measures(AFTER, ALONE)["final"] == 72


def test_a_score_from_before_a_domain_was_learned_cannot_be_forgotten():
    after = AFTER.copy()
    after[0, 1] = 99
    assert measures(after, ALONE)["forgetting"] == measures(AFTER, ALONE)["forgetting"]


def test_transfer_leaves_out_a_domain_without_test_reviews():
    after = AFTER.copy()
    after[:, 1] = np.nan
    assert measures(after, ALONE)["forward_transfer"] == 9
    assert measures(after, ALONE)["backward_transfer"] == 2
    assert measures(after, ALONE)["forgetting"] == 6
