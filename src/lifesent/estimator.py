"""`lifelong-linear` as a scikit-learn classifier of raw strings."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from lifesent.corpus.readers.cleaning import clean_text
from lifesent.corpus.readers.table import is_blank, listing
from lifesent.corpus.readers.values import STATUS_WORDS, Rating, meaning_of
from lifesent.errors import LifesentError
from lifesent.methods.table import create
from lifesent.reasons import explain_text
from lifesent.saved import DEFAULT_DOMAIN, PACKAGED, Saved, check_writable, learner, open_model
from lifesent.storage.lock import locked

Domains = str | Iterable[str] | None
"""One domain for all the texts, or one for each."""


class SentimentClassifier(ClassifierMixin, BaseEstimator):
    """Review sentiment that goes on learning, one domain after another.

    Parameters
    ----------
    start : None, "packaged" or a path
        What `fit` starts from: nothing, the packaged English model, or a saved model.
    threshold : float or None
        `predict` gives the positive label where its probability is at least this. None means the model's own.
    positive_label : a label or None
        Which label is positive. None means the larger number, or a word such as "positive" or "good".
    settings : dict or None
        Settings of `lifelong-linear`, for a model that starts from nothing.

    Attributes
    ----------
    classes_ : the two labels, sorted, in the order of the columns of `predict_proba`
    positive_label_ : the one of them that is positive
    threshold_ : the threshold in use
    """

    def __init__(
        self,
        start: str | Path | None = None,
        *,
        threshold: float | None = None,
        positive_label: Any = None,
        settings: dict[str, Any] | None = None,
    ) -> None:
        self.start = start
        self.threshold = threshold
        self.positive_label = positive_label
        self.settings = settings

    @classmethod
    def load(cls, folder: str | Path = "packaged") -> Self:
        """A classifier that is ready to predict: the packaged model, or any model's folder."""
        saved = open_model(_folder(folder))
        return cls(folder, positive_label=saved.labels[1])._adopt(saved)

    def save(self, folder: str | Path) -> None:
        """Write a folder that `load` and the command read. A model that is there is replaced."""
        check_is_fitted(self)
        check_writable(Path(folder))
        model = copy(self._saved.model)
        model.threshold_ = self.threshold_
        with locked(Path(folder)):
            Saved(model, self._saved.labels).save(Path(folder))

    def fit(self, X: Iterable[str], y: Iterable[Any], domain: Domains = None) -> Self:
        """Start afresh from `start`, and learn the texts."""
        labels = _column(y, "y")
        return self._learn(self._begin(labels), X, labels, domain)

    def partial_fit(
        self, X: Iterable[str], y: Iterable[Any], classes: Iterable[Any] | None = None, domain: Domains = None
    ) -> Self:
        """Learn more texts. One that its domain already has changes nothing, unless its label differs.

        `classes` names both labels, for a first call that has only one of them.
        """
        labels = _column(y, "y")
        if self.__sklearn_is_fitted__():
            return self._learn(self._saved, X, labels, domain)
        return self._learn(self._begin(labels if classes is None else _column(classes, "classes")), X, labels, domain)

    def predict_proba(self, X: Iterable[str], domain: Domains = None) -> np.ndarray:
        """Probabilities, shape (n, 2), with the columns in the order of `classes_`."""
        p_positive = self._p_positive(X, domain)
        return np.column_stack([p_positive if one == self.positive_label_ else 1 - p_positive for one in self.classes_])

    def predict(self, X: Iterable[str], domain: Domains = None) -> np.ndarray:
        positive = self._p_positive(X, domain) >= self.threshold_
        return self.classes_[np.where(positive == (self.classes_[1] == self.positive_label_), 1, 0)]

    def explain(self, text: str, domain: str | None = None) -> list[tuple[str, float]]:
        """The text's words and negated phrases in order, each with its push on the log-odds of the positive label."""
        check_is_fitted(self)
        explanation = explain_text(self._saved.model, _texts([text])[0], domain or DEFAULT_DOMAIN)
        return [(span.text, span.contribution) for span in explanation.spans]

    @property
    def threshold_(self) -> float:
        if self.threshold is None:
            return self._saved.model.threshold_
        if not 0 <= self.threshold <= 1:
            raise LifesentError(f"threshold is {self.threshold!r}. Give a probability from 0 to 1.")
        return float(self.threshold)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array, tags.classifier_tags.multi_class = True, False, False
        return tags

    def _begin(self, labels: list[Any]) -> Saved:
        if self.start is None:
            return Saved(create("lifelong-linear", self.settings), self._negative_then_positive(labels))
        if self.settings:
            raise LifesentError("A saved model brings its own settings. Leave out either start or settings.")
        return Saved(open_model(_folder(self.start)).model, self._negative_then_positive(labels))

    def _negative_then_positive(self, labels: list[Any]) -> tuple[Any, ...]:
        classes = sorted(set(labels), key=lambda label: (isinstance(label, str), label))
        if len(classes) != 2 or len({isinstance(label, str) for label in classes}) > 1:
            raise LifesentError(
                f"There must be two labels, both strings or both numbers, but they are {listing(classes) or 'absent'}. "
                "Leave out neutral reviews. If a first batch has one label, give partial_fit both as classes."
            )
        if self.positive_label is not None:
            if self.positive_label not in classes:
                raise LifesentError(f"positive_label is {self.positive_label!r}. Give one of {classes}.")
            return tuple(sorted(classes, key=lambda label: label == self.positive_label))
        if self.start is not None and _leaning(classes[0]) == _leaning(classes[1]):
            raise LifesentError(f"It is unclear which of {classes} is positive. Name it as positive_label.")
        return tuple(sorted(classes, key=_leaning))

    def _learn(self, saved: Saved, X: Iterable[str], labels: list[Any], domain: Domains) -> Self:
        model, texts = learner(saved.model), _texts(X)
        if len(texts) != len(labels):
            raise LifesentError(f"There are {len(texts)} texts and {len(labels)} labels. Give one label for each text.")
        if unknown := [label for label in dict.fromkeys(labels) if label not in saved.labels]:
            raise LifesentError(f"This model's labels are {list(saved.labels)}, but y has {listing(unknown)}.")
        for name, rows in _rows_by_domain(domain, len(texts)).items():
            model.learn([texts[row] for row in rows], [saved.labels.index(labels[row]) for row in rows], name)
        return self._adopt(saved)

    def _adopt(self, saved: Saved) -> Self:
        self._saved, self.classes_, self.positive_label_ = saved, np.array(sorted(saved.labels)), saved.labels[1]
        return self

    def _p_positive(self, X: Iterable[str], domain: Domains) -> np.ndarray:
        check_is_fitted(self)
        model, texts = self._saved.model, _texts(X)
        p_positive = np.empty(len(texts))
        for name, rows in _rows_by_domain(domain, len(texts)).items():
            p_positive[rows] = model.predict_proba(model.read([texts[row] for row in rows], name))
        return p_positive


