"""Mine each target's past domains for frequent patterns."""

from collections.abc import Sequence

import numpy as np

from lifesent.corpus.review import CLASS_NAMES
from lifesent.knowledge.patterns import PatternSettings, mine
from lifesent.research.build_layout import BuildLayout
from lifesent.research.jobs.fit_bayes import load_counts
from lifesent.storage.atomic import write_json


def mine_patterns(layout: BuildLayout, folds: Sequence[int], settings: PatternSettings) -> None:
    """Writes, for each target, each polarity's patterns as space-separated words with their support."""
    for fold in folds:
        knowledge = load_counts(layout, fold).with_min_ratio(settings.min_ratio)
        words = knowledge.vocabulary.words
        polarities = np.stack([knowledge.polarities(domain)[1:] for domain in knowledge.domains])
        targets = {}
        for index, target in enumerate(knowledge.domains):
            past = np.delete(polarities, index, axis=0)
            targets[target] = {
                name: {" ".join(pattern): support for pattern, support in mine(past[:, :, polarity], words, settings)}
                for polarity, name in enumerate(CLASS_NAMES)
            }
        found = {"min_support": settings.min_support, "min_ratio": settings.min_ratio, "targets": targets}
        write_json(layout.patterns(fold), found)
