"""Whether a clause complains or praises, apart from the rest of its review."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lifesent.analysis.scoring import Scorer
from lifesent.topics.characters import Characters

_CONJUNCTIONS = ("and ", "yet ", "despite ", "though ", "while ", "whereas ")
_BARE_NOUN = re.compile(r"(?i)(?:and )?(?:(?:the|an?|my|our|their) )?\w+\W*")
"""One of a list. The model has an opinion even of "the room"."""
_SURE = 0.3
"""Some words have an opinion of their own if their probability is this near to 0 or 1."""


class Parts(NamedTuple):
    """Stretches of some clauses, in reading order."""

    texts: list[str]
    owners: np.ndarray
    """The place of each one's clause."""
    starts: np.ndarray
    stops: np.ndarray
    is_positive: np.ndarray


class Polarity:
    """A model's reading of clauses."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer

    def of_clauses(self, clauses: list[str], domains: Sequence[str | None]) -> np.ndarray:
        """The probability that each is positive, or NaN if the model cannot read it."""
        return self._scorer.leanings_of(clauses, domains)

    def opposed_parts(self, clauses: Sequence[str], domains: np.ndarray) -> Parts:
        """The parts of the clauses whose opinion turns, as in "great food, terrible service"."""
        characters = Characters(clauses)
        starts, stops = _between_joints(characters)
        owners, texts = characters.owners(starts), characters.between(starts, stops)
        sides = sides_of(self.of_clauses(texts, domains[owners].tolist()))
        judging = np.array([at for at in np.flatnonzero(sides).tolist() if not _BARE_NOUN.fullmatch(texts[at])], int)
        # A part ends with the last stretch of its side: "The fries, the burger and the shake were cold" is one.
        ends = judging[_ends_a_run(owners[judging]) | _ends_a_run(sides[judging])]
        ends = ends[np.bincount(owners[ends])[owners[ends]] > 1]
        owners, is_last = owners[ends], _ends_a_run(owners[ends])
        first = characters.starts[owners]
        starts = np.where(np.roll(is_last, 1), first, starts.take(np.roll(ends, 1) + 1, mode="clip"))
        stops = np.where(is_last, characters.stops[owners], stops[ends])
        return Parts(characters.between(starts, stops), owners, starts - first, stops - first, sides[ends] > 0)


def sides_of(probabilities: np.ndarray) -> np.ndarray:
    """1 for words that are surely positive, -1 for surely negative ones, and otherwise 0."""
    return (probabilities >= 1 - _SURE).astype(int) - (probabilities <= _SURE)


def _between_joints(clauses: Characters) -> tuple[np.ndarray, np.ndarray]:
    """The starts and stops of the stretches between commas, dashes and conjunctions, in the clauses that have some."""
    after = clauses.places_of(" ") + 1
    kinds = clauses.have(after - 3, " - "), clauses.have(after - 2, ", ", "; "), clauses.have(after, *_CONJUNCTIONS)
    widths = np.select(kinds, [3, 2, 1])
    after, widths = after[widths > 0], widths[widths > 0]
    jointed = np.unique(clauses.owners(after))
    starts = np.sort(np.append(clauses.starts[jointed], after))
    stops = np.sort(np.append(clauses.stops[jointed], after - widths))
    return starts[starts < stops], stops[starts < stops]


def _ends_a_run(values: np.ndarray) -> np.ndarray:
    """Whether each is the last, or another value follows it."""
    return np.diff(values, append=np.inf) != 0
