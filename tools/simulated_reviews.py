"""Made-up exports whose true story is known, for scoring the verdict of a report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

import numpy as np

from lifesent.report.trends.sample import Breakdown, Sample

SPANS = (180, 365, 730)
"""In days, from any day of the year, so the first and last periods are seldom whole."""
DAILY_REVIEWS = (13, 25, 50)
YEAR = 365
"""Every story happens in the last year, which is what a verdict is on."""
TOPICS = 20
STEP, BURST_STEP, BURST_DAYS = 0.15, 0.3, 14
TOPIC_USUALLY, TOPIC_IN_BURST = 0.05, 0.22
RIGHT_VERDICTS = {
    "none": "steady",
    "rise": "worse",
    "fall": "better",
    "slow_rise": "worse",
    "rise_then_ease": "worse",
    "burst": "steady",
    "mix": "mix",
    "mix_and_rise": "worse",
}


class Simulated(NamedTuple):
    sample: Sample
    themes: dict[int, np.ndarray]
    """The places of each topic's reviews. A burst is in topic 0."""
    turn: int
    """The day on which the story's event begins."""

    def rows(self, places: np.ndarray) -> "Simulated":
        """These rows, some of which may repeat."""
        old = self.sample
        breakdowns = [one._replace(places=one.places[places]) for one in old.breakdowns]
        sample = Sample(old.days[places], old.unhappy[places], old.texts[places], old.lengths[places], breakdowns)
        themes = {key: np.flatnonzero(np.isin(places, some, kind="table")) for key, some in self.themes.items()}
        return Simulated(sample, themes, self.turn)


def simulate(
    story: str, random: np.random.Generator, daily: float | None = None, spans: Sequence[int] = SPANS
) -> Simulated:
    """Two products, of which B is 40 points the unhappier, and whose reviews may grow or dwindle threefold."""
    span, first = int(random.choice(spans)), date(2023, 1, 1).toordinal() + int(random.integers(365))
    reviews = round(span * (daily or random.choice(DAILY_REVIEWS)))
    volume = random.choice((1 / 3, 1, 3)) ** np.linspace(0, 1, span) * np.where(np.arange(span) % 7 < 5, 1, 0.6)
    days = random.choice(span, reviews, p=volume / volume.sum())
    last_year = min(span, YEAR)
    turn = span - int(last_year * random.uniform(0.25, 0.75))
    is_after, is_in_burst = days >= turn, (story == "burst") & (turn <= days) & (days < turn + BURST_DAYS)

    is_b = random.random(reviews) < np.where(is_after & story.startswith("mix"), 0.7, 0.2)
    added = {
        "rise": STEP * is_after,
        "fall": STEP * ~is_after,
        "slow_rise": 2 * STEP * np.maximum(0, days - span + last_year) / last_year,
        "rise_then_ease": STEP * is_after * np.where(days < (turn + span) / 2, 2, 1),
        "burst": BURST_STEP * is_in_burst,
        "mix_and_rise": STEP * is_after,
    }.get(story, 0)
    unhappy = random.random(reviews) < random.uniform(0.03, 0.25) + 0.4 * is_b + added

    shares = [np.where(is_in_burst, TOPIC_IN_BURST, TOPIC_USUALLY), *random.uniform(0.005, 0.1, TOPICS - 1)]
    themes = {topic: np.flatnonzero(random.random(reviews) < share) for topic, share in enumerate(shares)}
    # A third say one of a few short things, such as "Great app".
    is_stock = random.random(reviews) < 1 / 3
    texts = np.where(is_stock, 2 * random.integers(10, size=reviews) + unhappy, 20 + np.arange(reviews))
    lengths = np.where(is_stock, 10, random.integers(20, 200, reviews))
    breakdowns = [
        Breakdown("product", ["A", "B"], is_b.astype(int)),
        Breakdown("platform", ["Android", "iOS", "web"], random.integers(3, size=reviews)),
    ]
    return Simulated(Sample(first + days, unhappy, texts, lengths, breakdowns), themes, first + turn)


def with_repeats(export: Simulated, random: np.random.Generator) -> Simulated:
    """Every row two or three times, without ids, and one long complaint pasted 50 to 300 times on the last ten days."""
    sample, times = export.sample, int(random.integers(50, 301))
    pasted = np.flatnonzero(sample.unhappy & (sample.lengths > 100))[0]
    export = export.rows(np.append(np.repeat(np.arange(len(sample.days)), random.integers(2, 4)), [pasted] * times))
    export.sample.days[export.sample.texts == sample.texts[pasted]] = sample.days.max()
    export.sample.days[-times:] -= random.integers(10, size=times)
    return export


def with_strays(export: Simulated, random: np.random.Generator) -> Simulated:
    """Unhappy reviews dated 1970 and 2099, and seven on the first day of the month after the last."""
    sample = export.sample
    last = date.fromordinal(sample.days.max())
    next_month = date(last.year + last.month // 12, last.month % 12 + 1, 1)
    dates = [date(1970, 1, 1)] * int(random.integers(5, 100)) + [date(2099, 12, 31)] * 3 + [next_month] * 7
    moved = random.choice(np.flatnonzero(sample.unhappy), len(dates))
    export = export.rows(np.append(np.arange(len(sample.days)), moved))
    export.sample.days[-len(dates) :] = [day.toordinal() for day in dates]
    export.sample.texts[-len(dates) :] = sample.texts.max() + 1 + np.arange(len(dates))
    return export


def with_ten_years(export: Simulated, random: np.random.Generator) -> Simulated:
    """Eight more years before an export of two, at a fifth of its pace, in which the share took three other levels."""
    days = export.sample.days
    old = random.integers(days.min() - 8 * YEAR, days.min(), len(days) * 4 // 5)
    start, export = days.min(), _with_others(export, np.arange(len(days)), old, random)
    levels = random.uniform(0.03, 0.6, 3)[(start - 1 - old) // (3 * YEAR)]
    export.sample.unhappy[-len(old) :] = random.random(len(old)) < levels
    return export


def with_a_source(export: Simulated, random: np.random.Generator) -> Simulated:
    """A rival's export, as busy, begins within the last year. It has its own unhappy share, and its own topics'."""
    sample = export.sample
    reviews, last = len(sample.days), sample.days.max()
    began = last - int(min(np.ptp(sample.days), YEAR) * random.uniform(0.1, 0.9))
    later = np.flatnonzero(sample.days >= began)
    both = _with_others(export, later, sample.days[later], random)
    both.sample.unhappy[reviews:] = random.random(len(later)) < random.uniform(0.03, 0.7)
    themes = {
        key: np.append(own, reviews + np.flatnonzero(random.random(len(later)) < random.uniform(0.005, 0.2)))
        for key, own in export.themes.items()
    }
    source = Breakdown("source", ["ours", "theirs"], (np.arange(len(both.sample.days)) >= reviews).astype(int))
    return Simulated(replace(both.sample, breakdowns=[*both.sample.breakdowns, source]), themes, export.turn)


def _with_others(export: Simulated, like: np.ndarray, days: np.ndarray, random: np.random.Generator) -> Simulated:
    """With a review for each of these days, which is like one of those in the given places but has its own text."""
    reviews = len(export.sample.days)
    more = export.rows(np.append(np.arange(reviews), random.choice(like, len(days))))
    more.sample.days[reviews:] = days
    more.sample.texts[reviews:] = export.sample.texts.max() + 1 + np.arange(len(days))
    return more


FLAWS: dict[str, Callable[[Simulated, np.random.Generator], Simulated]] = {
    "clean": lambda export, _: export,
    "repeats": with_repeats,
    "strays": with_strays,
}
