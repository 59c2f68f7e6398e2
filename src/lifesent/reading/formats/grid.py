"""From rows of cells, as CSV and spreadsheets have them, to a header and rows of named values."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, islice
from operator import itemgetter
from typing import Any

from lifesent.errors import LifesentError, Message
from lifesent.reading import limits, sites
from lifesent.reading.columns import names
from lifesent.reading.columns.dates import looks_like_date
from lifesent.reading.columns.samples import is_missing
from lifesent.reading.columns.values import STATUS_WORDS, is_grade, meaning_of, mostly_grades
from lifesent.reading.options import ReadOptions
from lifesent.reading.table import ColumnBlock, Row, RowTable, TornRow, column_names, is_blank

Cells = Sequence[Any]
Numbered = Iterable[tuple[int, Cells]]
GRID_SAMPLE = 200
_TITLE_ROWS = 30
_UNSPLIT = re.compile(r"[,;|\t](?! )")
"""A separator inside a cell. In prose, a space would follow it."""
_ROWS_COMPARED = 20
_TO_THE_READER = r"(?i)\b(you|your|us|our)\b"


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
        if self.width == 1 and sample and known_names(_UNSPLIT.split(str(sample[0][0])), options) > 1:
            raise LifesentError("each row has all its columns in one cell. Split them into columns, and save it again.")
        self.columns = column_names(self._headers[0] if self._headers else [""] * self.width)
        self._has_more_at_top = end > 1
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
        table = RowTable(format, self.rows, "row", self.columns, warnings=self._warnings, questions=questions)
        table.dialect["header_row"] = self._header_row
        table.left_out = "the rows above or below its header" if self._has_more_at_top else None
        return table

    def rows(self, numbered: Numbered | None = None) -> Iterator[Row]:
        """The rows of the whole grid, or of the given part of it."""
        columns, width = self.columns, self.width
        for number, cells in enumerate(self._read(), 1) if numbered is None else numbered:
            if number > self.top_rows and self._is_review(cells):
                yield number, dict(zip(columns, cells)) if len(cells) == width else self._align(cells)  # noqa: B905 (faster)

    def distinct_rows(self, wanted: list[str], numbered: Numbered | None = None) -> Iterator[Row]:
        """`RowTable.distinct_rows`, for cells that are all strings: 1, 1.0 and True would be one key."""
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

    def _align(self, cells: Cells) -> dict[str, Any]:
        """A row with too few or too many cells."""
        if len(cells) > self.width and filled(cells[self.width :]):
            _check_width(len(cells))
            return TornRow(zip(column_names([*self.columns, *[""] * (len(cells) - self.width)]), cells, strict=True))
        if self._numeric is None:
            self._numeric = [i for i in range(self.width) if mostly_grades([row[i] for row in self._first_rows])]
        # Some programs leave out empty cells at the end. The rest of such a row is still in line.
        in_line = all(is_blank(cells[i]) or is_grade(cells[i]) for i in self._numeric if i < len(cells))
        is_unsplit = len(cells) == 1 < self.width - 1 <= len(_UNSPLIT.findall(str(cells[0])))
        fields = zip(self.columns, [*cells, *[""] * (self.width - len(cells))], strict=False)
        return dict(fields) if (in_line and not is_unsplit) or len(cells) > self.width else TornRow(fields)


def usual_width(rows: Iterable[Cells]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _check_width(width: int) -> None:
    if width > limits.COLUMNS:
        raise LifesentError(f"a row has over {limits.COLUMNS:,} cells.", "Check {separator}.", code="too_many_cells")


def find_header(sample: list[Cells], options: ReadOptions) -> int | None:
    """The place of the header among the first rows that are not blank."""
    if options.header is False or not sample:
        return None
    breadth = Counter(map(filled, sample)).most_common(1)[0][0]
    wide = [i for i, cells in enumerate(sample[:_TITLE_ROWS]) if filled(cells) >= min(2, breadth)] or [0]
    first_full = next((i for i in wide if filled(sample[i]) >= breadth), wide[0])
    for place in (first_full, wide[0]):
        if count_subheaders(sample[place], sample[place + 1 :]):
            return place
    known = {i: known_names(sample[i], options) for i in wide}
    best = max(known, key=known.__getitem__)
    # One familiar word further down is more likely a short review than a header.
    below_titles = best == wide[0] or all(filled(cells) < filled(sample[best]) for cells in sample[:best])
    if known[best] > 1 or (known[best] and below_titles):
        return best
    if _is_from_a_form(sample[first_full], sample[first_full + 1 :]):
        return first_full
    return wide[0] if options.header or _stands_out(sample[wide[0]], sample[wide[0] + 1 :]) else None


def count_subheaders(header: Cells, below: list[Cells]) -> int:
    """How many of the rows below a header continue it, as survey tools write them."""
    for count in (2, 1):
        if len(below) >= count and _is_subheader(below[count - 1]):
            # With one such row, the row above a header would pass for the first of three.
            return count if count == 1 or filled(header) >= filled(below[0]) else 0
    if len(below) < 2 or filled(below[0]) < filled(header) or below[0] == header:
        return 0
    pairs = [(str(name), str(cell)) for name, cell in zip(header[:200], below[0], strict=False) if not is_blank(name)]
    under_codes = [cell for name, cell in pairs if names.is_code(name)]
    if len(under_codes) > 1 and all(map(names.is_question, under_codes)):
        return 1
    # Qualtrics spells `StartDate` out below it as "Start Date".
    restates = any(names.is_date(name) and names.is_date(cell) for name, cell in pairs)
    return int(bool(under_codes or restates) and _words_over_data(below[0], below[1:]) > 0)


def known_names(cells: Cells, options: ReadOptions) -> int:
    """How many cells are familiar names of columns. A row with as many labels or numbers in it is data."""
    wanted = [names.words(name) for name in options.named_columns if not name.isdecimal()]
    words = [cell for cell in cells[:200] if isinstance(cell, str) and len(cell) < 200]
    known = sum(
        (wanted and names.words(cell) in wanted) or (names.is_known(cell) and not is_grade(cell)) for cell in words
    )
    return known if known and known > sum(map(is_grade, cells[:200])) else 0


def is_plainly_header(cells: Cells, options: ReadOptions) -> bool:
    """Whether a row that is taken for the header could hardly be a review."""
    words = [str(cell) for cell in cells[:200]]
    tests = (names.has_role, names.holds_answers, names.holds_questions, names.is_code, _asks_the_reader)
    familiar = sum(any(test(cell) for test in tests) for cell in words)
    sides = {names.side_of(cell) for cell in words} - {None}
    is_form = any(map(names.has_role, words)) and any(map(names.is_question, words))
    return bool(known_names(cells, options)) or is_form or familiar + len(sides) > 1


def filled(cells: Iterable[Any]) -> int:
    return sum(not is_blank(cell) for cell in cells)


def _is_subheader(cells: Cells) -> bool:
    """Whether a row continues the header. A row of answers would begin with an id or a date."""
    marked = [re.fullmatch(sites.SUBHEADER, " ".join(str(cell)[:80].split())) for cell in cells]
    return any(marked) and bool(marked[0] or is_blank(cells[0])) and not any(map(looks_like_date, cells))


def _asks_the_reader(cell: str) -> bool:
    return names.is_question(cell) and re.search(_TO_THE_READER, cell) is not None


def _is_from_a_form(first: Cells, body: list[Cells]) -> bool:
    """Whether a row is a form's questions, or names a column of dates or of answers."""
    cells = [str(cell).strip() for cell in first if not is_blank(cell)]
    if any(is_grade(cell) or (looks_like_date(cell) and not names.is_question(cell)) for cell in cells):
        return False
    questions = [cell for cell in cells if names.is_question(cell)]
    if len(cells) == 1:
        return bool(body) and cells[0].endswith(("?", "？"))
    others = [cell for cell in cells if cell not in questions]
    if any(len(cell.split()) > 3 for cell in others) and not _words_over_data(first, body):
        return False
    familiar = any(names.has_role(cell) or names.holds_answers(cell) or names.side_of(cell) for cell in others)
    return familiar or (bool(questions) and (not others or any(map(names.is_personal, others))))


