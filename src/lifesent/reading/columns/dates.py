"""A cell as a date: in numbers, in any language, or as an age such as "2 months ago"."""

import calendar
import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

_LONGEST = 80
_FIRST_YEAR, _LAST_YEAR = 1900, 2199
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")
_SPREADSHEET_DAY = re.compile(r"(3[7-9]\d{3}|4\d{4}|5[0-4]\d{3})(?:[.,]\d+)?")
"""A date that has lost its format, from 2001 to 2050."""
_TIME_OF_DAY = re.compile(
    r"T?(?<!\d)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?[:.\d]*(?: ?(?P<half>[AP])M\b)?"
    r"(?P<zone> ?(?:GMT|UTC|(?=[+-]\d\d:?\d\d))(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?|Z)?",
    re.IGNORECASE,
)
_LEADING_DATE = re.compile(r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4})(?![\d./-])")
DAY_AND_MONTH = re.compile(r"\s*(\d\d?)([-/.])(\d\d?)[-/.](?:\d\d){1,2}\b")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_YEAR_AND_MORE = re.compile(
    r"\d{4}[-/.]\d|\d[-/., ]+\d{4}|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\W+\d\d|\d[/-]\d+[/-]\d",
    re.IGNORECASE,
)
WORDED_DATE = re.compile(r"(?:\d\d?\w{0,2}\W+(?:de )?)?[^\W\d]{3,}\W+(?:de |\d\d?\W+)?(?:19|20)\d\d\b")
_DAY_AND_WORD = r"(?<!\d)\d\d?\W*[^\W\d]{2}|[^\W\d]{2}\W+\d\d?,? "
_BEFORE_AN_AGE = re.compile(r"(?i)^(edited|updated|posted|reviewed):? ")
_EAST_ASIAN = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d{0,2}) ?[日일]?")
_DAYS_IN = {"week": 7, "month": 31, "year": 366}
_MOST_FAILED_SEARCHES = 20


class When(NamedTuple):
    """What a cell says of a review's time. `Record` describes the three parts."""

    date: dt.date | None = None
    instant: int | None = None
    days: tuple[int, int] | None = None


UNDATED = When()


def read_when(cell: Any, day_first: bool | None = None, *, expected: bool = True) -> When:
    """A date in numbers or in English. 01/02/2024 is none unless `day_first` settles it.

    Where a date is not `expected`, numbers and versions such as 1.2.10 are not taken for one.
    """
    if isinstance(cell, dt.datetime):
        return When(cell.date(), int(cell.replace(tzinfo=cell.tzinfo or dt.UTC).timestamp()))
    if isinstance(cell, dt.date):
        return When(cell)
    return _read_text(str(cell).strip(), day_first, expected)


@lru_cache(4096)
def _read_text(text: str, day_first: bool | None, expected: bool) -> When:
    if text[4:5] == "-":
        # ISO 8601 is the commonest spelling, and Python reads it far faster than dateutil.
        with suppress(ValueError):
            moment = dt.datetime.fromisoformat(text)
            return (
                read_when(moment if ":" in text else moment.date())
                if _FIRST_YEAR <= moment.year <= _LAST_YEAR
                else UNDATED
            )
    if expected and (seconds := _UNIX_TIME.fullmatch(text)):
        return read_when(dt.datetime.fromtimestamp(int(seconds[1]), dt.UTC))
    if expected and (days := _SPREADSHEET_DAY.fullmatch(text)):
        return When(dt.date(1899, 12, 30) + dt.timedelta(int(days[1])))
    # Whatever follows a whole date, such as the variant that was bought, is no part of it.
    if leading := _LEADING_DATE.match(text):
        return _with_instant(_parse(leading[0], day_first, expected), text[:_LONGEST])
    if len(text) > _LONGEST:
        return UNDATED
    return _with_instant(_parse(_without_time(text), day_first, expected), text)


