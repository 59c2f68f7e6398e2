"""A review cut into clauses, as one may praise the food and fault the service."""

import re
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from lifesent.reading import LEADS
from lifesent.text.hashed_tokens import text_lengths
from lifesent.topics.characters import Characters

_END_WITHOUT_SPACE = re.compile(r"(?<=[a-z]{2})[.!?][A-Z][a-z ]")
_ABBREVIATIONS = ("Dr.", "Mr.", "vs.")
_WITHIN_A_WORD, _AFTER_A_WORD = re.compile(r"(?<=\w)"), re.compile(r"(?<=\w[\w,] )")
_LONGEST_UNCUT = 100
_PIECE = re.compile(
    r"""(
        \S.{34,130}? (?= (?: [,;，] | \ -\  | \ (?:and|because|so|then)\  ) .{25} )  # up to the next joint
        | \S.{0,159}$  # or all that is left
        | \S.{60,120} (?=\ )  # or up to a space
        | \S.{0,120}
    ) [,;，\s-]*""",
    re.VERBOSE,
)
_LEANINGS = {LEADS["liked"]: 1, LEADS["disliked"]: -1}
TURNS = ("but ", "however ", "although ", "except ")
"""What a clause begins with, if it was cut from the one before it in mid-sentence."""


class Clause(NamedTuple):
    """A sentence, or the part of one before or after a "but"."""

    text: str
    stated: int
    """1 in a column for what the reviewer liked, -1 in one for what they did not, and otherwise 0."""
    start: int
    """Its offset in the review."""


class Clauses(NamedTuple):
    """Those of many reviews, in reading order, with a column for each field of `Clause`."""

    texts: list[str]
    stated: np.ndarray
    starts: np.ndarray
    owners: np.ndarray
    """The place of each one's review."""

    def each(self) -> list[tuple[int, Clause]]:
        """With the place of its review."""
        clauses = map(Clause, self.texts, self.stated.tolist(), self.starts.tolist())
        return list(zip(self.owners.tolist(), clauses, strict=True))


def all_clauses(reviews: Sequence[str]) -> Clauses:
    """The more reviews at once, the quicker."""
    characters = Characters(reviews)
    cuts = _cuts(characters)
    starts, stops, owners = cuts[:-1].copy(), cuts[1:], characters.owners(cuts[:-1])
    stated = np.zeros(len(starts), dtype=int)
    for lead, leaning in _LEANINGS.items():
        is_led = characters.have(cuts[:-1], lead)
        stated[is_led] = leaning
        starts[is_led] += len(lead)
    # A lead holds until the next one, or the end of its review.
    is_new = (stated != 0) | (np.diff(owners, prepend=-1) > 0)
    stated = stated[is_new][np.cumsum(is_new) - 1]
    texts = [text.lstrip("-•* \t") for text in characters.between(starts, stops)]
    starts = stops - text_lengths(texts)
    texts = [text.rstrip(", \t\r\n") for text in texts]
    kept = np.flatnonzero(text_lengths(texts))
    owners = owners[kept]
    return Clauses(list(compress(texts, texts)), stated[kept], starts[kept] - characters.starts[owners], owners)


def _cuts(characters: Characters) -> np.ndarray:
    """Where each clause begins: after a line or a sentence, and at a turn."""
    marks = characters.places_of(".!?…")
    is_spaced = characters.have(marks + 1, " ")
    is_short_form = characters.have(marks - 2, *_ABBREVIATIONS)
    words = characters.places_of(" ") + 1
    cuts = (
        characters.places_of("\n。！？") + 1,
        marks[is_spaced & ~is_short_form] + 2,
        # "Revs." only ends like an abbreviation.
        characters.matching(marks[is_spaced & is_short_form] - 2, _WITHIN_A_WORD) + 4,
        characters.matching(marks[~is_spaced & ~characters.have(marks + 1, "\n")], _END_WITHOUT_SPACE) + 1,
        characters.matching(words[characters.have(words, *TURNS)], _AFTER_A_WORD),
    )
    cuts_in_order = np.sort(np.concatenate(cuts))
    return cuts_in_order[cuts_in_order <= characters.stops.max(initial=0) + 1]


def clauses_of(review: str) -> list[Clause]:
    """One review's clauses, in reading order."""
    return [clause for _, clause in all_clauses([review]).each()]


def pieces_of(review: str) -> list[Clause]:
    """A review's clauses, with each long one cut again, since it may run through several issues."""
    return [piece for clause in clauses_of(review) for piece in cut_up(clause)]


def cut_up(clause: Clause) -> list[Clause]:
    """At its commas and conjunctions, or failing those at a space, into pieces of a fair length."""
    text, stated, start = clause
    if len(text) <= _LONGEST_UNCUT:
        return [clause]
    return [Clause(piece[1], stated, start + piece.start()) for piece in _PIECE.finditer(text)]


def cut_text(clause: str) -> list[str]:
    """The texts of those pieces."""
    return [clause] if len(clause) <= _LONGEST_UNCUT else _PIECE.findall(clause) or [clause]
