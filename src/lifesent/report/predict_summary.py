"""The negative share by a column's value or month, counted as `predict` streams its rows, so that none is stored.

Its dates are read, its spellings are merged and its shares are worked out as in a report.
"""

import re
from collections import Counter, defaultdict
from typing import Any

from lifesent.analysis.listener import Listener
from lifesent.analysis.scoring import ScoredBlock
from lifesent.errors import LifesentError
from lifesent.export.cells import as_text
from lifesent.reading import ReviewFile, listing
from lifesent.report.shares import Tally
from lifesent.workspace.kept_columns import find_column
from lifesent.workspace.queries.columns import usual_spellings
from lifesent.workspace.verdicts import CODES, UNRATED

_TIME_OF_DAY = re.compile(r"[T ]+\d\d?:\d\d.*")


class RunningShares:
    """Counts of sentiments by the value of one column."""

    def __init__(self, wanted: str, file: ReviewFile, listener: Listener) -> None:
        self.column = find_column(file, wanted, "by")
        self._listener = listener
        self._dates, self._is_by_day = file.as_dates(self.column), False
        self._has_warned = False
        self._counts: dict[str, Counter[int]] = defaultdict(Counter)
        try:
            if self._dates:
                self._dates.check_order()
        except LifesentError as doubt:
            listener.warn("the dates are summed up by day: " + doubt.message)
            self._is_by_day = True

    def add(self, scored: ScoredBlock) -> None:
        """Count some rows. Reviews without text are left out."""
        groups = self._groups(scored.block.column(self.column))
        for (group, verdict), count in Counter(zip(groups, scored.verdicts(), strict=True)).items():
            if verdict:
                self._counts[group][CODES[verdict]] += count

    def summary(self) -> list[dict[str, Any]]:
        """Each group's counts, sorted by name, so months are in order. Unreadable reviews are counted, if any."""
        usual = usual_spellings({name: counts.total() for name, counts in self._counts.items()})
        merged: dict[str, Counter[int]] = defaultdict(Counter)
        for name, counts in self._counts.items():
            merged[usual[name]] += counts
        tallies = {name: Tally(*(merged[name][code] for code in range(UNRATED))) for name in sorted(merged)}
        has_unreadable = any(tally.unreadable for tally in tallies.values())
        return [
            {"group": name, "reviews": tally.reviews, "negative": tally.unhappy}
            | {"negative_percent": tally.unhappy_share.in_percent()[0]}
            | ({"unreadable": tally.unreadable} if has_unreadable else {})
            for name, tally in tallies.items()
        ]

    def _groups(self, cells: list[Any]) -> list[str]:
        texts = list(map(as_text, cells))
        if not self._dates:
            return texts
        if self._is_by_day:
            return [_TIME_OF_DAY.sub("", text) for text in texts]
        # Each is read once, as most dates repeat.
        distinct, months = dict(zip(texts, cells, strict=True)), {}
        for text, when in zip(distinct, self._dates.read(list(distinct.values())), strict=True):
            months[text] = f"{when.date:%Y-%m}" if when.date else text
            # A bare year is a fine group.
            if not (when.date or self._has_warned or text.isdecimal()) and text.strip():
                self._has_warned = True
                self._listener.warn(
                    f"{listing([text])} in {self.column!r} is not understood as a date, so it and its like are groups "
                    "of their own. Write dates as 2024-01-31."
                )
        return [months[text] for text in texts]
