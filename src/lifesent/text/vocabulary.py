"""Words as integer ids, and reviews as flat arrays of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Self

import numpy as np

from lifesent.corpus.review import Review

UNKNOWN = 0


@dataclass(frozen=True, eq=False)
class RaggedText:
    """Reviews laid end to end, without padding. No sentence and no review is empty."""

    ids: np.ndarray
    sentence_lengths: np.ndarray
    review_lengths: np.ndarray
    """Sentences in each review."""

    @cached_property
    def review_tokens(self) -> np.ndarray:
        ends = np.append(0, np.cumsum(self.sentence_lengths))
        return np.diff(ends[np.append(0, np.cumsum(self.review_lengths))])


class Vocabulary:
    """Words and their ids, which count from 1. Any other word is UNKNOWN, which its length includes."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._index = {word: index for index, word in enumerate(self.words, start=1)}

    @classmethod
    def from_reviews(cls, reviews: Iterable[Review], min_count: int) -> Self:
        counts = Counter(chain.from_iterable(chain.from_iterable(review.sentences for review in reviews)))
        return cls(sorted(word for word, count in counts.items() if count >= min_count))

    def __len__(self) -> int:
        return len(self.words) + 1

    def ids(self, tokens: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self._index.get, tokens, repeat(UNKNOWN)), dtype=np.int64)

    def words_of(self, ids: Iterable[int]) -> list[str]:
        return [self.words[index - 1] for index in ids]

    def encode(self, reviews: Sequence[Review]) -> RaggedText:
        """The reviews as word ids. An empty review becomes one unknown word."""
        kept = [[sentence for sentence in review.sentences if sentence] or [[""]] for review in reviews]
        sentences = list(chain.from_iterable(kept))
        lengths = [np.fromiter(map(len, groups), dtype=np.int64) for groups in (sentences, kept)]
        return RaggedText(self.ids(chain.from_iterable(sentences)), *lengths)
