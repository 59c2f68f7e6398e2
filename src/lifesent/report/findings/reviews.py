"""The reviews that one report is on: the columns that group them, and those behind each of its counts."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from lifesent.errors import LifesentError
from lifesent.export.escaping import as_paragraphs
from lifesent.reading import words
from lifesent.reading.options import scale_ends
from lifesent.report.question import Question
from lifesent.report.shares import Tally
from lifesent.report.trends.periods import FEW, distinct_numbers
from lifesent.report.trends.sample import Breakdown, Sample
from lifesent.report.trends.standouts import Dates, shared_dates
from lifesent.topics.topic import Side
from lifesent.workspace import kept_columns
from lifesent.workspace.database import Workspace
from lifesent.workspace.imports.stored import stored_imports
from lifesent.workspace.queries.columns import plain_group_columns
from lifesent.workspace.queries.reviews import CURRENT, Memory, Reviews, choose_editions
from lifesent.workspace.queries.sources import SOURCE
from lifesent.workspace.queries.texts import StoredReview, read_reviews
from lifesent.workspace.selection import COMPARED, Selection
from lifesent.workspace.stored_topics import topic_rows
from lifesent.workspace.verdicts import UNHAPPY, UNRATED, VERDICTS

RATINGS = ("rating_column", "label_column")
_MOST_TABLES = 3


class Sides(NamedTuple):
    """The two parts of a comparison."""

    of_each: np.ndarray
    """For each review, its side as a place in `COMPARED`, or -1."""
    dates: Dates | None = None
    are_apart: bool = False


class Mark(NamedTuple):
    """The clause for which a review counts under a topic."""

    start: int
    stop: int
    kind: Side
    topic: str
    subject: str


class ShownReview(NamedTuple):
    """A whole review, scrubbed."""

    edition: int
    text: str
    verdict: str
    rating: str
    """Such as "2/5", or "" if it has none."""
    date: date | None
    product: str
    source: str
    marks: list[Mark]


class ReportReviews(Reviews):
    """Those of a workspace that a question is about. Once they are chosen, `analyse` may score them.

    With a `memory`, all the workspace's reviews are read into it once, and each question takes its part of them.
    """

    def __init__(
        self,
        workspace: Workspace,
        question: Question,
        analyse: Callable[[], None] = lambda: None,
        memory: Memory | None = None,
    ) -> None:
        self.question = question
        everything = Reviews(workspace, question.judge, CURRENT, memory)
        places, self.undated_elsewhere = narrowed(everything, question)
        if memory is None:
            choose_editions(workspace, None if places is None else everything.editions[places])
            analyse()
            super().__init__(workspace, question.judge)
        else:
            super().__init__(workspace, question.judge, CURRENT, memory, places)
        self.imports = {one.id: one for one in stored_imports(workspace)}
        self.columns = kept_columns.stored_columns(workspace)
        self.new_topics = {row.id for row in topic_rows(workspace) if row.is_new}
        self.agreements = {row.id: row.agreement for row in topic_rows(workspace)}
        self.are_topics_listed = bool(workspace.setting("listed_topics"))
        self.tally = Tally(*np.bincount(self.facts.verdicts, minlength=UNRATED).tolist())
        self.in_sample = self.facts.counted & self.tally.gives_shares

    def behind(self, wanted: Selection) -> np.ndarray:
        """The places of the reviews behind a count. Unless it names a verdict, it is of those in the shares."""
        places = wanted.places(self)
        if not wanted.verdict:
            places = places[self.facts.counted[places]]
        if wanted.topic and not wanted.kind:
            places = np.intersect1d(places, wanted.taking_sides(self))
        if wanted.compared:
            places = places[self.compared.of_each[places] == COMPARED.index(wanted.compared)]
        return places[self.is_in_trends[places]] if wanted.trend else places

    def shown(self, places: np.ndarray) -> list[ShownReview]:
        """In the same order."""
        marks, shown = self._marks(places), []
        facts = (
            array.tolist() for array in (places, self.editions[places], self.facts.verdicts[places], self.days[places])
        )
        rows = zip(*facts, self.products_at(places), read_reviews(self.workspace, self.editions[places]), strict=True)
        for place, edition, verdict, day, product, stored in rows:
            own = sorted(marks.get(place, ()))
            text, spans = stored.scrubbed([mark[:2] for mark in own])
            if text is not stored.raw_text:
                own = [Mark._make((*span, *mark[2:])) for span, mark in zip(spans, own, strict=True)]
            rating = _rating(stored.rating, self.imports[stored.import_id].layout["scale"])
            about = VERDICTS[verdict], rating, date.fromordinal(day) if day else None, product, self.source_of(stored)
            shown.append(ShownReview(edition, as_paragraphs(text), *about, own))
        return shown

    def source_of(self, stored: StoredReview) -> str:
        """Such as "row 7", with the file if a workspace may hold several."""
        export = self.imports[stored.import_id]
        place = f"{export.layout['row_unit']} {stored.row}"
        return f"{export.name}, {place}" if self.workspace.folder else place

    def products_at(self, places: np.ndarray | list[int]) -> list[str]:
        """What each review is of, or ""."""
        if not self.product:
            return [""] * len(places)
        column = self.column(self.product)
        return [column.values[at] for at in column.places[places].tolist()]

    def in_role(self, *roles: str) -> list[str]:
        """The columns that any export was read with, such as its "date_column", as the workspace spells them."""
        layouts = [one.layout for one in self.imports.values()]
        numbers = {layout["kept_columns"].get(layout[role]) for layout in layouts for role in roles}
        return [name for name, number in self.columns.items() if number in numbers]

    def breakdown(self, name: str) -> Breakdown:
        """A column's groups, within the `sample`."""
        column = self.column(name)
        groups = Breakdown(name, column.values, column.places[self.in_sample])
        is_plain = name in self._plain and name not in self.question.by
        return groups._replace(role="version" if is_version(name) else "plain" if is_plain else "cause")

    @cached_property
    def product(self) -> str | None:
        """The column that says what a review is of."""
        products = kept_columns.product_columns(self.columns, self.in_role("domain_column"))
        return next(iter(self._telling(products) or products), None)

    @cached_property
    def grouped_by(self) -> list[str]:
        """The columns whose groups are shown. Trends compare the dates already."""
        asked = dict.fromkeys(self.column(name).name for name in self.question.by)
        usual = (self._usual_groupings + self._plain)[:_MOST_TABLES] or self._sources
        return [name for name in asked if name not in self.in_role("date_column")] or usual

    @cached_property
    def sample(self) -> Sample:
        """The counted reviews, with the columns whose mix may account for a change."""
        columns = dict.fromkeys(self._usual_groupings + self._plain[:_MOST_TABLES] + self.grouped_by + self._sources)
        causes = [name for name in columns if name not in self.in_role(*RATINGS)]
        arrays = (self.days, self.facts.verdicts == UNHAPPY, self.text_numbers, self.facts.lengths, self.facts.ratings)
        days, unhappy, texts, lengths, ratings = (array[self.in_sample] for array in arrays)
        has_one_scale = len({one.layout["scale"] for one in self.imports.values()}) == 1
        return Sample(days, unhappy, texts, lengths, list(map(self.breakdown, causes)), ratings * has_one_scale)

    @cached_property
    def is_in_trends(self) -> np.ndarray:
        """For each review."""
        is_in = self.in_sample.copy()
        is_in[self.in_sample] = self.sample.is_evidence
        return is_in

    @cached_property
    def compared(self) -> Sides:
        """Two groups are compared over the dates that they share. Versions are not, as one follows another."""
        sides, parts = np.full(len(self.editions), -1, dtype=np.int8), self.question.compare
        for number, (_, side) in enumerate(parts):
            places = side.places(self)
            if both := int((self.in_sample[places] & (sides[places] >= 0)).sum()):
                found = f"{both:,} of the reviews are in both {parts[0][0]} and {parts[1][0]}."
                raise LifesentError(found, "Give {compare} two that do not overlap.", code="overlapping_sides")
            sides[places] = number
        columns = [name for _, side in parts for name in side.where]
        days, day_of, _ = distinct_numbers(self.days)
        daily = [np.bincount(day_of[self.is_in_trends & (sides == side)], minlength=len(days)) for side in (0, 1)]
        if len(columns) < 2 or not (dates := shared_dates(days, *daily)):
            return Sides(sides)
        shared = np.where((dates[0].toordinal() <= self.days) & (self.days <= dates[1].toordinal()), sides, -1)
        if any(map(is_version, columns)) or min((shared[self.in_sample] == side).sum() for side in (0, 1)) < FEW:
            return Sides(sides, are_apart=bool(2 * (shared >= 0).sum() < (sides >= 0).sum()))
        return Sides(shared, dates)

    @cached_property
    def _usual_groupings(self) -> list[str]:
        """The product, the version, the platform and the tags."""
        tags = [kept_columns.spelt_in(self.columns, name) for one in self.imports.values() for name in one.origin.tags]
        # A scraper's "source" may be the address of each page.
        platforms = [name for name in kept_columns.platform_columns(self.columns) if name in self._few_valued]
        kinds = [[self.product] if self.product else [], kept_columns.version_columns(self.columns), platforms]
        kinds += [[name] for name in tags if name]
        return list(dict.fromkeys(name for names in kinds for name in self._telling(names)))

    @cached_property
    def _plain(self) -> list[str]:
        """Other columns that hold a few named groups, such as `airline`."""
        taken = [*self._usual_groupings, *self.in_role(*RATINGS, "date_column")]
        taken += kept_columns.version_columns(self.columns)
        return [name for name in self._few_valued if name not in taken and self._telling([name])]

    @property
    def _sources(self) -> list[str]:
        return self._telling([SOURCE]) if len(self.imports) > 1 else []

    @property
    def _few_valued(self) -> list[str]:
        return self.once("plain", lambda: plain_group_columns(self.workspace))

    def _telling(self, names: list[str]) -> list[str]:
        """The first that parts the reviews into groups, and not into single reviews, if any does."""
        for column in map(self.column, names):
            if sum(map(bool, column.values)) > 1 and np.bincount(column.places).max() > 1:
                return [column.name]
        return []

    def _marks(self, places: np.ndarray) -> dict[int, list[Mark]]:
        marks, is_shown = defaultdict(list), np.zeros(len(self.editions), dtype=bool)
        is_shown[places] = True
        for (side, number), clauses in self.mentions.items():
            topic, is_wanted = self.topics[number], np.flatnonzero(is_shown[clauses.places])
            for place, start, stop in zip(*(array[is_wanted].tolist() for array in clauses), strict=True):
                marks[place].append(Mark(start, stop, side, topic.name, topic.subject))
        return marks


def is_version(column: str) -> bool:
    """Whether its values are best shown in their own order."""
    return "version" in words(column)


def natural_order(value: str) -> list[tuple[int, str]]:
    """A key by which 2.9 comes before 2.10."""
    return [(int(digits or -1), other) for digits, other in re.findall(r"(\d{1,18})|(\D+)", value)]


def narrowed(everything: Reviews, question: Question) -> tuple[np.ndarray | None, int]:
    """The places of the reviews that are asked for, or None for all, and how many more would be if they had a date."""
    selection = question.selection
    for name in set(question.by) - {SOURCE}:
        kept_columns.find_stored_column(everything.workspace, name)
    for part in (selection, *(side for _, side in question.compare)):
        part.check(everything)
    places = selection.places(everything) if selection.is_narrowed else None
    if not (selection.since or selection.until) or everything.days.all():
        return places, 0
    return places, int((everything.days[selection._replace(since=None, until=None).places(everything)] == 0).sum())


@lru_cache(256)
def _rating(rating: float | None, scale: str | None) -> str:
    if rating is None:
        return ""
    with suppress(ValueError):
        return f"{rating:g}/{scale_ends(scale or '')[1]}"
    return f"{rating:g}"
