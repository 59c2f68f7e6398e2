"""Train the packaged model's two encoder heads, and fit how each is combined with the linear model."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lifesent.analysis.additions import HEADS
from lifesent.corpus.review import Review, labels_of
from lifesent.methods.contract import Method, log_odds
from lifesent.methods.lifelong_encoder.encoder_method import FOREIGN, MAIN, LifelongEncoder
from lifesent.methods.lifelong_encoder.encoder_settings import StackedSettings
from lifesent.methods.lifelong_encoder.stack import Stack
from lifesent.methods.table import load
from lifesent.text.encoders.revisions import MULTILINGUAL
from recipes import ALL, BUILD, VECTORS
from recipes.adapter import plan_without, setting_of
from recipes.linear import ASSUMED_BALANCE, TRAINED_BALANCE, at_balance, english, evened
from recipes.reviews import parts, without
from recipes.samples import first, polar

ENCODED_SHARE = 0.15
TRAINED = {MAIN: (2000, 250), FOREIGN: (1500, 100)}
"""Reviews of each kind, and of each of dsc24's categories. amazon20 is lemmatised, which no user's text is."""
VALIDATED = (300, 50)


def with_stored_vectors(model: Any) -> Any:
    """The same `lifelong-encoder`, which now encodes each review once for all the stages."""
    for head in model.heads_.values():
        head.store = VECTORS
    return model


def training_rows(role: str, left_out: str) -> list[Review]:
    """Even the multilingual head meets no language but English."""
    per_kind, per_category = TRAINED[role]
    return english(first(without(left_out, "wide").train, per_kind) + first(parts("dsc24").train, per_category))


def validation_rows(left_out: str) -> list[Review]:
    per_kind, per_category = VALIDATED
    wide, dsc24 = without(left_out, "wide").validation, parts("dsc24").validation
    return english(first(wide, per_kind) + first(dsc24, per_category))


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
    def train(role: str) -> list[Review]:
        return evened(polar(training_rows(role, left_out)), TRAINED_BALANCE)

    held_out = at_balance(polar(validation_rows(left_out)), ASSUMED_BALANCE)
    linear = load(BUILD / left_out / "linear")
    model = train_heads(linear, train, held_out, encoded_share=ENCODED_SHARE, **encoders_without(left_out))
    model.save(BUILD / left_out / HEADS, compress=True)


if __name__ == "__main__":
    main(sys.argv[1])