def _folder(start: str | Path) -> Path:
    return PACKAGED if start == "packaged" else Path(start)


def _leaning(label: Any) -> float:
    """How positive a label sounds."""
    meaning = meaning_of(label)
    if isinstance(meaning, Rating):
        return meaning.value
    return {"negative": -1, "positive": 1}.get(STATUS_WORDS.get(meaning, ""), 0)


def _column(values: Iterable[Any], name: str) -> list[Any]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable) or getattr(values, "ndim", 1) != 1:
        raise LifesentError(f"{name} must be a list or one column, but it is a {type(values).__name__}.")
    column = [value.item() if isinstance(value, np.generic) else value for value in values]
    for index, value in enumerate(column):
        if not isinstance(value, str) and (not isinstance(value, int | float) or is_blank(value)):
            raise LifesentError(f"{name}[{index}] is {value!r:.60}. Fill it in, or leave out that row.")
    return column


def _texts(values: Iterable[str]) -> list[str]:
    texts = _column(values, "X")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise LifesentError(f"X[{index}] is {text!r}. Give each review as a string.")
    return [clean_text(text) for text in texts]


def _rows_by_domain(domain: Domains, count: int) -> dict[str, list[int]]:
    names = [domain] * count if domain is None or isinstance(domain, str) else _column(domain, "domain")
    if len(names) != count:
        raise LifesentError(f"There are {count} texts and {len(names)} domains. Give one domain, or one for each text.")
    rows = defaultdict(list)
    for row, name in enumerate(names):
        rows[DEFAULT_DOMAIN if name in (None, "") else str(name)].append(row)
    return rows
