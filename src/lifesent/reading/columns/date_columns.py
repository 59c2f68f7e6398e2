"""Which column holds the reviews' dates, and how the whole column settles the reading of each cell."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from lifesent.errors import LifesentError, Message
from lifesent.reading import limits
from lifesent.reading.columns import names
from lifesent.reading.columns.dates import (
    DAY_AND_MONTH,
    WORDED_DATE,
    DateReader,
    When,
    has_either_order,
    may_be_date,
    read_date,
    shows_day_first,
)
from lifesent.reading.columns.samples import Columns, count_words
from lifesent.reading.table import RowTable, getter, is_blank

_RECENT_UNIX_TIME = re.compile(r"1\d{9}(?:\d{3})?(?:\.\d+)?")
_VALUES_TRIED = 12
_LEAST_DATED = 0.4
"""The share of a column that must be dates. Sites leave the year out of recent ones."""
_STRAY_SHARE = 0.01
_TOO_MANY_FOR_CHANCE = 8
"""So many dates all fall in the first twelve days of a month less than once in a thousand times."""


def detect_date(columns: Columns, reader: DateReader | None) -> str | None:
    """The best-named column whose values are dates. Without `reader`, only a plainly named one, at no cost."""
    tried = {
        name: sample.values[:: -(-len(sample.values) // _VALUES_TRIED)]
        for name, sample in columns.items()
        if sample.values and not sample.has_several
    }
    preference = {name: names.date_preference(columns[name].meaning) for name in tried}
    found = next((name for name in tried if preference[name] == 0 and any(map(may_be_date, tried[name]))), None)
    if found or not reader:
        return found
    likely = [name for name in tried if preference[name] == 0 or names.may_date_the_review(columns[name].meaning)]
    likely.sort(key=preference.__getitem__)
    is_named = {name: preference[name] == 0 or names.mentions_time(columns[name].meaning) for name in likely}
    for name in likely:
        if sum(_is_usual_date(cell, is_named[name]) for cell in tried[name]) >= _LEAST_DATED * len(tried[name]):
            return name
    for name in likely:
        promising = [cell for cell in tried[name] if is_named[name] or _may_be_worded(cell)]
        least = _LEAST_DATED * len(tried[name])
        if len(promising) >= least and sum(when.date is not None for when in reader.read(promising)) >= least:
            return name
    return None


def _is_usual_date(cell: Any, is_named: bool) -> bool:
    text = str(cell).strip()
    if _RECENT_UNIX_TIME.fullmatch(text):
        return (read_date(text) or date.max) <= date.today()
    expected = is_named and not text.isdecimal()
    return may_be_date(cell) and (has_either_order(text) or read_date(cell, expected=expected) is not None)


def _may_be_worded(cell: Any) -> bool:
    """A quick test, which spares most files the loading of dateparser."""
    text = str(cell)
    is_age = 1 < count_words(text) <= 4 and re.search(r"\bago$|(?<!\d)\d\d? ?[^\W\d]", text)
    return bool(is_age or (len(text) < 200 and WORDED_DATE.search(text)))


class _Order(NamedTuple):
    """What a whole column shows about its days and months."""

    day_first: bool | None
    is_swapped: bool = False
    """Whether a spreadsheet has exchanged the day and the month in the cells that it took for dates."""
    fault: Message | None = None


class DateColumn:
    """One table's dates. The order of day and month is `given` by the user, shown by the column, or else `recalled`."""

    def __init__(
        self, table: RowTable, name: str, reader: DateReader, given: bool | None, recalled: bool | None
    ) -> None:
        self._table, self.name, self._reader, self._given, self._recalled = table, name, reader, given, recalled

    @property
    def day_first(self) -> bool | None:
        """Whether 01/02/2024 is in February, if that is known."""
        return self._recalled if self._order.day_first is None and not self._order.fault else self._order.day_first

    def read(self, cells: list[Any]) -> list[When]:
        """Some of the column's cells. One that is blank or not understood has no date."""
        day_first, is_swapped, _ = self._order
        if is_swapped:
            cells = [_swapped(day) if (day := _stored_date(cell)) else cell for cell in cells]
        return self._reader.read(cells, day_first)

    def holds_dates(self) -> bool:
        """Unless its name tells of time, a date must show its year, or codes such as "MAR-20" would be dates."""
        cells, is_named = [cell for _, cell in islice(self._cells(), _VALUES_TRIED)], names.mentions_time(self.name)
        dated = [
            cell for cell in cells if (is_named or re.search(r"\d{4}", str(cell))) and _is_usual_date(cell, is_named)
        ]
        return len(dated) > _LEAST_DATED * len(cells)

    def check_order(self) -> None:
        """Stop if the order of day and month is unsettled or contradicted."""
        if self._order.fault:
            raise LifesentError(self._order.fault)

    @cached_property
    def _order(self) -> _Order:
        if not any(has_either_order(cell) for _, cell in islice(self._cells(), limits.SAMPLE_ROWS)):
            return _Order(self._given)
        counts: Counter[bool | None] = Counter()
        places: dict[bool | None, str] = {}
        written, stored = set(), set()
        for number, cell in self._cells():
            if found := DAY_AND_MONTH.match(str(cell)):
                written.add(found[0])
                if int(found[1]) != int(found[3]):
                    counts[shown := shows_day_first(found)] += 1
                    if shown not in places:
                        places[shown] = f"{self._table.unit} {number}: {found[0].strip()!r}"
            elif day := _stored_date(cell):
                stored.add(day)
        if not counts[None]:
            # Each cell can be read in one way only, which dateutil finds whatever it is told.
            day_first = counts[True] >= counts[False] if counts else self._given
            return _Order(day_first, _are_swapped(stored, [read_date(cell, day_first) for cell in written]))
        return self._settle(counts, places)

    def _settle(self, counts: Counter[bool | None], places: dict[bool | None, str]) -> _Order:
        """The order for a column in which some dates can be read both ways."""
        proofs = counts[True] + counts[False]
        shown = [order for order in (True, False) if counts[order] > _STRAY_SHARE * proofs]
        if len(shown) == 2:
            found = f"the dates in {self.name!r} contradict each other. The day is first at {places[True]}, and the "
            found += f"month at {places[False]}. That leaves others in doubt, as at {places[None]}."
            remedy = "Write them all in one order, or split the file where the order changes."
            return _Order(None, fault=Message(found, remedy, code="mixed_date_order"))
        if shown and self._given == (not shown[0]):
            found = f"{places[shown[0]]} in {self.name!r} has the {'day' if shown[0] else 'month'} first."
            return _Order(None, fault=Message(found, "Leave out {day_first}.", code="wrong_date_order"))
        day_first = next((order for order in (*shown, self._given, self._recalled) if order is not None), None)
        if day_first is not None:
            return _Order(day_first)
        found = f"{places[None]} in {self.name!r} may have the day or the month first, and no other date settles it."
        return _Order(
            None, fault=Message(found, "Give {day_first}.", code="unclear_date_order", day_first=[True, False])
        )

    def _cells(self) -> Iterator[tuple[int, Any]]:
        cell_of = getter(self.name, self._table.columns)
        return ((number, cell) for number, row in self._table.rows() if not is_blank(cell := cell_of(row)))


def _stored_date(cell: Any) -> date | None:
    """The day in a cell that a spreadsheet holds as a date or a day's number, or has saved as ISO 8601."""
    return read_date(cell) if re.match(r"\d{4}-\d\d-\d\d|\d{5}\b", str(cell)) else None


def _swapped(day: date) -> date:
    return date(day.year, day.day, day.month)


def _are_swapped(stored: set[date], written: list[date | None]) -> bool:
    """A spreadsheet of another country takes 01/03 for the wrong day, and leaves 13/03 as text. Has that happened?"""
    days = sorted(filter(None, written))
    if not stored or not days or any(day.day > 12 for day in stored):
        return False

    def near_the_others(candidates: Iterable[date]) -> int:
        return sum(days[0] - timedelta(31) <= day <= days[-1] + timedelta(31) for day in candidates)

    gain = near_the_others(map(_swapped, stored)) - near_the_others(stored)
    return gain > 0 or (gain == 0 and len(stored) >= _TOO_MANY_FOR_CHANCE)
