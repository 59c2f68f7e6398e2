"""A batch of reviews as arrays of word numbers, so that each token passes through Python only once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, compress, count, repeat
from typing import Self

import numpy as np

from lifesent.corpus.review import Review
from lifesent.text.vocabulary import UNKNOWN

NO_COLUMN = UNKNOWN - 1
"""Where a word that a vocabulary lacks is placed. Columns count from 0, where ids count from 1."""


@dataclass(frozen=True)
class Bags:
    """Token i, in reading order, is `words[ids[i]]` and belongs to review `rows[i]`."""

    size: int
    """The number of reviews, empty ones included."""
    words: list[str]
    rows: np.ndarray
    ids: np.ndarray

    @classmethod
    def of(cls, reviews: Sequence[Review]) -> Self:
        lengths = np.array([sum(map(len, review.sentences)) for review in reviews], dtype=np.int64)
        tokens = chain.from_iterable(chain.from_iterable(review.sentences for review in reviews))
        numbers: dict[str, int] = defaultdict(count().__next__)
        ids = np.fromiter(map(numbers.__getitem__, tokens), np.int64, lengths.sum())
        return cls(len(reviews), list(numbers), np.repeat(np.arange(len(reviews)), lengths), ids)

    def only(self, kept: np.ndarray) -> "Bags":
        """The same reviews with just the words for which `kept` is true."""
        tokens = kept[self.ids]
        ids = (np.cumsum(kept) - 1)[self.ids[tokens]]
        return Bags(self.size, list(compress(self.words, kept.tolist())), self.rows[tokens], ids)

    def distinct(self) -> "Bags":
        """The same reviews, with each word at most once in each."""
        return Bags(self.size, self.words, *distinct_pairs(self.rows, self.ids))

    def alphabetical(self, wanted: np.ndarray) -> list[int]:
        """The places of the `wanted` words, sorted by word. Saved in reading order, they would spell out a review."""
        return sorted(np.flatnonzero(wanted).tolist(), key=self.words.__getitem__)

    def columns_in(self, vocabulary: Mapping[str, int]) -> np.ndarray:
        """The column of each of `words`, or NO_COLUMN."""
        return np.fromiter(map(vocabulary.get, self.words, repeat(NO_COLUMN)), np.int64, len(self.words))

    def count_by_class(self, labels: np.ndarray) -> np.ndarray:
        """How often each word occurs in negative and in positive reviews, shape (2, words)."""
        width = len(self.words)
        return np.bincount(labels[self.rows] * width + self.ids, minlength=2 * width).reshape(2, width)

    def sum(self, weights: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """For each review, the total weight of its tokens. `columns` places `words` in `weights`. NO_COLUMN adds 0."""
        return np.bincount(self.rows, np.append(weights, 0.0)[columns][self.ids], self.size)


def number(words: Iterable[str]) -> dict[str, int]:
    """A vocabulary: the column of each word."""
    return dict(zip(words, count()))


def distinct_pairs(rows: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The (row, column) pairs without repeats, sorted by row and then by column."""
    keys = np.sort(rows << 32 | columns)
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return keys >> 32, keys & 0xFFFFFFFF
