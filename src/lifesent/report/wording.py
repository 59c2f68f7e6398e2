"""Sentences whose figures carry the filters behind them, so that a page can link each and a program can check it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from lifesent.analysis.listener import counted
from lifesent.report.shares import Share
from lifesent.workspace.selection import Selection

EVERY, UNHAPPY = Selection(), Selection("unhappy")


class Figure(NamedTuple):
    """A number of the report's reviews, or their share of a larger number."""

    text: str
    wanted: Selection
    reviews: int
    out_of: Selection | None = None

    def __str__(self) -> str:
        return self.text


class Sentence(str):
    """Some words and figures, or a paragraph of them. It reads as its `pieces` do, one after another."""

    pieces: list[str | Figure]

    def __new__(cls, *pieces: str | Figure) -> Self:
        """A piece may be a sentence itself."""
        made = super().__new__(cls, "".join(map(str, pieces)))
        made.pieces = [one for piece in pieces for one in (piece.pieces if isinstance(piece, Sentence) else [piece])]
        return made


def number(wanted: Selection, reviews: int, noun: str = "") -> Figure:
    """Such as "1,200", or with a noun "1,200 reviews"."""
    return Figure(counted(reviews, noun) if noun else f"{reviews:,}", wanted, reviews)


def share_of(about: Selection, among: Selection, share: Share) -> Sentence:
    """Such as "20% of 1,200 reviews". `about` names a verdict or a topic."""
    wanted = among._replace(verdict=about.verdict, kind=about.kind, topic=about.topic)
    return Sentence(Figure(str(share), wanted, share.part, among), " of ", number(among, share.whole, "review"))


def joined(sentences: Iterable[str | None], between: str = " ") -> Sentence:
    """Those that are not empty."""
    return Sentence(*[piece for sentence in sentences if sentence for piece in (between, sentence)][1:])


def listed(items: Sequence[str], last: str = "and") -> Sentence:
    """Such as "a, b and c"."""
    return joined([joined(items[:-1], ", "), *items[-1:]], f" {last} ")
