"""Train the packaged model's neutral class: a linear model of whether a review takes a side."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from lifesent.analysis.additions import LINEAR, NEUTRAL
from lifesent.corpus.review import Review, by_domain
from lifesent.methods.contract import Task
from lifesent.methods.lifelong_linear.linear_method import LifelongLinear
from lifesent.methods.table import create, load
from lifesent.methods.three_classes import as_sided
from recipes import BUILD
from recipes.reviews import parts, validation_rows, without
from recipes.samples import SEED, first, polar

FEATURES = 100_000
VARIANCE = 3.0
"""It holds the weights much closer to zero than for two classes, as three stars say little about a review's words."""
BLEND = (0.5, 2.0, -1.6)
"""Chosen on the tuning rows of left-out kinds. Fitted on trained kinds, it trusts this model too far on a new one."""
SIDED_PER_NEUTRAL = 3
"""In each domain, so that no kind of review comes to stand for the class."""


def in_balance(reviews: Sequence[Review]) -> list[Review]:
    """Every neutral review, and a sample of the others. A domain without neutral ones is left out."""
    kept = []
    for domain in by_domain(reviews).values():
        neutral = [review for review in domain if review.label is None]
        kept += neutral + first(polar(domain), SIDED_PER_NEUTRAL * len(neutral))
    return kept


def train_neutrality(polarity: LifelongLinear, left_out: str, held_out: Sequence[Review]) -> LifelongLinear:
    """The linear model that tells neutral reviews from the others. It reads text as `polarity` does."""
    train = in_balance(without(left_out, "wide").train + parts("amazon20").train)
    settings = polarity.settings.model_copy(update={"variance": VARIANCE})
    model = LifelongLinear(settings.model_copy(update={"domain_variance": 0.0}), SEED).fit(Task(as_sided(train)))
    model.settings = settings
    return model.prune(FEATURES).fit(Task([], as_sided(held_out)))


def main(left_out: str) -> None:
    polarity: Any = load(BUILD / left_out / LINEAR)
    held_out = in_balance(validation_rows(left_out))
    model: Any = create("three-classes")
    model.neutrality_, model.blend_ = train_neutrality(polarity, left_out, held_out), np.array(BLEND)
    model.save(BUILD / left_out / NEUTRAL, compress=True)


if __name__ == "__main__":
    main(sys.argv[1])
