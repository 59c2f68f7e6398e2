"""Naive Bayes on the words that χ² ties most closely to the label: the teacher of TSN."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from lifesent.config import Config, Count
from lifesent.corpus.review import NEGATIVE, POSITIVE, Review, labels_of
from lifesent.methods.bayes.bags import Bags, number
from lifesent.methods.bayes.count_tables import CountTable, class_sizes
from lifesent.methods.bayes.counting_method import Smoothing
from lifesent.methods.contract import Method, Task
from lifesent.methods.decision import sigmoid
from lifesent.storage.bundle import State


def chi_square(containing: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """Pearson's χ² of each word's two-by-two table of presence and class; 0 where a row or a column is empty.

    `containing` (2, words) counts the reviews of each class that hold the word, and `documents` (2,) all its reviews.
    """
    containing, documents = containing.astype(np.float64), documents.astype(np.float64)
    total, present = documents.sum(), containing.sum(axis=0)
    difference = containing[POSITIVE] * documents[NEGATIVE] - containing[NEGATIVE] * documents[POSITIVE]
    margins = documents.prod() * present * (total - present)
    return np.divide(total * difference**2, margins, out=np.zeros_like(margins), where=margins > 0)


class ChiSquareSettings(Config):
    features: Count = 2000
    """How many words to keep."""
    smoothing: Smoothing = 1.0


class ChiSquareBayes(Method[ChiSquareSettings]):
    """Naive Bayes on the tokens with the highest χ², punctuation included. In a tie, the one read first wins."""

    Settings = ChiSquareSettings

    def fit(self, task: Task) -> Self:
        bags, labels = Bags.of(task.train), labels_of(task.train)
        documents = class_sizes(labels)
        scores = chi_square(bags.distinct().count_by_class(labels), documents)
        kept = np.zeros(len(scores), dtype=bool)
        kept[np.argsort(-scores, kind="stable")[: self.settings.features]] = True
        places = bags.alphabetical(kept)
        table = CountTable(bags.count_by_class(labels)[:, places], documents)
        self.vocabulary_ = number(bags.words[place] for place in places)
        self.weights_ = np.log(table.ratios(self.settings.smoothing))
        self.prior_ = table.prior
        return self

    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        bags = Bags.of(reviews)
        return sigmoid(self.prior_ + bags.sum(self.weights_, bags.columns_in(self.vocabulary_)))

    def get_state(self) -> State:
        return {"words": list(self.vocabulary_), "weights": self.weights_, "prior": self.prior_}

    def set_state(self, state: State) -> None:
        self.vocabulary_, self.weights_, self.prior_ = number(state["words"]), state["weights"], state["prior"]
