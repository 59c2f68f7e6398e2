"""Make the report of a file or a workspace, and write it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple, get_args

from lifesent.analysis.listener import Listener
from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.scoring import Scorer
from lifesent.analysis.sources import Source, is_frame
from lifesent.errors import LifesentError
from lifesent.export.destination import check_target, writing
from lifesent.export.writers import write_csv_rows
from lifesent.export.xlsx_writer import MAX_ROWS, Worksheet, write_workbook
from lifesent.reading import ReviewFile, listing
from lifesent.report import sentences, tables
from lifesent.report.brief import brief
from lifesent.report.document import Report
from lifesent.report.findings.compute import compute_findings
from lifesent.report.findings.reviews import ReportReviews, narrowed
from lifesent.report.findings.values import Findings
from lifesent.report.notes import notes
from lifesent.report.page.layout import Embed, report_page
from lifesent.report.question import Question, check_choice
from lifesent.report.rows import Rows
from lifesent.text.encoders.frozen import close_encoders
from lifesent.topics.lists import topics_as_text
from lifesent.topics.teachers.chat.server import connected
from lifesent.workspace import kept_columns
from lifesent.workspace.analysing import analyse_aside, analyse_changes
from lifesent.workspace.database import FILE_NAME, is_workspace, reading_workspace, temporary_workspace
from lifesent.workspace.imports.rows import opened_export, store_export
from lifesent.workspace.queries.reviews import CURRENT, Reviews
from lifesent.workspace.stored_scores import stored_choice
from lifesent.workspace.topic_lessons import topics_for_a_list

_FORMATS = {"": "html", ".html": "html", ".htm": "html", ".xlsx": "xlsx", ".json": "json", ".md": "md"}
_NOT_IN_A_REPORT = "its rows"
_CSV_TABLES = ("summary", *tables.TABLES, "rows")
_WIDTHS = {"quote": 90, "words": 60, "often_with": 45, "group": 35, "product": 30, "complaints": 30, "praise": 30}
_USUAL_WIDTH, _TEXT_WIDTH = 16, 80


class Targets(NamedTuple):
    """Where to write, if anywhere."""

    report: Path | None = None
    topics: Path | None = None
    tables: Path | None = None
    """A folder, for a CSV file of each table."""
    embed: Embed = "reviews"

    @property
    def paths(self) -> list[Path]:
        """Those that were given."""
        return [path for path in (self.report, self.topics, self.tables) if path]

    @property
    def format(self) -> str | None:
        """The report's."""
        return _FORMATS.get(self.report.suffix.lower()) if self.report else None

    def table(self, name: str) -> Path:
        """One table's file."""
        return Path(self.tables or "", f"{name}.csv")


def report_reviews(
    source: Source, scorer: Scorer | None, listener: Listener, question: Question, targets: Targets
) -> Report:
    """Without a `scorer`, a workspace gives its stored scores and a file gets the packaged model's."""
    folder = source.path if is_workspace(source.path) else None
    protected = folder / FILE_NAME if folder else source.path
    question.check()
    _check_targets(targets, protected)
    if folder:
        opened = _stored(folder, source, scorer, listener, question)
    else:
        opened = _of_one_file(source, scorer or ModelChoice().scorer(None, listener), question, targets)
    with opened as reviews:
        if scorer:
            # The encoders' work is done, and a large report needs their room.
            close_encoders()
        findings, rows = compute_findings(reviews), Rows(reviews)
        report = Report(findings, rows, getattr(source.reviews, "index", None) if is_frame(source.reviews) else None)
        # A file's were passed on as it was read.
        for warning in findings.warnings if folder else ():
            listener.warn(warning)
        if doubt := sentences.much_is_unreadable(findings):
            listener.warn(doubt)
        if targets.report:
            with writing(targets.report, protected, would_lose=_NOT_IN_A_REPORT) as stream:
                match targets.format:
                    case "html":
                        stream.write(report_page(findings, reviews, targets.embed))
                    case "xlsx":
                        _write_workbook(stream, findings, rows, reviews, listener)
                    case "md":
                        stream.write(brief(findings).encode(errors="backslashreplace"))
                    case "json":
                        stream.write(f"{json.dumps(report.to_json(), indent=2)}\n".encode())
        if targets.tables:
            summary = tables.summary(findings)
            # Empty ones too, so that none is left from an earlier report.
            every: list[Any] = [
                (summary, [summary.values()]),
                *tables.sheets(findings).values(),
                rows.with_cells(reviews),
            ]
            for name, (columns, values) in zip(_CSV_TABLES, every, strict=True):
                with writing(targets.table(name), protected, would_lose=_NOT_IN_A_REPORT) as stream:
                    write_csv_rows(stream, columns, values)
        if targets.topics:
            with writing(targets.topics, protected, would_lose=_NOT_IN_A_REPORT) as stream:
                stream.write(topics_as_text(topics_for_a_list(reviews.workspace)).encode(errors="backslashreplace"))
    return report


