"""Rows as an Excel workbook that holds no formula."""

import io
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import IO, Any, NamedTuple

from lifesent.errors import LifesentError
from lifesent.export.cells import for_xlsx
from lifesent.storage.scratch import using_temporary_folder

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_576, 16_384, 32_767


class Worksheet(NamedTuple):
    """One sheet to write. Its first row is its header."""

    name: str
    rows: Iterable[Iterable[Any]]
    widths: Sequence[int] = ()
    """The widths of the first columns, in characters."""
    wraps: bool = False


def write_workbook(stream: IO[bytes], sheets: Iterable[Worksheet], *, cuts_long_cells: bool = False) -> None:
    """Write several sheets, each with its header frozen. A cell that is too long is cut, or stops the writing."""
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    # Packed in memory, since a zip file that meets a full disk complains when it is collected.
    packed = io.BytesIO()
    # openpyxl keeps each sheet in a temporary file until the workbook is saved.
    with using_temporary_folder():
        try:
            for sheet in sheets:
                _fill(book.create_sheet(sheet.name), sheet, cuts_long_cells=cuts_long_cells)
            book.save(packed)
        except BaseException:
            for unfinished in book:
                with suppress(Exception):  # An unfinished sheet complains in the same way.
                    unfinished.close()
            raise
    stream.write(packed.getbuffer())


def _fill(sheet: Any, contents: Worksheet, *, cuts_long_cells: bool) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    def cell(value: Any, number: int) -> Any:
        is_text = isinstance(value, str)
        if not is_text and not contents.wraps:
            return value
        if is_text and _is_too_long(value):
            if not cuts_long_cells:
                raise _beyond_excel(f"Row {number:,} has a cell of more than {MAX_CHARACTERS:,} characters")
            value = _cut_to_fit(value)
        made = WriteOnlyCell(sheet, value)
        if is_text:
            made.data_type = "s"  # Otherwise text that starts with = would become a formula.
        if number == 1:
            made.font = Font(name="Calibri", size=11, bold=True)
        if contents.wraps:
            made.alignment = Alignment(horizontal="left", vertical="top", wrap_text=True)
        return made

    sheet.freeze_panes = "A2"
    for column, width in enumerate(contents.widths, start=1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    for number, row in enumerate(contents.rows, start=1):
        cells = [cell(for_xlsx(value), number) for value in row]
        if number > MAX_ROWS or len(cells) > MAX_COLUMNS:
            excess = f"{MAX_ROWS:,} rows" if number > MAX_ROWS else f"{MAX_COLUMNS:,} columns"
            raise _beyond_excel(f"There are more than {excess}")
        sheet.append(cells)


def _is_too_long(text: str) -> bool:
    """Excel counts in UTF-16, in which an emoji is two characters."""
    return 2 * len(text) > MAX_CHARACTERS and len(text.encode("utf-16-le")) > 2 * MAX_CHARACTERS


def _cut_to_fit(text: str) -> str:
    mark = f" [… cut, from {len(text):,} characters]"
    return text.encode("utf-16-le")[: 2 * (MAX_CHARACTERS - len(mark))].decode("utf-16-le", errors="ignore") + mark


def _beyond_excel(found: str) -> LifesentError:
    return LifesentError(f"{found}, which a workbook cannot hold. Write CSV, JSON Lines or Parquet instead.")
