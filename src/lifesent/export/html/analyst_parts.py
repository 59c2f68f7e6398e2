"""What the pages of `report` and `explain` add to `parts`. Each has a macro of its name in parts.html."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from lifesent.export.html.parts import Count, Section

Phrase = Sequence[str | Count]
"""Running text, in which counts are links."""


@dataclass(frozen=True)
class Page:
    title: str
    kicker: str
    opening: Sequence[object]
    """The parts of the first screen."""
    sections: Sequence[Section]
    all_reviews: Count | None = None


@dataclass(frozen=True)
class Badge:
    text: str
    tone: Literal["", "good", "bad", "new"] = ""


@dataclass(frozen=True)
class Bar:
    """An estimate with its interval, on an axis from 0 to 1."""

    low: float
    value: float
    high: float
    tone: str = "negative"


@dataclass(frozen=True)
class Paragraph:
    phrase: Phrase
    style: Literal["", "notes", "lead"] = ""


@dataclass(frozen=True)
class Tiles:
    """Parts that stand side by side where there is room."""

    parts: Sequence[object]


@dataclass(frozen=True)
class Notes:
    sentences: Sequence[str]


@dataclass(frozen=True)
class Included:
    """A part with a Jinja template of its own, which finds these macros under `parts`."""

    template: object
    values: dict[str, Any]
