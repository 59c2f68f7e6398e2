"""A review cut into clauses, as one may praise the food and fault the service, and a clause cut into words."""

import re
from typing import NamedTuple

from lifesent.reading import LEADS

# Each pattern begins with a plain character, which the engine finds far faster than it tries a look-behind.
_END_WITHOUT_SPACE = re.compile(r"[.!?。！？](?:(?<=[。！？])|(?<=[a-z]{2}.)(?=[A-Z][a-z ]))")
_BREAK = re.compile(
    r"[ \n](?:(?<=\n)|(?<=[.!?…] )(?<!\b[DM]r\. )(?<!\bvs\. )|(?=but |however |although |except )(?<=\w[\w,] ))"
)
_WORD = re.compile(r"\w+(?:'\w+)?")
_WORD_OR_MARK = re.compile(r"\w+(?:'\w+)?|[^\w\s-]")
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


def words_of(text: str, *, marks: bool = False) -> list[str]:
    """The words of a text, in lower case."""
    return (_WORD_OR_MARK if marks else _WORD).findall(text.casefold().replace("’", "'"))
