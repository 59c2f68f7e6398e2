"""Why a model gave a text its score: each word's share of it, or a network's attention."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


class Span(NamedTuple):
    """`text[start:end]`, and how far it moves the log-odds towards positive."""

    start: int
    end: int
    text: str
    contribution: float


@dataclass(frozen=True)
class Explanation:
    """A text's log-odds, shared out over its words."""

    base: float
    """The log-odds of an empty text in the same domain."""
    spans: list[Span]
    """Words, marks and negated phrases, in order and without overlap. With `base` and `encoder`, they sum to it all."""
    phrases: list[Span]
    """The known words and phrases without marks, each with its own features' part. They overlap."""
    encoder: float | None = None
    """How far an encoder moved the log-odds, in a model that has one. It is 0 where the encoder was not asked."""

    @property
    def log_odds(self) -> float:
        """The text's log-odds of being positive."""
        return self.base + sum(span.contribution for span in self.spans) + (self.encoder or 0.0)


@dataclass(frozen=True)
class Attention:
    """Weights over one review, as in the BLAN paper's Figure 2. There is a column for each label."""

    words: list[np.ndarray]
    """For each sentence, (its words, 2). Each column sums to 1."""
    sentences: np.ndarray
    """(sentences, 2). Each column sums to 1."""
