"""What every format is read into: numbered rows of values by column, singly or some at a time."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import methodcaller
from typing import Any

from lifesent.errors import LifesentError

Row = tuple[int, dict[str, Any]]
_BLOCK_ROWS, _BLOCK_CHARACTERS = 2000, 1_000_000
_DEPTH = 4


class TornRow(dict[str, Any]):
    """A row whose cells do not line up with the columns, so that none can be trusted as a label."""


class Block:
    """Some rows, which can be taken by column or by row. Whole columns spare an object and some calls for each row."""

    def __init__(self, rows: list[Row], columns: Collection[str]) -> None:
        self.numbers: Sequence[int] = [number for number, _ in rows]
        self._fields, self._columns = [fields for _, fields in rows], columns

    def column(self, name: str) -> list[Any]:
        """One column's cells, with None where a row lacks it."""
        return list(map(getter(name, self._columns), self._fields))

    def fields(self) -> list[dict[str, Any]]:
        return self._fields

    def torn(self) -> list[int]:
        """The places of the rows that are `TornRow`s."""
        return [place for place, fields in enumerate(self._fields) if type(fields) is TornRow]


class ColumnBlock(Block):
    """A block that was read by column."""

    def __init__(self, numbers: Sequence[int], columns: dict[str, list[Any]]) -> None:
        self.numbers, self._cells, self._fields = numbers, columns, []

    def column(self, name: str) -> list[Any]:
        return self._cells.get(name) or [None] * len(self.numbers)

    def fields(self) -> list[dict[str, Any]]:
        return [dict(zip(self._cells, cells)) for cells in zip(*self._cells.values())]  # noqa: B905 (faster)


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
    distinct_rows: Callable[[list[str]], Iterator[Row]] | None = None
    """A faster pass, which may leave out a whole row whose values in the given columns have been seen before."""
    blocks: Callable[[], Iterator[Block | Iterator[Row]]] | None = None
    """A faster pass over the same rows. Where it can, it gives whole columns."""
    questions: dict[str, str] = field(default_factory=dict)
    """What a survey asked, for columns that are named by a code such as `Q2`."""
    left_out: str | None = None
    """What the file holds that is in none of the rows."""

    def read_blocks(self, columns: list[str]) -> Iterator[Block]:
        """The rows, a block at a time. No block is empty."""
        for stretch in self.blocks() if self.blocks else [self.rows()]:
            if isinstance(stretch, Iterator):
                yield from _gather(stretch, set(columns))
            elif stretch.numbers:
                yield stretch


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


def _gather(rows: Iterable[Row], columns: set[str]) -> Iterator[Block]:
    gathered, characters = [], 0
    for row in rows:
        gathered.append(row)
        # A column costs memory even where a row lacks it, and a nested cell more than it is worth measuring.
        characters += 16 * len(columns) + sum([len(cell) if type(cell) is str else 48 for cell in row[1].values()])
        if len(gathered) == _BLOCK_ROWS or characters >= _BLOCK_CHARACTERS:
            yield Block(gathered, columns)
            gathered, characters = [], 0
    if gathered:
        yield Block(gathered, columns)


def flattened(fields: dict[Any, Any], prefix: str = "", depth: int = _DEPTH) -> Iterator[tuple[str, Any]]:
    """Every column of a record with its value. What an object holds follows it, named by its keys: `reply.text`."""
    for key, value in fields.items():
        name = f"{prefix}{key}"
        yield name, value
        if depth and isinstance(value, dict | list):
            for inner in value if isinstance(value, list) else [value]:
                if isinstance(inner, dict):
                    yield from flattened(inner, f"{name}.", depth - 1)


def getter(column: str, columns: Collection[str]) -> Callable[[dict[str, Any]], Any]:
    """A function from a row to its value in `column`, which is None where the row lacks it."""
    if column in columns:
        return methodcaller("get", column)

    def get(fields: dict[str, Any]) -> Any:
        if column in fields:
            return fields[column]
        found = [value for value in _values(fields, column) if not is_blank(value)]
        if len(found) > 1:
            several = f"a record has several values of {column!r} ({listing(found, 2)})."
            raise LifesentError(several, "If each is a review, name their list with {records_key}.", code="nested")
        return found[0] if found else None

    return get


def _values(value: Any, path: str) -> list[Any]:
    if isinstance(value, list):
        return [found for item in value if isinstance(item, dict) for found in _values(item, path)]
    if not isinstance(value, dict):
        return []
    if path in value:
        return [value[path]]
    # A key may itself hold dots.
    keys = [path[:at] for at, character in enumerate(path) if character == "." and path[:at] in value]
    return [found for key in keys for found in _values(value[key], path[len(key) + 1 :])]
