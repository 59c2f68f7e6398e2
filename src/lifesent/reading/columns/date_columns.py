"""Which column holds the reviews' dates, and its cells as dates: in any language, or as ages such as "2 months ago"."""

import re
from datetime import date, datetime, time
from functools import cached_property
from typing import Any

from lifesent.reading.columns import names
from lifesent.reading.columns.dates import has_either_order, may_be_date, read_date, without_time
from lifesent.reading.columns.samples import ColumnSample, count_words

_WORDED_DATE = re.compile(r"(?:\d\d?\w{0,2}\W+(?:de )?)?[^\W\d]{3,}\W+(?:de |\d\d?\W+)?(?:19|20)\d\d\b")
_BEFORE_AN_AGE = re.compile(r"(?i)^(edited|updated|posted|reviewed):? ")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_RECENT_UNIX_TIME = re.compile(r"1\d{9}(?:\d{3})?(?:\.\d+)?")
_LONGEST = 80
_VALUES_TRIED = 5
_MOST_FAILURES = 20
_MOST_REMEMBERED = 50_000


class DateReader:
    """Reads one column's cells. dateparser is slow to load and to fail, so it gets only what dateutil cannot read."""

    def __init__(self, exported_on: date) -> None:
        self.exported_on = exported_on
        self._noon = datetime.combine(exported_on, time(12))
        self._remembered: dict[str, date | None] = {}
        self._failures = 0

    def read(self, cell: Any, day_first: bool | None = None) -> date | None:
        """None for what is not understood."""
        return read_date(cell, day_first) or self._in_words(cell)

    def is_age(self, cell: Any) -> bool:
        """Whether a cell is counted back from `exported_on`."""
        return not _YEAR.search(str(cell)) and not read_date(cell) and self._in_words(cell) is not None

    def _in_words(self, cell: Any) -> date | None:
        if not isinstance(cell, str) or len(cell) > _LONGEST or has_either_order(cell):
            return None
        text = " ".join(without_time(cell).split())
        is_worth_trying = self._failures < _MOST_FAILURES and len(self._remembered) < _MOST_REMEMBERED
        if text not in self._remembered and is_worth_trying and count_words(text):
            found = self._remembered[text] = self._parse(text)
            self._failures = 0 if found else self._failures + 1
        return self._remembered.get(text)

    def _parse(self, text: str) -> date | None:
        if _YEAR.search(text):
            tries = (self._calendar.get_date_data(one).date_obj for one in [*_WORDED_DATE.findall(text)[:1], text])
            found = next(filter(None, tries), None)
            return found and found.date()
        found = self._ages.get_date_data(_BEFORE_AN_AGE.sub("", text)).date_obj
        return found.date() if found and found.replace(tzinfo=None) <= self._noon else None

    @cached_property
    def _calendar(self) -> Any:
        return _parser(PARSERS=["absolute-time"], REQUIRE_PARTS=["month", "year"], PREFER_DAY_OF_MONTH="first")

    @cached_property
    def _ages(self) -> Any:
        # A mere duration, such as "2 days", then lies in the future and can be told from an age.
        return _parser(PARSERS=["relative-time"], RELATIVE_BASE=self._noon, PREFER_DATES_FROM="future")


def _parser(**settings: Any) -> Any:
    from dateparser.date import DateDataParser

    return DateDataParser(try_previous_locales=True, settings=settings)


def detect_date(columns: dict[str, ColumnSample], reader: DateReader | None) -> str | None:
    """The best-named column whose values are dates. Without a `reader`, only a plainly named one, at no cost."""
    columns = {name: sample for name, sample in columns.items() if sample.values and not sample.has_several}
    plain = [name for name, sample in columns.items() if names.applies(names.is_date, sample.meaning)]
    found = next((name for name in plain if any(map(may_be_date, columns[name].values[:_VALUES_TRIED]))), None)
    if found or not reader:
        return found
    others = [name for name in columns if name not in plain and names.may_date_the_review(columns[name].meaning)]
    others.sort(key=lambda name: names.date_preference(columns[name].meaning))

    def is_worded_date(cell: Any, is_named: bool) -> Any:
        return _may_be_worded(cell, is_named) and reader.read(cell)

    for is_date in (_is_usual_date, is_worded_date):
        for name in plain + others:
            is_named = name in plain or names.mentions_time(columns[name].meaning)
            cells = columns[name].values[:: -(-len(columns[name].values) // _VALUES_TRIED)]
            misses = (cell for cell in cells if not is_date(cell, is_named))
            # One miss is allowed, and the search ends at the second.
            if next(misses, None) is None or (len(cells) > 3 and next(misses, None) is None):
                return name
    return None


def _is_usual_date(cell: Any, is_named: bool) -> Any:
    text = str(cell).strip()
    if _RECENT_UNIX_TIME.fullmatch(text):
        return (read_date(text) or date.max) <= date.today()
    return has_either_order(text) or (may_be_date(cell) and read_date(cell, expected=is_named and not text.isdecimal()))


def _may_be_worded(cell: Any, is_named: bool) -> bool:
    """A quick test, which spares most files the loading of dateparser."""
    text = str(cell)
    is_age = 1 < count_words(text) <= 4 and (re.search(r"\bago$", text) or re.search(r"(?<!\d)\d\d? ?[^\W\d]", text))
    return is_named or bool(is_age or _WORDED_DATE.search(text))
