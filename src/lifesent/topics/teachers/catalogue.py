"""What the built-in teacher knows beside the word vectors. `recipes/topics/` makes it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lifesent.topics import vectors
from lifesent.topics.vectors import lines_of, unit

CATALOGUE = "catalogue.npz"


class Catalogue(NamedTuple):
    """Model-written headings, and small models that were learned from them."""

    headings: np.ndarray
    sides: np.ndarray
    subjects: np.ndarray
    centres: np.ndarray
    """The mean vector of each heading's examples."""
    nothing: np.ndarray
    """That of the clauses which name no issue, such as venting, narration and a business's own name."""
    judge: np.ndarray
    """From a clause's `space.clues`, and a 1, to the log-odds that it names an issue."""
    fitness: np.ndarray
    """Shape (words, 3): what a word adds to the log-odds that a phrase is a name, as its first, inner or last."""
    bridge: np.ndarray
    """From the multilingual encoder's vector of a clause, and a 1, to one like the table's."""


@cache
def catalogue() -> Catalogue:
    """The packaged one."""
    with np.load(vectors.FOLDER / CATALOGUE) as stored:
        texts = [np.array(lines_of(stored[name])) for name in ("headings", "sides", "subjects")]
        centres, *models = (
            stored[name].astype(np.float32) for name in ("centres", "nothing", "judge", "fitness", "bridge")
        )
    return Catalogue._make((*texts, unit(centres), *models))
