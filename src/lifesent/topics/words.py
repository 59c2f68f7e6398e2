"""Many clauses as arrays of words, so that a batch is counted by matrix products."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, count

import numpy as np
from scipy.sparse import csr_array

from lifesent.text.arrow_strings import as_arrow, as_numpy

UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
"""Scripts that put no space between words."""
_WORD = re.compile(r"\w+(?:'\w+)?")
_PLAIN_ASCII = bytes(code if code > 127 or re.match(r"[\w']", chr(code)) else ord(" ") for code in range(256))
"""For `bytes.translate`: a space for each ASCII character that is in no word."""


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
        chunks, used, chunk_bounds = _chunks_of(texts)
        # Nearly every chunk is one word, but "it’s…fine" is two, and "…" is none.
        words = [[chunk] if chunk.isascii() and chunk.isalnum() else words_of(chunk) for chunk in chunks]
        places: dict[str, int] = defaultdict(count().__next__)
        flat = np.fromiter(map(places.__getitem__, chain.from_iterable(words)), dtype=np.int32)
        starts = np.cumsum([0, *map(len, words)])
        sizes = np.diff(starts)[used]
        self.words: list[str] = list(places)
        """Each once."""
        self.tokens = flat[ranges(starts[used], sizes)]
        """The places in `words` of all the texts' words, in reading order."""
        self.bounds = np.append(0, np.cumsum(sizes))[chunk_bounds].astype(np.int32)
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


def _chunks_of(texts: Sequence[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """What stands between spaces and punctuation: each chunk once, its place for each use, and each text's bounds.

    Arrow cuts and numbers them several times as fast as a pattern and a dict, and lets other threads run meanwhile.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    # Arrow's own pool would keep the memory.
    encoded, pool = [text.encode(errors="replace") for text in texts], pa.system_memory_pool()
    strings = as_arrow(b"".join(encoded).translate(_PLAIN_ASCII).lower(), encoded)
    lists = pc.ascii_split_whitespace(strings, memory_pool=pool)
    numbered = pc.dictionary_encode(lists.values, memory_pool=pool)
    return numbered.dictionary.to_pylist(), as_numpy(numbered.indices), as_numpy(lists.offsets)


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """So many numbers from each start on, one range after another."""
    return np.repeat(starts + sizes - np.cumsum(sizes), sizes) + np.arange(sizes.sum())


def incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """A matrix with 1 at each of these places, however often it is given."""
    # NumPy sorts them several times as fast as SciPy would.
    cells = np.sort(rows.astype(np.int64) << 32 | columns)
    cells = cells[np.diff(cells, prepend=-1) > 0]
    bounds = np.searchsorted(cells, np.arange(shape[0] + 1) << 32).astype(np.int32)
    return csr_array((np.ones(len(cells), dtype=np.float32), cells.astype(np.int32), bounds), shape=shape)
