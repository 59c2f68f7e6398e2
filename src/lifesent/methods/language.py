"""Whether a review is in English."""

from collections.abc import Sequence

import numpy as np

from lifesent.methods.linear.lifelong.foreign import is_foreign


def not_english(texts: Sequence[str]) -> np.ndarray:
    """A mask of the texts whose opening is in another language. One with too few words to tell counts as English."""
    return is_foreign(texts)
