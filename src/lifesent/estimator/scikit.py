"""A scikit-learn classifier of raw strings, which can be saved and loaded."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from lifesent.analysis import teaching
from lifesent.analysis.additions import Accurate
from lifesent.analysis.examples import Example, Examples
from lifesent.analysis.listener import Listener, counted
from lifesent.analysis.models import Saved, changing, empty_model, open_model
from lifesent.analysis.reasons import explain_text
from lifesent.analysis.scoring import DECIMALS, Scorer
from lifesent.errors import LifesentError, LifesentWarning
from lifesent.estimator.inputs import Domains, column, label_places, texts_and_domains
from lifesent.estimator.label_order import Leanings, distinct_labels, in_class_order, may_be_codes
from lifesent.methods.abilities import Lesson
from lifesent.storage.lock import SharedLock


class RawTextClassifier(ClassifierMixin, BaseEstimator):
    """The half of `SentimentClassifier` that scikit-learn sees. Its parameters are described there."""

    # With metadata routing on, `domain` arrives without being asked for.
    __metadata_request__fit: ClassVar = {"domain": True}
    __metadata_request__partial_fit: ClassVar = {"domain": True}
    __metadata_request__predict: ClassVar = {"domain": True}
    __metadata_request__predict_proba: ClassVar = {"domain": True}
    __metadata_request__score: ClassVar = {"domain": True}
    _saved: Saved

    def __init__(
        self,
        start: str | Path | None = None,
        *,
        threshold: float | None = None,
        positive_label: Any = None,
        settings: dict[str, Any] | None = None,
        empty_label: Any = None,
        accurate: Accurate = False,
        classes: int | None = None,
    ) -> None:
        self.start = start
        self.threshold = threshold
        self.positive_label = positive_label
        self.settings = settings
        self.empty_label = empty_label
        self.accurate = accurate
        self.classes = classes

    @classmethod
    def load(cls, folder: str | Path = "packaged", *, accurate: Accurate = False, classes: int | None = None) -> Self:
        """A classifier that is ready to predict: the packaged model, or any model's folder."""
        saved = _open(folder, accurate, classes)
        positive = _positive_label(saved)
        # As in the command, a blank text gets a blank label. An array of numbers has no room for one.
        empty_label = "" if isinstance(positive, str) else None
        model = cls(folder, positive_label=positive, empty_label=empty_label, accurate=accurate, classes=classes)
        return model._adopt(saved)

    def save(self, folder: str | Path, *, force: bool = False) -> None:
        """Write a folder that `load` and the command read. A model that is there is replaced.

        If the folder has changed since this model was loaded from it or saved to it, that needs `force`.
        """
        folder = Path(folder)
        with self._scoring() as scorer, changing(folder):
            if self._saved.is_behind(folder) and not force:
                found = f"{folder} has changed since this model was loaded or saved, and saving would drop that change."
                remedy = "Load it again and repeat your lessons, save to another folder, or give {force}."
                raise LifesentError(found, remedy, code="model_changed", force=True)
            model = copy(scorer.model)
            model.threshold_ = scorer.threshold
            self._saved = self._saved._replace(indexes=self._saved._replace(model=model).save(folder))

    def fit(self, X: Iterable[str], y: Iterable[Any], domain: Domains = None) -> Self:
        """Start afresh from `start`, and learn the texts."""
        labels = column(y, "y")
        with self._lock.writing():
            return self._begin(labels, X, labels, domain)

    def partial_fit(
        self, X: Iterable[str], y: Iterable[Any], classes: Iterable[Any] | None = None, domain: Domains = None
    ) -> Self:
        """Learn more texts. One that its domain already has changes nothing, unless its label differs.

        `classes` names all the labels, for a first call that lacks one.
        """
        labels = column(y, "y")
        with self._lock.writing():
            if not self.__sklearn_is_fitted__():
                return self._begin(labels if classes is None else column(classes, "classes"), X, labels, domain)
            saved = self._with_encoder(self._saved)
            return self._learn(saved, *texts_and_domains(saved.model, X, domain), labels)

    def predict_proba(self, X: Iterable[str], domain: Domains = None) -> np.ndarray:
        """Probabilities, with a column for each of `classes_`."""
        with self._scoring() as scorer:
            reviews = scorer.read(*texts_and_domains(scorer.model, X, domain))
            columns = [self._saved.labels.index(label) for label in self.classes_.tolist()]
            return scorer.probabilities(reviews)[:, columns]

    def predict(self, X: Iterable[str], domain: Domains = None) -> np.ndarray:
        """One of `classes_` for each text, or `empty_label` for a blank one.

        Scorers need a class for every text, so it guesses where `label` would give no sentiment.
        """
        with self._scoring() as scorer:
            texts, domains = texts_and_domains(scorer.model, X, domain)
            probabilities = scorer.probabilities(scorer.read(texts, domains)).round(DECIMALS)
            predicted = np.array(self._saved.labels)[scorer.decide(probabilities)]
        if not (blank := [place for place, text in enumerate(texts) if not text]):
            return predicted
        # Whatever numbered the labels needs numbers back.
        is_renumbered = isinstance(self.positive_label, str) and not isinstance(self.positive_label_, str)
        if self.empty_label is None or (is_renumbered and isinstance(self.empty_label, str)):
            WARNINGS.warn(f"{counted(len(blank), 'blank text')} got a mere guess. Set empty_label, or use label().")
            return predicted
        if type(self.empty_label) is not type(self.positive_label_):
            predicted = predicted.astype(object)
        return np.where(np.isin(np.arange(len(texts)), blank), self.empty_label, predicted)

    def score(self, X: Iterable[str], y: Iterable[Any], sample_weight: Any = None, domain: Domains = None) -> float:
        """The accuracy of `predict`, from 0 to 1."""
        return float(accuracy_score(y, self.predict(X, domain), sample_weight=sample_weight))

    def explain(self, text: str, domain: str | None = None) -> list[tuple[str, float]]:
        """The text's words and negated phrases in order, each with its push on the log-odds of the positive label."""
        with self._scoring() as scorer:
            (cleaned,), (name,) = texts_and_domains(scorer.model, [text], domain)
            return [(span.text, span.contribution) for span in explain_text(scorer.model, cleaned, name).spans]

    @property
    def threshold_(self) -> float:
        """The threshold in use."""
        if self.threshold is None:
            return self._saved.model.threshold_
        if not 0 <= self.threshold <= 1:
            raise LifesentError(f"threshold is {self.threshold!r}. Give a probability from 0 to 1.")
        return float(self.threshold)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags

    @property
    def _lock(self) -> SharedLock:
        # scikit-learn allows a constructor only to store parameters. Threads that race here get the same lock.
        return self.__dict__.get("_shared_lock") or self.__dict__.setdefault("_shared_lock", SharedLock())

    @contextmanager
    def _scoring(self, domain: str | None = None, accurate: Accurate = False) -> Iterator[Scorer]:
        """A scorer, while no thread may change the model."""
        with self._lock.reading():
            check_is_fitted(self)
            yield Scorer(self._with_encoder(self._saved, accurate).model, domain, self.threshold_, WARNINGS)

    def _with_encoder(self, saved: Saved, accurate: Accurate = False) -> Saved:
        return saved.varied(accurate or self.accurate)

    def _starting_point(self, classes: int | None) -> Saved:
        if self.start is None:
            return empty_model(self.settings, self.accurate, classes)
        if self.settings:
            raise LifesentError("A saved model brings its own settings. Leave out either start or settings.")
        return _open(self.start, self.accurate, classes)

    def _begin(self, classes: list[Any], X: Iterable[str], labels: list[Any], domain: Domains) -> Self:
        classes = distinct_labels(classes)
        if self.classes not in (None, len(classes)):
            raise LifesentError(f"classes is {self.classes!r}, but there are {len(classes)} labels. Leave it out.")
        start = self._starting_point(len(classes))
        texts, domains = texts_and_domains(start.model, X, domain)
        label_places(labels, tuple(classes), len(texts))
        ordered = self._in_class_order(classes, start, Lesson(texts, np.array(labels), domains))
        return self._learn(start._replace(labels=ordered), texts, domains, labels)

    def _in_class_order(self, classes: list[Any], start: Saved, lesson: Lesson) -> tuple[Any, ...]:
        named, has_start = self.positive_label, self.start is not None
        # `load` names the model's own positive label, which says nothing of other labels.
        is_inherited = has_start and named == _positive_label(start) and named not in classes
        if not may_be_codes(classes) or named in classes or (named is None and not has_start):
            return in_class_order(classes, None if is_inherited else named, must_be_clear=has_start)

        leanings = Leanings(Scorer(start.model if has_start else open_model().model), lesson)
        by_size = in_class_order(classes, None, must_be_clear=True)
        if is_inherited:
            return leanings.in_class_order(tuple(map(sorted(start.labels).index, start.labels)))
        ordered = leanings.in_class_order(by_size)
        if named is None and ordered != by_size:
            WARNINGS.warn(f"{ordered[1]} is taken as positive, as its texts are. To overrule that, set positive_label.")
        if named is not None and not (isinstance(named, str) and leanings.compare(ordered[1], ordered[0])):
            raise LifesentError(f"positive_label is {named!r}. Give one of {classes}.")
        return ordered

    def _learn(self, saved: Saved, texts: list[str], domains: list[str], labels: list[Any]) -> Self:
        places = label_places(labels, saved.labels, len(texts))
        with Examples(map(Example, texts, places, domains)) as examples:
            teaching.learn_examples(saved.model, examples, WARNINGS)
        return self._adopt(saved)

    def _adopt(self, saved: Saved) -> Self:
        self._saved = saved
        self.positive_label_ = _positive_label(saved)
        self.classes_ = np.array(sorted(saved.labels))
        return self


class _Warnings(Listener):
    def announce(self, message: str) -> None:
        print(message, file=sys.stderr)

    def warn(self, message: str) -> None:
        warnings.warn(LifesentWarning(message), stacklevel=2)


WARNINGS = _Warnings()


def _open(start: str | Path, accurate: Accurate, classes: int | None) -> Saved:
    return open_model(None if start == "packaged" else start, accurate, classes)


def _positive_label(saved: Saved) -> Any:
    return saved.labels[saved.model.classes.index("positive")]
