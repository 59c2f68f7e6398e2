"""A table some rows at a time. Working on whole columns spares an object and several calls for every row."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from lifesent.reading.nesting import getter
from lifesent.reading.row_table import Block, Row, RowTable, TornRow

_BLOCK_ROWS, _BLOCK_CHARACTERS = 2000, 1_000_000


class ColumnBlock:
    """A `Block` that was read by column."""

    def __init__(self, numbers: Sequence[int], columns: dict[str, list[Any]]) -> None:
        self.numbers, self._columns = numbers, columns

    def column(self, name: str) -> list[Any]:
        return self._columns.get(name) or [None] * len(self.numbers)

    def fields(self) -> list[dict[str, Any]]:
        return [dict(zip(self._columns, cells)) for cells in zip(*self._columns.values())]  # noqa: B905 (faster)

    def torn(self) -> list[int]:
        return []


class RowBlock:
    """A `Block` that was read by row."""

    def __init__(self, rows: list[Row], columns: Collection[str]) -> None:
        self.numbers: Sequence[int] = [number for number, _ in rows]
        self._fields, self._columns = [fields for _, fields in rows], columns

    def column(self, name: str) -> list[Any]:
        return list(map(getter(name, self._columns), self._fields))

    def fields(self) -> list[dict[str, Any]]:
        return self._fields

    def torn(self) -> list[int]:
        return [place for place, fields in enumerate(self._fields) if type(fields) is TornRow]


def read_blocks(table: RowTable, columns: list[str]) -> Iterator[Block]:
    """The table's rows, a block at a time. No block is empty."""
    for stretch in table.blocks() if table.blocks else [table.rows()]:
        if isinstance(stretch, Iterator):
            yield from _gather(stretch, set(columns))
        elif stretch.numbers:
            yield stretch


def _gather(rows: Iterable[Row], columns: set[str]) -> Iterator[RowBlock]:
    gathered, characters = [], 0
    for row in rows:
        gathered.append(row)
        # A column costs memory even where a row lacks it, and a nested cell more than it is worth measuring.
        characters += 16 * len(columns) + sum([len(cell) if type(cell) is str else 48 for cell in row[1].values()])
        if len(gathered) == _BLOCK_ROWS or characters >= _BLOCK_CHARACTERS:
            yield RowBlock(gathered, columns)
            gathered, characters = [], 0
    if gathered:
        yield RowBlock(gathered, columns)
