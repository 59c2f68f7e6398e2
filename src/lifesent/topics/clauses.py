"""A review cut into clauses, as one may praise the food and fault the service."""

import re
from typing import NamedTuple

from lifesent.reading import LEADS

# Each pattern begins with a plain character, which the engine finds far faster than it tries a look-behind.
_END_WITHOUT_SPACE = re.compile(r"[.!?。！？](?:(?<=[。！？])|(?<=[a-z]{2}.)(?=[A-Z][a-z ]))")
_BREAK = re.compile(
    r"[ \n](?:(?<=\n)|(?<=[.!?…] )(?<!\b[DM]r\. )(?<!\bvs\. )|(?=but |however |although |except )(?<=\w[\w,] ))"
)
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
_LEADS = tuple(_LEANINGS)
TURNS = ("but ", "however ", "although ", "except ")
"""What a clause begins with, if it was cut from the one before it in mid-sentence."""


class Clause(NamedTuple):
    """A sentence, or the part of one before or after a "but"."""

    text: str
    stated: int
    """1 in a column for what the reviewer liked, -1 in one for what they did not, and otherwise 0."""
    start: int
    """Its offset in the review."""


def clauses_of(review: str) -> list[Clause]:
    """A review's clauses, in reading order."""
    clauses, stated, at = [], 0, 0
    for text in _BREAK.split(_END_WITHOUT_SPACE.sub("\\g<0>\n", review)):
        if text.startswith(_LEADS):
            lead, space, text = text.partition(" ")
            at = review.find(lead, at) + len(lead)
            stated = _LEANINGS[lead + space]
        if text := text.lstrip("-•* \t").rstrip(", \t\r"):
            start = review.find(text, at)
            at = start + len(text)
            clauses.append(Clause(text, stated, start))
    return clauses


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
