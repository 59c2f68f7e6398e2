"""Whether new labels help, by cross-validation on a bounded sample of them."""

from copy import copy, deepcopy
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lifesent.cli.parts.console import progress
from lifesent.cli.parts.examples import Examples
from lifesent.corpus.review import Review
from lifesent.evaluation.confusion import confusion, macro_f1
from lifesent.methods.linear.lifelong.method import LifelongLinear

FOLDS = 5
MAX_ROWS, MAX_BYTES = 2000, 2_000_000
LEAST_OF_A_CLASS = FOLDS
RESAMPLES = 2000
SURE = 0.9
CONSISTENT_MACRO_F1 = 75
"""Labels that contradict the model are believed if, having learned some, it predicts the others this well."""


@dataclass(frozen=True)
class Trial:
    verdict: Literal["helped", "hurt", "too few to tell"]
    reason: str
    reviews: int = 0
    macro_f1_before: float | None = None
    macro_f1_after: float | None = None
    gain_interval: tuple[float, float] | None = None
    """95%, from a paired bootstrap."""


def try_labels(model: LifelongLinear, examples: Examples, new: np.ndarray) -> Trial:
    """Score a sample of the `new` rows with the model as it is, and with copies that learned the rest of the sample."""
    rows = _sample(examples, new)
    labels = examples.labels[rows]
    if np.bincount(labels, minlength=2).min() < LEAST_OF_A_CLASS:
        return Trial("too few to tell", f"A check needs {LEAST_OF_A_CLASS} new reviews of each class.")
    names = [examples.names[number] for number in examples.domains[rows]]
    reviews = [Review(name, 0, text, ()) for name, text in zip(names, examples.texts(rows), strict=True)]
    folds = np.empty(len(rows), dtype=np.int64)
    folds[np.argsort(labels, kind="stable")] = np.arange(len(rows)) % FOLDS

    before, after = model.predict_proba(reviews), np.empty(len(rows))
    for fold in progress(range(FOLDS), "Checking", "folds"):
        held_out = [reviews[place] for place in np.flatnonzero(folds == fold)]
        after[folds == fold] = _pupil(model, examples, rows[folds != fold]).predict_proba(held_out)
    trial = judge(labels, before, after, model.threshold_)

    # A few noisy labels can hurt where many help, so a sample's fall in score is checked with all the other rows.
    rest = new[~np.isin(new, rows)]
    if trial.gain_interval and trial.gain_interval[1] < 0 and len(rest) > len(rows):
        return judge(labels, before, _pupil(model, examples, rest).predict_proba(reviews), model.threshold_)
    return trial


def judge(labels: np.ndarray, before: np.ndarray, after: np.ndarray, threshold: float) -> Trial:
    """The verdict on held-out probabilities from before and after learning."""
    was, now = before >= threshold, after >= threshold
    old, new = (round(float(macro_f1(confusion(labels, predicted))), 2) for predicted in (was, now))
    low, high = _gain_interval(labels, was, now)
    figures = (len(labels), old, new, (low, high))
    change = (
        f"On {len(labels):,} held-out reviews, macro F1 went from {old:.1f} to {new:.1f} "
        f"(95% interval of the change: {low:+.1f} to {high:+.1f})."
    )
    # Random or swapped labels damage what the model knew, yet its score on such labels has nowhere to fall.
    sure = np.abs(before - 0.5) >= SURE - 0.5
    count, against = int(sure.sum()), int((was != labels)[sure].sum())
    if against > count / 3 + 2 * np.sqrt(count * 2 / 9):
        change += f" They contradict the model on {against:,} of the {count:,} that it was sure of: are they swapped?"
        if new < CONSISTENT_MACRO_F1:
            return Trial("hurt", change, *figures)
    return Trial("helped" if low > 0 else "hurt" if high < 0 else "too few to tell", change, *figures)


def _pupil(model: LifelongLinear, examples: Examples, rows: np.ndarray) -> LifelongLinear:
    """A copy of the model that has learned these rows. It is sealed throughout, as its ledgers would be of no use."""
    pupil = deepcopy(copy(model).seal())
    for name, lesson in examples.lessons(rows):
        pupil.learn(examples.texts(lesson), examples.labels[lesson], name)
        pupil.seal()
    return pupil


def _sample(examples: Examples, rows: np.ndarray) -> np.ndarray:
    places = np.random.default_rng(0).permutation(len(rows))[:MAX_ROWS]
    return rows[np.sort(places[np.cumsum(examples.sizes(rows[places])) <= MAX_BYTES])]


def _gain_interval(labels: np.ndarray, was: np.ndarray, now: np.ndarray) -> tuple[float, float]:
    shares = np.bincount(4 * labels + 2 * was + now, minlength=8) / len(labels)
    drawn = np.random.default_rng(0).multinomial(len(labels), shares, RESAMPLES).reshape(-1, 2, 2, 2)
    gains = macro_f1(drawn.sum(axis=2).reshape(-1, 4)) - macro_f1(drawn.sum(axis=3).reshape(-1, 4))
    low, high = np.percentile(gains, [2.5, 97.5]).round(2).tolist()
    return low, high
