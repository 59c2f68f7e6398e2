"""Score three classes on each kind that is left out, beside calling the two-class model's `unsure` reviews neutral."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lifesent.analysis.additions import NEUTRAL, NEUTRAL_HEADS
from lifesent.analysis.scoring import UNSURE_LOG_ODDS, Scorer
from lifesent.corpus.review import Review
from lifesent.evaluation.scores import confusion, describe
from lifesent.methods import three_classes
from lifesent.methods.table import load
from lifesent.storage.atomic import write_json
from recipes import BUILD, THREE_CLASS_SCORES
from recipes.heads import with_stored_vectors
from recipes.reviews import kind_tests
from recipes.score import models


def three_class_models(left_out: str, two: dict[str, Any]) -> dict[str, Any]:
    neutral: Any = load(BUILD / left_out / NEUTRAL)
    stacked = with_stored_vectors(load(BUILD / left_out / NEUTRAL_HEADS)).around(neutral.neutrality_)
    return {
        "default": neutral.with_parts(two["default"], neutral.neutrality_),
        "accurate": neutral.with_parts(two["accurate"], stacked),
    }


def answers(model: Any, reviews: Sequence[Review]) -> np.ndarray:
    """A model with two classes calls a review neutral where it is unsure."""
    scorer = Scorer(model)
    probabilities = model.score_texts([review.text for review in reviews], [""] * len(reviews))[0]
    unsure = (scorer.margins(probabilities) < UNSURE_LOG_ODDS) & (len(model.classes) == 2)
    return np.where(unsure, three_classes.NEUTRAL, scorer.decide(probabilities))


def compare(kind: str, reviews: Sequence[Review]) -> dict[str, Any]:
    two = models(kind)
    ours = {"default_unsure": two["default"], **three_class_models(kind, two)}
    labels = np.array([three_classes.NEUTRAL if review.label is None else review.label for review in reviews])
    names = three_classes.ThreeClasses.classes
    return {
        name: describe(confusion(labels, answers(model, reviews), len(names)), names) for name, model in ours.items()
    }


def main() -> None:
    rated = {kind: rows for kind, rows in kind_tests().items() if any(review.label is None for review in rows)}
    write_json(THREE_CLASS_SCORES, {kind: compare(kind, reviews) for kind, reviews in rated.items()})


if __name__ == "__main__":
    main()
