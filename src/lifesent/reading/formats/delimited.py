"""CSV, TSV and their kin."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from lifesent.errors import LifesentError
from lifesent.reading import limits
from lifesent.reading.columns import names
from lifesent.reading.columns.values import mostly_grades
from lifesent.reading.formats.decoding import Text
from lifesent.reading.formats.grid import (
    GRID_SAMPLE,
    Cells,
    Grid,
    Numbered,
    filled,
    find_header,
    is_plainly_header,
    known_names,
    usual_width,
)
from lifesent.reading.formats.pieces import Piece, find_pieces, parse_columns, read_pieces
from lifesent.reading.options import Quoting, ReadOptions
from lifesent.reading.table import Block, Row, RowTable, TornRow

_SEPARATORS = "\t;|,"
"""The least likely in prose comes first, and wins a tie."""
_UNSPLIT = "\x1f"
"""Stands for the separator of a file with one column."""
_WRAPPED_ROW = re.compile(r'^"(?:[^"\n]|"")+"[;,"]*\r?$', re.MULTILINE)
_Quoting = Quoting | Literal["wrapped"]
"""Rows are wrapped by a spreadsheet that expects another separator: it saves each as one quoted cell."""
ARROW_AFTER = 4_000_000
"""The bytes that Python's parser reads in the time that Arrow takes to load."""


@dataclass(frozen=True)
class _Shape:
    """How the start of a file looks when split at one separator."""

    separator: str
    width: int
    known: int = 0
    evenness: float = 1.0
    convincing: bool = False
    is_wrapped: bool = False


def read_delimited(text: Text, options: ReadOptions) -> RowTable | None:
    """A CSV or similar table. None when nothing suggests one, as for plain lines that hold commas."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_SIZE))
    hint = re.match(r'"?sep=(.)"?[\r\n]', text.sample)
    stated = options.separator or (hint and hint[1]) or ("\t" if options.format == "tsv" else None)
    shape = _find_shape(text, stated, options)
    if shape is None:
        return None
    pieces = find_pieces(text, shape.separator, shape.width, quoted=True)
    quoting = options.quoting or ("wrapped" if shape.is_wrapped else _find_quoting(text, shape, pieces))
    if quoting != "standard" and (pieces is None or quoting != "none" or any(one.has_quotes for one in pieces)):
        pieces = find_pieces(text, shape.separator, shape.width, quoted=False) if quoting == "none" else None

    skipped = 1 if hint else 0
    grid = Grid(lambda: islice(_grid(text, shape.separator, quoting), skipped, None), options)
    table = grid.table("tsv" if shape.separator == "\t" else "csv")
    table.distinct_rows = grid.distinct_rows
    if pieces and grid.width == shape.width:
        is_large = sum(piece.size for piece in pieces) > ARROW_AFTER
        reader = _PieceReader(text, shape.separator, quoting, pieces, grid, 1 - skipped, is_large)
        table.distinct_rows, table.blocks = reader.distinct_rows, reader.blocks
    table.dialect |= {"separator": None if shape.separator == _UNSPLIT else shape.separator, "quoting": quoting}
    return table


@dataclass(frozen=True)
class _PieceReader:
    """The faster passes over a well-formed file."""

    text: Text
    separator: str
    quoting: _Quoting
    pieces: list[Piece]
    grid: Grid
    first_row: int
    is_large: bool

    def distinct_rows(self, wanted: list[str]) -> Iterator[Row]:
        places = list(map(self.grid.columns.index, wanted))
        seen: set[tuple[Any, ...]] = set()
        for piece, numbers, data in self._numbered() if wanted or any(one.uneven for one in self.pieces) else ():
            if wanted:
                columns = self._columns(piece, numbers, data, places)
                is_known = columns is not None and seen.issuperset(zip(*columns, strict=True))
            else:
                is_known = not piece.uneven
            for number, fields in () if is_known else self.grid.distinct_rows(wanted, self._parse(numbers, data)):
                if type(fields) is not TornRow:
                    seen.add(tuple(map(fields.get, wanted)))
                yield number, fields

    def blocks(self) -> Iterator[Block | Iterator[Row]]:
        for piece, numbers, data in self._numbered():
            if columns := self._columns(piece, numbers, data, range(self.grid.width)):
                yield self.grid.block(numbers, columns)
            else:
                yield self.grid.rows(self._parse(numbers, data))

    def _columns(self, piece: Piece, numbers: range, data: bytes, wanted: Iterable[int]) -> list[list[str]] | None:
        """None for a piece that is left to Python's parser."""
        if not self.is_large or piece.uneven or numbers[0] <= self.grid.top_rows:
            return None
        columns = parse_columns(data, self.separator, self.grid.width, wanted, quoted=self.quoting == "standard")
        return columns if columns and len(columns[0]) == len(numbers) else None

    def _numbered(self) -> Iterator[tuple[Piece, range, bytes]]:
        first = self.first_row
        for piece, data in zip(self.pieces, read_pieces(self.text, self.pieces), strict=True):
            yield piece, range(first, first + piece.rows), data
            first += piece.rows

    def _parse(self, numbers: range, data: bytes) -> Numbered:
        lines = io.StringIO(data.decode(errors="replace"), "")
        rows = list(_reader(lines, self.separator, self.quoting))
        if len(rows) != len(numbers):
            raise LifesentError(f"row {numbers[0]} or a later one changed while it was being read. Try again.")
        return zip(numbers, rows, strict=True)


