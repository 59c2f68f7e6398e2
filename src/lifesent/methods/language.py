"""Whether a review is in English."""

from collections.abc import Sequence

import numpy as np

from lifesent.methods.linear.lifelong import features, foreign
from lifesent.methods.linear.lifelong.scorer import READING_BATCH


def not_english(texts: Sequence[str]) -> np.ndarray:
    """A mask of the texts whose opening is in another language. One with too few words to tell counts as English."""
    openings = foreign.openings(texts)
    mask = np.zeros(len(texts), dtype=bool)
    for batch in features.batches(openings, READING_BATCH):
        mask[batch] = foreign.clues(openings[batch]).is_foreign()
    return mask
