"""A report as Python hands it over."""

from functools import cached_property
from html import escape
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from lifesent.errors import LifesentError
from lifesent.export.cells import as_json
from lifesent.export.html.rendering import render_file
from lifesent.report import sentences, tables
from lifesent.report.findings.values import Findings
from lifesent.report.notes import notes
from lifesent.report.page.layout import lay_out
from lifesent.report.rows import Rows

if TYPE_CHECKING:
    from pandas import DataFrame


def _table(name: str, description: str) -> "cached_property[DataFrame]":
    table = cached_property(lambda report: _frame(tables.TABLES[name](report._findings)))
    table.__doc__ = description
    return table


class Report:
    """What `lifesent report` finds. The tables are pandas frames, with the columns of the JSON."""

    groups = _table("groups", "The unhappy share by product, version or `by` column.")
    topics = _table("topics", "Complaints and then praise, the largest first.")
    subjects = _table("subjects", "The topics rolled up by what they are about.")
    group_topics = _table("group_topics", "Each group's complaints, and which are unusually common in it.")
    quotes = _table("quotes", "Typical sentences, with their row, date and product.")
    trends = _table("trends", "The unhappy share and each topic's, by period.")
    changes = _table("changes", "The steps in those trends that chance does not explain.")
    agreement = _table("agreement", "The number of reviews by their stars and by their text.")
    comparison = _table("comparison", "The two sides of `compare`, and their differences.")

    def __init__(self, findings: Findings, rows: Rows, index: Any = None) -> None:
        self._findings, self._rows, self._index = findings, rows, index

    def __str__(self) -> str:
        return " ".join(self.answer)

    def __repr__(self) -> str:
        return f"<Report: {self}>"

    def _repr_html_(self) -> str:
        """For a notebook. In a frame of its own, the page's styles and the notebook's stay apart."""
        page = render_file(lay_out(self._findings), is_framed=True).decode()
        style = "width:100%;height:44rem;border:1px solid #dfe3e8"
        return f'<div><iframe title="Review report" sandbox style="{style}" srcdoc="{escape(page)}"></iframe></div>'

    @property
    def is_worse(self) -> bool:
        """Whether the trend is `worse` or, in a comparison, the second side is clearly more unhappy."""
        if comparison := self._findings.comparison:
            return comparison.unhappy.is_clear and comparison.unhappy.difference.value > 0
        return self._findings.history.verdict == "worse"

    def to_json(self) -> dict[str, Any]:
        """Everything but `rows`, as plain values. It needs no pandas."""
        return as_json(tables.as_plain_values(self._findings))

    @property
    def answer(self) -> list[str]:
        """A few sentences with numbers."""
        return list(map(str, sentences.answer(self._findings)))

    @property
    def notes(self) -> list[str]:
        """What was counted, left out or sampled."""
        return notes(self._findings)

    @property
    def summary(self) -> dict[str, Any]:
        """The headline figures."""
        return as_json(tables.summary(self._findings))

    @cached_property
    def rows(self) -> "DataFrame":
        """What each row was counted as. It has the index of a frame that was given, so it joins to that."""
        index = None if self._index is None else self._index[self._rows.places_in_file]
        return _frame(tables.FlatTable(self._rows.columns, list(self._rows.answers())), index)


def _frame(sheet: tables.FlatTable, index: Any = None) -> "DataFrame":
    if not find_spec("pandas"):
        raise LifesentError("Frames need pandas. Install it, or use to_json().")
    from pandas import DataFrame

    return DataFrame(sheet.rows, index, sheet.columns)
