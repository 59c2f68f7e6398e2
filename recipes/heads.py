"""Train the packaged model's encoder heads, and fit how each is combined with its linear model."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lifesent.analysis.additions import HEADS, LINEAR, NEUTRAL, NEUTRAL_HEADS
from lifesent.corpus.review import Review, labels_of
from lifesent.methods.contract import Method, log_odds
from lifesent.methods.lifelong_encoder.encoder_method import FOREIGN, MAIN, LifelongEncoder, StackedSettings
from lifesent.methods.lifelong_encoder.stack import Stack
from lifesent.methods.table import load
from lifesent.methods.three_classes import as_sided
from lifesent.text.encoders.revisions import MULTILINGUAL
from recipes import ALL, BUILD, VECTORS
from recipes.adapter import plan_without, setting_of
from recipes.linear import ASSUMED_BALANCE, TRAINED_BALANCE, at_balance, evened
from recipes.neutral import in_balance
from recipes.reviews import english, parts, validation_rows, without
from recipes.samples import first, polar

ENCODED_SHARE = 0.15
TRAINED = {MAIN: (2000, 250), FOREIGN: (1500, 100)}
"""Reviews of each kind, and of each of dsc24's categories. amazon20 is lemmatised, which no user's text is."""
NEUTRAL_RIDGE = 100.0
"""Ten times that for two classes, as three stars say little about a review's words."""


def with_stored_vectors(model: Any) -> Any:
    """The same `lifelong-encoder`, which now encodes each review once for all the stages."""
    for head in model.heads_.values():
        head.store = VECTORS
    return model


def training_rows(role: str, left_out: str) -> list[Review]:
    """Even the multilingual head meets no language but English."""
    per_kind, per_category = TRAINED[role]
    return english(first(without(left_out, "wide").train, per_kind) + first(parts("dsc24").train, per_category))


def encoders_without(left_out: str) -> dict[str, str | None]:
    """Settings for a model whose adapters have not met this kind. The multilingual one has met them all."""
    return {
        "adapter": setting_of(plan_without(left_out)),
        "multilingual_encoder": MULTILINGUAL,
        "multilingual_adapter": setting_of("multilingual") if left_out == ALL else None,
    }


def train_heads(
    linear: Method[Any], train: Callable[[str], Sequence[Review]], held_out: Sequence[Review], **settings: object
) -> LifelongEncoder:
    """`train` gives a head's reviews. The result's own linear model is empty, as `around` gives it the one in use."""
    model = with_stored_vectors(LifelongEncoder(StackedSettings.model_validate(settings)))
    opinions, labels = log_odds(linear.predict_proba(held_out)), labels_of(held_out)
    for role, head in model.heads_.items():
        reviews = train(role)
        head.add([review.text for review in reviews], labels_of(reviews))
        scores = head.scores([review.text for review in held_out])
        if role == MAIN:
            model.stacks_[role] = Stack().extended(
                opinions, scores, labels, centre=0.0, share=model.settings.encoded_share
            )
        else:
            # It has to be calibrated alone, as the linear model cannot read what it is asked about.
            model.stacks_[role] = Stack().extended(np.zeros_like(scores), scores, labels, centre=0.0, share=1)
    return model


def main(left_out: str) -> None:
    def by_side(role: str) -> list[Review]:
        return evened(polar(training_rows(role, left_out)), TRAINED_BALANCE)

    def by_neutrality(role: str) -> list[Review]:
        return as_sided(in_balance(training_rows(role, left_out)))

    folder, validation, encoders = BUILD / left_out, validation_rows(left_out), encoders_without(left_out)
    held_out = at_balance(polar(validation), ASSUMED_BALANCE)
    heads = train_heads(load(folder / LINEAR), by_side, held_out, encoded_share=ENCODED_SHARE, **encoders)
    heads.save(folder / HEADS, compress=True)

    neutral: Any = load(folder / NEUTRAL)
    held_out = as_sided(in_balance(validation))
    heads = train_heads(neutral.neutrality_, by_neutrality, held_out, ridge=NEUTRAL_RIDGE, **encoders)
    heads.save(folder / NEUTRAL_HEADS, compress=True)


if __name__ == "__main__":
    main(sys.argv[1])
