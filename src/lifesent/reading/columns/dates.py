"""A cell as a date."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Any

_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")
_SPREADSHEET_DAY = re.compile(r"(3[7-9]\d{3}|4\d{4}|5[0-4]\d{3})(?:[.,]\d+)?")
"""A date that has lost its format, from 2001 to 2050."""
_TIME_OF_DAY = re.compile(
    r"T?(?<!\d)\d\d?:\d\d(?:[:.\d]*)(?: ?[AP]M\b)?(?: ?(?:GMT|UTC)[+-][\d:]+| ?[+-]\d\d:?\d\d|Z)?", re.IGNORECASE
)
_EITHER_ORDER = re.compile(r"\s*(\d\d?)[/-](\d\d?)[/-](?:\d\d){1,2}\b")
_YEAR_AND_MORE = re.compile(
    r"\d{4}[-/.]\d|\d[-/., ]+\d{4}|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\W+\d\d|\d[/-]\d+[/-]\d",
    re.IGNORECASE,
)
_DAY_AND_WORD = r"(?<!\d)\d\d?\W*[^\W\d]{2}|[^\W\d]{2}\W+\d\d?,? "
_CHINESE = str.maketrans("年月日", "-- ")
_LONGEST = 80


def read_date(cell: Any, day_first: bool | None = None, *, expected: bool = True) -> date | None:
    """The date in a cell. None for what is no date, and for 01/02/2024 unless `day_first` settles it.

    Where a date is not `expected`, numbers and versions such as 1.2.10 are not taken for one.
    """
    if isinstance(cell, date):
        return cell.date() if isinstance(cell, datetime) else cell
    text = str(cell).strip()
    if len(text) > _LONGEST:
        return None
    if expected and (seconds := _UNIX_TIME.fullmatch(text)):
        return datetime.fromtimestamp(int(seconds[1]), UTC).date()
    if expected and (days := _SPREADSHEET_DAY.fullmatch(text)):
        return date(1899, 12, 30) + timedelta(int(days[1]))
    return _parse(without_time(text), day_first, expected)


def without_time(text: str) -> str:
    """Without the time of day and its zone, most cells repeat an earlier one."""
    return _TIME_OF_DAY.sub(" ", text)


def looks_like_date(cell: Any) -> bool:
    """Whether a cell looks like a date: a quick test without a parser, for telling columns from headers."""
    text = str(cell).strip()
    return len(text) <= _LONGEST and bool(_UNIX_TIME.fullmatch(text) or _YEAR_AND_MORE.search(text.translate(_CHINESE)))


def may_be_date(cell: Any) -> bool:
    """Whether a cell could be a date, given that its column is named for dates."""
    return looks_like_date(cell) or _SPREADSHEET_DAY.fullmatch(str(cell).strip()) is not None


def find_day_first(cells: Iterable[Any]) -> bool | None:
    """Whether dates such as 01/02/2024 put the day first. None if the cells show neither order, or both."""
    orders: set[bool] = set()
    for cell in cells:
        if found := _EITHER_ORDER.match(str(cell)):
            orders.update(place == 1 for place in (1, 2) if int(found[place]) > 12)
    return orders.pop() if len(orders) == 1 else None


def has_either_order(cell: Any) -> bool:
    """Whether a date is spelt so that the day or the month may come first."""
    return _EITHER_ORDER.match(str(cell)) is not None


@lru_cache(maxsize=1 << 14)
def _parse(text: str, day_first: bool | None, expected: bool) -> date | None:
    from dateutil import parser

    text = text.translate(_CHINESE).rstrip("-")
    if not has_either_order(text):
        day_first = re.match(r"\d\d?\.", text) is not None  # Those who write dots put the day first.
    if day_first is None or not (expected or _YEAR_AND_MORE.search(text)):
        return None
    # The parser fills in missing parts from a default, so a year or month that follows the default is missing.
    defaults = (datetime(1, 1, 1), datetime(2, 3, 2))
    try:
        one, other = (
            parser.parse(text, default=at, dayfirst=day_first, fuzzy=expected, ignoretz=True) for at in defaults
        )
    except (ValueError, ArithmeticError):
        return None
    if one.day != other.day and re.search(_DAY_AND_WORD, text):
        return None  # The parser skips a month that it does not know, and would put "12 janvier" in December.
    return one.date() if (one.year, one.month) == (other.year, other.month) and 1900 <= one.year < 2200 else None
