"""What every format is read into: numbered rows of values by column."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

Row = tuple[int, dict[str, Any]]


class TornRow(dict[str, Any]):
    """A row whose cells do not line up with the columns, so that none can be trusted as a label."""


class Block(Protocol):
    """Some rows, which can be taken by column or by row."""

    numbers: Sequence[int]

    def column(self, name: str) -> list[Any]:
        """One column's cells, with None where a row lacks it."""

    def fields(self) -> list[dict[str, Any]]: ...

    def torn(self) -> list[int]:
        """The places of the rows that are `TornRow`s."""


@dataclass
class RowTable:
    format: str
    rows: Callable[[], Iterator[Row]]
    """Starts a new pass."""
    unit: str
    """What the numbers of the rows count: "row", "line" or "record"."""
    columns: list[str] = field(default_factory=list)
    """Those known before reading. A row may bring more."""
    encoding: str | None = None
    dialect: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    compression: str | None = None
    sift: Callable[[list[str]], Iterator[Row]] | None = None
    """A faster pass, which may leave out a whole row whose values in the given columns have been seen before."""
    blocks: Callable[[], Iterator[Block | Iterator[Row]]] | None = None
    """A faster pass over the same rows. Where it can, it gives whole columns."""
    questions: dict[str, str] = field(default_factory=dict)
    """What a survey asked, for columns that are named by a code such as `Q2`."""


def is_blank(value: Any) -> bool:
    return value is None or value != value or (isinstance(value, str) and not value.strip())


def column_names(header: Iterable[Any]) -> list[str]:
    """Distinct names for a header's cells: `column_3` for a blank third cell, `text_2` for a second `text`."""
    written = ["" if is_blank(cell) else str(cell) for cell in header]
    taken = set(written)
    names: dict[str, None] = {}
    copies: dict[str, int] = {}
    for place, cell in enumerate(written, 1):
        name = stem = cell or f"column_{place}"
        while name in names or (name != cell and name in taken):
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem}_{copies[stem]}"
        names[name] = None
    return list(names)


def listing(values: Iterable[Any], most: int = 12, longest: int = 40) -> str:
    """Values from a file, quoted for a message so that none can act on a terminal."""
    shown = [repr(value if len(value) <= longest else f"{value[:longest]}…") for value in map(str, values)]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if len(shown) > most else "")
