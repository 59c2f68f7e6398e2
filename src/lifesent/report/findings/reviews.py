"""The reviews that one report is on: the columns that group them, and those behind each of its counts."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lifesent.export.escaping import as_paragraphs
from lifesent.reading import words
from lifesent.reading.options import scale_ends
from lifesent.report.question import Question
from lifesent.report.shares import Tally
from lifesent.report.trends.sample import Breakdown, Sample
from lifesent.topics.matching import Side
from lifesent.workspace import kept_columns
from lifesent.workspace.database import Workspace
from lifesent.workspace.imports.stored import stored_imports
from lifesent.workspace.queries.reviews import CURRENT, Reviews, choose_editions
from lifesent.workspace.queries.texts import StoredReview, read_reviews
from lifesent.workspace.selection import COMPARED, Selection
from lifesent.workspace.stored_topics import topic_rows
from lifesent.workspace.verdicts import UNHAPPY, UNRATED, VERDICTS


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
    """Those of a workspace that a question is about. Once they are chosen, `analyse` may score them."""

    def __init__(self, workspace: Workspace, question: Question, analyse: Callable[[], None] = lambda: None) -> None:
        self.question = question
        editions, self.undated_elsewhere = narrowed(workspace, question)
        choose_editions(workspace, editions)
        analyse()
        super().__init__(workspace, question.judge)
        self.imports = {one.id: one for one in stored_imports(workspace)}
        self.columns = kept_columns.stored_columns(workspace)
        self.new_topics = {row.id for row in topic_rows(workspace) if row.is_new}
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
            places = places[self.compared[places] == COMPARED.index(wanted.compared)]
        return places[self.is_in_trends[places]] if wanted.trend else places

    def shown(self, places: np.ndarray) -> list[ShownReview]:
        """In the same order."""
        marks, shown = self._marks(places), []
        for place, stored in zip(places.tolist(), read_reviews(self.workspace, self.editions[places]), strict=True):
            own = sorted(marks[place])
            text, spans = stored.scrubbed([mark[:2] for mark in own])
            shown.append(
                ShownReview(
                    edition=int(self.editions[place]),
                    text=as_paragraphs(text),
                    verdict=VERDICTS[self.facts.verdicts[place]],
                    rating=_rating(stored.rating, self.imports[stored.import_id].layout["scale"]),
                    date=self.date_at(place),
                    product=self.product_at(place),
                    source=self.source_of(stored),
                    marks=[Mark._make((*span, *mark[2:])) for span, mark in zip(spans, own, strict=True)],
                )
            )
        return shown

    def source_of(self, stored: StoredReview) -> str:
        """Such as "row 7", with the file if a workspace may hold several."""
        export = self.imports[stored.import_id]
        place = f"{export.layout['row_unit']} {stored.row}"
        return f"{export.name}, {place}" if self.workspace.folder else place

    def product_at(self, place: int) -> str:
        """What a review is of, or ""."""
        return self.column(self.product).values[self.column(self.product).places[place]] if self.product else ""

    def in_role(self, *roles: str) -> list[str]:
        """The columns that any export was read with, such as its "date_column", as the workspace spells them."""
        layouts = [one.layout for one in self.imports.values()]
        numbers = {layout["kept_columns"].get(layout[role]) for layout in layouts for role in roles}
        return [name for name, number in self.columns.items() if number in numbers]

    def breakdown(self, name: str) -> Breakdown:
        """A column's groups, within the `sample`."""
        column = self.column(name)
        return Breakdown(name, column.values, column.places[self.in_sample], is_version(name))

    @cached_property
    def product(self) -> str | None:
        """The column that says what a review is of."""
        products = kept_columns.product_columns(self.columns, self.in_role("domain_column"))
        return next(iter(self._telling(products) or products), None)

    @cached_property
    def grouped_by(self) -> list[str]:
        """The columns whose groups are shown. Trends compare the dates already."""
        asked = dict.fromkeys(self.column(name).name for name in self.question.by)
        return [name for name in asked if name not in self.in_role("date_column")] or self._usual_groupings

    @cached_property
    def sample(self) -> Sample:
        """The counted reviews, with the columns whose mix may account for a change."""
        platform = self._telling(kept_columns.platform_columns(self.columns))
        ratings = self.in_role("rating_column", "label_column")
        causes = dict.fromkeys(self._usual_groupings + platform + self.grouped_by)
        arrays = (self.days, self.facts.verdicts == UNHAPPY, self.facts.text_hashes, self.facts.lengths)
        days, unhappy, texts, lengths = (array[self.in_sample] for array in arrays)
        return Sample(days, unhappy, texts, lengths, [self.breakdown(name) for name in causes if name not in ratings])

    @cached_property
    def is_in_trends(self) -> np.ndarray:
        """For each review."""
        is_in = self.in_sample.copy()
        is_in[self.in_sample] = ~(self.sample.copies.is_extra | self.sample.is_stray)
        return is_in

    @cached_property
    def compared(self) -> np.ndarray:
        """For each review, its side of the comparison as a place in `COMPARED`, or -1."""
        sides = np.full(len(self.editions), -1, dtype=np.int8)
        for number, (_, side) in enumerate(self.question.compare):
            sides[side.places(self)] = number
        return sides

    @cached_property
    def _usual_groupings(self) -> list[str]:
        product = self._telling([self.product]) if self.product else []
        return product + self._telling(kept_columns.version_columns(self.columns))

    def _telling(self, names: list[str]) -> list[str]:
        """The first that parts the reviews into groups, and not into single reviews, if any does."""
        for column in map(self.column, names):
            if sum(map(bool, column.values)) > 1 and np.bincount(column.places).max() > 1:
                return [column.name]
        return []

    def _marks(self, places: np.ndarray) -> dict[int, list[Mark]]:
        marks = defaultdict(list)
        for (side, number), clauses in self.mentions.items():
            topic, is_wanted = self.topics[number], np.isin(clauses.places, places)
            for place, start, stop in zip(*(array[is_wanted].tolist() for array in clauses), strict=True):
                marks[place].append(Mark(start, stop, side, topic.name, topic.subject))
        return marks


def is_version(column: str) -> bool:
    """Whether its values are best shown in their own order."""
    return "version" in words(column)


def natural_order(value: str) -> list[tuple[int, str]]:
    """A key by which 2.9 comes before 2.10."""
    return [(int(digits or -1), other) for digits, other in re.findall(r"(\d{1,18})|(\D+)", value)]


def narrowed(workspace: Workspace, question: Question) -> tuple[np.ndarray | None, int]:
    """The editions that are asked for, or None for all, and how many more would be if they had a date."""
    selection, sides = question.selection, [side for _, side in question.compare]
    for name in question.by:
        kept_columns.find_stored_column(workspace, name)
    if not (selection.is_narrowed or sides):
        return None, 0
    everything = Reviews(workspace, among=CURRENT)
    for part in (selection, *sides):
        part.check(everything)
    editions = everything.editions[selection.places(everything)] if selection.is_narrowed else None
    if not (selection.since or selection.until):
        return editions, 0
    return editions, int((everything.days[selection._replace(since=None, until=None).places(everything)] == 0).sum())


def _rating(rating: float | None, scale: str | None) -> str:
    if rating is None:
        return ""
    with suppress(ValueError):
        return f"{rating:g}/{scale_ends(scale or '')[1]}"
    return f"{rating:g}"
