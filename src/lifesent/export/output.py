"""What every writer of rows is handed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lifesent.reading import Block, ReviewFile

Row = dict[str, Any]


@dataclass(frozen=True)
class Output:
    """A source's rows, with some more columns."""

    source: ReviewFile
    added: dict[str, type]
    """The columns that follow the source's own."""
    blocks: Iterable[tuple[Block, list[list[Any]]]]
    """Some of the source's rows at a time, with their cells in each added column. There is one pass over them."""

    @property
    def columns(self) -> list[str]:
        """The source's columns, and then the added ones."""
        return [*self.source.columns, *self.added]

    @property
    def rows(self) -> Iterator[Row]:
        """The rows as mappings. Each has only those of the source's columns that its record has."""
        for block, more in self.blocks:
            for fields, cells in zip(block.fields(), zip(*more, strict=True), strict=True):
                yield fields | dict(zip(self.added, cells, strict=True))

    def by_column(self) -> Iterator[list[list[Any]]]:
        """Some rows at a time, as a list of cells for each of `columns`."""
        for block, more in self.blocks:
            yield [*map(block.column, self.source.columns), *more]


def in_batches(items: Iterable[Any], size: int) -> Iterator[list[Any]]:
    """Lists of `size` items, and a shorter last one."""
    stream = iter(items)
    while batch := list(islice(stream, size)):
        yield batch
