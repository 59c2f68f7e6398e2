"""An adapted encoder labels clauses for the linear model, since a review's stars say little about any one of them."""

import sys
from collections.abc import Sequence
from random import Random

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from sklearn.linear_model import LogisticRegression

from lifesent.corpus.review import Review, by_domain
from lifesent.text.encoders.frozen import STEPS_IN_ONE, open_encoder
from lifesent.text.encoders.store import encode_once
from lifesent.topics.clauses import clauses_of
from recipes import VECTORS
from recipes.adapter import PLANS, SIDE_OF_NEUTRAL, Example, clauses_file, setting_of
from recipes.adapter.examples import examples_for, shares_of
from recipes.adapter.pool import read_pool
from recipes.samples import SEED

CLAUSES = 60_000
AMAZON_SHARE = 0.2
WORDS = range(2, 25)
FITTED_EXAMPLES = 6000
"""Enough for one layer, since the adapter has already set the two sides apart."""
VARIANCE = 0.01
"""Of that layer's weights. Freer ones fit whole reviews, and teach worse on validation rows."""


def drawn_clauses(reviews: Sequence[Review], count: int) -> list[str]:
    clauses = dict.fromkeys(clause.text for review in reviews for clause in clauses_of(review.text))
    fitting = [clause for clause in clauses if len(clause.split()) in WORDS]
    Random(SEED).shuffle(fitting)
    return fitting[:count]


def output_layer(vectors: np.ndarray, examples: Sequence[Example]) -> LogisticRegression:
    """The layer from vectors to the log-odds of positive, under the loss that trained the adapter.

    A shipped adapter does not keep its own. Fitting it again lets the linear model be rebuilt from the package alone.
    """
    positive = np.array([example.positive for example in examples])
    weights = np.array([SIDE_OF_NEUTRAL if example.neutral else 1.0 for example in examples])
    # Each example counts once for each side, as far as it belongs there.
    sides = np.repeat([0, 1], len(examples))
    shares = np.concatenate([1 - positive, positive]) * np.tile(weights, 2)
    return LogisticRegression(C=VARIANCE, max_iter=1000).fit(np.tile(vectors, (2, 1)), sides, shares)


def main(plan: str) -> None:
    """It labels every kind. A model that leaves one out drops its clauses."""
    pool = read_pool()
    kinds = by_domain(pool)
    shares = shares_of({kind: sum(len(one.text) for one in own) for kind, own in kinds.items()}, AMAZON_SHARE)
    drawn = [(kind, text) for kind in kinds for text in drawn_clauses(kinds[kind], round(CLAUSES * shares[kind]))]
    names, texts = zip(*drawn, strict=True)

    encoder = open_encoder(PLANS[plan].encoder, adapter=setting_of(plan))

    def vectors(texts: Sequence[str]) -> np.ndarray:
        return encode_once(encoder, texts, VECTORS, threads=None) / STEPS_IN_ONE

    examples = Random(SEED).sample(examples_for(PLANS[plan], pool), FITTED_EXAMPLES)
    layer = output_layer(vectors([example.text for example in examples]), examples)
    table = {"kind": names, "text": texts, "log_odds": layer.decision_function(vectors(texts))}
    clauses_file(plan).parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(table), clauses_file(plan), compression="zstd")


if __name__ == "__main__":
    main(sys.argv[1])
