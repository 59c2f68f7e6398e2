"""The negative share by a column's value or month, counted as `predict` streams its rows, so that none is stored.

The column is found, its spellings are merged and its shares are worked out as in a report.
"""

import re
from collections import Counter, defaultdict
from typing import Any

from lifesent.analysis.listener import Listener
from lifesent.analysis.scoring import ScoredBlock
from lifesent.errors import Message
from lifesent.export.cells import as_text
from lifesent.reading import ReviewFile, find_day_first, has_either_order, listing, read_date, words
from lifesent.report.shares import Tally
from lifesent.workspace.kept_columns import find_column
from lifesent.workspace.queries.columns import usual_spellings
from lifesent.workspace.verdicts import CODES, UNRATED

_TIME_WORDS = {"time", "date", "timestamp", "created", "at"}
_TIME_OF_DAY = re.compile(r"[T ]+\d\d?:\d\d.*")
_YEAR = re.compile(r"\d{4}")


class RunningShares:
    """Counts of sentiments by the value of one column."""

    def __init__(self, wanted: str, file: ReviewFile, listener: Listener) -> None:
        self.column = find_column(file, wanted, "by")
        self._listener = listener
        self._names_a_time = not _TIME_WORDS.isdisjoint(words(self.column))
        self._has_warned = False
        self._day_first = file.options.day_first
        self._counts: dict[str, Counter[int]] = defaultdict(Counter)

    def add(self, scored: ScoredBlock) -> None:
        """Count some rows. Reviews without text are left out."""
        cells = map(as_text, scored.block.column(self.column))
        for (cell, verdict), count in Counter(zip(cells, scored.verdicts(), strict=True)).items():
            if verdict:
                self._counts[self._group(cell.strip())][CODES[verdict]] += count

    def summary(self) -> list[dict[str, Any]]:
        """Each group's counts, sorted by name, so months are in order. Unreadable reviews are counted, if any."""
        merged = sorted(self._with_settled_dates().items())
        tallies = {name: Tally(*(counts[code] for code in range(UNRATED))) for name, counts in merged}
        has_unreadable = any(tally.unreadable for tally in tallies.values())
        return [
            {"group": name, "reviews": tally.reviews, "negative": tally.unhappy}
            | {"negative_percent": tally.unhappy_share.in_percent()[0]}
            | ({"unreadable": tally.unreadable} if has_unreadable else {})
            for name, tally in tallies.items()
        ]

    def _group(self, cell: str) -> str:
        if has_either_order(cell):
            # Its month is known only at the end, so for now it is kept by day.
            return _TIME_OF_DAY.sub("", cell)
        # Elsewhere a date must show its year, or product codes such as "MAR-20" would become months.
        might_be_date = self._names_a_time or _YEAR.search(cell)
        return self._month(cell) if might_be_date else cell

    def _month(self, cell: str, day_first: bool | None = None) -> str:
        date = read_date(cell, day_first, expected=self._names_a_time)
        if date is None and self._names_a_time and not self._has_warned and _is_misspelt_date(cell):
            self._has_warned = True
            self._listener.warn(
                f"{listing([cell])} in {self.column!r} is not understood as a date, so it and its like are groups of "
                "their own. Write dates as 2024-01-31."
            )
        return f"{date:%Y-%m}" if date else cell

    def _with_settled_dates(self) -> dict[str, Counter[int]]:
        """The counts with dates such as 01/02/2024 put in their months, which only the whole column can tell."""
        days = set(filter(has_either_order, self._counts))
        day_first = find_day_first(days) if self._day_first is None else self._day_first
        if days and day_first is None:
            found = f"the day or the month may come first in {self.column!r}, so its dates are summed up by day."
            self._listener.warn(Message(found, "Give {day_first}.", code="unclear_date_order", day_first=[True, False]))
        merged: dict[str, Counter[int]] = defaultdict(Counter)
        usual = usual_spellings({name: counts.total() for name, counts in self._counts.items()})
        for name, counts in self._counts.items():
            merged[self._month(name, day_first) if name in days else usual[name]] += counts
        return merged


def _is_misspelt_date(cell: str) -> bool:
    """Whether a value is a bad date. A bare year is fine, and 01/02/2024 has a warning of its own."""
    return bool(_YEAR.search(cell)) and not cell.isdecimal() and not has_either_order(cell)
