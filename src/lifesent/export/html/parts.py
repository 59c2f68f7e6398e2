"""What pages are made of. Each part has a macro of its name in parts.html, and markup is a part as it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    introduction: str
    parts: Sequence[object] = ()


@dataclass(frozen=True)
class Count:
    """Some words that open onto the reviews that they count."""

    text: str
    query: str
    reviews: int


@dataclass(frozen=True)
class Cell:
    text: str
    style: Literal["", "quiet", "strong", "good", "bad"] = ""
    shade: float = 0
    """A background, from -1 (a loss) to 1 (a gain)."""
    link: str = ""
    """A place in the page."""
    count: Count | None = None
    """The reviews that the cell opens onto."""
    before: object = None
    """A small part, such as a bar."""
    after: object = None


@dataclass(frozen=True)
class Column:
    title: str
    group: str = ""
    """A heading that neighbouring columns share."""
    numeric: bool = True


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
        spans = [(group, len(list(members))) for group, members in groupby(column.group for column in self.columns)]
        return spans if any(group for group, _ in spans) else []


@dataclass(frozen=True)
class Page:
    title: str
    kicker: str
    opening: Sequence[object]
    """The parts of the first screen."""
    sections: Sequence[Section]
    all_reviews: Count | None = None
