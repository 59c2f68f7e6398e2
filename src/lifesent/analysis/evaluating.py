"""A model's scores against the labels or ratings of a file."""

from collections import defaultdict
from typing import Any

import numpy as np

from lifesent.analysis.labelled import Labelled
from lifesent.analysis.listener import counted
from lifesent.analysis.scoring import UNREAD_NOTES, UNREADABLE, Scorer
from lifesent.analysis.sources import Source
from lifesent.evaluation.scores import describe


def evaluate_reviews(source: Source, scorer: Scorer) -> dict[str, Any]:
    """The scores of `describe` overall and under "domains", with an account of the rows.

    A guess at an unreadable review is scored too, so that all models are judged on the same rows. "readable" has the
    scores without them.
    """
    classes = scorer.model.classes
    places = {name: place for place, name in enumerate(classes)}
    # For each domain, two confusion matrices: of the reviews that the model can read, and of the others.
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros((2, len(classes), len(classes)), int))
    learned = 0
    with source.open("required", scorer.listener, titles=scorer.model.reads_titles) as file:
        scorer.advise_on_domain(file)
        labelled = Labelled(file, classes, scorer.listener)
        for batch in scorer.batches(labelled):
            learned += int(scorer.already_learned(batch.records).sum())
            for record, sentiment, note in zip(batch.records, batch.sentiments, batch.notes, strict=True):
                cell = int(note in UNREAD_NOTES), places[record.status], places[str(sentiment)]
                counts[scorer.domain_of(record)][cell] += 1
    scorer.warn_of_unread()
    if learned:
        scorer.listener.warn(
            f"the model has learned {counted(learned, 'review')} of these, so new reviews will score lower."
        )

    def scores(matrices: np.ndarray) -> dict[str, Any]:
        return {**describe(matrices.sum(axis=0), classes), UNREADABLE: int(matrices[1].sum())}

    overall = np.sum(list(counts.values()), axis=0)
    return {
        **scores(overall),
        "readable": describe(overall[0], classes),
        "threshold": scorer.threshold,
        "skipped": dict(labelled.skipped),
        "labelled_by": dict(labelled.labelled_by),
        "already_learned": learned,
        "domains": {name: scores(counts[name]) for name in sorted(counts)},
    }
