"""The share of negative reviews for each value of a column, or for each month of a column of dates."""

import re
from collections import Counter, defaultdict
from datetime import UTC, datetime
from typing import Any

from lifesent.cli.parts.cells import as_text
from lifesent.cli.parts.console import warn
from lifesent.cli.parts.scoring import Batch
from lifesent.config import suggest
from lifesent.corpus.readers.columns import getter
from lifesent.corpus.readers.names import is_personal, words
from lifesent.corpus.readers.reviews import ReviewFile
from lifesent.errors import LifesentError

_TIME_OF_DAY = r"(?:[T ]+\d{1,2}:\d\d.*)?"
_DATES = [
    re.compile(rf"(?P<year>\d{{4}})[-/.年](?P<month>\d\d?)[-/.月]\d\d?日?{_TIME_OF_DAY}"),
    re.compile(rf"\d\d?\.(?P<month>\d\d?)\.(?P<year>\d{{4}}){_TIME_OF_DAY}"),
    re.compile(r"(?P<month>\d\d?) \d\d?, (?P<year>\d{4})"),
    re.compile(r"(?P<month>[A-Za-z]{3})[a-z]*\.? \d\d?, (?P<year>\d{4})"),
    re.compile(r"\d\d? (?P<month>[A-Za-z]{3})[a-z]* (?P<year>\d{4})"),
]
_EITHER_ORDER = re.compile(rf"((\d\d?)[/-](\d\d?)[/-](\d{{4}})){_TIME_OF_DAY}")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


class Groups:
    def __init__(self, file: ReviewFile, wanted: str) -> None:
        self.column = _find_column(file, wanted)
        self._value = getter(self.column, file.columns)
        self._timed = not {"time", "date", "timestamp", "created", "at"}.isdisjoint(words(self.column))
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, batch: Batch) -> None:
        for record, verdict in zip(*batch, strict=True):
            if verdict.sentiment:
                self._counts[self._group(as_text(self._value(record.fields)).strip())][verdict.sentiment] += 1

    def summary(self) -> list[dict[str, Any]]:
        """In order of name, and so of time for months. Reviews without text are not counted."""
        return [
            {
                "group": name,
                "reviews": counts.total(),
                "negative": counts["negative"],
                "negative_percent": round(100 * counts["negative"] / counts.total(), 2),
            }
            for name, counts in sorted(self._with_settled_dates().items())
        ]

    def _group(self, cell: str) -> str:
        if self._timed and (seconds := re.fullmatch(r"(\d{9,10})(\d{3})?(\.0)?", cell)):
            return f"{datetime.fromtimestamp(int(seconds[1]), UTC):%Y-%m}"
        for pattern in _DATES:
            if found := pattern.fullmatch(cell):
                name = found["month"].lower()
                month = _MONTHS.index(name) + 1 if name in _MONTHS else int(name) if name.isdecimal() else 0
                return f"{found['year']}-{month:02}" if 1 <= month <= 12 else cell
        return found[1] if (found := _EITHER_ORDER.fullmatch(cell)) else cell

    def _with_settled_dates(self) -> dict[str, Counter[str]]:
        """Whether 01/02/2024 is in January shows only from the whole column."""
        dates = {name: found for name in self._counts if (found := _EITHER_ORDER.fullmatch(name))}
        months = [part for part in (2, 3) if all(int(found[part]) <= 12 for found in dates.values())]
        if len(months) != 1:
            if dates:
                warn(f"the day or the month may come first in {self.column!r}, so its dates are summed up by day.")
            return self._counts
        merged: dict[str, Counter[str]] = defaultdict(Counter)
        for name, counts in self._counts.items():
            merged[f"{dates[name][4]}-{int(dates[name][months[0]]):02}" if name in dates else name] += counts
        return merged


def _find_column(file: ReviewFile, wanted: str) -> str:
    alike = [name for name in file.columns if words(name) == words(wanted)]
    column = alike[0] if len(alike) == 1 else wanted
    outer, _, inner = column.partition(".")
    nested = (record.fields.get(outer) for record in file)
    if column not in file.columns and not (inner and any(isinstance(one, dict) and inner in one for one in nested)):
        raise LifesentError(f"{file.name} has no column {wanted!r} for `--by`. {suggest(wanted, file.columns)}")
    if is_personal(column):
        raise LifesentError(
            f"Column {column!r} seems to hold people's names, ids or addresses, which stay out of reports. "
            "Give `--by` another, or rename it if it names products."
        )
    return column
