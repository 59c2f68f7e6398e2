"""A table of word vectors."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from lifesent.storage.bundle import load_bundle, save_bundle
from lifesent.text.vocabulary import UNKNOWN, Vocabulary

TYPICAL_SIZE = 0.4
"""The root mean square of the vectors that we make: about that of GloVe's, so one learning rate suits them all."""


@dataclass(frozen=True, eq=False)
class WordVectors:
    words: list[str]
    values: np.ndarray
    """(words, dimensions)."""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.words)

    def table_for(self, vocabulary: Vocabulary, seed: int) -> np.ndarray:
        """One float32 row an id. The unknown word is zero, and words without a vector get small random ones."""
        found = self.vocabulary.ids(vocabulary.words)
        missing = found == UNKNOWN
        table = np.zeros((len(vocabulary), self.values.shape[1]), dtype=np.float32)
        table[1:][~missing] = self.values[found[~missing] - 1]
        table[1:][missing] = np.random.default_rng(seed).normal(0, TYPICAL_SIZE / 4, (missing.sum(), table.shape[1]))
        return table

    def save(self, folder: Path) -> None:
        save_bundle(folder, "vectors", {"words": self.words, "values": self.values.astype(np.float16)})

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**load_bundle(folder, "vectors"))
