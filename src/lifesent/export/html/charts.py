"""A share over time, laid out in percent of its box, so that lines stretch with the page and letters do not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from lifesent.export.html.parts import Count

_TOPS = (0.002, 0.004, 0.01, 0.02, 0.04, 0.06, 0.08, 0.1, 0.12, 0.16, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0)
"""The heights at which an axis may end. Half of each is a round number too."""
_MOST_DOTS = 40


class Point(NamedTuple):
    """One period's share, with its interval."""

    time: float
    label: str
    value: float
    low: float
    high: float
    remark: str
    reviews: Count


class Level(NamedTuple):
    """A height that the points from `start` up to `stop` share."""

    start: int
    stop: int
    value: float


@dataclass(frozen=True)
class LineChart:
    """A share over time. It needs two points or more, and its axis starts at zero."""

    caption: str
    points: Sequence[Point]
    levels: Sequence[Level]
    tone: str
    is_small: bool = False

    @property
    def line(self) -> str:
        """The line through the points, as an SVG `points` attribute."""
        return self._path([(point, point.value) for point in self.points])

    @property
    def band(self) -> str:
        """The outline of the intervals."""
        highs, lows = [(one, one.high) for one in self.points], [(one, one.low) for one in self.points]
        return self._path(highs + lows[::-1])

    @property
    def dots(self) -> list[tuple[float, float]]:
        """The points' markers, or none where they would crowd the line."""
        few = len(self.points) <= _MOST_DOTS and not self.is_small
        return [(self._x(point), self._y(point.value)) for point in self.points if few]

    @property
    def steps(self) -> list[tuple[float, float, float]]:
        """Each level's left, right and height."""
        return [(self._edges[one.start], self._edges[one.stop], self._y(one.value)) for one in self.levels]

    @property
    def columns(self) -> list[tuple[float, float, Point]]:
        """Each point, after its left edge and width."""
        spans = zip(self._edges, self._edges[1:], self.points, strict=False)
        return [(left, round(right - left, 2), point) for left, right, point in spans]

    @property
    def value_ticks(self) -> list[tuple[float, str]]:
        """The marks on the vertical axis, from the top down."""
        shares = (self._top, 0) if self.is_small else (self._top, self._top / 2, 0)
        return [(self._y(share), f"{100 * share:g}%") for share in shares]

    @property
    def time_ticks(self) -> list[tuple[float, str]]:
        """The marks on the time axis: its ends, and any points near the quarters between them."""
        inner = []
        for quarter in () if self.is_small else (25, 50, 75):
            nearest = min(self.points, key=lambda point: abs(self._x(point) - quarter))
            inner += [nearest] if abs(self._x(nearest) - quarter) < 9 else []
        return [(self._x(point), point.label) for point in (self.points[0], *inner, self.points[-1])]

    @cached_property
    def _top(self) -> float:
        # A period of a few reviews has a share near anything, and must not flatten the rest.
        highs = sorted(point.high for point in self.points)
        needed = max(highs[math.ceil(0.75 * (len(highs) - 1))], *(point.value for point in self.points))
        return next(top for top in _TOPS if top >= needed)

    @cached_property
    def _edges(self) -> list[float]:
        places = [self._x(point) for point in self.points]
        return [0, *(round((left + right) / 2, 2) for left, right in pairwise(places)), 100]

    def _x(self, point: Point) -> float:
        first, last = self.points[0].time, self.points[-1].time
        return round(100 * (point.time - first) / (last - first), 2)

    def _y(self, share: float) -> float:
        return round(100 * (1 - min(share / self._top, 1)), 1)

    def _path(self, places: list[tuple[Point, float]]) -> str:
        return " ".join(f"{self._x(point)},{self._y(share)}" for point, share in places)
