"""All that the command does, as a scikit-learn classifier of raw strings."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from lifesent.analysis import arrays, teaching
from lifesent.analysis.additions import Accurate
from lifesent.analysis.arrays import Domains
from lifesent.analysis.evaluating import evaluate_reviews
from lifesent.analysis.examples import Example, Examples
from lifesent.analysis.explaining import explain_reviews
from lifesent.analysis.inspecting import inspect_reviews
from lifesent.analysis.labelling import label_in_memory, label_reviews
from lifesent.analysis.listener import Listener, counted
from lifesent.analysis.models import Saved, changing, empty_model, folder_of, learner, open_model
from lifesent.analysis.reasons import explain_text
from lifesent.analysis.scoring import DECIMALS, Scorer
from lifesent.analysis.sources import Reviews, Source
from lifesent.errors import LifesentError, LifesentWarning, Message
from lifesent.report.document import Report, report_reviews
from lifesent.report.periods import Unit
from lifesent.report.row_facts import Judge
from lifesent.report.scanning import Question
from lifesent.storage.lock import SharedLock
from lifesent.topics.lists import TopicList, finder_for


class SentimentClassifier(ClassifierMixin, BaseEstimator):
    """Review sentiment that goes on learning, one domain after another. Threads may share one.

    Methods that take `X` follow scikit-learn. Those that take `reviews` (a path, a pandas frame, or a list of texts
    or of dicts) are the command's verbs, and their `options` are its flags for reading, such as `text_column`.

    Parameters
    ----------
    start : None, "packaged", "packaged-v1" or a path
        What `fit` starts from: nothing, the packaged model, that of the first release, or a saved model.
    threshold : float or None
        `predict` gives the positive label where its probability is at least this. None means the model's own.
    positive_label : a label or None
        Which label is positive. None means the larger number, or a word such as "positive" or "good".
    settings : dict or None
        Settings of `lifelong-linear`, for a model that starts from nothing.
    empty_label : any value or None
        What `predict` gives for a blank text. None means a guess and a warning, since scorers need a real class.
    accurate : bool or "all"
        Whether to add an encoder, for doubtful reviews and other languages, or for all. A verb can ask for it too.
    classes : 2, 3 or None
        3 adds neutral. None means as many as the model has, or as `fit` is given labels.

    Attributes
    ----------
    classes_ : the labels, sorted, in the order of the columns of `predict_proba`
    positive_label_ : the one of them that is positive
    threshold_ : the threshold in use
    """

    # With metadata routing on, `domain` arrives without being asked for.
    __metadata_request__fit: ClassVar = {"domain": True}
    __metadata_request__partial_fit: ClassVar = {"domain": True}
    __metadata_request__predict: ClassVar = {"domain": True}
    __metadata_request__predict_proba: ClassVar = {"domain": True}
    __metadata_request__score: ClassVar = {"domain": True}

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
        return cls(folder, positive_label=positive, empty_label=empty_label, accurate=accurate, classes=classes)._adopt(
            saved
        )

    def save(self, folder: str | Path) -> None:
        """Write a folder that `load` and the command read. A model that is there is replaced."""
        with self._scoring() as scorer, changing(Path(folder)):
            model = copy(scorer.model)
            model.threshold_ = scorer.threshold
            Saved(model, self._saved.labels).save(Path(folder))

    # scikit-learn's methods

    def fit(self, X: Iterable[str], y: Iterable[Any], domain: Domains = None) -> Self:
        """Start afresh from `start`, and learn the texts."""
        labels = arrays.column(y, "y")
        with self._lock.writing():
            return self._learn(self._begin(labels), X, labels, domain)

    def partial_fit(
        self, X: Iterable[str], y: Iterable[Any], classes: Iterable[Any] | None = None, domain: Domains = None
    ) -> Self:
        """Learn more texts. One that its domain already has changes nothing, unless its label differs.

        `classes` names all the labels, for a first call that lacks one.
        """
        labels = arrays.column(y, "y")
        with self._lock.writing():
            if self.__sklearn_is_fitted__():
                return self._learn(self._with_encoder(self._saved), X, labels, domain)
            saved = self._begin(labels if classes is None else arrays.column(classes, "classes"))
            return self._learn(saved, X, labels, domain)

    def predict_proba(self, X: Iterable[str], domain: Domains = None) -> np.ndarray:
        """Probabilities, with a column for each of `classes_`."""
        with self._scoring() as scorer:
            reviews = scorer.read(*arrays.texts_and_domains(scorer.model, X, domain))
            columns = [self._saved.labels.index(label) for label in self.classes_.tolist()]
            return scorer.probabilities(reviews)[:, columns]

    def predict(self, X: Iterable[str], domain: Domains = None) -> np.ndarray:
        """One of `classes_` for each text, or `empty_label` for a blank one."""
        with self._scoring() as scorer:
            texts, domains = arrays.texts_and_domains(scorer.model, X, domain)
            probabilities = scorer.probabilities(scorer.read(texts, domains)).round(DECIMALS)
            predicted = np.array(self._saved.labels)[scorer.decide(probabilities)]
        if not (blank := [place for place, text in enumerate(texts) if not text]):
            return predicted
        if self.empty_label is None:
            _WARNINGS.warn(f"{counted(len(blank), 'blank text')} got a mere guess. Set empty_label, or use label().")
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
            (cleaned,), (name,) = arrays.texts_and_domains(scorer.model, [text], domain)
            return [(span.text, span.contribution) for span in explain_text(scorer.model, cleaned, name).spans]

    # The command's verbs

    @staticmethod
    def inspect(reviews: Reviews, **options: Any) -> dict[str, Any]:
        """How the reviews are read, and their counts, as `lifesent inspect --json` gives them."""
        return inspect_reviews(Source(reviews, options), _WARNINGS)

    def report(
        self,
        reviews: Reviews,
        *,
        domain: str | None = None,
        by: str | Sequence[str] | None = None,
        topics: TopicList | None = None,
        judge_by: Judge = "stars",
        period: Unit | None = None,
        output: str | Path | None = None,
        save_topics: str | Path | None = None,
        accurate: Accurate = False,
        **options: Any,
    ) -> Report:
        """What `lifesent report` finds, with its tables as pandas frames. `output` names a page or a workbook."""
        with self._scoring(domain, accurate) as scorer:
            question = Question([by] if isinstance(by, str) else by or (), finder_for(topics), judge_by, period)
            return report_reviews(Source(reviews, options), scorer, question, _path(output), _path(save_topics))

    def label(
        self,
        reviews: Reviews,
        *,
        domain: str | None = None,
        to_label: int | None = None,
        topics: TopicList | bool = False,
        accurate: Accurate = False,
        **options: Any,
    ) -> Any:
        """The rows of `lifesent predict`: a frame for a frame, and otherwise a list of dicts."""
        with self._scoring(domain, accurate) as scorer:
            return label_in_memory(Source(reviews, options), scorer, to_label, finder_for(topics))

    def summarise(
        self,
        reviews: Reviews,
        *,
        domain: str | None = None,
        by: str | None = None,
        to_label: int | None = None,
        output: str | Path | None = None,
        output_format: str | None = None,
        topics: TopicList | bool = False,
        accurate: Accurate = False,
        **options: Any,
    ) -> dict[str, Any]:
        """The summary of `lifesent predict --json`. The rows are written to any `output`, and not kept in memory."""
        source, target = Source(reviews, options), _path(output)
        with self._scoring(domain, accurate) as scorer:
            finder = finder_for(topics)
            return label_reviews(
                source, scorer, target=target, output_format=output_format, by=by, to_label=to_label, topics=finder
            )

    def explain_reviews(
        self,
        reviews: Reviews,
        *,
        domain: str | None = None,
        limit: int = 20,
        output: str | Path | None = None,
        accurate: Accurate = False,
        **options: Any,
    ) -> dict[str, Any]:
        """The most negative reviews and the complaints of `lifesent explain --json`. `output` names an HTML page."""
        with self._scoring(domain, accurate) as scorer:
            return explain_reviews(Source(reviews, options), scorer, limit, _path(output)).to_json()

    def evaluate(
        self, reviews: Reviews, *, domain: str | None = None, accurate: Accurate = False, **options: Any
    ) -> dict[str, Any]:
        """The scores of `lifesent evaluate --json`, against the reviews' own labels or ratings."""
        with self._scoring(domain, accurate) as scorer:
            return evaluate_reviews(Source(reviews, options), scorer)

    def learn(
        self,
        reviews: Reviews,
        *,
        domain: str | None = None,
        force: bool = False,
        titles: bool | None = None,
        accurate: Accurate = False,
        **options: Any,
    ) -> dict[str, Any]:
        """Check the reviews' labels or ratings, learn them unless they hurt, and report as `lifesent learn --json`."""
        with self._lock.writing():
            saved = self._saved if self.__sklearn_is_fitted__() else self._starting_point(self.classes)
            saved = self._with_encoder(saved, accurate)
            outcome = teaching.teach(
                saved.model, Source(reviews, options), domain, force=force, titles=titles, listener=_WARNINGS
            )
            self._adopt(saved)
        if outcome.refused:
            found = f"The labels were not learned. {outcome.trial.reason}"
            _WARNINGS.warn(Message(found, "If you trust them, give {force}.", code="labels_refused", force=True))
        return outcome.to_json()

    def domains(self) -> list[dict[str, Any]]:
        """The learned domains, oldest first, as `lifesent domains --json` lists them."""
        with self._scoring() as scorer:
            return [domain._asdict() for domain in learner(scorer.model).domains()]

    def forget(self, domain: str) -> int:
        """Remove a domain that was taught, and give the number of its reviews."""
        check_is_fitted(self)
        with self._lock.writing():
            return teaching.forget(self._saved.model, domain)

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
            yield Scorer(self._with_encoder(self._saved, accurate).model, domain, self.threshold_, _WARNINGS)

    def _with_encoder(self, saved: Saved, accurate: Accurate = False) -> Saved:
        return saved.varied(accurate or self.accurate)

    def _starting_point(self, classes: int | None) -> Saved:
        if self.start is None:
            return empty_model(self.settings, self.accurate, classes)
        if self.settings:
            raise LifesentError("A saved model brings its own settings. Leave out either start or settings.")
        return _open(self.start, self.accurate, classes)

    def _begin(self, labels: list[Any]) -> Saved:
        ordered = arrays.in_class_order(labels, self.positive_label, must_be_clear=self.start is not None)
        if self.classes not in (None, len(ordered)):
            raise LifesentError(f"classes is {self.classes!r}, but there are {len(ordered)} labels. Leave it out.")
        return Saved(self._starting_point(len(ordered)).model, ordered)

    def _learn(self, saved: Saved, X: Iterable[str], labels: list[Any], domain: Domains) -> Self:
        texts, domains = arrays.texts_and_domains(saved.model, X, domain)
        places = arrays.label_places(labels, saved.labels, len(texts))
        with Examples(map(Example, texts, places, domains)) as examples:
            teaching.learn_examples(saved.model, examples, _WARNINGS)
        return self._adopt(saved)

    def _adopt(self, saved: Saved) -> Self:
        self._saved = saved
        self.positive_label_ = _positive_label(saved)
        self.classes_ = np.array(sorted(saved.labels))
        return self


class _Warnings(Listener):
    def warn(self, message: str) -> None:
        warnings.warn(LifesentWarning(message), stacklevel=2)


_WARNINGS = _Warnings()


def _open(start: str | Path, accurate: Accurate, classes: int | None) -> Saved:
    return open_model(None if start == "packaged" else folder_of(start), accurate, classes)


def _path(name: str | Path | None) -> Path | None:
    return None if name is None else Path(name)


def _positive_label(saved: Saved) -> Any:
    return saved.labels[saved.model.classes.index("positive")]
