"""What the student sees of a clause: TF-IDF of its runs of letters, in any language, and its vector."""

import numpy as np
from scipy.sparse import csr_array

from lifesent.text.hashed_tokens import BASE, text_lengths, word_keys
from lifesent.text.key_index import KeyIndex
from lifesent.topics.characters import Characters
from lifesent.topics.words import UNSPACED, Worded, ranges

_SIZES, _SIZES_IF_UNSPACED = (3, 4, 5), (1, 2, 3)


class Letters:
    """The runs of letters in some training text, each with a column. Column 0 is for every other run."""

    def __init__(self, training: Worded) -> None:
        self._columns = KeyIndex(np.unique(_runs(training.words)[0]))

    def runs_in(self, words: list[str]) -> csr_array:
        """Shape (words, runs)."""
        keys, bounds = _runs(words)
        cells = np.ones(len(keys), np.float32), self._columns.find(keys), bounds
        return csr_array(cells, shape=(len(words), 1 + len(self._columns)))


def _runs(words: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """A key for each run of each word, and the words' bounds among them. A run may take in the edge of its word."""
    characters = Characters(words)
    is_unspaced = np.zeros(len(words), dtype=bool)
    is_unspaced[characters.owners(np.array([one.start() for one in UNSPACED.finditer(characters.whole)]))] = True
    # Row n has the hash of the n + 1 characters from each place on.
    hashes = np.empty((max(_SIZES), len(characters.points)), dtype=np.uint64)
    hashes[0] = characters.points
    for size in range(1, len(hashes)):
        hashes[size] = np.roll(hashes[size - 1], -1) * np.uint64(BASE) + hashes[0]
    sizes = np.where(is_unspaced[:, np.newaxis], _SIZES_IF_UNSPACED, _SIZES)
    edges = ~is_unspaced[:, np.newaxis]
    counts = np.maximum(text_lengths(words)[:, np.newaxis] + 2 * edges - sizes + 1, 0)
    firsts = (sizes - 1) * hashes.shape[1] + characters.starts[:, np.newaxis] - edges
    keys = word_keys(hashes.take(ranges(firsts.ravel(), counts.ravel())) * np.uint64(BASE))
    return keys, np.append(0, np.cumsum(counts.sum(axis=1)))


def rarities(has: csr_array, runs: csr_array) -> np.ndarray:
    """The inverse document frequency of each run, given the words that a sample's clauses have."""
    clauses = has.shape[0]
    return (1 + np.log((1 + clauses) / (1 + np.minimum(has.sum(axis=0) @ runs, clauses)))).astype(np.float32)


class Features:
    """A matrix with a row for each clause. Its letters stay as two factors, whose product is ten times as large."""

    def __init__(self, has: csr_array, runs: csr_array, rarity: np.ndarray, vectors: np.ndarray) -> None:
        # As if no two words of a clause shared a run, which spares the product.
        lengths = np.sqrt(has @ (runs @ rarity**2))
        shares = np.repeat(1 / np.maximum(lengths, 1), np.diff(has.indptr))
        self._words = csr_array((shares, has.indices, has.indptr), shape=has.shape)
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

    def likeness_times(self, parts: np.ndarray) -> np.ndarray:
        """`times(transposed_times(parts))`, without joining and parting the large array between them."""
        of_words = self._runs @ (self._runs.T @ (self._words.T @ parts))
        return self._words @ of_words + self._vectors @ (self._vectors.T @ parts)
