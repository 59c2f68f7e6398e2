"""What the student sees of a clause: TF-IDF of its runs of letters, in any language, and its vector."""

from array import array
from functools import lru_cache
from itertools import chain, count, repeat

import numpy as np
from scipy.sparse import csr_array

from lifesent.topics.words import UNSPACED, Worded

_REMEMBERED_WORDS = 1 << 17
_UNSEEN = 0
"""The column of every run that the training text lacks."""


class Letters:
    """The runs of letters in some training text, each with a column."""

    def __init__(self, training: Worded) -> None:
        self._columns = dict(zip(dict.fromkeys(chain(["?"], *map(_runs, training.words))), count()))
        self._columns_of = lru_cache(_REMEMBERED_WORDS)(self._look_up)

    def runs_in(self, words: list[str]) -> csr_array:
        """Shape (words, runs)."""
        columns = list(map(self._columns_of, words))
        flat = np.frombuffer(bytearray().join(columns), np.intc)
        bounds = np.cumsum([0, *map(len, columns)]) // flat.itemsize
        return csr_array((np.ones(len(flat), np.float32), flat, bounds), shape=(len(words), len(self._columns)))

    def _look_up(self, word: str) -> bytes:
        """As bytes, a word's columns take little room and are quick to join."""
        return array("i", map(self._columns.get, _runs(word), repeat(_UNSEEN))).tobytes()


def _runs(word: str) -> list[str]:
    sizes, spelt = ((1, 2, 3), word) if UNSPACED.search(word) else ((3, 4, 5), f" {word} ")
    return [spelt[at : at + size] for size in sizes for at in range(len(spelt) - size + 1)]


def rarities(has: csr_array, runs: csr_array) -> np.ndarray:
    """The inverse document frequency of each run, given the words that a sample's clauses have."""
    clauses = has.shape[0]
    return (1 + np.log((1 + clauses) / (1 + np.minimum(has.sum(axis=0) @ runs, clauses)))).astype(np.float32)


class Features:
    """A matrix with a row for each clause. Its letters stay as two factors, whose product is ten times as large."""

    def __init__(self, has: csr_array, runs: csr_array, rarity: np.ndarray, vectors: np.ndarray) -> None:
        # As if no two words of a clause shared a run, which spares the product.
        lengths = np.sqrt(has @ (runs @ rarity**2))
        self._words = (has / np.maximum(lengths, 1)[:, np.newaxis]).tocsr()
        self._runs = csr_array((rarity[runs.indices], runs.indices, runs.indptr), shape=runs.shape)
        self._vectors = vectors
        self.width: int = runs.shape[1] + vectors.shape[1]

    def times(self, weights: np.ndarray) -> np.ndarray:
        """From shape (width, topics) to (clauses, topics)."""
        of_runs, of_vectors = np.split(weights, [self._runs.shape[1]])
        return self._words @ (self._runs @ of_runs) + self._vectors @ of_vectors

    def transposed_times(self, errors: np.ndarray) -> np.ndarray:
        """From shape (clauses, topics) to (width, topics)."""
        return np.vstack([self._runs.T @ (self._words.T @ errors), self._vectors.T @ errors])
