"""The clauses that a chat model is shown. Their size is capped in bytes, which follow tokens in any script."""

from collections import Counter
from itertools import accumulate, compress, takewhile
from zlib import crc32

from lifesent.export.cells import as_unicode
from lifesent.topics.sampling import Said
from lifesent.topics.topic import Piece, Side
from lifesent.topics.words import words_of

SAMPLE_BYTES: dict[Side, int] = {"complaint": 72_000, "praise": 18_000}
DOUBTED_BYTES = 24_000
"""Of the one further round."""
MOST_BYTES = sum(SAMPLE_BYTES.values()) + DOUBTED_BYTES
_BYTES_FOR_A_NUMBER = 8
_OF_ONE_REVIEW = 3


def varied(said: Said, side: Side) -> list[Piece]:
    """All of one side in a seeded order, without repeats. A long review's further clauses wait for every other's."""
    own = compress(said.sample.pieces, said.sides[side])
    distinct = {" ".join(words_of(piece.text)): piece for piece in own}
    taken: Counter[str] = Counter()
    turns = {}
    for words in sorted(filter(None, distinct), key=lambda words: crc32(words.encode())):
        piece = distinct[words]
        turns[piece] = taken[piece.review] // _OF_ONE_REVIEW
        taken[piece.review] += 1
    return sorted(turns, key=turns.__getitem__)


def first_sample(said: Said) -> list[Piece]:
    """Complaints and praise are mixed, so that any part of it has both."""
    pieces = [piece for side, room in SAMPLE_BYTES.items() for piece in within(varied(said, side), room)]
    return sorted(pieces, key=lambda piece: crc32(shown(piece).encode()))


def within(pieces: list[Piece], room: int) -> list[Piece]:
    """As many of the first as fit."""
    totals = accumulate(map(size_of, pieces))
    return pieces[: sum(1 for _ in takewhile(lambda total: total <= room, totals))]


def size_of(piece: Piece) -> int:
    """In a prompt."""
    return len(shown(piece).encode()) + _BYTES_FOR_A_NUMBER


def shown(piece: Piece) -> str:
    """Scrubbed, and on one line, so that it cannot pass for another part of the prompt."""
    return " ".join(as_unicode(piece.scrubbed()).split())
