"""Multinomial naive Bayes with negation marking."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from lifesent.corpus.review import Review
from lifesent.methods.bayes.count_tables import Memory, add_up
from lifesent.methods.bayes.counting_method import CountingMethod, CountingSettings, Smoothing
from lifesent.methods.contract import Task
from lifesent.methods.decision import sigmoid


class NaiveBayesSettings(CountingSettings):
    smoothing: Smoothing = 1.0


class NaiveBayes(CountingMethod[NaiveBayesSettings]):
    """One classifier from the summed tables of the task's domains."""

    Settings = NaiveBayesSettings
    supported = ("alone", "pooled")
    sequential = False

    def fit(self, task: Task) -> Self:
        self.memory_ = Memory()
        return self.remember(task)

    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        vocabulary = self.memory_.vocabulary
        table = add_up(self._tables().values(), len(vocabulary))
        bags = self._features(reviews)
        weights = np.log(table.ratios(self.settings.smoothing))
        return sigmoid(table.prior + bags.sum(weights, bags.columns_in(vocabulary)))
