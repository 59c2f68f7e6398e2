"""A report as a workbook."""

from collections.abc import Iterator
from typing import IO, Any

from lifesent.analysis.listener import Listener
from lifesent.export.xlsx_writer import MAX_ROWS, Worksheet, write_workbook
from lifesent.reading import ReviewFile, column_names, is_personal, listing
from lifesent.report import flat_tables
from lifesent.report.answer import answer, caveat, notes
from lifesent.report.findings import Findings
from lifesent.report.scanning import ScannedFile

_WIDTHS = {"quote": 90, "words": 60, "often_with": 45, "group": 35, "product": 30, "complaints": 30, "praise": 30}
_USUAL_WIDTH, _TEXT_WIDTH = 16, 80


def write_report_workbook(
    stream: IO[bytes], findings: Findings, survey: ScannedFile, file: ReviewFile, listener: Listener
) -> None:
    """A summary, the tables that have rows, and the file's rows without the columns that name people."""
    sheets = [Worksheet("summary", _summary(findings), widths=(24, 110), wraps=True)]
    for name, table in flat_tables.sheets(findings).items():
        if table.rows:
            sheets.append(Worksheet(name, [table.columns, *table.rows], _widths(table.columns)))
    if findings.counts.rows < MAX_ROWS:
        sheets.append(_rows(survey, file, listener))
    else:
        listener.warn(f"a sheet holds {MAX_ROWS:,} rows at most, so the workbook has none of the reviews.")
    write_workbook(stream, sheets)


def _summary(findings: Findings) -> Iterator[tuple[Any, ...]]:
    yield "lifesent report", findings.name
    for heading, sentences in (("answer", [*answer(findings), caveat(findings)]), ("notes", notes(findings))):
        yield ()
        yield from ((None if place else heading, one) for place, one in enumerate(filter(None, sentences)))
    yield ()
    yield from flat_tables.summary(findings).items()


def _rows(survey: ScannedFile, file: ReviewFile, listener: Listener) -> Worksheet:
    texts = file.layout.text_columns
    kept = [name for name in file.columns if name in texts or not is_personal(name)]
    if dropped := [name for name in file.columns if name not in kept]:
        listener.tell(f"The workbook leaves out {listing(dropped)}, which may identify people.")

    def rows() -> Iterator[Any]:
        yield column_names([*flat_tables.ROW_COLUMNS, *kept])
        cells = (row for batch in file.batches() for row in zip(*map(batch.block.column, kept), strict=True))
        pairs = zip(flat_tables.row_answers(survey), cells, strict=True)
        for answers, own in listener.progress(pairs, "Writing", total=len(survey.ledger.rows)):
            yield *answers, *own

    widths = _widths(flat_tables.ROW_COLUMNS) + [_TEXT_WIDTH if name in texts else _USUAL_WIDTH for name in kept]
    return Worksheet("rows", rows(), widths)


def _widths(columns: tuple[str, ...]) -> list[int]:
    return [_WIDTHS.get(name, _USUAL_WIDTH) for name in columns]
