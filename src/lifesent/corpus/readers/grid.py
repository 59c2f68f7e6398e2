"""From rows of cells, as CSV and spreadsheets have them, to rows of named values."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from statistics import fmean
from typing import Any

from lifesent.corpus.readers import limits, names
from lifesent.corpus.readers.options import ReadOptions
from lifesent.corpus.readers.table import Row, Table, TornRow, column_names, is_blank
from lifesent.corpus.readers.values import STATUS_WORDS, is_verdict, meaning_of, mostly_verdicts
from lifesent.errors import LifesentError

Cells = Sequence[Any]
GRID_SAMPLE = 200
_TITLE_ROWS = 30


def grid_table(format: str, grid: Callable[[], Iterator[Cells]], options: ReadOptions) -> Table:
    """`grid` gives every row, blank ones too, so that rows are numbered as a spreadsheet shows them."""
    numbered = list(islice(((n, cells) for n, cells in enumerate(grid(), 1) if filled(cells)), GRID_SAMPLE))
    sample = [cells for _, cells in numbered]
    at = find_header(sample, options)
    header_row, header = (0, None) if at is None else numbered[at]
    body = sample if at is None else sample[at + 1 :]
    width = usual_width(body) if header is None else len(header)
    _check_width(width)
    columns = column_names(header or [""] * width)
    whole = [cells for cells in body if len(cells) == width]
    numeric = [i for i in range(width) if mostly_verdicts([cells[i] for cells in whole[:20]])]

    def mend(cells: Cells) -> dict[str, Any]:
        if len(cells) > width and filled(cells[width:]):
            _check_width(len(cells))
            return TornRow(zip(column_names([*columns, *[""] * (len(cells) - width)]), cells, strict=True))
        # Some programs leave out empty cells at the end. The rest of such a row is still in line.
        in_line = all(is_blank(cells[i]) or is_verdict(cells[i]) for i in numeric if i < len(cells))
        fields = zip(columns, [*cells, *[""] * (width - len(cells))], strict=False)
        return dict(fields) if in_line or len(cells) > width else TornRow(fields)

    def rows(numbered: Iterable[tuple[int, Cells]] | None = None) -> Iterator[Row]:
        for number, cells in numbered or islice(enumerate(grid(), 1), header_row, None):
            if not cells or cells == header:
                continue
            first = cells[0]
            if (not first or str(first).isspace()) and not filled(cells) and not len(cells) == width == 1:
                continue
            yield number, dict(zip(columns, cells)) if len(cells) == width else mend(cells)  # noqa: B905 (faster)

    def sift(wanted: list[str]) -> Iterator[Row]:
        key = itemgetter(*map(columns.index, wanted)) if wanted else len
        seen = set()
        for number, cells in islice(enumerate(grid(), 1), header_row, None):
            if len(cells) != width or key(cells) not in seen:
                for row in rows([(number, cells)]):
                    seen.update([key(cells)] if len(cells) == width else [])
                    yield row

    warnings = [f"The header is row {header_row}. The rows above it are taken for titles."] if at else []
    if header and not options.header and not known_names(header, options):
        warnings.append(f"Row {header_row} is taken for the header. If it is a review, give `--no-header`.")
    dialect = {"header_row": header_row or None}
    # A workbook's typed cells cannot be sifted, as 1, 1.0 and True are one key.
    return Table(format, rows, "row", columns, None, dialect, warnings, sift=None if format == "xlsx" else sift)


def find_header(sample: list[Cells], options: ReadOptions) -> int | None:
    """The place of the header among the first rows that are not blank."""
    if options.header is False or not sample:
        return None
    breadth = Counter(map(filled, sample)).most_common(1)[0][0]
    wide = [i for i, cells in enumerate(sample[:_TITLE_ROWS]) if filled(cells) >= min(2, breadth)] or [0]
    known = {i: known_names(sample[i], options) for i in wide}
    best = max(known, key=known.__getitem__)
    # One familiar word further down is more likely a short review than a header.
    below_titles = best == wide[0] or all(filled(cells) < filled(sample[best]) for cells in sample[:best])
    if known[best] > 1 or (known[best] and below_titles):
        return best
    return wide[0] if options.header or _stands_out(sample[wide[0]], sample[wide[0] + 1 :]) else None


def known_names(cells: Cells, options: ReadOptions) -> int:
    """How many cells are familiar names of columns. A row with as many labels or numbers in it is data."""
    given = (options.text_column, options.label_column, options.rating_column, options.domain_column)
    wanted = [names.words(name) for name in given if name and not name.isdecimal()]
    words = [cell for cell in cells[:200] if isinstance(cell, str) and len(cell) < 200]
    known = sum(names.words(cell) in wanted or (names.is_known(cell) and not is_verdict(cell)) for cell in words)
    return known if known > sum(map(is_verdict, cells[:200])) else 0


def _stands_out(first: Cells, body: list[Cells]) -> bool:
    """Whether a row of unfamiliar words differs from the rows below it as a header would."""
    if len(first) > 1 and [str(cell) for cell in first] == [str(i) for i in range(len(first))]:
        return True  # The header that pandas gives to nameless columns.
    if not body or filled(first) < 2 or any(map(is_verdict, first)):
        return False
    below = {i: [cells[i] for cells in body if i < len(cells)] for i, cell in enumerate(first) if not is_blank(cell)}
    terse = all(len(str(cell).split()) <= 3 and not str(cell).endswith((".", "!", "。")) for cell in first)
    over_verdicts = [first[i] for i, cells in below.items() if mostly_verdicts(cells)]
    if over_verdicts:
        # A sentence beside "n/a" or a mistyped label is a review. A survey's header is questions throughout.
        named = not any(meaning_of(cell) in STATUS_WORDS for cell in over_verdicts)
        return named and (terse or len(over_verdicts) > 1 or len(str(over_verdicts[0]).split()) > 2)
    lengths = {i: fmean(len(str(cell)) for cell in cells) for i, cells in below.items() if cells}
    recurs = any(first[i] in cells for i, cells in below.items())
    return terse and not recurs and any(length > 2 * len(str(first[i])) for i, length in lengths.items())


def filled(cells: Iterable[Any]) -> int:
    return sum(not is_blank(cell) for cell in cells)


def usual_width(rows: Iterable[Cells]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _check_width(width: int) -> None:
    if width > limits.COLUMNS:
        raise LifesentError(f"a row has more than {limits.COLUMNS:,} cells. Check `--separator CHARACTER`.")
