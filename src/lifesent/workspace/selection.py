"""Some of a workspace's reviews: those with certain cells, dates, words or topic."""

import json
import re
from calendar import monthrange
from collections.abc import Mapping, Sequence
from datetime import date
from difflib import get_close_matches
from typing import Any, NamedTuple

from lifesent.errors import LifesentError
from lifesent.export.cells import as_text
from lifesent.reading import listing
from lifesent.workspace.database import Workspace
from lifesent.workspace.kept_columns import find_stored_column
from lifesent.workspace.spellings import spelling_key, usual_spellings
from lifesent.workspace.stored_topics import shown_topics

When = str | int | date
"""A day, or as text a month, a quarter or a year: 2024-03-05, 2024-03, 2024-Q1, 2024."""
_PERIOD = re.compile(r"(?i)(\d{4})(?:-?Q([1-4])|-(\d\d?)(?:-(\d\d?))?)?")
_SEARCH_TERM = re.compile(r'"([^"]+)"|([^\s"]+)')


class Selection(NamedTuple):
    """A review must meet all of it. With nothing given, every review does."""

    where: Mapping[str, Sequence[str]] = {}
    """For each column, the values of which it must have one."""
    since: date | None = None
    until: date | None = None
    """The last day that is included."""
    topic: str = ""
    """The name of one that it must mention."""
    search: str = ""
    but: "Selection | None" = None
    """Those that meet this are left out."""

    @property
    def is_narrowed(self) -> bool:
        """Whether it may leave out any review."""
        return any(self)

    def query(self, workspace: Workspace) -> tuple[str, list[Any]]:
        """A query for the current editions that meet it, and that query's values."""
        tests: list[str] = ["is_current"]
        values: list[Any] = []
        if self.since or self.until:
            tests.append("day BETWEEN ? AND ?")
            values += [(self.since or date.min).toordinal(), (self.until or date.max).toordinal()]
        for wanted, given in self.where.items():
            name, number = find_stored_column(workspace, wanted)
            tests.append(f"coalesce(c{number}, '') IN (SELECT value FROM json_each(?))")
            values.append(json.dumps(_spellings(workspace, name, number, given)))
        if self.topic:
            tests.append("id IN (SELECT edition FROM mentions WHERE topic = ?)")
            values.append(find_topic(workspace, self.topic))
        for operator, pattern in map(_pattern_for, search_terms(self.search)):
            tests.append(f"(SELECT text {operator} FROM texts WHERE texts.edition = editions.id)")
            values.append(pattern)
        if self.but:
            others, their_values = self.but.query(workspace)
            tests.append(f"id NOT IN ({others})")
            values += their_values
        tables = "cells CROSS JOIN editions ON id = edition" if self.where else "editions"
        return f"SELECT id FROM {tables} WHERE {' AND '.join(tests)}", values


def selection_of(where: Mapping[str, Any] | None, since: When | None, until: When | None) -> Selection:
    """From what a user gives. A column has one value or a list of them."""
    if not isinstance(where, Mapping | None):
        raise LifesentError(
            f"{where!r} is not a dict of columns and their values.", "Give one as {where}.", code="bad_option"
        )
    values = {
        str(column): list(map(as_text, given if isinstance(given, list | tuple | set) else [given]))
        for column, given in (where or {}).items()
    }
    first = None if since is None else days_of(since)[0]
    last = None if until is None else days_of(until)[1]
    if first and last and first > last:
        raise LifesentError(f"{since} is after {until}.", "Swap {since} and {until}.", code="bad_period")
    return Selection(values, first, last)


def days_of(when: When) -> tuple[date, date]:
    """The first and the last."""
    if isinstance(when, date):
        return (date(when.year, when.month, when.day),) * 2
    fault = LifesentError(
        f"{when!r} is not a date. Write a day, month, quarter or year as 2024-03-05, 2024-03, 2024-Q1 or 2024.",
        code="bad_period",
    )
    if not (found := _PERIOD.fullmatch(str(when).strip())):
        raise fault
    year, quarter, month, day = (None if part is None else int(part) for part in found.groups())
    months = (3 * quarter - 2, 3 * quarter) if quarter else (1, 12) if month is None else (month, month)
    try:
        days = (1, monthrange(year or 0, months[1])[1]) if day is None else (day, day)
        return date(year or 0, months[0], days[0]), date(year or 0, months[1], days[1])
    except ValueError:
        raise fault from None


def search_terms(search: str) -> list[str]:
    """Each word, or each phrase in quotes, in lower case. A review must hold them all."""
    return [phrase or word for phrase, word in _SEARCH_TERM.findall(search.lower())]


def find_topic(workspace: Workspace, name: str) -> int:
    """The id of the shown topic of this name."""
    for number, topic in shown_topics(workspace).items():
        if topic.name == name:
            return number
    raise LifesentError(f"There is no topic {name!r}. It may have been renamed, merged or hidden.", code="no_topic")


def _pattern_for(term: str) -> tuple[str, str]:
    """LIKE is the faster, but it ignores the case of ASCII alone."""
    if term.isascii():
        return "LIKE ? ESCAPE '!'", f"%{re.sub('[%_!]', lambda found: '!' + found[0], term)}%"
    cases = ({one, one.upper()} if len(one.upper()) == 1 else {one} for one in term)
    letters = ("".join(sorted(both)) for both in cases)
    return "GLOB ?", f"*{''.join(f'[{one}]' if len(one) > 1 or one in '*?[' else one for one in letters)}*"


def _spellings(workspace: Workspace, name: str, number: int, given: Sequence[str]) -> list[Any]:
    """The column's cells that are one of the given values. A value that no review has is taken for a slip."""
    cells = [cell for (cell,) in workspace.execute(f"SELECT DISTINCT coalesce(c{number}, '') FROM cells")]
    found = []
    for value in given:
        equal = [cell for cell in cells if _is_spelling(cell, spelling_key(value))]
        if not equal:
            known = sorted(set(usual_spellings(dict.fromkeys(map(as_text, cells), 1)).values()) - {""})
            close = get_close_matches(value, known, n=1)
            remedy = f"Did you mean {listing(close)}?" if close else f"It has {listing(known) or 'only blanks'}."
            raise LifesentError(f"No review has {value!r} in {name!r}. {remedy}", code="no_value")
        found += equal
    return found


def _is_spelling(cell: Any, key: str) -> bool:
    # A frame with a gap in a column of whole numbers has 5.0 for 5.
    return spelling_key(as_text(cell)) == key or (type(cell) is float and repr(cell) == f"{key}.0")
