"""Train the packaged model's neutral class: a linear model of whether a review takes a side, and heads for it."""

import sys
from collections.abc import Sequence
from typing import Any

from lifesent.analysis.additions import NEUTRAL, NEUTRAL_HEADS
from lifesent.corpus.review import Review, by_domain
from lifesent.methods.contract import Task
from lifesent.methods.linear.lifelong.method import LifelongLinear
from lifesent.methods.table import create, load
from lifesent.methods.three_classes import as_sided
from tools.packaged import BUILD
from tools.packaged.heads import train_heads, training_rows, validation_rows
from tools.packaged.reviews import parts, without
from tools.packaged.samples import SEED, first, polar

FEATURES = 100_000
SIDED_PER_NEUTRAL = 3
"""In each domain, and so the balance that probabilities assume."""
ENCODED_SHARE = 0.3


def in_balance(reviews: Sequence[Review]) -> list[Review]:
    """Every neutral review, and a sample of the others. A domain without neutral ones is left out."""
    kept = []
    for domain in by_domain(reviews).values():
        neutral = [review for review in domain if review.label is None]
        kept += neutral + first(polar(domain), SIDED_PER_NEUTRAL * len(neutral))
    return kept


def train_neutrality(polarity: LifelongLinear, left_out: str, held_out: Sequence[Review]) -> LifelongLinear:
    """It reads text as `polarity` does."""
    train = in_balance(without(left_out, "wide").train + parts("amazon20").train)
    model = LifelongLinear(polarity.settings.model_copy(update={"domain_variance": 0.0}), SEED)
    model.fit(Task(as_sided(train)))
    model.settings = polarity.settings
    return model.prune(FEATURES).fit(Task([], as_sided(held_out)))


def main(left_out: str) -> None:
    polarity: Any = load(BUILD / left_out / "linear")
    empty: Any = create("three-classes")
    held_out = in_balance(validation_rows(left_out))
    neutrality = train_neutrality(polarity, left_out, held_out)
    blended = empty.with_parts(polarity, neutrality).calibrate(held_out)
    blended.with_parts(empty.polarity_, neutrality).save(BUILD / left_out / NEUTRAL, compress=True)

    def train(role: str) -> list[Review]:
        return as_sided(in_balance(training_rows(role, left_out)))

    heads = train_heads(neutrality, train, as_sided(held_out), ENCODED_SHARE)
    heads.save(BUILD / left_out / NEUTRAL_HEADS, compress=True)


if __name__ == "__main__":
    main(sys.argv[1])
