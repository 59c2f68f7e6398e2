"""What the pages of `report` and `explain` add to `parts`. Each has a macro of its name in parts.html."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, is_dataclass
from typing import Literal

from lifesent.export.html.charts import LineChart, Sparkline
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
class Split:
    """One bar, divided among the classes."""

    shares: Sequence[tuple[str, float, Phrase]]
    """Each class's name, its share from 0 to 1, and that in words."""


@dataclass(frozen=True)
class Headline:
    """The answer."""

    figure: str
    """A share, in large type. Without one, the sentences stand alone."""
    meaning: str
    sentences: Sequence[Phrase]
    warnings: Sequence[str] = ()
    split: Split | None = None


@dataclass(frozen=True)
class Panel:
    """A box on the first screen."""

    name: str
    title: str
    parts: Sequence[object]
    badge: Badge | None = None


@dataclass(frozen=True)
class Paragraph:
    phrase: Phrase
    style: Literal["", "notes", "lead"] = ""


@dataclass(frozen=True)
class Fix:
    """One of the things to fix first."""

    name: str
    link: str
    badges: Sequence[Badge]
    figure: str
    bar: Bar
    size: Phrase
    quote: str
    course: Sparkline | None


@dataclass(frozen=True)
class Ranking:
    measure: str
    """What the figures are."""
    fixes: Sequence[Fix]


@dataclass(frozen=True)
class Quotations:
    title: str
    quotes: Sequence[tuple[str, str]]
    """Quotations, each with its source."""
    more: Count | None = None


@dataclass(frozen=True)
class Card:
    """A box that presents one topic."""

    anchor: str
    title: str
    badges: Sequence[Badge]
    size: Phrase
    tone: str
    quotations: Quotations
    remarks: Sequence[str]
    chart: LineChart | None


@dataclass(frozen=True)
class Tiles:
    """Parts that stand side by side where there is room."""

    parts: Sequence[object]


@dataclass(frozen=True)
class Notes:
    sentences: Sequence[str]


def counts_in(part: object) -> Iterator[Count]:
    """However deep they lie."""
    if isinstance(part, Count):
        yield part
    elif is_dataclass(part):
        yield from counts_in([getattr(part, name) for name in part.__dataclass_fields__])
    elif isinstance(part, list | tuple):
        for item in part:
            yield from counts_in(item)
