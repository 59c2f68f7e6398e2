"""What the built-in teacher knows beside the word vectors. `recipes/topics/` makes it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lifesent.topics import vectors
from lifesent.topics.topic import Side
from lifesent.topics.vectors import lines_of, unit

CATALOGUE = "catalogue.npz"
_OF_EACH_HEADING = ("headings", "sides", "subjects", "phrases", "is_common", "centres")


class Catalogue(NamedTuple):
    """Model-written headings, and small models that were learned from them."""

    headings: np.ndarray
    sides: np.ndarray
    subjects: np.ndarray
    phrases: np.ndarray
    """Each heading's in other languages, between semicolons. Most have none."""
    is_common: np.ndarray
    """Whether a heading has enough examples to gather clauses by itself."""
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

    def of(self, side: Side) -> "Catalogue":
        """With the headings of one side."""
        return self._replace(**{name: getattr(self, name)[self.sides == side] for name in _OF_EACH_HEADING})


@cache
def catalogue() -> Catalogue:
    """The packaged one."""
    with np.load(vectors.FOLDER / CATALOGUE) as stored:
        texts = [
            np.array(lines_of(stored[name]), dtype=object) for name in ("headings", "sides", "subjects", "phrases")
        ]
        centres, *models = (
            stored[name].astype(np.float32) for name in ("centres", "nothing", "judge", "fitness", "bridge")
        )
        return Catalogue._make((*texts, stored["is_common"], unit(centres), *models))
