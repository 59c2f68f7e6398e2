"""The dates of one file, in which the whole column settles how each cell is read."""

import os
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from lifesent.errors import LifesentError, Message
from lifesent.reading import limits
from lifesent.reading.columns.date_columns import DateReader
from lifesent.reading.columns.dates import find_day_first, has_either_order
from lifesent.reading.columns.first_pass import FirstPass
from lifesent.reading.nesting import getter
from lifesent.reading.options import ReadOptions
from lifesent.reading.row_table import Block, RowTable, is_blank, listing


def day_of_export(path: Path | str | RowTable, options: ReadOptions) -> date:
    """As the user gives it, or else the day on which the file was written."""
    if options.exported_on:
        return date.fromisoformat(options.exported_on)
    is_file = not isinstance(path, RowTable) and os.path.isfile(path)  # noqa: PTH113 (it may be too long for one)
    return date.fromtimestamp(Path(str(path)).stat().st_mtime) if is_file else date.today()


class ReviewDates:
    """A table's column of dates."""

    def __init__(
        self, table: RowTable, survey: FirstPass, column: str, options: ReadOptions, reader: DateReader
    ) -> None:
        self._table, self._survey, self._column, self._options, self._reader = table, survey, column, options, reader

    def of(self, block: Block) -> list[date | None]:
        """None for a cell that is blank or not understood."""
        return [self._reader.read(cell, self._day_first) for cell in block.column(self._column)]

    def check_order(self) -> None:
        """Stop if nothing settles whether the day or the month comes first."""
        if self._day_first is None and (found := self._first_in_either_order):
            place = f"{self._table.unit} {found[0]}: {listing([found[1]])} in {self._column!r}"
            doubt = f"{place} may have the day or the month first, and the other dates do not settle it."
            raise LifesentError(doubt, "Give {day_first}.", code="unclear_date_order", day_first=[True, False])

    def roughness(self) -> list[Message]:
        """A warning, if the dates are ages."""
        ages = list(filter(self._reader.is_age, self._survey.samples[self._column].values))
        if not ages:
            return []
        found = f"Dates in {self._column!r} such as {listing(ages[:1])} are rough."
        found += f" They are counted back from {self._reader.exported_on}."
        remedy = "" if self._options.exported_on else "If the export is of another day, give {exported_on}."
        return [Message(found, remedy, code="rough_dates")]

    @cached_property
    def _day_first(self) -> bool | None:
        """Whether 01/02/2024 is in February shows only from the whole column."""
        if self._options.day_first is not None or not self._first_in_either_order:
            return self._options.day_first
        return find_day_first(cell for _, cell in self._cells())

    @cached_property
    def _first_in_either_order(self) -> tuple[int, Any] | None:
        dated = ((number, cell) for number, cell in self._cells() if not is_blank(cell))
        return next((found for found in islice(dated, limits.SAMPLE_ROWS) if has_either_order(found[1])), None)

    def _cells(self) -> Iterator[tuple[int, Any]]:
        date_of = getter(self._column, self._survey.columns)
        return ((number, date_of(row)) for number, row in self._table.rows())
