"""Rows by period, and the trend of any share of them."""

from datetime import date

import numpy as np

from lifesent.report.changes import find_changes
from lifesent.report.findings import Trend
from lifesent.report.periods import Period, Unit, periods_of
from lifesent.report.shares import Share


class Timeline:
    """`days` has an ordinal for each row, or 0 to leave it out.

    Half of the allowed false alarms go to the unhappy share, which is the main question. The `themes` share the rest.
    """

    def __init__(self, days: np.ndarray, unit: Unit | None, themes: int) -> None:
        dated = np.flatnonzero(days)
        self.periods: list[Period] = []
        self.dates: tuple[date, date] | None = None
        self._themes, self._period_of = themes, np.full(len(days), -1)
        if len(dated):
            self.dates = date.fromordinal(days[dated].min()), date.fromordinal(days[dated].max())
            self.periods, self._period_of[dated] = periods_of(days[dated], unit)
        self._totals = self._by_period(dated)

    def of_unhappy(self, places: np.ndarray) -> Trend:
        """The share that the rows in these places are of each period."""
        return self._trend(places, series=2)

    def of_theme(self, places: np.ndarray) -> Trend:
        """The same for the complaints of a topic, or its praise."""
        return self._trend(places, series=2 * self._themes)

    def _trend(self, places: np.ndarray, series: int) -> Trend:
        counts = self._by_period(places)
        shares = list(map(Share, counts.tolist(), self._totals.tolist()))
        return Trend(shares, find_changes(counts, self._totals, series))

    def _by_period(self, places: np.ndarray) -> np.ndarray:
        periods = self._period_of[places]
        return np.bincount(periods[periods >= 0], minlength=len(self.periods))
