"""All that a report says, as values. The page, the workbook, the JSON and the frames are made from these."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from lifesent.report.changes import Change
from lifesent.report.mentions import Side
from lifesent.report.periods import Period
from lifesent.report.row_facts import Judge
from lifesent.report.shares import Share
from lifesent.topics.matching import Topic


class Quote(NamedTuple):
    """Some of a review, and where to find it."""

    text: str
    row: int
    date: date | None
    product: str | None


class Trend(NamedTuple):
    """A share over time."""

    shares: list[Share]
    """One for each of the report's periods."""
    changes: list[Change]

    @property
    def latest(self) -> Change | None:
        """The step to the present level."""
        return self.changes[-1] if self.changes else None


class Theme(NamedTuple):
    """The complaints of one topic, or its praise."""

    side: Side
    topic: Topic
    share: Share
    """Of all counted reviews."""
    companions: list[str]
    quotes: list[Quote]
    trend: Trend


class Group(NamedTuple):
    """The reviews that have one value in a column."""

    value: str
    unhappy: Share
    main_complaint: str | None


class Stars(NamedTuple):
    """The file's own ratings or labels, beside the model's reading of the text."""

    column: str
    noun: Literal["stars", "labels"]
    crossed: list[list[int]]
    """The rows that have both: unhappy, neutral and happy by stars, each split in the same way by text."""
    unhappy_text: list[Quote]
    """The clearest reviews that have happy stars and unhappy text."""
    happy_text: list[Quote]
    without_text: Share
    """The unhappy among rated rows that have no text."""

    @property
    def disagreement(self) -> Share:
        """Of the rows that are happy or unhappy by both."""
        (both_unhappy, _, happy_text), _, (unhappy_text, _, both_happy) = self.crossed
        return Share(happy_text + unhappy_text, both_unhappy + happy_text + unhappy_text + both_happy)


class Counts(NamedTuple):
    """What became of the rows. `unhappy`, `neutral`, `happy`, `empty_text` and `unreadable` add up to `rows`."""

    rows: int
    unhappy: int
    neutral: int
    happy: int
    empty_text: int
    unreadable: int
    judged_by_stars: int
    unreadable_with_stars: int
    """Counted by their stars, though the model cannot read them."""
    undated: int
    repeated: int
    unhappy_with_topic: int
    sampled_for_topics: int
    """0 where the user listed the topics."""

    @property
    def reviews(self) -> int:
        """Those that every share is out of."""
        return self.unhappy + self.neutral + self.happy


@dataclass(frozen=True)
class Findings:
    """One file's report."""

    name: str
    row_unit: str
    counts: Counts
    judge: Judge
    stars: Stars | None
    groups: dict[str, list[Group]]
    """By column, the largest first."""
    topics: list[Topic]
    are_topics_listed: bool
    themes: list[Theme]
    """The largest first."""
    date_column: str | None
    dates: tuple[date, date] | None
    periods: list[Period]
    """Those that have reviews."""
    trend: Trend
    """Of the unhappy share."""

    @property
    def unhappy(self) -> Share:
        """The headline."""
        return Share(self.counts.unhappy, self.counts.reviews)

    @property
    def has_trends(self) -> bool:
        """Whether there are periods to compare."""
        return len(self.periods) > 1

    def side(self, side: Side) -> list[Theme]:
        """The complaints, or the praise."""
        return [theme for theme in self.themes if theme.side == side]
