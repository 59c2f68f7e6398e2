"""Explanations as a page."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lifesent.errors import LifesentError
from lifesent.export.html.analyst_parts import Badge, Bar, Page, Tiles
from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.export.html.rendering import render_file

_SUFFIXES = ("", ".html", ".htm")
_FAINTEST, _DEPTHS = 0.05, 4
_HARDEST = 5
_KEY = "Each word is shaded by its push, which is what it adds to the log-odds of positive. Deeper is harder."
_OF_PHRASES = "The phrases that push negative reviews hardest, with the number of those reviews that have each."


class TextSpan(NamedTuple):
    """A stretch of a review's text."""

    text: str
    strength: float = 0.0
    """From -1, the hardest push towards negative in its review, to 1."""
    contribution: float = 0.0

    @property
    def side(self) -> str:
        """The class that it pushes towards."""
        return "positive" if self.strength > 0 else "negative"

    @property
    def is_shaded(self) -> bool:
        """Whether its push is strong enough to show."""
        return abs(self.strength) >= _FAINTEST

    @property
    def depth(self) -> int:
        """Of its shade, from 0 to 4."""
        return math.ceil(_DEPTHS * abs(self.strength)) if self.is_shaded and self.text else 0


class Article(NamedTuple):
    """One review, as the page shows it."""

    sentiment: str
    details: str
    pieces: Sequence[TextSpan]

    @property
    def verdict(self) -> Badge:
        """Its class, in that class's colour."""
        return Badge(
            self.sentiment, "good" if self.sentiment == "positive" else "bad" if self.sentiment == "negative" else ""
        )

    @property
    def hardest(self) -> list[TextSpan]:
        """These are written out, since a phone cannot point at a word, and paper may have no colour."""
        return sorted((one for one in self.pieces if one.depth), key=lambda one: -abs(one.strength))[:_HARDEST]


class ShadeKey(NamedTuple):
    """The shades, from the most negative to the most positive."""


def check_page_name(target: Path) -> None:
    """Stop unless the name suits a web page."""
    if target.suffix.lower() not in _SUFFIXES:
        raise LifesentError(f"{target}: explanations are written as a web page. End the name in .html.")


def explanation_page(articles: Sequence[Article], complaints: Sequence[Table]) -> bytes:
    """The whole page, in UTF-8."""
    sections = [Section("complaints", "What drives complaints", _OF_PHRASES, [Tiles(complaints)])] if complaints else []
    if articles:
        title = "Reviews, most negative first" if complaints else "The review"
        sections.append(Section("reviews", title, _KEY, [ShadeKey(), *articles]))
    return render_file(Page("Why the model decided", "lifesent explain", [], sections))


def phrases_table(domain: str, share: str, phrases: Sequence[tuple[str, int, float]]) -> Table:
    """One domain's complaints: each phrase with its number of reviews and its push."""
    columns = [Column("Phrase", numeric=False), Column("Reviews"), Column("Push")]
    hardest = max((abs(push) for _, _, push in phrases), default=0) or 1
    rows = []
    for phrase, reviews, push in phrases:
        length = abs(push) / hardest
        rows.append([Cell(phrase), Cell(f"{reviews:,}"), Cell(f"{push:+.2f}", before=Bar(length, length, length))])
    return Table("", f"{domain}: {share} negative", columns, rows)
