"""Train the linear model on the English corpora, without any kind that is left out."""

import sys
from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow.parquet as pq

from lifesent.analysis.additions import LINEAR
from lifesent.corpus.review import NEGATIVE, POSITIVE, Review, by_domain, labels_of
from lifesent.methods.contract import Task
from lifesent.methods.lifelong_linear import features, posterior
from lifesent.methods.lifelong_linear.linear_method import LEARNING_BATCH, LifelongLinear
from lifesent.methods.lifelong_linear.linear_settings import EVERYDAY_READING, LifelongSettings
from lifesent.text import batching
from recipes import BUILD, KINDS
from recipes.adapter import clauses_file, plan_without
from recipes.adapter.examples import CLASS_MIX
from recipes.phrases import made_reviews
from recipes.reviews import ENGLISH, english, without
from recipes.samples import SEED, polar

SETTINGS = LifelongSettings.model_validate({**EVERYDAY_READING, "variance": 25.0})
FEATURES = 300_000
TRAINED_BALANCE = 1.2
"""Positive reviews for each negative one, in each kind of `wide`. Else "dress" would become praise."""
ASSUMED_BALANCE = 1.6
"""The same for the probabilities: the nearest to a shop's that costs under half a point on dsc24's validation rows."""
FULL_FEATURES = 40
"""A review with fewer counts for less. Each of its features has a large value, so one wrong rating would sway them."""
PLAIN_FEATURES, CONTRADICTION, CONTRADICTED_WEIGHT = 200, 3.5, 0.02
"""If the model so far contradicts so short a review's rating by these log-odds, it was a mistake or a joke."""
CLAUSES_DOMAIN = "taught clauses"


def train_linear(
    train: Sequence[Review], validation: Sequence[Review], clauses: Mapping[str, float] | None = None
) -> LifelongLinear:
    """Trained on the English reviews that take a side and on a teacher's log-odds, then pruned and calibrated."""
    train = english(polar(train))
    amazon = [review for review in train if review.domain not in KINDS]
    real = shuffled(amazon + evened([review for review in train if review.domain in KINDS], TRAINED_BALANCE))
    model = LifelongLinear(SETTINGS, SEED)
    teach(model, real)
    made = list(made_reviews(real, model))
    teach(model, *labelled_clauses(clauses or {}))
    teach(model, made, np.ones(len(made)))
    model.prune(FEATURES).fit(Task([], at_balance(english(polar(validation)), ASSUMED_BALANCE)))
    # Where calibrated probabilities make the fewest mistakes, and what a reader of p_positive expects.
    model.threshold_ = 0.5
    return model


def labelled_clauses(clauses: Mapping[str, float]) -> tuple[list[Review], np.ndarray]:
    """Each with its likelier label, and a weight from 0 for no opinion to 1 for certainty."""
    sides = np.tanh(np.array(list(clauses.values())) / 2)
    reviews = [Review(CLAUSES_DOMAIN, 0, text, (), int(side > 0)) for text, side in zip(clauses, sides, strict=True)]
    return reviews, np.abs(sides)


def teach(model: LifelongLinear, reviews: Sequence[Review], weights: np.ndarray | None = None) -> None:
    """`fit` in the order given. Without `weights`, a review counts as far as its rating can be trusted."""
    texts, labels = [review.text for review in reviews], labels_of(reviews)
    for batch in batching.batches(texts, LEARNING_BATCH):
        # Users' domains are not the corpora's, so all the room goes to shared features.
        design = features.design(texts[batch], [""] * len(texts[batch]), model.settings)
        own = trust(model, design, labels[batch]) if weights is None else weights[batch]
        model.evidence_.add(*posterior.study(model.evidence_, design, labels[batch], model.settings, own).change())
    for name, domain in by_domain(reviews).items():
        model.reviews_[name] = np.bincount(labels_of(domain), minlength=2)


def trust(model: LifelongLinear, design: features.Design, labels: np.ndarray) -> np.ndarray:
    scores = design.dot(posterior.weights(model.evidence_, design.keys, model.settings))
    agreement = np.where(labels == POSITIVE, scores, -scores)
    sizes = np.bincount(design.rows, minlength=design.height)
    is_contradicted = (sizes < PLAIN_FEATURES) & (agreement < -CONTRADICTION)
    return np.minimum(sizes / FULL_FEATURES, 1) * np.where(is_contradicted, CONTRADICTED_WEIGHT, 1)


def evened(reviews: Sequence[Review], balance: float) -> list[Review]:
    """Shuffled, and without the positive reviews that any domain has too many of."""
    kept = []
    for domain in by_domain(shuffled(reviews)).values():
        negatives, positives = by_class(domain)
        kept += negatives + positives[: round(balance * len(negatives))]
    return shuffled(kept)


def at_balance(reviews: Sequence[Review], balance: float) -> list[Review]:
    """Shuffled, with this many positive reviews for each negative one in every domain."""
    kept = []
    for domain in by_domain(evened(reviews, balance)).values():
        negatives, positives = by_class(domain)
        kept += positives + negatives[: round(len(positives) / balance)]
    return shuffled(kept)


def by_class(reviews: Sequence[Review]) -> tuple[list[Review], list[Review]]:
    return [one for one in reviews if one.label == NEGATIVE], [one for one in reviews if one.label == POSITIVE]


def shuffled(reviews: Sequence[Review]) -> list[Review]:
    return [reviews[place] for place in np.random.default_rng(SEED).permutation(len(reviews))]


def main(left_out: str) -> None:
    corpora = [without(left_out, corpus) for corpus in ENGLISH]
    train = [review for corpus in corpora for review in corpus.train]
    validation = [review for corpus in corpora for review in corpus.validation]
    taught = pq.read_table(clauses_file(plan_without(left_out))).to_pylist()
    # The teacher learned another mix of classes. Left as it is, calibration would make up for that on every text.
    to_assumed_balance = np.log(ASSUMED_BALANCE * CLASS_MIX[NEGATIVE] / CLASS_MIX[POSITIVE])
    clauses = {row["text"]: row["log_odds"] + to_assumed_balance for row in taught if row["kind"] != left_out}
    train_linear(train, validation, clauses).save(BUILD / left_out / LINEAR, compress=True)


if __name__ == "__main__":
    main(sys.argv[1])
