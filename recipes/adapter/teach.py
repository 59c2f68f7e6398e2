"""An adapted encoder labels clauses for the linear model, since a review's stars say little about any one of them."""

import sys
from collections.abc import Sequence
from random import Random

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lifesent.corpus.review import Review, by_domain
from lifesent.text.encoders.frozen import STEPS_IN_ONE, open_encoder
from lifesent.text.encoders.store import encode_once
from lifesent.topics.clauses import clauses_of
from recipes import VECTORS
from recipes.adapter import PLANS, SIDE, clauses_file, outputs_of, setting_of
from recipes.adapter.examples import shares_of
from recipes.adapter.pool import read_pool
from recipes.samples import SEED

CLAUSES = 60_000
AMAZON_SHARE = 0.2
WORDS = range(2, 25)


def drawn_clauses(reviews: Sequence[Review], count: int) -> list[str]:
    clauses = dict.fromkeys(clause.text for review in reviews for clause in clauses_of(review.text))
    fitting = [clause for clause in clauses if len(clause.split()) in WORDS]
    Random(SEED).shuffle(fitting)
    return fitting[:count]


def main(plan: str) -> None:
    """It labels every kind. A model that leaves one out drops its clauses."""
    kinds = by_domain(read_pool())
    shares = shares_of({kind: sum(len(one.text) for one in own) for kind, own in kinds.items()}, AMAZON_SHARE)
    drawn = [(kind, text) for kind in kinds for text in drawn_clauses(kinds[kind], round(CLAUSES * shares[kind]))]
    names, texts = zip(*drawn, strict=True)

    encoder = open_encoder(PLANS[plan].encoder, adapter=setting_of(plan))
    *weights, bias = np.load(outputs_of(plan))[SIDE]
    log_odds = encode_once(encoder, texts, VECTORS, threads=None) / STEPS_IN_ONE @ weights + bias
    table = {"kind": names, "text": texts, "log_odds": log_odds}
    pq.write_table(pa.table(table), clauses_file(plan), compression="zstd")


if __name__ == "__main__":
    main(sys.argv[1])
