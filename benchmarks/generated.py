"""Distinct made-up reviews whose vocabulary keeps growing, as real text's does."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

ZIPF_EXPONENT = 1.3
OPINIONS = (["poor", "broke", "awful", "returned"], ["great", "love", "solid", "perfect"])


def generate(count: int, words: int, seed: int = 0) -> Iterator[tuple[str, int]]:
    """Texts of two sentences with their labels. An opinion word agrees with the label four times in five."""
    random = np.random.default_rng(seed)
    for number in range(count):
        label = int(random.random() < 0.8)
        drawn = list(map(_word, np.minimum(random.zipf(ZIPF_EXPONENT, words), 2_000_000).tolist()))
        opinion = OPINIONS[label if random.random() < 0.8 else 1 - label][number % 4]
        yield f"{' '.join(drawn[: words // 2])} {opinion}. {' '.join(drawn[words // 2 :])} {_word(number)}.", label


@lru_cache(maxsize=1 << 16)
def _word(rank: int) -> str:
    letters = "w"
    while rank:
        rank, letter = divmod(rank, 26)
        letters += chr(ord("a") + letter)
    return letters