def read_date(cell: Any, day_first: bool | None = None, *, expected: bool = True) -> dt.date | None:
    """The day alone of `read_when`."""
    return read_when(cell, day_first, expected=expected).date


def looks_like_date(cell: Any) -> bool:
    """Whether a cell looks like a date: a quick test without a parser, for telling columns from headers."""
    text = str(cell).strip()
    if len(text) > _LONGEST:
        return False
    return bool(_UNIX_TIME.fullmatch(text) or _YEAR_AND_MORE.search(text) or _EAST_ASIAN.search(text))


def may_be_date(cell: Any) -> bool:
    """Whether a cell could be a date, given that its column is named for dates."""
    text = str(cell).strip()
    return looks_like_date(text) or bool(_SPREADSHEET_DAY.fullmatch(text) or _LEADING_DATE.match(text))


def has_either_order(cell: Any) -> bool:
    """Whether a date is spelt so that the day or the month may come first. Those who write dots put the day first."""
    found = DAY_AND_MONTH.match(str(cell))
    return found is not None and (found[2] != "." or int(found[1]) <= 12 < int(found[3]) <= 31)


def find_day_first(cells: Iterable[Any]) -> bool | None:
    """Whether dates such as 01/02/2024 put the day first. None if the cells show neither order, or both."""
    matches = filter(None, (DAY_AND_MONTH.match(str(cell)) for cell in cells))
    orders = set(map(shows_day_first, matches)) - {None}
    return orders.pop() if len(orders) == 1 else None


def shows_day_first(date: re.Match[str]) -> bool | None:
    """What one match of `DAY_AND_MONTH` proves, by a number that is too large for a month."""
    first, second = int(date[1]) > 12, int(date[3]) > 12
    return None if first == second else first


class DateReader:
    """Also reads ages, and months in other languages. dateparser is slow, so it gets only what dateutil cannot."""

    def __init__(self, exported_on: dt.date) -> None:
        self.exported_on = exported_on
        self._noon = dt.datetime.combine(exported_on, dt.time(12))
        self._languages: tuple[str, ...] = ()

    def read(self, cells: list[Any], day_first: bool | None = None) -> list[When]:
        """Each cell's date. One that is blank or not understood has none."""
        found = [read_when(cell, day_first) for cell in cells]
        worded = {at: text for at, when in enumerate(found) if not when.date and (text := _worded_text(cells[at]))}
        self._find_languages(worded.values())
        for at, text in worded.items() if self._languages else ():
            found[at] = _with_instant(_parse_words(text, self._noon, self._languages)[0], cells[at])
        return found

    def has_ages(self, cells: list[Any]) -> bool:
        """Whether any cell is counted back from `exported_on`."""
        return any(when.days for when in self.read([cell for cell in cells if not _YEAR.search(str(cell))]))

    def _find_languages(self, texts: Iterable[str]) -> None:
        """Searching all languages is slow to fail. Dates share their wording and bad cells seldom do, so they lead."""
        alike = defaultdict(list)
        for text in texts:
            alike[re.sub(r"\d+", "0", text)].append(text)
        failures = 0
        for text, *_ in sorted(alike.values(), key=len, reverse=True):
            if self._languages and _parse_words(text, self._noon, self._languages)[1]:
                continue
            if language := _parse_words(text, self._noon, ())[1]:
                self._languages = tuple(dict.fromkeys([*self._languages, language]))
            elif (failures := failures + 1) == _MOST_FAILED_SEARCHES:
                return


def _worded_text(cell: Any) -> str:
    """What of a cell is worth giving to dateparser, or ""."""
    if not isinstance(cell, str) or len(cell) > _LONGEST or has_either_order(cell):
        return ""
    text = " ".join(_without_time(cell).split())
    return text if any(map(str.isalpha, text)) else ""


def _without_time(text: str) -> str:
    """Without the time of day and its zone, most cells repeat an earlier one."""
    return _TIME_OF_DAY.sub(" ", text) if ":" in text else text


