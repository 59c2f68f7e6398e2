"""Which reviews train, calibrate and test the packaged model. A review's part follows from its text alone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lifesent.corpus.review import NEGATIVE, POSITIVE, Review, SourceReview, by_domain
from lifesent.corpus.splits import text_key

SEED = 0
VALIDATION_ONE_IN = 16
TUNING_ONE_IN = 4
"""Of a kind or a language that is left out of training, these rows choose settings, and the others are reported."""


class Parts(NamedTuple):
    """A neutral review has no label."""

    train: list[Review]
    validation: list[Review]
    test: list[Review]


def split(sources: Iterable[SourceReview]) -> Parts:
    """The first two parts hold each text once, and no text of a published test set."""
    test: list[Review] = []
    others: dict[int, Review] = {}
    for source in sources:
        review = Review(source.domain, source.row, source.text, (), source.label)
        if source.fixed_test:
            test.append(review)
        else:
            others.setdefault(text_key(source.text), review)
    for review in test:
        others.pop(text_key(review.text), None)
    train = [review for key, review in others.items() if key % VALIDATION_ONE_IN]
    validation = [review for key, review in others.items() if not key % VALIDATION_ONE_IN]
    return Parts(train, validation, test)


def polar(reviews: Iterable[Review]) -> list[Review]:
    return [review for review in reviews if review.label is not None]


def first(reviews: Iterable[Review], count: int) -> list[Review]:
    """A sample of each domain, which holds every smaller sample."""
    domains = by_domain(reviews).values()
    return [review for domain in domains for review in sorted(domain, key=lambda one: text_key(one.text))[:count]]


def reported(reviews: Iterable[Review]) -> list[Review]:
    return [review for review in reviews if text_key(review.text) % TUNING_ONE_IN]


def tuning(reviews: Iterable[Review]) -> list[Review]:
    return [review for review in reviews if not text_key(review.text) % TUNING_ONE_IN]


def thinned(reviews: Sequence[Review], positives_per_negative: float) -> list[Review]:
    """All the positive reviews, and a seeded sample of the negative ones."""
    positives, negatives = ([one for one in reviews if one.label == label] for label in (POSITIVE, NEGATIVE))
    drawn = np.random.default_rng(SEED).permutation(len(negatives))[: int(len(positives) / positives_per_negative)]
    return positives + [negatives[place] for place in drawn]
