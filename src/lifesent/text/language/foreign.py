"""Which texts are not English, by a naive Bayes classifier of their first words that needs no model.

`foreign_words.npy` holds a log-ratio for each common word. `foreign_words.md` gives its source and its licence.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lifesent.text import batching, hashed_tokens
from lifesent.text.batching import READING_BATCH
from lifesent.text.hashed_tokens import word_keys
from lifesent.text.key_index import ABSENT, HASH_BITS, KeyIndex

TABLE = Path(__file__).with_name("foreign_words.npy")
CHARACTERS_READ = 200
THRESHOLD = 4.0
"""The log-ratio from which a text is not English. It is above 0 because most reviews are."""
RARE_WORD = 0.5
"""The log-ratio of a word that the table lacks. It may be a name or a slip, so only many of them decide."""
OTHER_SCRIPT = 5.0
"""The log-ratio of a word that is not in Latin letters."""

_TELLING = 2.0
"""A word of the table with a lower log-ratio is English too."""
_LEVEL_BITS = 5
_LEVELS = np.arange(1 << _LEVEL_BITS) / 2 - 8
"""The log-ratios that the table can hold."""
DROPPED_BITS = HASH_BITS + _LEVEL_BITS - 32
"""What a word's key loses, so that it fits into four bytes beside its level."""


class Clues(NamedTuple):
    """The first tokens of some texts."""

    tokens: hashed_tokens.Tokens
    log_ratios: np.ndarray
    """How much likelier each token is in another language than in English."""
    is_telling: np.ndarray
    """Whether each token is no common English word."""
    text_count: int

    def totals(self, terms: np.ndarray) -> np.ndarray:
        """For each text, the sum of one term a token."""
        return np.bincount(self.tokens.text, terms, self.text_count)

    def is_foreign(self) -> np.ndarray:
        return self.totals(self.log_ratios) >= THRESHOLD


def not_english(texts: Sequence[str]) -> np.ndarray:
    """A mask of the texts whose opening is in another language. One with too few words to tell counts as English."""
    starts = openings(texts)
    mask = np.zeros(len(texts), dtype=bool)
    for batch in batching.batches(starts, READING_BATCH):
        mask[batch] = clues(starts[batch]).is_foreign()
    return mask


def openings(texts: Sequence[str]) -> list[str]:
    return [text[:CHARACTERS_READ] for text in texts]


def clues(texts: Sequence[str]) -> Clues:
    found, (index, log_ratios) = hashed_tokens.tokenise(texts), table()
    numbers = index.find(_keys(_checks(found.hashes)))
    by_token = log_ratios.take(numbers)
    absent = np.flatnonzero(numbers == ABSENT)
    points = np.frombuffer(" ".join(texts).encode("utf-32-le", "surrogatepass"), "<u4")
    initials, which = np.unique(points.take(found.start[absent]), return_inverse=True)
    by_token[absent] = np.array([log_ratio_by_initial(chr(point)) for point in initials.tolist()])[which]
    return Clues(found, by_token, (numbers == ABSENT) | (by_token >= _TELLING), len(texts))


def pack(hashes: np.ndarray, log_ratios: np.ndarray) -> np.ndarray:
    """The table of these tokens: part of each hash above the nearest level. Of two that collide, the first stays."""
    checks, first = np.unique(_checks(hashes), return_index=True)
    levels = np.abs(log_ratios[first, None] - _LEVELS).argmin(axis=1)
    return (checks << np.uint64(_LEVEL_BITS) | levels.astype(np.uint64)).astype("<u4")


@cache
def table() -> tuple[KeyIndex, np.ndarray]:
    """The words, as their keys without the lowest DROPPED_BITS, and the log-ratio for each number of that index."""
    entries = np.load(TABLE, allow_pickle=False)
    index = KeyIndex(_keys(entries.astype(np.uint64) >> np.uint64(_LEVEL_BITS)))
    return index, np.append(0, _LEVELS.take(entries & len(_LEVELS) - 1))


def _checks(hashes: np.ndarray) -> np.ndarray:
    return word_keys(hashes) >> np.uint64(DROPPED_BITS)


def _keys(checks: np.ndarray) -> np.ndarray:
    return checks << np.uint64(DROPPED_BITS)


@lru_cache(maxsize=1 << 16)
def log_ratio_by_initial(character: str) -> float:
    """A log-ratio, by first character, for a token that the table lacks. Numbers, marks and emoji get 0."""
    plain = hashed_tokens.read_character(character)[0]
    if unicodedata.category(plain) not in ("Ll", "Lu", "Lo"):
        return 0.0
    return RARE_WORD if unicodedata.name(plain, "").startswith("LATIN") else OTHER_SCRIPT