def _with_instant(when: When, text: str) -> When:
    time = _TIME_OF_DAY.search(text) if ":" in text else None
    if not (when.date and time):
        return when
    hour = int(time["hour"]) % 12 + 12 * (time["half"] in "Pp") if time["half"] else int(time["hour"])
    ahead = 3600 * int(time["hours"] or 0) + 60 * int(time["minutes"] or 0)
    local = calendar.timegm((*when.date.timetuple()[:3], hour, int(time["minute"]), int(time["second"] or 0)))
    return When(when.date, local + ahead if time["sign"] == "-" else local - ahead)


def _whole_month(first: dt.date) -> When:
    last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
    return When(first, None, (first.toordinal(), last.toordinal()))


@lru_cache(maxsize=1 << 14)
def _parse(text: str, day_first: bool | None, expected: bool) -> When:
    from dateutil import parser

    text = _EAST_ASIAN.sub(r"\1-\2-\3 ", text).rstrip("- ")
    numbers = DAY_AND_MONTH.match(text)
    if not numbers or int(numbers[1]) == int(numbers[3]) or (day_first is None and not has_either_order(text)):
        day_first = re.match(r"\d\d?\.", text) is not None
    if day_first is None or not (expected or _YEAR_AND_MORE.search(text)):
        return UNDATED
    # The parser fills in missing parts from a default, so a year or month that follows the default is missing.
    defaults = (dt.datetime(1, 1, 1), dt.datetime(2, 3, 2))
    try:
        one, other = (
            parser.parse(text, default=at, dayfirst=day_first, fuzzy=expected, ignoretz=True) for at in defaults
        )
    except (ValueError, ArithmeticError):
        return UNDATED
    if (one.year, one.month) != (other.year, other.month) or not _FIRST_YEAR <= one.year <= _LAST_YEAR:
        return UNDATED
    if one.day == other.day:
        return When(one.date())
    # The parser skips a month that it does not know, and would put "12 janvier" in December.
    return UNDATED if re.search(_DAY_AND_WORD, text) else _whole_month(one.date())


@lru_cache(maxsize=1 << 14)
def _parse_words(text: str, now: dt.datetime, languages: tuple[str, ...]) -> tuple[When, str | None]:
    """A date or an age in one of these languages, or in any if there are none, and the language that it is in."""
    if _YEAR.search(text):
        for attempt in [*WORDED_DATE.findall(text)[:1], text]:
            found = _dateparser(None, languages).get_date_data(attempt)
            if found.date_obj:
                day = found.date_obj.date()
                return _whole_month(day) if found.period == "month" else When(day), found.locale
        return UNDATED, None
    found = _dateparser(now, languages).get_date_data(_BEFORE_AN_AGE.sub("", text))
    if not found.date_obj or found.date_obj.replace(tzinfo=None) > now:
        return UNDATED, None
    # Some sites round an age down and some to the nearest unit. A day more allows for time zones.
    day, unit = found.date_obj.toordinal(), _DAYS_IN.get(found.period, 1)
    days = (day - unit - 1, min(day + unit // 2, now.toordinal()) + 1)
    return When(found.date_obj.date(), None, days), found.locale


@lru_cache(maxsize=16)
def _dateparser(now: dt.datetime | None, languages: tuple[str, ...]) -> Any:
    """A parser of ages before `now`, or without that, of dates."""
    from dateparser.date import DateDataParser

    dates = {"PARSERS": ["absolute-time"], "REQUIRE_PARTS": ["month", "year"], "PREFER_DAY_OF_MONTH": "first"}
    # A mere duration, such as "2 days", then lies in the future and can be told from an age.
    ages = {"PARSERS": ["relative-time"], "RELATIVE_BASE": now, "PREFER_DATES_FROM": "future"}
    return DateDataParser(locales=list(languages) or None, try_previous_locales=False, settings=ages if now else dates)
