"""The recipe of the packaged linear model."""

from collections.abc import Sequence
from itertools import compress

from lifesent.corpus.review import NEGATIVE, POSITIVE, Review, by_domain
from lifesent.corpus.splits import text_key
from lifesent.methods.contract import Task
from lifesent.methods.language import not_english
from lifesent.methods.linear.lifelong.method import LifelongLinear
from lifesent.methods.linear.lifelong.settings import EVERYDAY_READING, LifelongSettings
from tools.packaged import KINDS
from tools.packaged.samples import SEED, polar

SETTINGS = LifelongSettings.model_validate({**EVERYDAY_READING, "variance": 25.0})
FEATURES = 300_000
POSITIVES_PER_NEGATIVE = 1.2
"""In each kind. At its own balance, a kind would teach that "dress" is praise and "app" a complaint."""


def train_linear(train: Sequence[Review], validation: Sequence[Review]) -> LifelongLinear:
    """Trained on the English reviews that are not neutral, pruned and calibrated."""
    train, validation = english(polar(train)), english(polar(validation))
    # Users' domains are not the corpora's, so all the room goes to shared features. Theirs get features of their own.
    model = LifelongLinear(SETTINGS.model_copy(update={"domain_variance": 0.0}), SEED)
    model.fit(Task([review for review in train if review.domain not in KINDS]))
    model.fit(Task(evened([review for review in train if review.domain in KINDS])))
    model.settings = SETTINGS
    model.prune(FEATURES).fit(Task([], evened(validation)))
    # Where calibrated probabilities make the fewest mistakes, and what a reader of p_positive expects.
    model.threshold_ = 0.5
    return model


def english(reviews: Sequence[Review]) -> list[Review]:
    return list(compress(reviews, ~not_english([review.text for review in reviews])))


def evened(reviews: Sequence[Review]) -> list[Review]:
    """Without the positive reviews that each domain has too many of, in an order that is as good as random."""
    kept = []
    for domain in by_domain(reviews).values():
        negatives, positives = ([one for one in domain if one.label == label] for label in (NEGATIVE, POSITIVE))
        positives.sort(key=lambda one: text_key(one.text))
        kept += negatives + positives[: round(POSITIVES_PER_NEGATIVE * len(negatives))]
    return sorted(kept, key=lambda one: text_key(one.text))
