"""NBSVM (Wang and Manning 2012): an SVM on naive Bayes log-count ratios, drawn back towards naive Bayes."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

import numpy as np
from pydantic import Field

from lifesent.config import Config, Count
from lifesent.corpus.review import NEGATIVE, POSITIVE, Review, labels_of
from lifesent.methods.bayes.bags import NO_COLUMN, Bags, number
from lifesent.methods.bayes.count_tables import CountTable, class_sizes, prior_log_odds
from lifesent.methods.bayes.counting_method import Smoothing
from lifesent.methods.contract import Method, Task
from lifesent.methods.decision import sigmoid
from lifesent.methods.svm.ngrams import Ngrams, Presence, fit_svm, is_learnable
from lifesent.storage.bundle import State

# LIBLINEAR's default for this solver. These features are not normalised, so a tighter one takes many times as long.
TOLERANCE = 0.1


class NbsvmSettings(Config):
    smoothing: Smoothing = 1.0
    c: Annotated[float, Field(gt=0, le=1e6)] = 1.0
    beta: Annotated[float, Field(ge=0, le=1)] = 0.25
    """1 keeps the SVM's weights, and 0 replaces them all by their mean size, which gives naive Bayes."""
    min_count: Count = 1
    """A domain's training reviews lose the words that they hold fewer times than this."""


class NbsvmUnigrams(Method[NbsvmSettings]):
    """An SVM on naive Bayes features. Its probability is the sigmoid of the margin, and is not calibrated."""

    Settings = NbsvmSettings
    bigrams: ClassVar[bool] = False

    def fit(self, task: Task) -> Self:
        bags, labels = Bags.of(task.train), labels_of(task.train)
        if self.settings.min_count > 1:
            bags = _without_rare_words(bags, task.train, self.settings.min_count)
        ngrams, presence = Ngrams.learn(bags, bigrams=self.bigrams)
        if is_learnable(presence, labels):
            weights, self.intercept_ = self._learn(presence, labels), 0.0
        else:
            weights, self.intercept_ = np.zeros(presence.shape[1]), prior_log_odds(class_sizes(labels))
        self.ngrams_, columns = ngrams.alphabetical()
        self.weights_ = weights[columns].astype(np.float32)
        return self

    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        bags = Bags.of(reviews)
        if self.settings.min_count > 1:
            # As in training, the neighbours of a word that is taken out form a bigram.
            bags = bags.only(bags.columns_in(self.ngrams_.vocabulary) != NO_COLUMN)
        presence = self.ngrams_.find(bags)
        return sigmoid(self.intercept_ + presence.sum(self.weights_[presence.columns]))

    def get_state(self) -> State:
        return {**self.ngrams_.get_state(), "weights": self.weights_, "intercept": self.intercept_}

    def set_state(self, state: State) -> None:
        self.ngrams_, self.weights_, self.intercept_ = Ngrams.from_state(state), state["weights"], state["intercept"]

    def _learn(self, presence: Presence, labels: np.ndarray) -> np.ndarray:
        """The weight of each feature's presence: its log-count ratio times its interpolated SVM weight."""
        settings, sides = self.settings, labels[presence.rows]
        counts = [
            np.bincount(presence.columns[sides == side], minlength=presence.shape[1]) for side in (NEGATIVE, POSITIVE)
        ]
        log_ratios = np.log(CountTable(np.stack(counts), class_sizes(labels)).ratios(settings.smoothing))
        values = log_ratios[presence.columns]
        weights, _ = fit_svm(
            presence, values, labels, c=settings.c, balanced=False, intercept=False, tolerance=TOLERANCE, seed=self.seed
        )
        return log_ratios * ((1 - settings.beta) * np.abs(weights).mean() + settings.beta * weights)


class NbsvmBigrams(NbsvmUnigrams):
    bigrams = True


def _without_rare_words(bags: Bags, reviews: Sequence[Review], min_count: int) -> Bags:
    numbers = number(dict.fromkeys(review.domain for review in reviews))
    domains = np.array([numbers[review.domain] for review in reviews], dtype=np.int64)
    _, places, counts = np.unique(domains[bags.rows] << 32 | bags.ids, return_inverse=True, return_counts=True)
    frequent = counts[places] >= min_count
    shorter = Bags(bags.size, bags.words, bags.rows[frequent], bags.ids[frequent])
    return shorter.only(np.bincount(shorter.ids, minlength=len(bags.words)) > 0)
