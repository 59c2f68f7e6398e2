"""The packaged table of English word vectors. A clause's sum lies near those of others with the same issue."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from lifesent.analysis.additions import PACKAGED
from lifesent.text.hashed_tokens import word_keys
from lifesent.text.key_index import ABSENT, KeyIndex
from lifesent.topics.words import Worded, incidence, stems_of

FOLDER = PACKAGED / "topics"
TABLE = "words.npz"
UNKNOWN = -1
_ANY_NUMBER = "20"


class Vocabulary:
    """The words, and then the pairs of words such as "too small", that have a row in the table."""

    def __init__(self, words: Sequence[str], pairs: np.ndarray) -> None:
        self.words = words
        """The commonest first."""
        self.pairs = pairs
        """Sorted keys: the first word's row times the number of words, plus the second's."""
        self._rows = {word: row for row, word in enumerate(words)}
        self._pair_numbers = KeyIndex(word_keys(pairs.astype(np.uint64)))

    def __len__(self) -> int:
        return len(self.words) + len(self.pairs)

    def rows_of(self, words: Sequence[str]) -> np.ndarray:
        """A word that it lacks takes the row of its commonest other form, or else is UNKNOWN."""
        rows = np.fromiter(map(self._rows.get, words, repeat(UNKNOWN)), dtype=np.int64)
        lacking = np.flatnonzero(rows == UNKNOWN).tolist()
        forms = [_ANY_NUMBER if words[place].isdigit() else words[place] for place in lacking]
        rows[lacking] = [self._rows_by_stem.get(stem, UNKNOWN) for stem in stems_of(forms)]
        return rows

    def pairs_in(self, worded: Worded, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The text and the key of each two known words that follow each other. `rows` has each token's."""
        is_pair = (np.diff(worded.owners) == 0) & (rows[:-1] != UNKNOWN) & (rows[1:] != UNKNOWN)
        return worded.owners[1:][is_pair], (rows[:-1] * len(self.words) + rows[1:])[is_pair]

    def found_in(self, worded: Worded) -> csr_array:
        """Shape (texts, rows): 1 where the text has the word or the pair."""
        rows = self.rows_of(worded.words)[worded.tokens]
        owners, keys = self.pairs_in(worded, rows)
        numbers = self._pair_numbers.find(word_keys(keys.astype(np.uint64)))
        is_word, is_pair = rows != UNKNOWN, numbers != ABSENT
        texts = np.concatenate([worded.owners[is_word], owners[is_pair]])
        columns = np.concatenate([rows[is_word], len(self.words) - 1 + numbers[is_pair]])
        return incidence(texts, columns, (len(worded), len(self)))

    @cached_property
    def _rows_by_stem(self) -> dict[str, int]:
        return {stem: row for row, stem in reversed(list(enumerate(stems_of(self.words))))}


class WordVectors:
    """A vocabulary, with a vector for each of its rows."""

    def __init__(self, folder: Path) -> None:
        with np.load(folder / TABLE) as stored:
            self.vocabulary = Vocabulary(lines_of(stored["words"]), stored["pairs"])
            # A byte a number, which is a quarter of the memory.
            self._steps, self._step_sizes = stored["steps"], stored["step_sizes"].astype(np.float32)

    def at(self, rows: np.ndarray) -> np.ndarray:
        """Their vectors."""
        return self._steps[rows] * self._step_sizes[rows, np.newaxis]

    def sums(self, found: csr_array, first_row: int = 0) -> np.ndarray:
        """`found` times the table from `first_row` on. Only the rows that it uses are unpacked."""
        used = np.flatnonzero(np.bincount(found.indices) > 0)
        columns = np.empty(found.shape[1], dtype=np.int32)
        columns[used] = np.arange(len(used))
        narrow = csr_array((found.data, columns[found.indices], found.indptr), shape=(found.shape[0], len(used)))
        return narrow @ self.at(first_row + used)

    def of(self, worded: Worded) -> np.ndarray:
        """A vector of length 1 for each text, or of 0 if none of its words is known."""
        return unit(self.sums(self.vocabulary.found_in(worded)))

    def of_words(self, words: Sequence[str]) -> np.ndarray:
        """A word's vector is long if it tells much of what a clause is about. An unknown word has zeros."""
        rows = self.vocabulary.rows_of(words)
        return self.at(rows) * (rows != UNKNOWN)[:, np.newaxis]


@cache
def word_vectors() -> WordVectors:
    """The packaged ones."""
    return WordVectors(FOLDER)


def as_lines(texts: Iterable[str]) -> np.ndarray:
    """Texts as the bytes of their lines, which take far less room than an array of strings."""
    return np.frombuffer("\n".join(texts).encode(), dtype=np.uint8)


def lines_of(stored: np.ndarray) -> list[str]:
    """The reverse."""
    return stored.tobytes().decode().split("\n")


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each with a length of 1."""
    # Unlike `np.linalg.norm`, this makes no array of the squares.
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return vectors / np.maximum(lengths, 1e-12)[..., np.newaxis]
