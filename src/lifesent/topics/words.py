"""Many clauses as arrays of words, so that a batch is counted by matrix products."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import count

import numpy as np
from scipy.sparse import csr_array

UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
"""Scripts that put no space between words."""
_WORD = re.compile(r"\w+(?:'\w+)?")
_WORD_OR_END = re.compile(r"\w+(?:'\w+)?|\n")


def words_of(text: str) -> list[str]:
    """The words of a text, in lower case."""
    return _WORD.findall(text.casefold().replace("’", "'"))


def stems_of(words: Sequence[str]) -> list[str]:
    """The same for all forms of an English word, and often no word itself."""
    from Stemmer import Stemmer

    # Each call has a stemmer of its own, as one must not be shared between threads.
    return Stemmer("english", 0).stemWords(words)


class Worded:
    """Some texts, and the words of each."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        lines = "".join([text.replace("\n", " ") + "\n" for text in texts])
        tokens = _WORD_OR_END.findall(lines.casefold().replace("’", "'"))
        places = defaultdict(count().__next__, {"\n": -1})
        found = np.fromiter(map(places.__getitem__, tokens), dtype=np.int32, count=len(tokens))
        self.words: list[str] = list(places)[1:]
        """Each once."""
        self.tokens = found[found >= 0]
        """The places in `words` of all the texts' words, in reading order."""
        self.bounds = np.append(0, np.flatnonzero(found < 0) - np.arange(len(texts))).astype(np.int32)
        """Text n has tokens[bounds[n]:bounds[n + 1]]."""

    def __len__(self) -> int:
        return len(self.texts)

    def joined(self, texts: Sequence[str], sizes: np.ndarray) -> "Worded":
        """The `texts` that these were cut from, each into so many pieces, without reading them again."""
        wholes = Worded([])
        wholes.texts, wholes.words, wholes.tokens = texts, self.words, self.tokens
        wholes.bounds = self.bounds[np.append(0, np.cumsum(sizes))]
        return wholes

    @cached_property
    def owners(self) -> np.ndarray:
        """Each token's text."""
        return np.repeat(np.arange(len(self)), np.diff(self.bounds))

    @cached_property
    def roles(self) -> np.ndarray:
        """For each token, 2 if it is the last of its text, or else 0 if it is the first, and otherwise 1."""
        is_first, is_last = np.diff(self.owners, prepend=-1) > 0, np.diff(self.owners, append=len(self)) > 0
        return np.select([is_last, is_first], [2, 0], 1)

    @cached_property
    def stems(self) -> list[str]:
        """Of `words`."""
        return stems_of(self.words)

    @cached_property
    def has(self) -> csr_array:
        """Shape (texts, words): 1 where the text has the word."""
        return incidence(self.owners, self.tokens, (len(self), len(self.words)))


def incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """A matrix with 1 at each of these places, however often it is given."""
    matrix = csr_array((np.ones(len(rows), dtype=np.float32), (rows, columns)), shape=shape)
    matrix.data[:] = 1
    return matrix
