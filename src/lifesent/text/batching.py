"""Many texts cut into batches of a bounded size."""

from collections.abc import Sequence

import numpy as np

from lifesent.text.hashed_tokens import text_lengths

READING_BATCH = 250_000
"""Characters in a batch. Reading is fastest within the processor's cache."""


def batches(texts: Sequence[str], characters: int) -> list[slice]:
    """Cut texts into runs of about equal size that hold about `characters` or fewer, apart from one long text."""
    # Even an empty text has a cost, which bounds the number of texts in a batch.
    ends = np.cumsum(text_lengths(texts) + 32)
    if not len(ends):
        return []
    count = -(-int(ends[-1]) // characters)
    cuts = [0, *(np.flatnonzero(np.diff((ends - 1) * count // ends[-1])) + 1).tolist(), len(texts)]
    return list(map(slice, cuts, cuts[1:]))
