"""Which shape of adapter is best: each is trained briefly on half the kinds, and scored on the others' tuning rows."""

import numpy as np

from lifesent.corpus.review import labels_of
from lifesent.evaluation.scores import confusion, macro_f1
from lifesent.storage.atomic import write_json
from lifesent.text.encoders.frozen import open_encoder
from recipes.adapter import PLANS, SIDE, TRIALS, Shape
from recipes.adapter.examples import examples_for
from recipes.adapter.pool import read_pool
from recipes.adapter.training import train
from recipes.samples import first, polar, tuning

SHAPES = {
    "rank 8, all layers": Shape(rank=8, layers=12),
    "rank 16, all layers": Shape(rank=16, layers=12),
    "rank 8, top 6 layers": Shape(rank=8, layers=6),
    "rank 8, queries and values": Shape(rank=8, layers=12, targets=("attention.self.query", "attention.self.value")),
}
TRAINED, SCORED_PER_KIND = 2400, 500


def main() -> None:
    pool, plan = read_pool(), PLANS["first-half"]._replace(reviews=TRAINED)
    examples = examples_for(plan, pool)
    unmet = [review for review in pool if review.domain in PLANS["second-half"].kinds]
    held_out = first(polar(tuning(unmet)), SCORED_PER_KIND)
    texts, labels = [open_encoder(plan.encoder).token_ids(one.text) for one in held_out], labels_of(held_out)
    scores = {}
    for name, shape in SHAPES.items():
        logits = train(plan.encoder, shape, examples).logits(texts)[:, SIDE]
        scores[name] = {
            "reviews": len(held_out),
            "macro_f1": round(float(macro_f1(confusion(labels, (logits >= 0).astype(np.int64)))), 2),
            "log_loss": round(float(np.logaddexp(0, (1 - 2 * labels) * logits).mean()), 4),
        }
    write_json(TRIALS, scores)


if __name__ == "__main__":
    main()
