"""Whether new labels help, by cross-validation on a bounded sample of them."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from lifesent.analysis.examples import Examples
from lifesent.analysis.models import learner
from lifesent.analysis.scoring import UNSURE_LOG_ODDS, Scorer
from lifesent.corpus.review import NEGATIVE, POSITIVE
from lifesent.evaluation.resampling import resample_answers
from lifesent.evaluation.scores import confusion, macro_f1
from lifesent.methods.contract import Method
from lifesent.methods.lifelong_linear.lessons import rows_by_domain

FOLDS = 5
MAX_ROWS, MAX_BYTES = 2000, 2_000_000
LEAST_OF_A_CLASS = FOLDS
LEAST_TO_SEEM_SWAPPED = 10
"""Fewer labels than this that contradict the model are taken for a user putting its mistakes right."""
RESAMPLES = 2000
SURE = 0.9
RANDOM_SHARE, SWAPPED_SHARE = 1 / 3, 2 / 3
"""The shares of the model's sure answers that labels must clearly contradict, to seem random or to seem swapped."""
CONSISTENT_MACRO_F1 = 75
"""Labels that seem random are believed if, having learned some, the model predicts the others this well."""


@dataclass(frozen=True)
class LabelCheck:
    """The verdict on new labels, and the figures behind it."""

    verdict: Literal["helped", "hurt", "too few to tell"]
    reason: str
    reviews: int = 0
    macro_f1_before: float | None = None
    macro_f1_after: float | None = None
    gain_interval: tuple[float, float] | None = None
    """95%, from a paired bootstrap."""


def without_rows(model: Method[Any], examples: Examples, known: np.ndarray) -> Method[Any]:
    """The model as if no part of it had learned the `known` rows. One that remembers a label cannot judge it."""
    if not len(known):
        return model
    unlearned = deepcopy(model)
    for lesson in map(examples.lesson, examples.cut_into_lessons(known)):
        for name, rows in rows_by_domain(lesson.domains).items():
            learner(unlearned).withdraw([lesson.texts[row] for row in rows], name)
    return unlearned


def try_labels(scorer: Scorer, examples: Examples, new: np.ndarray) -> LabelCheck:
    """Score a sample of the `new` rows with the model as it is, and with copies that learned the rest of the sample."""
    too_few = LabelCheck("too few to tell", f"A check needs {LEAST_OF_A_CLASS} new reviews of each class.")
    rows = _sample(examples, new)
    if len(rows) < LEAST_TO_SEEM_SWAPPED:
        return too_few
    texts, labels, domains = examples.lesson(rows)
    reviews = scorer.read(texts, domains)
    before = scorer.probabilities(reviews)
    if np.bincount(labels, minlength=len(scorer.model.classes)).min() < LEAST_OF_A_CLASS:
        # Cross-validation needs every class, but seeing that labels are swapped does not.
        objection = _objection(scorer, labels, before, RANDOM_SHARE)
        return LabelCheck("hurt", objection, len(rows)) if objection else too_few

    folds = np.empty(len(rows), dtype=np.int64)
    folds[np.argsort(labels, kind="stable")] = np.arange(len(rows)) % FOLDS
    after = np.empty_like(before)
    for fold in scorer.listener.progress(range(FOLDS), "Checking", "folds"):
        held_out = [reviews[place] for place in np.flatnonzero(folds == fold)]
        after[folds == fold] = _trained_copy(scorer, examples, rows[folds != fold]).probabilities(held_out)
    trial = judge(scorer, labels, before, after)

    # A few noisy labels can hurt where many help, so a sample's fall in score is checked with all the other rows.
    rest = new[~np.isin(new, rows)]
    if trial.gain_interval and trial.gain_interval[1] < 0 and len(rest) > len(rows):
        return judge(scorer, labels, before, _trained_copy(scorer, examples, rest).probabilities(reviews))
    return trial


