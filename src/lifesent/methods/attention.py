"""Attention weights for display, as in the BLAN paper's Figure 2."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Attention:
    """Weights over one review. Column NEGATIVE is the negative attention and column POSITIVE the positive."""

    words: list[np.ndarray]
    """For each sentence, (its words, 2). Each column sums to 1."""
    sentences: np.ndarray
    """(sentences, 2). Each column sums to 1."""
