"""Train the packaged model's two heads, and fit how each is stacked with the linear model."""

import sys
from collections.abc import Sequence
from itertools import compress
from typing import Any

from lifesent.corpus.review import Review, labels_of
from lifesent.methods.contract import log_odds
from lifesent.methods.language import not_english
from lifesent.methods.linear.lifelong.method import LifelongLinear
from lifesent.methods.stacked.method import FOREIGN, MAIN, LifelongEncoder
from lifesent.methods.stacked.settings import StackedSettings
from lifesent.methods.stacked.stack import Stack
from lifesent.methods.table import load
from lifesent.storage.cache import cache_root
from lifesent.text.encoders.pins import MULTILINGUAL
from tools.packaged import BUILD
from tools.packaged.reviews import parts, without
from tools.packaged.samples import POSITIVES_PER_NEGATIVE, first, polar, thinned

SETTINGS = StackedSettings(multilingual_encoder=MULTILINGUAL, encoded_share=0.2)
TRAINED = {MAIN: (2000, 250), FOREIGN: (1500, 100)}
"""Reviews of each kind, and of each of dsc24's categories. amazon20 is lemmatised, which no user's text is."""
VALIDATED = (300, 50)


def with_stored_vectors(model: LifelongEncoder) -> LifelongEncoder:
    """The same model, which now encodes each review once for all the stages."""
    for head in model.heads_.values():
        head.store = cache_root() / "memo/checkpoints/vectors"
    return model


def training_rows(role: str, left_out: str) -> list[Review]:
    per_kind, per_category = TRAINED[role]
    return first(without(left_out, "wide").train, per_kind) + first(parts("dsc24").train, per_category)


def validation_rows(left_out: str) -> list[Review]:
    per_kind, per_category = VALIDATED
    return first(without(left_out, "wide").validation, per_kind) + first(parts("dsc24").validation, per_category)


def train_heads(linear: LifelongLinear, left_out: str) -> LifelongEncoder:
    """Its own linear model stays empty, as `around` gives it the one in use. Both heads learn from English alone."""
    model = with_stored_vectors(LifelongEncoder(SETTINGS))
    held_out = thinned(_english(validation_rows(left_out)), POSITIVES_PER_NEGATIVE)
    opinions, labels = log_odds(linear.predict_proba(held_out)), labels_of(held_out)
    for role, head in model.heads_.items():
        train = _english(training_rows(role, left_out))
        head.add([review.text for review in train], labels_of(train))
        scores = head.scores([review.text for review in held_out])
        share = SETTINGS.encoded_share if role == MAIN else 1
        model.stacks_[role] = Stack().extended(opinions, scores, labels, centre=0.0, share=share)
    return model


def _english(reviews: Sequence[Review]) -> list[Review]:
    reviews = polar(reviews)
    return list(compress(reviews, ~not_english([review.text for review in reviews])))


def main(left_out: str) -> None:
    linear: Any = load(BUILD / left_out / "linear")
    train_heads(linear, left_out).save(BUILD / left_out / "encoder", compress=True)


if __name__ == "__main__":
    main(sys.argv[1])
