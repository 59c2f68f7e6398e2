"""Counts of reviews, shares of them, and differences between shares, each with its interval."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

Z_95 = 1.959964
_LEAST_READ = 0.2
"""If the model can read less of a file than this, the few that it takes for English are no sample of the rest."""


class Share(NamedTuple):
    """Some reviews out of more."""

    part: int
    whole: int

    @property
    def value(self) -> float:
        """From 0 to 1."""
        return self.part / self.whole if self.whole else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest for few reviews and for shares near 0."""
        if not self.whole:
            return 0.0, 1.0
        centre = self.part + Z_95**2 / 2
        reach = Z_95 * (self.part * (1 - self.value) + Z_95**2 / 4) ** 0.5
        return max(0.0, (centre - reach) / (self.whole + Z_95**2)), min(1.0, (centre + reach) / (self.whole + Z_95**2))

    @property
    def span(self) -> str:
        """Such as "12% to 15%"."""
        return " to ".join(map(percent, self.interval))

    def __str__(self) -> str:
        return percent(self.value)

    def without(self, some: "Share") -> "Share":
        """The other reviews."""
        return Share(self.part - some.part, self.whole - some.whole)

    def p_value(self, other: "Share", dispersion: float = 1.0) -> float:
        """Fisher's two-sided test that the shares are equal. Reviews that come in clumps of `dispersion` count once."""
        hits, misses, other_hits, other_misses = (
            round(count / dispersion) for share in (self, other) for count in (share.part, share.whole - share.part)
        )
        if not (hits + misses and other_hits + other_misses):
            return 1.0
        return _fisher(hits, hits + misses, hits + other_hits, hits + misses + other_hits + other_misses)

    def in_percent(self) -> list[float | None]:
        """The share and the ends of its interval, for a table."""
        return [round(100 * share, 2) if self.whole else None for share in (self.value, *self.interval)]


@dataclass(frozen=True)
class Tally:
    """Rows by what they count as, in the order of `VERDICTS`. `report`, `explain` and `predict` all count this way."""

    unhappy: int
    neutral: int
    happy: int
    empty_text: int
    unreadable: int

    @property
    def reviews(self) -> int:
        """Those that every share is out of."""
        return self.unhappy + self.neutral + self.happy

    @property
    def rows(self) -> int:
        """All of them."""
        return self.reviews + self.empty_text + self.unreadable

    @property
    def unhappy_share(self) -> Share:
        """Out of the reviews."""
        return Share(self.unhappy, self.reviews)

    @property
    def gives_shares(self) -> bool:
        """False where nothing, or almost nothing, could be read."""
        return self.reviews > 0 and self.reviews >= _LEAST_READ * (self.reviews + self.unreadable)


class Difference(NamedTuple):
    """One share less another, with its 95% interval. All three run from -1 to 1."""

    value: float
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out 0."""
        return self.low > 0 or self.high < 0

    def __str__(self) -> str:
        value, low, high = (f"{100 * number:+z.1f}" for number in self)
        return f"{value} points (likely {low} to {high})"


def difference(first: Share, second: Share) -> Difference:
    """`second` less `first`. Newcombe's interval is built from Wilson's, and like it holds for few reviews."""
    value = second.value - first.value
    (first_low, first_high), (second_low, second_high) = first.interval, second.interval
    below = np.hypot(second.value - second_low, first_high - first.value)
    above = np.hypot(second_high - second.value, first.value - first_low)
    return Difference(value, float(value - below), float(value + above))


def _fisher(hits: int, drawn: int, all_hits: int, reviews: int) -> float:
    """Twice the smaller tail of the hypergeometric distribution. `scipy.stats` has it, but takes a second to load."""
    from scipy.special import betaln

    def log_ways(whole: int, part: np.ndarray | int) -> np.ndarray:
        return -np.log1p(whole) - betaln(whole - part + 1, part + 1)

    # Terms more than ten standard deviations further out add nothing.
    reach = int(5 * drawn**0.5) + 10
    ends = (hits, hits + reach) if hits * reviews > drawn * all_hits else (hits - reach, hits)
    tail = np.arange(max(ends[0], 0, drawn + all_hits - reviews), min(ends[1], drawn, all_hits) + 1)
    chances = log_ways(all_hits, tail) + log_ways(reviews - all_hits, drawn - tail) - log_ways(reviews, drawn)
    return min(1.0, 2 * float(np.exp(chances).sum()))


def percent(share: float) -> str:
    """With a decimal where a whole number would say too little, or would claim none or all."""
    if 1e-9 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1 - 1e-9:
        return ">99.9%"
    return f"{share:.1%}" if 1e-9 < share < 0.0995 or 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"