def _words_over_data(first: Cells, body: list[Cells]) -> int:
    """In how many columns a row has words, where the rows below it have dates, numbers or labels."""
    count = 0
    for i, cell in enumerate(first[:200]):
        if is_missing(cell) or is_grade(cell) or looks_like_date(cell):
            continue
        below = [cells[i] for cells in body[:_ROWS_COMPARED] if i < len(cells) and not is_missing(cells[i])]
        count += bool(below) and all(is_grade(value) or looks_like_date(value) for value in below)
    return count


def _stands_out(first: Cells, body: list[Cells]) -> bool:
    """Whether a row of unfamiliar words differs from the rows below it as a header would."""
    if len(first) > 1 and [str(cell) for cell in first] == [str(i) for i in range(len(first))]:
        return True  # The header that pandas gives to nameless columns.
    if not body or filled(first) < 2 or any(map(is_grade, first)):
        return False
    below = {
        i: [cells[i] for cells in body if i < len(cells)] for i, cell in enumerate(first[:200]) if not is_blank(cell)
    }
    terse = all(len(str(cell).split()) <= 3 and not str(cell).endswith((".", "!", "。")) for cell in first)
    over_grades = [first[i] for i, cells in below.items() if mostly_grades(cells)]
    if over_grades:
        # A sentence beside "n/a" or a mistyped label is a review. A survey's header is questions throughout.
        named = not any(meaning_of(cell) in STATUS_WORDS for cell in over_grades)
        asks = any(_asks_the_reader(str(cell)) for cell in first)
        return named and (terse or asks or len(over_grades) > 1 or len(str(over_grades[0]).split()) > 2)
    lengths = {i: sum(len(str(cell)) for cell in cells) / len(cells) for i, cells in below.items() if cells}
    recurs = any(first[i] in cells for i, cells in below.items())
    longer = any(length > 2 * len(str(first[i])) for i, length in lengths.items())
    return (terse and not recurs and longer) or _words_over_data(first, body) > 0
