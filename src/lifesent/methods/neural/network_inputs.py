"""Reviews as the arrays that a network reads."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lifesent.text.vocabulary import RaggedText

_BATCHES_IN_A_POOL = 16


@dataclass(frozen=True, eq=False)
class NetworkInputs:
    text: RaggedText
    words: dict[str, np.ndarray] = field(default_factory=dict)
    """Further inputs with one row a token."""
    sentences: dict[str, np.ndarray] = field(default_factory=dict)
    reviews: dict[str, np.ndarray] = field(default_factory=dict)
    """One row a review. Training needs `targets`, the wanted probability of positive, and `weights`."""

    def __len__(self) -> int:
        return len(self.text.review_lengths)

    @cached_property
    def _starts(self) -> tuple[np.ndarray, np.ndarray]:
        tokens, sentences = self.text.review_tokens, self.text.review_lengths
        return np.cumsum(tokens) - tokens, np.cumsum(sentences) - sentences

    def take(self, chosen: np.ndarray) -> "NetworkInputs":
        text = self.text
        tokens = _ranges(self._starts[0][chosen], text.review_tokens[chosen])
        sentences = _ranges(self._starts[1][chosen], text.review_lengths[chosen])
        return NetworkInputs(
            RaggedText(text.ids[tokens], text.sentence_lengths[sentences], text.review_lengths[chosen]),
            {name: values[tokens] for name, values in self.words.items()},
            {name: values[sentences] for name, values in self.sentences.items()},
            {name: values[chosen] for name, values in self.reviews.items()},
        )

    def arrays(self) -> list[np.ndarray]:
        text = [self.text.ids, self.text.sentence_lengths, self.text.review_lengths]
        return [*text, *self.words.values(), *self.sentences.values(), *self.reviews.values()]

    def training_groups(self, size: int, seed: int) -> list[np.ndarray]:
        """Random batches of reviews of similar length, which keeps recurrent steps full. Every review is in one."""
        shuffled = np.random.default_rng(seed).permutation(len(self))
        pools = _split(shuffled, size * _BATCHES_IN_A_POOL)
        return [group for pool in pools for group in _split(self._by_length(pool), size)]

    def prediction_groups(self, max_tokens: int) -> list[np.ndarray]:
        """Length-sorted batches of about `max_tokens` tokens."""
        order = self._by_length(np.arange(len(self)))
        batch_of = np.cumsum(self.text.review_tokens[order]) // max_tokens
        return np.split(order, np.flatnonzero(np.diff(batch_of)) + 1) if len(order) else []

    def _by_length(self, chosen: np.ndarray) -> np.ndarray:
        return chosen[np.argsort(self.text.review_tokens[chosen], kind="stable")]


def _split(values: np.ndarray, size: int) -> list[np.ndarray]:
    return [values[start : start + size] for start in range(0, len(values), size)]


def _ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
