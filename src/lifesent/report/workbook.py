"""A report as a workbook."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import IO, Any

from lifesent.analysis.listener import Listener
from lifesent.export.xlsx_writer import MAX_ROWS, Worksheet, write_workbook
from lifesent.report import flat_tables
from lifesent.report.answer import answer
from lifesent.report.findings import Findings
from lifesent.report.method_notes import notes
from lifesent.report.row_listing import RowListing
from lifesent.workspace.database import Workspace

_WIDTHS = {"quote": 90, "words": 60, "often_with": 45, "group": 35, "product": 30, "complaints": 30, "praise": 30}
_USUAL_WIDTH, _TEXT_WIDTH = 16, 80


def write_report_workbook(
    stream: IO[bytes], findings: Findings, rows: RowListing, workspace: Workspace, listener: Listener
) -> None:
    """A summary, the tables that have rows, and the reviews with the columns that were kept."""
    sheets = [Worksheet("summary", _summary(findings), widths=(24, 110), wraps=True)]
    for name, table in flat_tables.sheets(findings).items():
        if table.rows:
            sheets.append(Worksheet(name, [table.columns, *table.rows], _widths(table.columns, set())))
    if len(rows) < MAX_ROWS:
        header, texts, cells = rows.with_cells(workspace)
        counted = listener.progress(cells, "Writing", total=len(rows))
        sheets.append(Worksheet("rows", chain([header], counted), _widths(header, texts)))
    else:
        listener.warn(f"a sheet holds {MAX_ROWS:,} rows at most, so the workbook has none of the reviews.")
    write_workbook(stream, [sheet._replace(cuts_long_cells=True) for sheet in sheets])


def _summary(findings: Findings) -> Iterator[tuple[Any, ...]]:
    yield "lifesent report", findings.name
    for heading, sentences in (("answer", [*answer(findings), *findings.warnings]), ("notes", notes(findings))):
        yield ()
        yield from ((None if place else heading, one) for place, one in enumerate(sentences))
    yield ()
    yield from flat_tables.summary(findings).items()


def _widths(columns: Sequence[str], texts: set[str]) -> list[int]:
    return [_TEXT_WIDTH if name in texts else _WIDTHS.get(name, _USUAL_WIDTH) for name in columns]
