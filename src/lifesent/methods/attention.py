"""Attention weights for display, as in the BLAN paper's Figure 2."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np

from lifesent.corpus.review import Review


@dataclass(frozen=True)
class Attention:
    """Weights over one review. Column NEGATIVE is the negative attention and column POSITIVE the positive."""

    words: list[np.ndarray]
    """For each sentence, (its words, 2). Each column sums to 1."""
    sentences: np.ndarray
    """(sentences, 2). Each column sums to 1."""


@runtime_checkable
class Attends(Protocol):
    def attention(self, review: Review) -> Attention:
        """The final attention (Eq. 7 and 13), over all of `review.sentences`."""

    def lifelong_attention(self, review: Review) -> Attention:
        """The part of the attention that comes from the knowledge base (Eq. 5 and 11)."""