@contextmanager
def _stored(
    folder: Path, source: Source, scorer: Scorer | None, listener: Listener, question: Question
) -> Iterator[ReportReviews]:
    if option := next((name for name, value in source.options.items() if value is not None), None):
        found = f"{folder} is a workspace, whose exports were read as they were added."
        raise LifesentError(found, f"Leave out {{{option}}}.", code="bad_option")
    with connected(question.llm, listener) as chat, reading_workspace(folder) as workspace:

        def analyse() -> None:
            if scorer or question.finder or chat:
                analyse_aside(
                    workspace, scorer or stored_choice(workspace).scorer(None, listener), question.finder, chat
                )

        yield ReportReviews(workspace, question, analyse)


@contextmanager
def _of_one_file(source: Source, scorer: Scorer, question: Question, targets: Targets) -> Iterator[ReportReviews]:
    with connected(question.llm, scorer.listener) as chat, temporary_workspace() as workspace:
        with opened_export(source, scorer) as file:
            columns = _columns_to_keep(
                file, question, scorer.listener, lists_rows=bool(targets.tables) or targets.format == "xlsx"
            )
            store_export(workspace, file, scorer, columns)
        # Now, since a mistyped value should not wait for the scoring.
        narrowed(Reviews(workspace, among=CURRENT), question)
        analyse_changes(workspace, scorer, question.finder, chat)
        yield ReportReviews(workspace, question)


def _columns_to_keep(file: ReviewFile, question: Question, listener: Listener, *, lists_rows: bool) -> list[str]:
    """In the file's order."""
    asked = [kept_columns.find_column(file, name, "by") for name in question.by]
    asked += [kept_columns.find_column(file, name, "where") for name in question.narrowing_columns]
    for column in set(asked).intersection(file.layout.text_columns):
        found = f"Column {column!r} holds the reviews themselves."
        raise LifesentError(found, "Name another.", code="unfit_column")
    wanted = [*file.safe_columns, *asked, *(file.layout.text_columns if lists_rows else ())]
    if lists_rows and (dropped := [name for name in file.columns if name not in wanted]):
        listener.tell(f"The table of rows leaves out {listing(dropped)}, which may identify people.")
    return list(dict.fromkeys([name for name in file.columns if name in wanted] + wanted))


def _write_workbook(
    stream: IO[bytes], findings: Findings, rows: Rows, reviews: ReportReviews, listener: Listener
) -> None:
    """A summary, the tables that have rows, and the reviews with the columns that were kept."""
    sheets = [Worksheet("summary", _summary_sheet(findings), widths=(24, 110), wraps=True)]
    for name, table in tables.sheets(findings).items():
        if table.rows:
            widths = [_WIDTHS.get(column, _USUAL_WIDTH) for column in table.columns]
            sheets.append(Worksheet(name, [table.columns, *table.rows], widths))
    if len(rows) < MAX_ROWS:
        header, cells = rows.with_cells(reviews)
        texts = {"text", *(name for one in reviews.imports.values() for name in one.layout["text_columns"])}
        widths = [_TEXT_WIDTH if name in texts else _WIDTHS.get(name, _USUAL_WIDTH) for name in header]
        sheets.append(Worksheet("rows", chain([header], listener.progress(cells, "Writing", total=len(rows))), widths))
    else:
        listener.warn(f"a sheet holds {MAX_ROWS:,} rows at most, so the workbook has none of the reviews.")
    write_workbook(stream, sheets, cuts_long_cells=True)


def _summary_sheet(findings: Findings) -> Iterator[tuple[Any, ...]]:
    yield "lifesent report", findings.name
    told = {"answer": [*map(str, sentences.answer(findings)), *findings.warnings], "notes": notes(findings)}
    for heading, lines in told.items():
        yield ()
        yield from ((None if place else heading, one) for place, one in enumerate(lines))
    yield ()
    yield from tables.summary(findings).items()


def _check_targets(targets: Targets, protected: Path | None) -> None:
    """Before the work, which may be long."""
    csv_files = [targets.table(name) for name in _CSV_TABLES] if targets.tables else []
    paths = [path for path in (targets.report, targets.topics, *csv_files) if path]
    for path in paths:
        check_target(path, protected, would_lose=_NOT_IN_A_REPORT)
    if targets.report and not targets.format:
        found = f"{targets.report}: a report is a brief, a page, a workbook or JSON: .md, .html, .xlsx or .json."
        raise LifesentError(found, "For CSV, give {save_tables} a folder.", code="unclear_output_format")
    check_choice("embed", targets.embed, get_args(Embed))
    if targets.embed != "reviews" and (targets.format != "html" or targets.tables):
        found = "Only a page can leave the reviews out: the brief, the workbook, the JSON and the tables quote them."
        raise LifesentError(found, "Write an .html file alone, or leave out {embed}.", code="bad_option")
    if targets.tables and (str(targets.tables) == "-" or targets.tables.is_file()):
        raise LifesentError(f"{targets.tables} is no folder.", "Give {save_tables} one.", code="bad_option")
    if len({path.resolve() for path in paths}) < len(paths):
        found = f"The topics would replace the report in {targets.topics}."
        raise LifesentError(found, "Give {save_topics} another name.", code="would_replace")
