"""From rows of cells, as CSV and spreadsheets have them, to rows of named values."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, islice
from operator import itemgetter
from typing import Any

from lifesent.errors import LifesentError, Message
from lifesent.reading import limits
from lifesent.reading.columns import names
from lifesent.reading.columns.values import is_verdict, mostly_verdicts
from lifesent.reading.formats.header import Cells, count_subheaders, filled, find_header, is_plainly_header
from lifesent.reading.options import ReadOptions
from lifesent.reading.row_batches import ColumnBlock
from lifesent.reading.row_table import Row, RowTable, TornRow, column_names, is_blank

Numbered = Iterable[tuple[int, Cells]]
GRID_SAMPLE = 200


class Grid:
    """A table of cells. `read` gives blank rows too, so that rows are numbered as a spreadsheet shows them."""

    def __init__(self, read: Callable[[], Iterator[Cells]], options: ReadOptions) -> None:
        self._read = read
        numbered = list(islice(((n, cells) for n, cells in enumerate(read(), 1) if filled(cells)), GRID_SAMPLE))
        sample = [cells for _, cells in numbered]
        at = find_header(sample, options)
        end = 0 if at is None else at + 1 + count_subheaders(sample[at], sample[at + 1 :])
        self._headers = [] if at is None else sample[at:end]
        self._header_row = None if at is None else numbered[at][0]
        self.top_rows = numbered[end - 1][0] if end else 0
        """How many rows the titles and headers take."""
        self.width = len(self._headers[0]) if self._headers else usual_width(sample)
        _check_width(self.width)
        self.columns = column_names(self._headers[0] if self._headers else [""] * self.width)
        self._first_rows = [cells for cells in sample[end:] if len(cells) == self.width][:20]
        self._numeric: list[int] | None = None

        self._warnings = (
            [f"The header is row {self._header_row}. The rows above it are taken for titles."] if at else []
        )
        if len(self._headers) > 1:
            self._warnings.append(f"Rows {self._header_row} to {self.top_rows} are taken for the header.")
        elif self._headers and not options.header and not is_plainly_header(self._headers[0], options):
            found = f"Row {self._header_row} is taken for the header."
            self._warnings.append(
                Message(found, "If it is a review, give {header}.", code="guessed_header", header=False)
            )

    def table(self, format: str) -> RowTable:
        questions = {}
        if len(self._headers) > 1:
            for name, written, below in zip(self.columns, self._headers[0], self._headers[1], strict=False):
                if (is_blank(written) or names.is_code(name)) and not is_blank(below):
                    questions[name] = str(below)
        dialect = {"header_row": self._header_row}
        return RowTable(format, self.rows, "row", self.columns, None, dialect, self._warnings, questions=questions)

    def rows(self, numbered: Numbered | None = None) -> Iterator[Row]:
        """The rows of the whole grid, or of the given part of it."""
        columns, width = self.columns, self.width
        for number, cells in enumerate(self._read(), 1) if numbered is None else numbered:
            if number > self.top_rows and self._is_review(cells):
                yield number, dict(zip(columns, cells)) if len(cells) == width else self._mend(cells)  # noqa: B905 (faster)

    def sift(self, wanted: list[str], numbered: Numbered | None = None) -> Iterator[Row]:
        """`RowTable.sift`, for cells that are all strings: 1, 1.0 and True would be one key."""
        key = itemgetter(*map(self.columns.index, wanted)) if wanted else len
        seen = set()
        for number, cells in enumerate(self._read(), 1) if numbered is None else numbered:
            if len(cells) != self.width or key(cells) not in seen:
                for row in self.rows([(number, cells)]):
                    seen.update([key(cells)] if len(cells) == self.width else [])
                    yield row

    def block(self, numbers: Sequence[int], columns: list[list[str]]) -> ColumnBlock:
        """The same as `rows`, for whole rows below the header that come by column."""
        starts = {header[0] for header in self._headers}
        doubtful = [place for place, cell in enumerate(columns[0]) if not cell or cell.isspace() or cell in starts]
        skipped = {place for place in doubtful if not self._is_review([column[place] for column in columns])}
        if skipped:
            kept = [place not in skipped for place in range(len(numbers))]
            numbers, columns = list(compress(numbers, kept)), [list(compress(column, kept)) for column in columns]
        return ColumnBlock(numbers, dict(zip(self.columns, columns, strict=True)))

    def _is_review(self, cells: Cells) -> bool:
        """Whether a row is data, and not blank or a repeated header. With one column, a blank row is data."""
        if cells in self._headers:
            return False
        return self.width == 1 or bool(cells and (not is_blank(cells[0]) or filled(cells)))

    def _mend(self, cells: Cells) -> dict[str, Any]:
        if len(cells) > self.width and filled(cells[self.width :]):
            _check_width(len(cells))
            return TornRow(zip(column_names([*self.columns, *[""] * (len(cells) - self.width)]), cells, strict=True))
        if self._numeric is None:
            self._numeric = [i for i in range(self.width) if mostly_verdicts([row[i] for row in self._first_rows])]
        # Some programs leave out empty cells at the end. The rest of such a row is still in line.
        in_line = all(is_blank(cells[i]) or is_verdict(cells[i]) for i in self._numeric if i < len(cells))
        fields = zip(self.columns, [*cells, *[""] * (self.width - len(cells))], strict=False)
        return dict(fields) if in_line or len(cells) > self.width else TornRow(fields)


def usual_width(rows: Iterable[Cells]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _check_width(width: int) -> None:
    if width > limits.COLUMNS:
        raise LifesentError(
            f"a row has more than {limits.COLUMNS:,} cells.", "Check {separator}.", code="too_many_cells"
        )
