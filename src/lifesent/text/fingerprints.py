"""A number by which a text is recognised again, without keeping the text."""

from collections.abc import Sequence

import numpy as np

from lifesent.text.batching import READING_BATCH, batches
from lifesent.text.hashed_tokens import mix, text_bounds, tokenise


def fingerprints(texts: Sequence[str]) -> np.ndarray:
    """One hash for all texts with the same tokens, whatever their case and spacing. It is 0 for a text with none."""
    totals = np.zeros(len(texts), dtype=np.uint64)
    for batch in batches(texts, READING_BATCH):
        tokens = tokenise(texts[batch])
        places = np.arange(len(tokens.hashes)) - text_bounds(tokens)[0]
        np.add.at(totals[batch], tokens.text, mix(mix(tokens.hashes) + places.view(np.uint64)))
    return totals
