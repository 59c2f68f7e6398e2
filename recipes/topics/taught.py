"""What the encoder's stage leaves for the later ones."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lifesent.topics.vectors import unit
from recipes.topics import TAUGHT
from recipes.topics.texts import Example


class Taught(NamedTuple):
    """Texts with the tuned encoder's vectors. The first clauses are the examples', and each word was encoded alone."""

    examples: list[Example]
    clauses: list[str]
    words: list[str]
    clause_vectors: np.ndarray
    word_vectors: np.ndarray


def read_taught(path: Path = TAUGHT) -> Taught:
    with np.load(path) as stored:
        texts = json.loads(stored["texts"].item())
        vectors = (unit(stored[name].astype(np.float32)) for name in ("clauses", "words"))
        return Taught(list(map(Example._make, texts["examples"])), texts["clauses"], texts["words"], *vectors)
