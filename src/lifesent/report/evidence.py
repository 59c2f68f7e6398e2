"""The reviews behind a report's counts."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lifesent.export.escaping import as_paragraphs
from lifesent.reading.options import scale_ends
from lifesent.report.grouping import Groupings
from lifesent.report.querying import ReportQueries
from lifesent.report.review_filter import COMPARED, ReviewFilter
from lifesent.report.trends.copies import find_copies
from lifesent.report.trends.strays import find_strays
from lifesent.scrubbing import scrub_with_offsets
from lifesent.workspace.database import Workspace
from lifesent.workspace.kept_columns import find_stored_column
from lifesent.workspace.row_facts import Side
from lifesent.workspace.spellings import spelling_key
from lifesent.workspace.verdicts import VERDICTS


class Mark(NamedTuple):
    """The clause for which a review counts under a topic."""

    start: int
    stop: int
    kind: Side
    topic: str
    subject: str


class ShownReview(NamedTuple):
    """A whole review, without e-mail addresses and telephone numbers."""

    edition: int
    text: str
    verdict: str
    rating: str
    """Such as "2/5", or "" if it has none."""
    date: date | None
    product: str
    source: str
    """Such as "row 7", with the file if the workspace may hold several."""
    marks: list[Mark]

    def pieces(self, wanted: ReviewFilter) -> list[tuple[str, str]]:
        """The text, cut at the edges of the clauses that the filter is about. Each piece has its kind, or ""."""
        pieces, at = [], 0
        for mark in self.marks:
            if mark.start >= at and _is_about(wanted, mark.kind, mark.topic, mark.subject):
                pieces += [(self.text[at : mark.start], ""), (self.text[mark.start : mark.stop], mark.kind)]
                at = mark.stop
        return [*pieces, (self.text[at:], "")]


class Evidence:
    """It reads the workspace, which must stay open. A place is a review's position in `facts`."""

    def __init__(self, workspace: Workspace, queries: ReportQueries) -> None:
        self._workspace, self._queries = workspace, queries
        self.facts, self.question = queries.facts, queries.question
        self.groupings = Groupings(workspace, list(queries.imports.values()), self.question.by, self.facts.counted)

    def places(self, wanted: ReviewFilter) -> np.ndarray:
        """Those of the reviews that meet the filter, the newest first."""
        places = self.matches(wanted)
        return places[np.argsort(-self.facts.days[places], kind="stable")]

    def matches(self, wanted: ReviewFilter) -> np.ndarray:
        """The same, in the order of `facts`."""
        facts, places = self.facts, self._mentioning(wanted)
        if wanted.since or wanted.until:
            days = facts.days[places]
            first, last = (wanted.since or date.min).toordinal(), (wanted.until or date.max).toordinal()
            places = places[(first <= days) & (days <= last)]
        verdicts = (
            (wanted.verdict, facts.verdicts),
            (wanted.by_stars, facts.by_stars),
            (wanted.by_text, facts.by_text),
        )
        for name, codes in verdicts:
            if name:
                places = places[codes[places] == VERDICTS.index(name)]
        if not wanted.verdict:
            places = places[self._counted[places]]
        for column, value in wanted.where.items():
            places = places[self._has_value(column, value, places)]
        if wanted.compared:
            places = places[self.compared[places] == COMPARED.index(wanted.compared)]
        if wanted.trend:
            places = places[self.is_in_trends[places]]
        if terms := wanted.search_terms:
            texts = map(str.lower, self._workspace.texts(facts.editions[places].tolist()))
            places = places[np.fromiter((all(term in text for term in terms) for text in texts), dtype=bool)]
        return places

    def reviews(self, places: np.ndarray) -> list[ShownReview]:
        """In the same order."""
        rows = self._workspace.execute(
            """SELECT edition, text, rating, import_id, row FROM json_each(?) AS wanted
            CROSS JOIN editions ON editions.id = wanted.value CROSS JOIN texts ON edition = wanted.value""",
            [json.dumps(self.facts.editions[places].tolist())],
        )
        marks, shown = self._marks(places), []
        for place, (edition, text, rating, number, row) in zip(places.tolist(), rows, strict=True):
            export = self._queries.imports[number]
            source = f"{export.layout['row_unit']} {row}"
            safe_text, moved = _without_contacts(text, sorted(marks[place]))
            shown.append(
                ShownReview(
                    edition=edition,
                    text=as_paragraphs(safe_text),
                    verdict=VERDICTS[self.facts.verdicts[place]],
                    rating=_rating(rating, export.layout["scale"]),
                    date=self.facts.date_at(place),
                    product=self._product(place),
                    source=f"{export.file}, {source}" if self._workspace.folder else source,
                    marks=moved,
                )
            )
        return shown

    @cached_property
    def is_in_trends(self) -> np.ndarray:
        """For each review."""
        facts, counted = self.facts, self._counted
        days = facts.days[counted]
        is_extra = find_copies(facts.text_hashes[counted], facts.lengths[counted], days).is_extra
        is_in = counted.copy()
        is_in[counted] = ~(is_extra | find_strays(days))
        return is_in

    @cached_property
    def compared(self) -> np.ndarray:
        """For each review, its side of the comparison as a place in `COMPARED`, or -1."""
        sides = np.full(len(self.facts.editions), -1, dtype=np.int8)
        for number, (_, selection) in enumerate(self.question.compare):
            query, values = selection.query(self._workspace)
            sides[np.isin(self.facts.editions, self._workspace.arrays(["id"], f"({query})", values)[0])] = number
        return sides

    @cached_property
    def _counted(self) -> np.ndarray:
        return self.facts.counted

    def _mentioning(self, wanted: ReviewFilter) -> np.ndarray:
        if not (wanted.kind or wanted.topic or wanted.subject):
            return np.arange(len(self.facts.editions))
        themes = self._themes()
        found = [places for side, name, subject, _, places, _ in themes if _is_about(wanted, side, name, subject)]
        return found[0] if len(found) == 1 else np.unique(np.concatenate([*found, np.empty(0, dtype=int)]))

    def _themes(self) -> Iterator[tuple[Side, str, str, int, np.ndarray, np.ndarray]]:
        for (side, number), clauses in self._queries.mentions.items():
            topic = self._queries.topics[number]
            yield side, topic.name, topic.subject, number, clauses.places, clauses.starts

    def _marks(self, places: np.ndarray) -> dict[int, list[Mark]]:
        query = """SELECT edition, start, topic, stop FROM json_each(?) AS wanted
            CROSS JOIN mentions ON edition = wanted.value"""
        rows = self._workspace.execute(query, [json.dumps(self.facts.editions[places].tolist())])
        stops = {(edition, start, topic): stop for edition, start, topic, stop in rows}
        marks = defaultdict(list)
        for side, name, subject, number, mentioning, starts in self._themes():
            is_wanted = np.isin(mentioning, places)
            for place, start in zip(mentioning[is_wanted].tolist(), starts[is_wanted].tolist(), strict=True):
                marks[place].append(Mark(start, stops[self.facts.editions[place], start, number], side, name, subject))
        return marks

    def _has_value(self, column: str, value: str, places: np.ndarray) -> np.ndarray:
        values, cells = self.groupings.of(find_stored_column(self._workspace, column)[0])
        with suppress(ValueError):
            return cells[places] == values.index(value)
        key = spelling_key(value)
        return np.isin(cells[places], [at for at, other in enumerate(values) if spelling_key(other) == key])

    def _product(self, place: int) -> str:
        if not self.groupings.product:
            return ""
        values, cells = self.groupings.of(self.groupings.product)
        return values[cells[place]]


def _is_about(wanted: ReviewFilter, kind: str, topic: str, subject: str) -> bool:
    return wanted.kind in ("", kind) and wanted.topic in ("", topic) and wanted.subject in ("", subject)


def _without_contacts(text: str, marks: list[Mark]) -> tuple[str, list[Mark]]:
    safe_text, moved = scrub_with_offsets(text, None, [offset for mark in marks for offset in mark[:2]])
    return safe_text, [
        Mark(start, stop, *mark[2:]) for mark, start, stop in zip(marks, moved[::2], moved[1::2], strict=True)
    ]


def _rating(rating: float | None, scale: str | None) -> str:
    if rating is None:
        return ""
    with suppress(ValueError):
        return f"{rating:g}/{scale_ends(scale or '')[1]}"
    return f"{rating:g}"
