"""Which of a caller's labels is negative, positive or neutral, even after scikit-learn has numbered them.

`cross_val_predict` and the ensembles replace labels by their places in sorted order. Then "good" is 0 and "poor" is 1,
and only the texts can show that the larger number is not the better review.
"""

from collections.abc import Sequence
from functools import cmp_to_key
from typing import Any

import numpy as np
from scipy.stats import mannwhitneyu

from lifesent.analysis.scoring import Scorer
from lifesent.errors import LifesentError
from lifesent.methods.abilities import Lesson
from lifesent.reading import STATUS_WORDS, Rating, listing, meaning_of

_TEXTS_OF_A_LABEL = 200
_CHANCE = 0.01
"""Five texts of each label can pass this, if the model tells them all apart."""


def distinct_labels(labels: list[Any]) -> list[Any]:
    """The two or three labels, sorted."""
    classes = sorted(set(labels), key=lambda label: (isinstance(label, str), label))
    if len(classes) not in (2, 3) or len({isinstance(label, str) for label in classes}) > 1:
        raise LifesentError(
            f"There must be two labels or three, all strings or all numbers, but they are "
            f"{listing(classes) or 'absent'}. If a first batch lacks a label, give partial_fit all of them as classes."
        )
    return classes


def in_class_order(classes: list[Any], positive_label: Any, *, must_be_clear: bool) -> tuple[Any, ...]:
    """Negative, positive and any neutral. Unless it `must_be_clear`, the later of two sorted labels is positive."""
    if len(classes) == 3:
        return _with_neutral(classes, positive_label)
    if positive_label is not None:
        if positive_label not in classes:
            raise LifesentError(f"positive_label is {positive_label!r}. Give one of {classes}.")
        return tuple(sorted(classes, key=lambda label: label == positive_label))
    if must_be_clear and _leaning(classes[0]) == _leaning(classes[1]):
        raise LifesentError(f"It is unclear which of {classes} is positive. Name it as positive_label.")
    return tuple(sorted(classes, key=_leaning))


def _with_neutral(classes: list[Any], positive_label: Any) -> tuple[Any, ...]:
    if len(set(map(_leaning, classes))) < 3:
        raise LifesentError(f"The order of {classes} is unclear. Use numbers, or negative, neutral and positive.")
    lowest, neutral, highest = sorted(classes, key=_leaning)
    if positive_label not in (None, lowest, highest):
        raise LifesentError(f"positive_label is {positive_label!r}. Give one of {[lowest, highest]}.")
    return (highest, lowest, neutral) if positive_label == lowest else (lowest, highest, neutral)


def _leaning(label: Any) -> float:
    """How positive a label sounds."""
    meaning = meaning_of(label)
    if isinstance(meaning, Rating):
        return meaning.value
    return {"negative": -1, "positive": 1}.get(STATUS_WORDS.get(meaning, ""), 0)


def may_be_codes(labels: Sequence[Any]) -> bool:
    """Whether these are what scikit-learn makes of two labels, or of three."""
    return set(labels) in ({0, 1}, {0, 1, 2}) and all(type(label) is int for label in labels)


class Leanings:
    """What a model makes of the texts that have each label."""

    def __init__(self, scorer: Scorer, lesson: Lesson) -> None:
        texts, labels, domains = lesson
        self._by_label = {}
        for label in set(labels.tolist()):
            rows = [row for row, own in enumerate(labels) if own == label and texts[row]]
            rows = np.random.default_rng(0).permutation(rows)[:_TEXTS_OF_A_LABEL].tolist()
            if rows:
                reviews = scorer.read([texts[row] for row in rows], [domains[row] for row in rows])
                self._by_label[label] = scorer.leanings(scorer.probabilities(reviews))

    def compare(self, one: Any, other: Any) -> int:
        """1 if the first label's texts are clearly the more positive, -1 if the second's are, and otherwise 0."""
        if one not in self._by_label or other not in self._by_label:
            return 0
        first, second = self._by_label[one], self._by_label[other]
        test = mannwhitneyu(first, second)
        return int(np.sign(test.statistic - len(first) * len(second) / 2)) if test.pvalue < _CHANCE else 0

    def in_class_order(self, presumed: tuple[Any, ...]) -> tuple[Any, ...]:
        """Negative, positive and any neutral: as `presumed`, except where the texts clearly say otherwise."""
        negative, positive, *neutral = presumed
        lowest, *middle, highest = sorted([negative, *neutral, positive], key=cmp_to_key(self.compare))
        return lowest, highest, *middle
