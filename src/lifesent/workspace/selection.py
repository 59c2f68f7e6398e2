"""The one filter of reviews. It narrows a report, parts it for a comparison, and stands behind each of its counts."""

import re
from calendar import monthrange
from collections.abc import Mapping, Sequence
from datetime import date
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

import numpy as np

from lifesent.errors import LifesentError
from lifesent.export.cells import as_text
from lifesent.reading import listing
from lifesent.workspace.queries.reviews import SIDES, Reviews
from lifesent.workspace.queries.search import editions_with
from lifesent.workspace.verdicts import VERDICTS

When = str | int | date
"""A day, or as text a month, a quarter or a year: 2024-03-05, 2024-03, 2024-Q1, 2024."""
COMPARED = ("first", "second")
_CHOICES = {"verdict": VERDICTS, "by_stars": VERDICTS, "by_text": VERDICTS, "kind": SIDES, "compared": COMPARED}
_PERIOD = re.compile(r"(?i)(\d{4})(?:-?Q([1-4])|-(\d\d?)(?:-(\d\d?))?)?")


class Selection(NamedTuple):
    """A review must meet all of it. `meets` in the page's script applies the same rules."""

    verdict: str = ""
    """What it is counted as."""
    kind: str = ""
    """"complaint" or "praise". Without one, any mention of the `topic` will do."""
    topic: str = ""
    subject: str = ""
    where: Mapping[str, Sequence[str]] = {}
    """For each column, the values of which it must have one."""
    since: date | None = None
    until: date | None = None
    """The last day that is included."""
    by_stars: str = ""
    by_text: str = ""
    compared: str = ""
    """A side of a report's comparison. Only the report knows this and `trend`, so it applies them."""
    trend: bool = False
    """Leaves out what the trends do: stray dates, and the later copies of a pasted review."""
    search: str = ""
    """Whole words, or phrases in quotes. It must have them all."""
    but: "Selection | None" = None
    """Those that meet this are left out. A query gives its `where` alone, as `unless`."""

    @classmethod
    def parse(cls, query: str) -> "Selection":
        """From the query of an address. Other keys are ignored."""
        pairs = parse_qsl(query)
        given: dict[str, Any] = {key: value for key, value in pairs if key in cls._fields and key != "but"}
        for key, choices in _CHOICES.items():
            if given.get(key, choices[0]) not in choices:
                raise LifesentError(f"{key} is {given[key]!r}. Give one of: {', '.join(choices)}.", code="bad_option")
        given |= {key: days_of(given[key])[end] for end, key in enumerate(("since", "until")) if key in given}
        cells: dict[str, dict[str, list[str]]] = {"where": {}, "unless": {}}
        for key, (column, _, value) in ((key, cell.partition("=")) for key, cell in pairs if key in cells):
            cells[key].setdefault(column.replace("%3D", "="), []).append(value)
        given.update(where=cells["where"], trend=given.get("trend") == "1")
        return cls(**given, but=cls(where=cells["unless"]) if cells["unless"] else None)

    @property
    def query(self) -> str:
        """Such as "kind=complaint&topic=late+delivery&where=app%3DBasket"."""
        plain = self._asdict() | {"where": None, "but": None, "trend": int(self.trend)}
        cells = [
            (key, f"{name.replace('=', '%3D')}={value}")
            for key, columns in (("where", self.where), ("unless", self.but.where if self.but else {}))
            for name, values in columns.items()
            for value in values
        ]
        return "&".join(_entry(key, value) for key, value in (*plain.items(), *cells) if value)

    @property
    def is_narrowed(self) -> bool:
        """Whether it may leave out any review."""
        return any(self)

    def is_about(self, kind: str, topic: str, subject: str) -> bool:
        """Whether it asks for such a mention."""
        return self.kind in ("", kind) and self.topic in ("", topic) and self.subject in ("", subject)

    def places(self, reviews: Reviews) -> np.ndarray:
        """Those of the reviews that meet it, in order. The dearest tests come last, when the fewest are left."""
        places = self.taking_sides(reviews) if self.kind or self.subject else np.arange(len(reviews.editions))
        if self.since or self.until:
            days = reviews.days[places]
            first, last = (self.since or date.min).toordinal(), (self.until or date.max).toordinal()
            places = places[(first <= days) & (days <= last)]
        for fact, verdict in (("verdicts", self.verdict), ("by_stars", self.by_stars), ("by_text", self.by_text)):
            if verdict:
                places = places[getattr(reviews.facts, fact)[places] == VERDICTS.index(verdict)]
        for name, values in self.where.items():
            column = reviews.column(name)
            places = places[np.isin(column.places[places], [at for value in values for at in column.find(value)])]
        if self.topic and not (self.kind or self.subject):
            places = places[reviews.mention(self.topic, places)]
        if self.search:
            editions = reviews.editions[places]
            places = places[np.isin(editions, editions_with(reviews.workspace, editions, self.search))]
        return places[~np.isin(places, self.but.places(reviews), kind="table")] if self.but else places

    def taking_sides(self, reviews: Reviews) -> np.ndarray:
        """The places of those with a complaint or praise that it `is_about`."""
        found = [
            clauses.places
            for (side, topic), clauses in reviews.mentions.items()
            if self.is_about(side, reviews.topics[topic].name, reviews.topics[topic].subject)
        ]
        return found[0] if len(found) == 1 else np.unique(np.concatenate([*found, np.empty(0, dtype=int)]))

    def check(self, reviews: Reviews) -> None:
        """A value or a topic that none of the reviews could have is taken for a slip."""
        if self.topic and self.topic not in {topic.name for topic in reviews.topics.values()}:
            found = f"There is no topic {self.topic!r}. It may have been renamed, merged or hidden."
            raise LifesentError(found, code="no_topic")
        for column, value in ((reviews.column(name), one) for name, values in self.where.items() for one in values):
            if not column.find(value):
                known = list(filter(None, column.values))
                close = get_close_matches(value, known, n=1)
                remedy = f"Did you mean {listing(close)}?" if close else f"It has {listing(known) or 'only blanks'}."
                raise LifesentError(f"No review has {value!r} in {column.name!r}. {remedy}", code="no_value")


@lru_cache(4096)
def _entry(key: str, value: object) -> str:
    """A page has thousands of links, which share a few dates and topics."""
    return urlencode({key: value}, errors="replace")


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
    return Selection(where=values, since=first, until=last)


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
