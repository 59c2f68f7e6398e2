"""Which of a report's reviews a count is of, as the query of an address."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from lifesent.errors import LifesentError
from lifesent.export.html.parts import Count
from lifesent.workspace.row_facts import SIDES
from lifesent.workspace.selection import days_of, search_terms
from lifesent.workspace.verdicts import VERDICTS

COMPARED = ("first", "second")
_CHOICES = {"verdict": VERDICTS, "by_stars": VERDICTS, "by_text": VERDICTS, "kind": SIDES, "compared": COMPARED}


class ReviewFilter(NamedTuple):
    """A review must meet all of it. `meets` in the page's script applies the same rules."""

    verdict: str = ""
    """What it is counted as. Without one, every review that is in the shares."""
    kind: str = ""
    """"complaint" or "praise"."""
    topic: str = ""
    subject: str = ""
    where: Mapping[str, str] = {}
    """Columns, each with a value as the report spells it."""
    since: date | None = None
    until: date | None = None
    by_stars: str = ""
    by_text: str = ""
    compared: str = ""
    """A side of the report's comparison."""
    trend: bool = False
    """Leaves out what the trends do: stray dates, and the later copies of a pasted review."""
    search: str = ""

    @classmethod
    def parse(cls, query: str) -> "ReviewFilter":
        """Keys that are not a filter's are ignored."""
        pairs = parse_qsl(query)
        given: dict[str, Any] = {key: value for key, value in pairs if key in cls._fields}
        for key, choices in _CHOICES.items():
            if given.get(key, choices[0]) not in choices:
                raise LifesentError(f"{key} is {given[key]!r}. Give one of: {', '.join(choices)}.", code="bad_option")
        given |= {key: days_of(given[key])[end] for end, key in enumerate(("since", "until")) if key in given}
        cells = (value.partition("=") for key, value in pairs if key == "where")
        where = {column.replace("%3D", "="): value for column, _, value in cells}
        given.update(where=where, trend=given.get("trend") == "1")
        return cls(**given)

    @property
    def query(self) -> str:
        """Such as "kind=complaint&topic=late+delivery&where=app%3DBasket"."""
        plain = self._asdict() | {"where": None, "trend": int(self.trend)}
        cells = [("where", f"{column.replace('=', '%3D')}={value}") for column, value in self.where.items()]
        return urlencode([*((key, value) for key, value in plain.items() if value), *cells], errors="replace")

    @property
    def search_terms(self) -> list[str]:
        """Each word, or each phrase in quotes, in lower case."""
        return search_terms(self.search)

    def link(self, reviews: int, text: str = "") -> Count:
        """A link to the reviews. It reads as their number, or as `text`."""
        return Count(text or f"{reviews:,}", self.query, reviews)
