"""Excel workbooks."""

import re
import warnings
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import islice, repeat
from typing import IO, Any
from zipfile import ZipFile

from lifesent.errors import LifesentError, Message
from lifesent.reading import limits
from lifesent.reading.formats.byte_source import ByteSource, Unit, members, reporting_damage
from lifesent.reading.formats.grid import Cells, Grid, filled, known_names
from lifesent.reading.options import ReadOptions
from lifesent.reading.table import RowTable, is_blank, listing

_CELL = Unit("a cell", (b"c>", b"si>", b"row>", b"/>"))
_DAMAGED = "the workbook is damaged ({}). Save it again, or as CSV."
_HOLDS_CELLS = r"xl/(worksheets/[^/]*|sharedStrings)\.xml"


def check_cell_sizes(archive: ZipFile, source: ByteSource) -> None:
    """Refuse a huge cell before openpyxl opens the workbook, as it would hold it in memory several times."""
    for name, part in members(archive, source).items():
        if re.fullmatch(_HOLDS_CELLS, name, re.IGNORECASE) and archive.getinfo(name).file_size > limits.RECORD_SIZE:
            try:
                deque(part.chunks(_CELL), maxlen=0)
            except LifesentError as error:
                raise LifesentError(f"in its part {listing([name])}, " + error.message) from None


def read_xlsx(file: IO[bytes], options: ReadOptions, stack: ExitStack) -> RowTable:
    import openpyxl

    with reporting_damage(_DAMAGED), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They concern styles, which are not read.
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    stack.callback(book.close)
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    tops = {title: list(islice(filter(filled, _grid(sheet)), limits.SAMPLE_ROWS)) for title, sheet in sheets.items()}
    title = _choose_sheet(tops, options)
    width = max(map(len, tops[title]), default=0)
    table = Grid(partial(_grid, sheets[title], width), options).table("xlsx")
    table.dialect["sheet"] = title
    table.left_out = "its other sheets, formulas and formatting"
    if (others := [other for other, top in tops.items() if top and other != title]) and not options.sheet:
        found = f"Only sheet {title!r} is read, not {listing(others)}."
        table.warnings.append(Message(found, "{sheet} chooses another.", code="other_sheets", sheet=others))
    return table


def _choose_sheet(tops: dict[str, list[Cells]], options: ReadOptions) -> str:
    if options.sheet is not None:
        if options.sheet not in tops:
            found = f"it has no sheet {options.sheet!r}, only {listing(tops)}."
            raise LifesentError(found, "Give one to {sheet}.", code="no_such_sheet", sheet=list(tops))
        return options.sheet
    used = [title for title, top in tops.items() if top]
    headed = [title for title in used if any(known_names(cells, options) for cells in tops[title][:30])]
    likely = headed or used
    if not likely:
        raise LifesentError("its sheets are empty.")
    if len(likely) > 1:
        found = f"the reviews may be on any of the sheets {listing(likely)}."
        raise LifesentError(found, "Choose with {sheet}.", code="unclear_sheet", sheet=likely)
    return likely[0]


def _grid(sheet: Any, width: int = 0) -> Iterator[Cells]:
    """Rows cut after their last value, then padded to `width`: a workbook's cells cannot slip out of line."""
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs record a wrong size, at which openpyxl would stop.
    blank_rows = 0  # They are held back, since formatting alone can leave thousands at the end.
    with reporting_damage(_DAMAGED):
        for row in sheet.iter_rows(values_only=True):
            cells = [unescape(cell) if isinstance(cell, str) else cell for cell in row]
            while cells and is_blank(cells[-1]) and len(cells) > width:
                cells.pop()
            if not filled(cells):
                blank_rows += 1
                continue
            yield from repeat([], blank_rows)
            yield cells + [None] * (width - len(cells))
            blank_rows = 0