def judge(scorer: Scorer, labels: np.ndarray, before: np.ndarray, after: np.ndarray) -> LabelCheck:
    """The verdict on held-out probabilities from before and after learning."""
    classes = len(scorer.model.classes)
    answers = np.vstack([labels, scorer.decide(before), scorer.decide(after)])
    old, new = (round(float(macro_f1(confusion(labels, predicted, classes))), 2) for predicted in answers[1:])
    low, high = _gain_interval(answers, classes)
    figures = (len(labels), old, new, (low, high))
    change = (
        f"On {len(labels):,} held-out reviews, macro F1 went from {old:.1f} to {new:.1f} "
        f"(95% interval of the change: {low:+.1f} to {high:+.1f})."
    )
    # Random or swapped labels damage what the model knew, yet its score on such labels has nowhere to fall.
    tolerated = SWAPPED_SHARE if new >= CONSISTENT_MACRO_F1 else RANDOM_SHARE
    if objection := _objection(scorer, labels, before, tolerated):
        return LabelCheck("hurt", f"{change} {objection}", *figures)
    if low > 0:
        return LabelCheck("helped", change, *figures)
    if high >= 0:
        return LabelCheck("too few to tell", change, *figures)

    # Near the threshold, where a shortlist lies, the slightest nudge changes an answer. That is chance, not harm.
    firm = scorer.margins(before) >= UNSURE_LOG_ODDS
    if firm.any() and _gain_interval(answers[:, firm], classes)[1] < 0:
        return LabelCheck("hurt", change, *figures)
    return LabelCheck("too few to tell", f"{change} The fall is in reviews that the model was unsure of.", *figures)


def _objection(scorer: Scorer, labels: np.ndarray, before: np.ndarray, tolerated: float) -> str | None:
    """A sentence, if the labels contradict clearly more than the `tolerated` share of the model's sure answers."""
    sure = before[:, [NEGATIVE, POSITIVE]].max(axis=1) >= SURE
    sided = np.isin(labels, (NEGATIVE, POSITIVE))
    against = (before.argmax(axis=1) != labels)[sure & sided]
    if _clearly_over(against, tolerated):
        found = f"{against.sum():,} of the {len(against):,} that it was sure of"
        return f"They contradict the model on {found}: are they swapped?"
    # Three stars often read as praise or as a complaint, and the model is seldom sure of neutral. So only most will do.
    if _clearly_over(sure[~sided], SWAPPED_SHARE):
        found = f"{sure[~sided].sum():,} of the {(~sided).sum():,} neutral ones"
        return f"The model is sure that {found} take a side: are they swapped?"
    return None


def _clearly_over(cases: np.ndarray, share: float) -> bool:
    """Whether more than this share of the cases are true, by two standard errors."""
    return cases.sum() > len(cases) * share + 2 * np.sqrt(len(cases) * share * (1 - share))


def _trained_copy(scorer: Scorer, examples: Examples, rows: np.ndarray) -> Scorer:
    """A scorer for a copy of the model that has learned these rows."""
    lessons = map(examples.lesson, examples.cut_into_lessons(rows))
    return Scorer(learner(scorer.model).rehearse(lessons))


def _sample(examples: Examples, rows: np.ndarray) -> np.ndarray:
    places = np.random.default_rng(0).permutation(len(rows))[:MAX_ROWS]
    fitting = np.cumsum(examples.sizes(rows[places])) <= MAX_BYTES
    return rows[np.sort(places[fitting])]


def _gain_interval(answers: np.ndarray, classes: int) -> tuple[float, float]:
    """The 95% interval of the gain in macro F1. The rows of `answers` are labels, old and new predictions."""
    (labels, *predictions), drawn = resample_answers(answers, RESAMPLES, np.random.default_rng(0))
    scores = []
    for predicted in predictions:
        cell_of_kind = np.eye(classes**2)[classes * labels + predicted]
        scores.append(macro_f1((drawn @ cell_of_kind).reshape(-1, classes, classes)))
    low, high = np.percentile(scores[1] - scores[0], [2.5, 97.5]).round(2).tolist()
    return low, high
