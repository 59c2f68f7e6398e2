"""Many texts as one array of characters, which NumPy searches faster than a pattern does, and on several cores."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import repeat

import numpy as np

from lifesent.text.hashed_tokens import text_lengths

_MARGIN = "\n" * 16
"""So that one may look a little beyond the last text, and, as a negative place wraps round, before the first."""


class Characters:
    """The texts, each between line feeds. A place is an offset in that whole."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.whole = "\n".join(["", *texts, _MARGIN])
        self.points = np.frombuffer(self.whole.encode("utf-32-le", "surrogatepass"), "<u4")
        bounds = np.cumsum(np.append(1, text_lengths(texts) + 1))
        self.starts, self.stops = bounds[:-1], bounds[1:] - 1
        """Of each text."""

    def places_of(self, characters: str) -> np.ndarray:
        """Where any of these stands."""
        return np.flatnonzero(reduce(np.logical_or, (self.points == ord(one) for one in characters)))

    def have(self, places: np.ndarray, *words: str) -> np.ndarray:
        """Whether one of the words begins at each place."""
        found, initials = np.zeros(len(places), dtype=bool), self.points[places]
        for word in words:
            left = np.flatnonzero(initials == ord(word[0]))
            for offset, letter in enumerate(word[1:], start=1):
                left = left[self.points[places[left] + offset] == ord(letter)]
            found[left] = True
        return found

    def matching(self, places: np.ndarray, pattern: re.Pattern[str]) -> np.ndarray:
        """Those at which a pattern matches. It is for a few places."""
        return places[np.fromiter(map(bool, map(pattern.match, repeat(self.whole), places.tolist())), bool)]

    def owners(self, places: np.ndarray) -> np.ndarray:
        """The text that each place is in."""
        return np.searchsorted(self.starts, places, side="right") - 1

    def between(self, starts: np.ndarray, stops: np.ndarray) -> list[str]:
        return [self.whole[start:stop] for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)]
