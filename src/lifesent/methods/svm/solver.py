"""The support vector machine behind NBSVM and the tf-idf baseline."""

import numpy as np

from lifesent.methods.svm.ngrams import Presence


def is_learnable(presence: Presence, labels: np.ndarray) -> bool:
    """Whether an SVM can be fitted: it needs both classes and at least one feature."""
    return presence.shape[1] > 0 and len(np.unique(labels)) == 2


def fit_svm(
    presence: Presence,
    values: np.ndarray,
    labels: np.ndarray,
    *,
    c: float,
    balanced: bool,
    intercept: bool,
    tolerance: float,
    seed: int,
) -> tuple[np.ndarray, float]:
    """The weights and intercept that minimise the squared hinge loss with an L2 penalty, by LIBLINEAR's dual solver."""
    from scipy.sparse import csr_matrix
    from sklearn.svm import LinearSVC

    starts = np.searchsorted(presence.rows, np.arange(presence.shape[0] + 1))
    svm = LinearSVC(
        C=c,
        dual=True,
        tol=tolerance,
        max_iter=10_000,
        class_weight="balanced" if balanced else None,
        fit_intercept=intercept,
        random_state=seed,
    ).fit(csr_matrix((values, presence.columns, starts), shape=presence.shape), labels)
    return svm.coef_[0], float(np.ravel(svm.intercept_)[0])
