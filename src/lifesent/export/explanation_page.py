"""Explanations as a page."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lifesent.errors import LifesentError
from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.export.html.rendering import render_page

_SUFFIXES = ("", ".html", ".htm")
_FAINTEST = 0.05
_KEY = (
    "Red words push a review towards negative, and blue words towards positive. Deeper is harder. "
    "Point at a word to see its push in log-odds."
)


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


class Article(NamedTuple):
    """One review, as the page shows it."""

    headline: str
    sentiment: str
    pieces: Sequence[TextSpan]


def check_page_name(target: Path) -> None:
    """Stop unless the name suits a web page."""
    if target.suffix.lower() not in _SUFFIXES:
        raise LifesentError(f"{target}: explanations are written as a web page. End the name in .html.")


def explanation_page(articles: Sequence[Article], complaints: Sequence[Table]) -> bytes:
    """The whole page, in UTF-8."""
    sections = [Section("complaints", "What drives complaints", "", complaints)] if complaints else []
    if articles:
        sections.append(
            Section("reviews", "Reviews, most negative first" if complaints else "The review", "", articles)
        )
    return render_page(title="Why the model decided", kicker="lifesent explain", summary=[_KEY], sections=sections)


def phrases_table(domain: str, share: str, phrases: Sequence[tuple[str, int, float]]) -> Table:
    """One domain's complaints: each phrase with its number of reviews and its push."""
    columns = [Column("Phrase", numeric=False), Column("Reviews"), Column("Push")]
    rows = [[Cell(phrase), Cell(f"{reviews:,}"), Cell(f"{push:+.2f}")] for phrase, reviews, push in phrases]
    return Table("", f"{domain}: {share} negative", columns, rows)
