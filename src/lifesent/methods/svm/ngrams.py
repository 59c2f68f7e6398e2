"""Binary unigram and bigram features, and the SVM that is fitted on them. A bigram is one integer, never a string."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lifesent.methods.bayes.bags import NO_COLUMN, Bags, distinct_pairs, number
from lifesent.storage.bundle import State


@dataclass(frozen=True)
class Presence:
    """Review `rows[i]` holds feature `columns[i]`. The pairs are distinct, and sorted by row and then by column."""

    shape: tuple[int, int]
    rows: np.ndarray
    columns: np.ndarray

    def sum(self, values: np.ndarray) -> np.ndarray:
        """For each review, the total of the `values` of its pairs."""
        return np.bincount(self.rows, values, self.shape[0]).astype(np.float64)


@dataclass(frozen=True)
class Ngrams:
    """A fixed set of features: the words take the first columns, and the bigrams the rest."""

    vocabulary: dict[str, int]
    bigrams: np.ndarray
    """In ascending order, each bigram's first column times the number of words, plus its second column."""

    @classmethod
    def learn(cls, bags: Bags, *, bigrams: bool) -> tuple[Self, Presence]:
        """Every feature of these reviews, and which review holds which."""
        rows, keys = _bigrams(bags.rows, bags.ids, len(bags.words)) if bigrams else (bags.rows[:0], bags.ids[:0])
        distinct, places = np.unique(keys, return_inverse=True)
        ngrams = cls(number(bags.words), distinct)
        return ngrams, ngrams._presence(bags.size, bags.rows, bags.ids, rows, places)

    def find(self, bags: Bags) -> Presence:
        """Which of these reviews holds which feature. Other words and bigrams are left out."""
        ids = bags.columns_in(self.vocabulary)[bags.ids]
        rows, keys = _bigrams(bags.rows, ids, len(self.vocabulary))
        places = np.searchsorted(self.bigrams, keys)
        found = places < len(self.bigrams)
        found[found] = self.bigrams[places[found]] == keys[found]
        known = ids != NO_COLUMN
        return self._presence(bags.size, bags.rows[known], ids[known], rows[found], places[found])

    def alphabetical(self) -> tuple[Self, np.ndarray]:
        """The same features with their words sorted, and the column that each had before.

        Saved in reading order, the words would spell out the first review.
        """
        words = sorted(self.vocabulary)
        old_columns = np.array([self.vocabulary[word] for word in words], dtype=np.int64)
        new_columns = np.argsort(old_columns)
        first, second = np.divmod(self.bigrams, max(len(words), 1))
        bigrams = new_columns[first] * len(words) + new_columns[second]
        order = np.argsort(bigrams)
        return type(self)(number(words), bigrams[order]), np.concatenate([old_columns, len(words) + order])

    def get_state(self) -> State:
        return {"words": list(self.vocabulary), "bigrams": self.bigrams}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(number(state["words"]), state["bigrams"])

    def _presence(
        self, size: int, word_rows: np.ndarray, words: np.ndarray, bigram_rows: np.ndarray, bigrams: np.ndarray
    ) -> Presence:
        rows = np.concatenate([word_rows, bigram_rows])
        columns = np.concatenate([words, len(self.vocabulary) + bigrams])
        return Presence((size, len(self.vocabulary) + len(self.bigrams)), *distinct_pairs(rows, columns))


def _bigrams(rows: np.ndarray, ids: np.ndarray, words: int) -> tuple[np.ndarray, np.ndarray]:
    """The review and the key of each pair of neighbouring known words."""
    first, second = ids[:-1], ids[1:]
    pairs = (rows[:-1] == rows[1:]) & (first != NO_COLUMN) & (second != NO_COLUMN)
    return rows[1:][pairs], (first * words + second)[pairs]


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
