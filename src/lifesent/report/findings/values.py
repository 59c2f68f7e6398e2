"""All that a report says, as values. The page, the workbook, the JSON and the frames are made from these."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from lifesent.report.findings.comparison import Comparison
from lifesent.report.shares import Difference, Share, Tally
from lifesent.report.trends.history import History
from lifesent.report.trends.standouts import Standout
from lifesent.report.trends.timeline import Trend
from lifesent.topics.topic import ROUGH_BELOW, Side, Topic
from lifesent.workspace.selection import Selection
from lifesent.workspace.verdicts import Judge

_TO_FIX, _ONE_LINE = 5, 110


class Quote(NamedTuple):
    """Some of a review, and where to find it."""

    text: str
    row: int
    date: date | None
    product: str | None
    file: str
    source: str
    """Such as "row 7", with the file if a workspace may hold several."""


class Theme(NamedTuple):
    """The complaints of one topic, or its praise."""

    side: Side
    topic: Topic
    share: Share
    """Of all counted reviews."""
    companions: list[str]
    quotes: list[Quote]
    trend: Trend
    is_new: bool
    """Whether it came up in a workspace's latest reviews, or fits nothing in the user's list."""
    cost: Difference | None
    """What a complaint adds to the unhappy share, from 0 to 1. None for praise, and among too few reviews."""
    agreement: float | None = None
    """Of the student with a chat model's labels, from 0 to 1."""

    @property
    def is_rough(self) -> bool:
        """Whether its count is not to be relied on."""
        return self.agreement is not None and self.agreement < ROUGH_BELOW

    @property
    def reviews(self) -> Selection:
        """Those that it counts."""
        return Selection(kind=self.side, topic=self.topic.name)

    @property
    def points(self) -> float:
        """Its cost, or 0."""
        return self.cost.value if self.cost else 0

    @property
    def short_quote(self) -> str:
        """The first that fits one line, or else the shortest."""
        return min((quote.text for quote in self.quotes), key=lambda text: max(len(text), _ONE_LINE), default="")


class Subject(NamedTuple):
    """The topics of one side that are about the same thing."""

    side: Side
    name: str
    share: Share
    """A review with several of its topics counts once."""
    themes: list[Theme]


class Unusual(NamedTuple):
    """A complaint that is clearly more common in one group, as a share of the reviews that complain of anything."""

    topic: str
    share: Share
    others: Share


class Group(NamedTuple):
    """The reviews that have one value in a column."""

    value: str
    unhappy: Share
    main_complaint: str | None
    stands_out: Literal["worse", "better"] | None = None
    unusual: tuple[Unusual, ...] = ()
    """The clearest first."""
    complaints: Mapping[str, Share] = {}
    """By topic, as a share of the group's reviews. Those that it never has are left out."""

    def complaining_of(self, topic: str) -> Share:
        """Of any topic."""
        return self.complaints.get(topic, Share(0, self.unhappy.whole))


class RatingColumnUse(NamedTuple):
    """A column of ratings or labels, and the number of counted reviews that it gives a verdict for."""

    column: str
    noun: str
    """"stars" or "labels"."""
    reviews: int


class Stars(NamedTuple):
    """The file's own ratings or labels, beside the model's reading of the text."""

    columns: list[RatingColumnUse]
    """The most used first."""
    crossed: list[list[int]]
    """The rows that have both: unhappy, neutral and happy by stars, each split in the same way by text."""
    unhappy_text: list[Quote]
    """The clearest reviews that have happy stars and unhappy text."""
    happy_text: list[Quote]
    without_text: Share
    """The unhappy among rated rows that have no text."""

    @property
    def noun(self) -> str:
        """What most of them are."""
        return self.columns[0].noun

    @property
    def disagreement(self) -> Share:
        """Of the rows that are happy or unhappy by both."""
        (both_unhappy, _, happy_text), _, (unhappy_text, _, both_happy) = self.crossed
        return Share(happy_text + unhappy_text, both_unhappy + happy_text + unhappy_text + both_happy)


@dataclass(frozen=True)
class Counts(Tally):
    """What became of the rows."""

    judged_by_stars: int
    unreadable_with_stars: int
    """Counted by their stars, though the model cannot read them."""
    undated: int
    repeated: int
    unhappy_with_topic: int
    sampled_for_topics: int
    """0 where the user listed the topics."""
    repeated_ids: int
    """A file's rows that have the id of another. They are not among `rows`."""
    outside_for_no_date: int
    """Reviews that have no date, in a report on certain dates. They are not among `rows`."""


@dataclass(frozen=True)
class Findings:
    """One report."""

    name: str
    files: list[str] | None
    """A workspace's exports. None in the report of one file."""
    selection: Selection
    warnings: list[str]
    """Of how the reviews were read."""
    counts: Counts
    judge: Judge
    stars: Stars | None
    groups: dict[str, list[Group]]
    """By column, the worst first."""
    standouts: dict[str, list[Standout]]
    """By column, but for a column of ratings, whose own values stand out and say nothing."""
    topics: list[Topic]
    are_topics_listed: bool
    themes: list[Theme]
    """The largest first."""
    subjects: list[Subject]
    """The largest first."""
    date_column: str | None
    history: History
    comparison: Comparison | None

    @property
    def unhappy(self) -> Share:
        """The headline."""
        return self.counts.unhappy_share if self.counts.gives_shares else Share(0, 0)

    @property
    def to_fix(self) -> list[Theme]:
        """The costliest complaints. A tiny file has no ranking."""
        return sorted((theme for theme in self.themes if theme.cost), key=lambda theme: -theme.points)[:_TO_FIX]

    def side(self, side: Side) -> list[Theme]:
        """The complaints, or the praise."""
        return [theme for theme in self.themes if theme.side == side]
