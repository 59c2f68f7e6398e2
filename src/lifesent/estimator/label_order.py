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
from lifesent.methods.abilities import Lesson

_TEXTS_OF_A_LABEL = 200
_CHANCE = 0.01
"""Five texts of each label can pass this, if the model tells them all apart."""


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
