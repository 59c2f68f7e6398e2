"""A text as it bears on one of its aspects: the tokens near the aspect count for most."""

from typing import NamedTuple

import numpy as np


class Aspect(NamedTuple):
    """Something that a text speaks of, such as "soup" in "The soup was hot, but the tea was cold"."""

    text: str
    name: str
    reach: float
    """A token's weight halves with every so many tokens between it and the name."""


Passage = str | Aspect
"""What an encoder makes one vector of."""


def nearness(ids: tuple[int, ...], name: tuple[int, ...], reach: float) -> tuple[float, ...]:
    """A weight for each of a text's tokens. There are none if the text lacks the name's tokens."""
    starts = [start for start in range(len(ids)) if ids[start : start + len(name)] == name]
    places = [start + offset for start in starts for offset in range(len(name))]
    if not places:
        return ()
    distances = np.abs(np.subtract.outer(np.arange(len(ids)), places)).min(axis=1)
    return tuple((0.5 ** (distances / reach)).tolist())