def _find_shape(text: Text, stated: str | None, options: ReadOptions) -> _Shape | None:
    wrapped: list[_Quoting] = ["wrapped"] if _WRAPPED_ROW.search(text.sample) else []
    quotings: list[_Quoting] = [options.quoting] if options.quoting else ["standard", *wrapped, "none"]
    separators = [stated] if stated else [separator for separator in _SEPARATORS if separator in text.sample]
    shapes = [_shape(text, separator, quoting, options) for separator in separators for quoting in quotings]
    shapes = [shape for shape in shapes if (shape.known > 1 if shape.is_wrapped else stated or shape.convincing)]
    if shapes:
        return max(shapes, key=lambda shape: (shape.known, shape.evenness))
    first = text.sample.lstrip().partition(text.newline)[0].strip().strip('"')
    is_table = options.format or options.header or text.source.name.lower().endswith(".csv")
    return _Shape(_UNSPLIT, 1) if is_table or names.is_text(first) or first == options.text_column else None


def _shape(text: Text, separator: str, quoting: _Quoting, options: ReadOptions) -> _Shape:
    rows: list[Cells] = []
    with suppress(csv.Error):
        rows.extend(islice(filter(filled, _reader(io.StringIO(text.sample, ""), separator, quoting)), GRID_SAMPLE))
    at = find_header(rows, options)
    rows = rows[at or 0 :]
    width = usual_width(rows) if at is None else len(rows[0])
    if width < 2:
        return _Shape(separator, width, evenness=0)
    whole = [cells for cells in rows if len(cells) == width]
    evenness = len(whole) / len(rows)
    known = 0 if at is None else known_names(rows[0], options)
    has_header = at is not None
    body = whole[has_header:30]
    # In prose a space follows the comma.
    tight = all(cell[:1] != " " for cells in whole for cell in cells[1:]) and (has_header or len(rows) > 1)
    graded = (mostly_grades([cells[i] for cells in body]) for i in range(min(width, 50)))
    # A line of prose can be questions throughout.
    headed = has_header and is_plainly_header(rows[0], options) and not all(map(names.is_question, rows[0]))
    is_table = separator == "\t" or tight or headed or any(graded)
    convincing = known > 1 or (known == 1 and (tight or evenness > 0.6)) or (is_table and evenness > 0.6)
    return _Shape(separator, width, known, evenness, convincing, is_wrapped=quoting == "wrapped")


def _find_quoting(text: Text, shape: _Shape, pieces: list[Piece] | None) -> _Quoting:
    """The reading that leaves the fewest broken rows in the whole file: one stray quote can swallow many rows."""
    if not any(b'"' in chunk for chunk in text.source.chunks()):
        return "none"
    if pieces is None:
        malformed, uneven, joined = _audit(text, shape, "standard")
    else:
        malformed, uneven, joined = 0, sum(one.uneven for one in pieces), any(one.spans_lines for one in pieces)
    if malformed and _audit(text, shape, "backslash")[0] == 0:
        return "backslash"
    if malformed or (joined and shape.separator == "\t"):
        faults = (cells for cells in _grid(text, shape.separator, "none") if cells and len(cells) != shape.width)
        allowed = malformed + uneven
        unquoted = sum(1 for _ in islice(faults, allowed + 1))
        if unquoted == 0 or unquoted < allowed or (unquoted == allowed and shape.separator == "\t"):
            return "none"
    if malformed:
        _refuse_swallowed_rows(text, shape)
    return "standard"


def _audit(text: Text, shape: _Shape, quoting: _Quoting) -> tuple[int, int, bool]:
    """The counts of rows with malformed quotes and of the wrong width, and whether any row spans lines."""
    malformed = uneven = rows = 0
    with text.open() as stream:
        reader = _reader(stream, shape.separator, quoting, strict=True)
        while True:
            try:
                for width in map(len, reader):
                    rows += 1
                    if width != shape.width and width:
                        uneven += 1
            except csv.Error:
                malformed += 1
            else:
                return malformed, uneven, reader.line_num > rows + malformed


def _refuse_swallowed_rows(text: Text, shape: _Shape) -> None:
    """Stop if an unclosed quote would hide whole rows. A stray quote within a cell does no harm."""
    lines: list[str] = []

    def remembered(stream: Iterable[str]) -> Iterator[str]:
        for line in stream:
            lines.append(line)
            yield line
        lines.append("")

    with text.open() as stream:
        for number, _ in enumerate(_reader(remembered(stream), shape.separator, "standard"), 1):
            if len(lines) > 1 and (not lines[-1] or lines[0].count(shape.separator) >= shape.width - 1):
                try:
                    list(_reader(lines, shape.separator, "standard", strict=True))
                except csv.Error:
                    found = f"row {number}: a quote is opened and never properly closed, which would hide later rows."
                    remedy = "Correct that row, or give {quoting} if quotes are plain text in this file."
                    raise LifesentError(found, remedy, code="unclosed_quote", quoting="none") from None
            lines.clear()


def _reader(lines: Iterable[str], separator: str, quoting: _Quoting, *, strict: bool = False) -> Any:
    if quoting == "wrapped":
        outer = ";" if separator == "," else ","
        lines = (outer.join(cells).rstrip(outer) + "\n" for cells in csv.reader(lines, delimiter=outer))
    return csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_NONE if quoting == "none" else csv.QUOTE_MINIMAL,
        escapechar="\\" if quoting == "backslash" else None,
        strict=strict,
    )


def _grid(text: Text, separator: str, quoting: _Quoting) -> Iterator[Cells]:
    if quoting == "none":
        with text.open(text.newline) as stream:
            for line in stream:
                line = line.rstrip("\r\n")
                yield line.split(separator) if line else []
        return
    with text.open() as stream:
        reader = _reader(stream, separator, quoting)
        try:
            yield from reader
        except csv.Error as error:
            found = f"line {reader.line_num}: {error}."
            raise LifesentError(found, "Correct it, or try {quoting}.", code="broken_row", quoting="none") from None
