"""What pages are made of, apart from how it is written out. Each part has a macro of its name in parts.html."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from lifesent.export.html.charts import LineChart


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    introduction: str
    parts: Sequence[object] = ()


@dataclass(frozen=True)
class Cell:
    text: str
    style: Literal["", "quiet", "strong", "good", "bad"] = ""
    shade: float = 0
    """A background, from -1 (a loss) to 1 (a gain)."""
    interval: tuple[float, float, float] | None = None
    """Low, estimate and high, drawn as a bar on an axis from -1 to 1."""
    fill: str = ""
    """A tone, "negative" or "positive". It makes `interval` a filled bar on an axis from 0 to 1."""
    link: str = ""
    """A place in the page."""


@dataclass(frozen=True)
class Column:
    title: str
    group: str = ""
    """A heading that neighbouring columns share."""
    numeric: bool = True
    optional: bool = False
    """Left out on a narrow screen."""


@dataclass(frozen=True)
class Table:
    name: str
    """The stem of its Markdown and LaTeX files; "" if it has none."""
    caption: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()

    @property
    def groups(self) -> list[tuple[str, int]]:
        """Each shared heading with the number of columns under it; empty if there are none."""
        return _spans(self.columns)

    @property
    def narrow_groups(self) -> list[tuple[str, int]]:
        """The same, without the optional columns."""
        return _spans([column for column in self.columns if not column.optional])


def _spans(columns: Sequence[Column]) -> list[tuple[str, int]]:
    spans = [(group, len(list(members))) for group, members in groupby(column.group for column in columns)]
    return spans if any(group for group, _ in spans) else []


@dataclass(frozen=True)
class Split:
    """One bar, divided among the classes."""

    shares: Sequence[tuple[str, float, str]]
    """Each class's name, its share from 0 to 1, and that in words."""


@dataclass(frozen=True)
class Quotations:
    title: str
    quotes: Sequence[tuple[str, str]]
    """Quotations, each with its source."""


@dataclass(frozen=True)
class Card:
    """A box that presents one topic."""

    anchor: str
    title: str
    size: str
    tone: str
    quotations: Quotations
    remarks: Sequence[str]
    chart: LineChart | None


@dataclass(frozen=True)
class Folded:
    """Parts that stay collapsed until the reader opens them."""

    title: str
    parts: Sequence[object]


@dataclass(frozen=True)
class Notes:
    sentences: Sequence[str]
