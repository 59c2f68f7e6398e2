"""Dates gathered into days, weeks, months, quarters or years."""

from calendar import monthrange
from datetime import date
from typing import Literal, NamedTuple, get_args

import numpy as np

from lifesent.errors import LifesentError

Unit = Literal["day", "week", "month", "quarter", "year"]
UNITS: tuple[Unit, ...] = get_args(Unit)
FEW = 30
"""Fewer reviews than this cannot stand for a level."""
DAYS_IN = {"day": 1, "week": 7, "month": 30.44, "quarter": 91.3, "year": 365.25}
_LONGEST_SPAN = {"day": 62, "week": 140, "month": 7305, "quarter": 7305, "year": np.inf}
_LEAST_USUAL_REVIEWS, _FEWEST_WORTH_MERGING = 15, 12
_MOST_PERIODS = 400
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
"""`strftime` would follow the locale, in an English sentence."""


class Period(NamedTuple):
    """One day, week from Monday, month, quarter or year."""

    unit: Unit
    start: date

    @property
    def end(self) -> date:
        """Its last day."""
        if self.unit not in _MONTHS_IN:
            return date.fromordinal(min(self.start.toordinal() + int(DAYS_IN[self.unit]) - 1, date.max.toordinal()))
        month = self.start.month + _MONTHS_IN[self.unit] - 1
        return date(self.start.year, month, monthrange(self.start.year, month)[1])

    @property
    def key(self) -> str:
        """For tables, where it sorts by time: 2024-03-04, 2024-03, 2024-Q1 or 2024."""
        if self.unit == "quarter":
            return f"{self.start.year}-Q{self._quarter}"
        return self.start.isoformat()[: {"month": 7, "year": 4}.get(self.unit)]

    @property
    def label(self) -> str:
        """For an axis: "4 Mar 2024" or "Mar 2024"."""
        month = _MONTHS[self.start.month - 1]
        return str(self).removeprefix("the week of ").replace(month, month[:3])

    @property
    def when(self) -> str:
        """Such as "on 4 March 2024" or "in March 2024"."""
        return f"{'on' if self.unit == 'day' else 'in'} {self}"

    def __str__(self) -> str:
        return {
            "day": in_words(self.start),
            "week": f"the week of {in_words(self.start)}",
            "month": in_words(self.start).partition(" ")[2],
            "quarter": f"Q{self._quarter} {self.start.year}",
            "year": str(self.start.year),
        }[self.unit]

    @property
    def _quarter(self) -> int:
        return (self.start.month + 2) // 3


def in_words(day: date) -> str:
    """Such as "4 March 2024"."""
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def days_in_words(first: date, last: date) -> str:
    """Such as "on 4 March 2024" or "from 4 to 17 March 2024"."""
    if first == last:
        return f"on {in_words(first)}"
    kept = 3 if first.year != last.year else 2 if first.month != last.month else 1
    opening = " ".join(in_words(first).split()[:kept])
    return f"on {opening} and {in_words(last)}" if (last - first).days == 1 else f"from {opening} to {in_words(last)}"


def periods_in_words(first: Period, last: Period) -> str:
    """Such as "in March 2024", "in March and April 2024" or "from March to June 2024"."""
    if first == last:
        return first.when
    if first.unit in ("day", "week"):
        return days_in_words(first.start, last.end)
    opening = str(first).split()[0] if first.start.year == last.start.year else str(first)
    return f"in {opening} and {last}" if (last.start - first.end).days == 1 else f"from {opening} to {last}"


def distinct_numbers(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Those that occur, each one's place among them, and their counts. Counting is quicker than sorting."""
    least = numbers.min() if len(numbers) else 0
    counts = np.bincount(numbers := numbers - least)
    distinct = np.flatnonzero(counts)
    places = np.zeros(len(counts), dtype=np.int32)
    places[distinct] = np.arange(len(distinct))
    return distinct + least, places[numbers], counts[distinct]


def periods_of(days: np.ndarray, counts: np.ndarray, unit: Unit | None = None) -> list[Period]:
    """The periods that have any of these distinct ordinals, in order. `counts` has the reviews of each day."""
    for candidate in [unit] if unit else UNITS[UNITS.index(_suited_unit(days, counts)) :]:
        starts = sorted({_start(date.fromordinal(day), candidate) for day in days.tolist()})
        if len(starts) <= _MOST_PERIODS:
            return [Period(candidate, start) for start in starts]
    too_many = f"The dates cover over {_MOST_PERIODS} {unit}s."
    raise LifesentError(too_many, "Give a longer {period}, or leave it out.", code="too_many_periods", period=UNITS)


def _suited_unit(days: np.ndarray, counts: np.ndarray) -> Unit:
    # A thin tail of old reviews must not set the scale.
    first, last = days[np.searchsorted(counts.cumsum(), counts.sum() * np.array((0.01, 0.99)))]
    span, inner = last - first + 1, (first <= days) & (days <= last)
    usual_gap = np.median(np.diff(days)) if span > 1 else 1

    def suits(unit: Unit) -> bool:
        sizes = np.bincount(((days[inner] - first) / DAYS_IN[unit]).astype(int), counts[inner])
        # The verdict is on the last year, so that is what must be full.
        lately = sizes[-round(365 / DAYS_IN[unit]) :]
        is_full = np.median(lately) >= _LEAST_USUAL_REVIEWS or len(sizes) <= _FEWEST_WORTH_MERGING
        # Some exports give only the month, as its first day.
        is_given = unit not in ("day", "week") or usual_gap < 28
        return bool(span <= _LONGEST_SPAN[unit] and is_full and is_given)

    return next(filter(suits, UNITS), "year")


def _start(day: date, unit: Unit) -> date:
    if unit in ("day", "week"):
        return date.fromordinal(day.toordinal() - (day.weekday() if unit == "week" else 0))
    return date(day.year, day.month - (day.month - 1) % _MONTHS_IN[unit], 1)
