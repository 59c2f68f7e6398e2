"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import IO, Any

from lifesent.corpus.readers import limits
from lifesent.corpus.readers.grid import Cells, filled, grid_table, known_names
from lifesent.corpus.readers.options import ReadOptions
from lifesent.corpus.readers.table import Table, is_blank, listing
from lifesent.errors import LifesentError


def read_xlsx(file: IO[bytes], options: ReadOptions, stack: ExitStack) -> Table:
    import openpyxl

    with _reporting_damage(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They concern styles, which are not read.
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    stack.callback(book.close)
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    tops = {title: list(islice(filter(filled, _grid(sheet)), limits.SAMPLE_ROWS)) for title, sheet in sheets.items()}
    title = _choose_sheet(tops, options)
    width = max(map(len, tops[title]), default=0)
    table = grid_table("xlsx", partial(_grid, sheets[title], width), options)
    table.dialect["sheet"] = title
    if (others := [other for other, top in tops.items() if top and other != title]) and not options.sheet:
        table.warnings.append(f"Only sheet {title!r} is read, not {listing(others)}. `--sheet NAME` chooses another.")
    return table


def _choose_sheet(tops: dict[str, list[Cells]], options: ReadOptions) -> str:
    if options.sheet is not None:
        if options.sheet not in tops:
            raise LifesentError(f"it has no sheet {options.sheet!r}. Give one of {listing(tops)} to `--sheet NAME`.")
        return options.sheet
    used = [title for title, top in tops.items() if top]
    headed = [title for title in used if any(known_names(cells, options) for cells in tops[title][:30])]
    likely = headed or used
    if not likely:
        raise LifesentError("its sheets are empty.")
    if len(likely) > 1:
        raise LifesentError(f"the reviews may be on any of the sheets {listing(likely)}. Choose with `--sheet NAME`.")
    return likely[0]


def _grid(sheet: Any, width: int = 0) -> Iterator[Cells]:
    """Rows cut after their last value, then padded to `width`: a workbook's cells cannot slip out of line."""
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs record a wrong size, at which openpyxl would stop.
    with _reporting_damage():
        for row in sheet.iter_rows(values_only=True):
            cells = [unescape(cell) if isinstance(cell, str) else cell for cell in row]
            while cells and is_blank(cells[-1]) and len(cells) > width:
                cells.pop()
            yield cells + [None] * (width - len(cells)) if filled(cells) else []


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        raise LifesentError(f"the workbook is damaged ({listing([error])}). Save it again, or as CSV.") from error
