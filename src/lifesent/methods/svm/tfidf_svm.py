"""A linear SVM with balanced class weights on binary unigrams and bigrams, weighted by idf and L2-normalised."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, Self

import numpy as np
from pydantic import Field

from lifesent.config import Config
from lifesent.corpus.review import NEGATIVE, Review, labels_of
from lifesent.methods.bayes.bags import Bags
from lifesent.methods.bayes.count_tables import class_sizes, prior_log_odds
from lifesent.methods.contract import Method, Task
from lifesent.methods.decision import best_threshold, fit_logistic, sigmoid
from lifesent.methods.svm.ngrams import Ngrams, Presence, fit_svm, is_learnable
from lifesent.storage.bundle import State

TOLERANCE = 1e-3
SLOPE = 4.0
"""Log-odds for each unit of margin, before any calibration."""


class TfidfSvmSettings(Config):
    c: Annotated[list[Annotated[float, Field(gt=0, le=1e6)]], Field(min_length=1)] = Field(
        default_factory=lambda: [0.5]
    )
    """Candidates for C. The best F1 of the negative class on the validation reviews wins, and the first on a tie."""
    tune_threshold: bool = False
    """Calibrate the probabilities and choose the threshold on the validation reviews."""


class _Classifier(NamedTuple):
    c: float
    weights: np.ndarray
    intercept: float
    slope: float = SLOPE
    shift: float = 0.0

    def margins(self, presence: Presence, values: np.ndarray) -> np.ndarray:
        return self.intercept + presence.sum(values * self.weights[presence.columns])

    def p_positive(self, margins: np.ndarray) -> np.ndarray:
        return sigmoid(self.slope * margins + self.shift)


class TfidfSvm(Method[TfidfSvmSettings]):
    Settings = TfidfSvmSettings

    def fit(self, task: Task) -> Self:
        self.ngrams_, presence = Ngrams.learn(Bags.of(task.train), bigrams=True)
        containing = np.bincount(presence.columns, minlength=presence.shape[1])
        self.idf_ = (1 + np.log((1 + len(task.train)) / (1 + containing))).astype(np.float32)
        values, labels = self._tfidf(presence), labels_of(task.train)
        held_out, held_out_labels = self._features(task.validation), labels_of(task.validation)

        best_f1 = -1.0
        for c in self.settings.c if task.validation else self.settings.c[:1]:
            classifier, threshold = self._train(presence, values, labels, c), 0.5
            margins = classifier.margins(*held_out)
            if self.settings.tune_threshold:
                slope, shift = fit_logistic(margins[:, None], held_out_labels, np.array([SLOPE, 0.0])).tolist()
                classifier = classifier._replace(slope=slope, shift=shift)
                threshold = best_threshold(classifier.p_positive(margins), held_out_labels)
            f1 = _f1(classifier.p_positive(margins) < threshold, held_out_labels == NEGATIVE)
            if f1 > best_f1:
                best_f1, self.classifier_, self.threshold_ = f1, classifier, threshold

        self.ngrams_, columns = self.ngrams_.alphabetical()
        self.idf_ = self.idf_[columns]
        self.classifier_ = self.classifier_._replace(weights=self.classifier_.weights[columns])
        return self

    def margins(self, reviews: Sequence[Review]) -> np.ndarray:
        """The SVM's decision value for each review, shape (n,). Its own boundary is 0, with positive reviews above."""
        return self.classifier_.margins(*self._features(reviews))

    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        return self.classifier_.p_positive(self.margins(reviews))

    def get_state(self) -> State:
        return {**self.ngrams_.get_state(), "idf": self.idf_, "classifier": self.classifier_._asdict()}

    def set_state(self, state: State) -> None:
        self.ngrams_, self.idf_ = Ngrams.from_state(state), state["idf"]
        self.classifier_ = _Classifier(**state["classifier"])

    def _features(self, reviews: Sequence[Review]) -> tuple[Presence, np.ndarray]:
        presence = self.ngrams_.find(Bags.of(reviews))
        return presence, self._tfidf(presence)

    def _tfidf(self, presence: Presence) -> np.ndarray:
        idf = self.idf_[presence.columns].astype(np.float64)
        return idf / np.sqrt(presence.sum(idf**2))[presence.rows]

    def _train(self, presence: Presence, values: np.ndarray, labels: np.ndarray, c: float) -> _Classifier:
        if is_learnable(presence, labels):
            weights, intercept = fit_svm(
                presence, values, labels, c=c, balanced=True, intercept=True, tolerance=TOLERANCE, seed=self.seed
            )
        else:
            weights, intercept = np.zeros(presence.shape[1]), prior_log_odds(class_sizes(labels)) / SLOPE
        return _Classifier(c, weights.astype(np.float32), intercept)


def _f1(predicted: np.ndarray, actual: np.ndarray) -> float:
    return float(2 * (predicted & actual).sum() / max(predicted.sum() + actual.sum(), 1))
