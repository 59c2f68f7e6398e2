"""Make a report, and write it."""

import json
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from lifesent.analysis.scoring import Scorer
from lifesent.analysis.sources import Source, is_frame
from lifesent.config import suggest
from lifesent.errors import LifesentError
from lifesent.export.cells import as_json
from lifesent.export.destination import writing
from lifesent.export.guard import check_target
from lifesent.report import answer, flat_tables
from lifesent.report.periods import UNITS
from lifesent.report.report_page import report_page
from lifesent.report.row_facts import Judge
from lifesent.report.scanning import Question, ScannedFile
from lifesent.report.workbook import write_report_workbook
from lifesent.topics.lists import topics_as_text

if TYPE_CHECKING:
    from pandas import DataFrame

_FORMATS = {"": "html", ".html": "html", ".htm": "html", ".xlsx": "xlsx", ".json": "json"}
_NOT_IN_A_REPORT = "its rows"


class Report:
    """What `lifesent report` finds. The tables are pandas frames, with the columns of the JSON."""

    def __init__(self, survey: ScannedFile, index: Any = None) -> None:
        self._survey, self._findings, self._index = survey, survey.findings(), index

    def __str__(self) -> str:
        return " ".join(self.answer)

    def __repr__(self) -> str:
        return f"<Report: {self}>"

    def to_json(self) -> dict[str, Any]:
        """Everything but `rows`, as plain values. It needs no pandas."""
        return as_json(flat_tables.as_plain_values(self._findings))

    @property
    def answer(self) -> list[str]:
        """A few sentences with numbers."""
        return answer.answer(self._findings)

    @property
    def notes(self) -> list[str]:
        """What was counted, left out or sampled."""
        return answer.notes(self._findings)

    @property
    def summary(self) -> dict[str, Any]:
        """The headline figures."""
        return as_json(flat_tables.summary(self._findings))

    @cached_property
    def groups(self) -> "DataFrame":
        """The unhappy share by product, version or `by` column."""
        return _frame(flat_tables.groups(self._findings))

    @cached_property
    def topics(self) -> "DataFrame":
        """Complaints and then praise, the largest first."""
        return _frame(flat_tables.topics(self._findings))

    @cached_property
    def quotes(self) -> "DataFrame":
        """Typical sentences, with their row, date and product."""
        return _frame(flat_tables.quotes(self._findings))

    @cached_property
    def trends(self) -> "DataFrame":
        """The unhappy share and each topic's, by period."""
        return _frame(flat_tables.trends(self._findings))

    @cached_property
    def changes(self) -> "DataFrame":
        """The steps in those trends that chance does not explain."""
        return _frame(flat_tables.changes(self._findings))

    @cached_property
    def agreement(self) -> "DataFrame":
        """The number of reviews by their stars and by their text."""
        return _frame(flat_tables.agreement(self._findings))

    @cached_property
    def rows(self) -> "DataFrame":
        """What each row was counted as. It has the index of a frame that was given, so it joins to that."""
        return _frame(
            flat_tables.FlatTable(flat_tables.ROW_COLUMNS, list(flat_tables.row_answers(self._survey))), self._index
        )


def report_reviews(
    source: Source, scorer: Scorer, question: Question, target: Path | None = None, topics_target: Path | None = None
) -> Report:
    """Write the report to any `target`, and its topics to any `topics_target`."""
    _check(question, source, target, topics_target)
    with source.open("optional", scorer.listener, titles=scorer.model.reads_titles) as file:
        file.check_date_order()
        scorer.advise_on_domain(file)
        survey = ScannedFile(file, scorer, question)
        report = Report(survey, getattr(source.reviews, "index", None) if is_frame(source.reviews) else None)
        findings = report._findings
        if doubt := answer.caveat(findings):
            scorer.listener.warn(doubt)
        if target:
            with writing(target, source.path, would_lose=_NOT_IN_A_REPORT) as stream:
                match _FORMATS[target.suffix.lower()]:
                    case "html":
                        stream.write(report_page(findings))
                    case "xlsx":
                        write_report_workbook(stream, findings, survey, file, scorer.listener)
                    case "json":
                        stream.write(f"{json.dumps(report.to_json(), indent=2)}\n".encode())
    if topics_target:
        with writing(topics_target, source.path, would_lose=_NOT_IN_A_REPORT) as stream:
            stream.write(topics_as_text(findings.topics).encode(errors="backslashreplace"))
    return report


def _check(question: Question, source: Source, target: Path | None, topics_target: Path | None) -> None:
    """Before the work, which may be long."""
    _check_choice("judge_by", question.judge, get_args(Judge))
    _check_choice("period", question.period or UNITS[0], UNITS)
    for path in filter(None, (target, topics_target)):
        check_target(path, source.path, would_lose=_NOT_IN_A_REPORT)
    if target and target.suffix.lower() not in _FORMATS:
        raise LifesentError(f"{target}: a report is a page, a workbook or JSON. End the name in .html, .xlsx or .json.")
    if target and topics_target and target.resolve() == topics_target.resolve():
        found = f"The topics would replace the report in {target}."
        raise LifesentError(found, "Give {save_topics} another name.", code="would_replace")


def _check_choice(option: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        found = f"{value!r} is unknown. {suggest(str(value), list(choices))}"
        raise LifesentError(found, f"Check {{{option}}}.", code="bad_option", **{option: choices})


def _frame(sheet: flat_tables.FlatTable, index: Any = None) -> "DataFrame":
    if not find_spec("pandas"):
        raise LifesentError("Frames need pandas. Install it, or use to_json().")
    from pandas import DataFrame

    return DataFrame(sheet.rows, index, sheet.columns)
