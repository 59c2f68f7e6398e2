"""A model's scores against the labels or ratings of a file."""

from collections import Counter, defaultdict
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
    # For each domain, the count of each pair of a true and a predicted class.
    pairs: dict[str, Counter[tuple[str, str | None]]] = defaultdict(Counter)
    overall: Counter[tuple[str, str | None]] = Counter()
    readable: Counter[tuple[str, str | None]] = Counter()
    unreadable: Counter[str] = Counter()
    learned = 0
    with source.open("required", scorer.listener, titles=scorer.model.reads_titles) as file:
        scorer.advise_on_domain(file)
        labelled = Labelled(file, classes, scorer.listener)
        for batch in scorer.batches(labelled):
            learned += int(scorer.already_learned(batch.records).sum())
            for record, sentiment, note in zip(batch.records, batch.sentiments, batch.notes, strict=True):
                pairs[scorer.domain_of(record)][record.status, sentiment] += 1
                overall[record.status, sentiment] += 1
                if note in UNREAD_NOTES:
                    unreadable[scorer.domain_of(record)] += 1
                else:
                    readable[record.status, sentiment] += 1
    scorer.warn_of_unread()
    if learned:
        scorer.listener.warn(
            f"the model has learned {counted(learned, 'review')} of these, so new reviews will score lower."
        )

    def scores(counts: Counter[tuple[str, str | None]]) -> dict[str, Any]:
        return describe(np.array([[counts[true, predicted] for predicted in classes] for true in classes]), classes)

    return {
        **scores(overall),
        UNREADABLE: unreadable.total(),
        "readable": scores(readable),
        "threshold": scorer.threshold,
        "skipped": dict(labelled.skipped),
        "labelled_by": dict(labelled.labelled_by),
        "already_learned": learned,
        "domains": {name: {**scores(pairs[name]), UNREADABLE: unreadable[name]} for name in sorted(pairs)},
    }
