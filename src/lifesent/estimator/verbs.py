"""The command's verbs as methods."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from sklearn.utils.validation import check_is_fitted

from lifesent.analysis import teaching
from lifesent.analysis.additions import Accurate
from lifesent.analysis.evaluating import evaluate_reviews
from lifesent.analysis.labelled import inspect_reviews
from lifesent.analysis.listener import Listener
from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.models import learner
from lifesent.analysis.predicting import label_in_memory, label_reviews
from lifesent.analysis.sources import Reviews, Source
from lifesent.errors import Message
from lifesent.estimator.scikit import WARNINGS, RawTextClassifier
from lifesent.reading import ReviewFile
from lifesent.report.document import Report
from lifesent.report.explanation import explain_reviews
from lifesent.report.make_report import Targets, report_reviews
from lifesent.report.page.layout import Embed
from lifesent.report.predict_summary import RunningShares
from lifesent.report.question import Question, sides_to_compare
from lifesent.report.trends.periods import Unit
from lifesent.topics.lists import TopicList, finder_for
from lifesent.topics.teachers.chat import Llm
from lifesent.workspace.imports.adding import add_export
from lifesent.workspace.imports.removing import remove_import
from lifesent.workspace.imports.stored import Overlap, list_imports
from lifesent.workspace.selection import When, selection_of
from lifesent.workspace.verdicts import Judge


class SentimentClassifier(RawTextClassifier):
    """Review sentiment that goes on learning, one domain after another. Threads may share one.

    Methods that take `X` follow scikit-learn. Those that take `reviews` (a path, a pandas frame, or a list of texts
    or of dicts) are the command's verbs, and their `options` are its flags for reading, such as `text_column`.

    Parameters
    ----------
    start : None, "packaged" or a path
        What `fit` starts from: nothing, the packaged model, or a saved model.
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

    @staticmethod
    def inspect(reviews: Reviews, **options: Any) -> dict[str, Any]:
        """How the reviews are read, and their counts, as `lifesent inspect --json` gives them."""
        return inspect_reviews(Source(reviews, options), WARNINGS)

    def report(
        self,
        reviews: Reviews,
        *,
        domain: str | None = None,
        by: str | Sequence[str] | None = None,
        topics: TopicList | None = None,
        llm: str | None = None,
        llm_language: str | None = None,
        llm_context: int | None = None,
        judge_by: Judge = "stars",
        period: Unit | None = None,
        where: Mapping[str, Any] | None = None,
        since: When | None = None,
        until: When | None = None,
        compare: Sequence[When] | None = None,
        output: str | Path | None = None,
        embed: Embed = "reviews",
        save_topics: str | Path | None = None,
        save_tables: str | Path | None = None,
        accurate: Accurate = False,
        **options: Any,
    ) -> Report:
        """What `lifesent report` finds in some reviews or in a workspace, with its tables as pandas frames."""
        selection, sides = selection_of(where, since, until), sides_to_compare(compare)
        question = Question(
            _names(by), finder_for(topics), judge_by, period, selection, sides, Llm(llm, llm_language, llm_context)
        )
        targets = Targets(_path(output), _path(save_topics), _path(save_tables), embed)
        with self._scoring(domain, accurate) as scorer:
            return report_reviews(Source(reviews, options), scorer, WARNINGS, question, targets)

    def add(
        self,
        reviews: Reviews,
        to: str | Path,
        *,
        domain: str | None = None,
        keep: str | Sequence[str] | None = None,
        tag: Mapping[str, str] | None = None,
        overlap: Overlap | None = None,
        topics: TopicList | None = None,
        llm: str | None = None,
        llm_language: str | None = None,
        llm_context: int | None = None,
        accurate: Accurate = False,
        **options: Any,
    ) -> dict[str, Any]:
        """Add reviews to a workspace, which may be new, and report as `lifesent add --json`."""
        source, choice = Source(reviews, options), self._model_choice(accurate)
        with self._scoring(domain, accurate) as scorer:
            return add_export(
                source,
                Path(to),
                scorer,
                choice,
                finder_for(topics),
                _names(keep),
                tag,
                overlap,
                Llm(llm, llm_language, llm_context),
            )

    @staticmethod
    def imports(workspace: str | Path) -> list[dict[str, Any]]:
        """A workspace's imports, oldest first, as `lifesent imports --json` lists them."""
        return list_imports(Path(workspace))

    def remove(self, which: int | str, workspace: str | Path) -> dict[str, Any]:
        """Take an import out of a workspace, by its number or its file, and report as `lifesent remove --json`."""
        with self._scoring() as scorer:
            return remove_import(Path(workspace), which, scorer, WARNINGS)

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
                source,
                scorer,
                target=target,
                output_format=output_format,
                by=_group_by(by),
                to_label=to_label,
                topics=finder,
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
            saved = self._with_encoder(saved).for_a_lesson(accurate or self.accurate)
            outcome = teaching.teach(
                saved.model, Source(reviews, options), domain, force=force, titles=titles, listener=WARNINGS
            )
            # A refused lesson must not leave its encoder behind.
            if outcome.updated or not self.__sklearn_is_fitted__():
                self._adopt(saved)
        if outcome.refused:
            found = f"The labels were not learned. {outcome.trial.reason}"
            WARNINGS.warn(Message(found, "If you trust them, give {force}.", code="labels_refused", force=True))
        return outcome.to_json()

    def domains(self) -> list[dict[str, Any]]:
        """The learned domains, oldest first, as `lifesent domains --json` lists them."""
        with self._scoring() as scorer:
            return [domain._asdict() for domain in learner(scorer.model).domains()]

    def forget(self, domain: str) -> int:
        """Remove a domain that was taught, and give the number of its reviews."""
        check_is_fitted(self)
        with self._lock.writing():
            removed = teaching.forget(self._saved.model, domain)
            self._adopt(self._saved.without_idle_encoder())
        return removed

    def _model_choice(self, accurate: Accurate) -> ModelChoice:
        """How the command would open this model, unless it has learned more since."""
        folder = None if self.start is None else str(self.start)
        return ModelChoice(folder, accurate or self.accurate, self.classes, self.threshold)


def _path(name: str | Path | None) -> Path | None:
    return None if name is None else Path(name)


def _names(given: str | Sequence[str] | None) -> Sequence[str]:
    return [given] if isinstance(given, str) else given or ()


def _group_by(column: str | None) -> Callable[[ReviewFile, Listener], RunningShares] | None:
    return partial(RunningShares, column) if column else None
