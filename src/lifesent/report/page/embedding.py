"""The reviews that a page carries within it: all of them, or as many as fit."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from lifesent.export.escaping import harmless
from lifesent.report.findings.reviews import ReportReviews, ShownReview, natural_order
from lifesent.report.findings.values import Findings
from lifesent.workspace.selection import Selection
from lifesent.workspace.verdicts import NO_TEXT, VERDICTS

FOR_EVERY_COUNT = 10
"""In a sample, this many reviews of each count come before any others."""
_BATCH = 2000
_LEAST_ROW_BYTES = 50
_FIELDS = "text verdict byStars byText rating date source isInTrends compared cells marks".split()  # noqa: SIM905


class Embedded(NamedTuple):
    """What the page's script reads."""

    json: str
    """Safe within a script element."""
    reviews: int
    out_of: int
    for_every_count: int = FOR_EVERY_COUNT


def embed_reviews(findings: Findings, reviews: ReportReviews, counts: Iterable[Selection], room: int) -> Embedded:
    """`counts` are the page's, and `room` is in bytes."""
    facts, packer = reviews.facts, _Packer(findings, reviews)
    with_text = np.flatnonzero(facts.verdicts != NO_TEXT)
    # Sorted first, so that the draw depends on the reviews and not on the order in which they came.
    in_order = with_text[np.lexsort((reviews.days[with_text], facts.text_hashes[with_text]))]
    drawn = np.random.default_rng(0).permutation(in_order)
    room -= len(_dumped(packer.heading(len(drawn))))
    may_fit = facts.lengths[drawn].sum() + _LEAST_ROW_BYTES * len(drawn) <= room
    rows = dict(packer.rows(drawn, room)) if may_fit else {}
    if len(rows) < len(drawn):
        packer = _Packer(findings, reviews)
        rows = dict(packer.rows(_counts_first(drawn, reviews, counts), room))
    newest_first = sorted(rows, key=lambda place: (-reviews.days[place], place))
    heading = _dumped(packer.heading(len(drawn))).decode()
    listed = b",".join(rows[place] for place in newest_first).decode()
    return Embedded(f'{heading[:-1]},"reviews":[{listed}]}}', len(rows), len(drawn))


def _counts_first(drawn: np.ndarray, reviews: ReportReviews, counts: Iterable[Selection]) -> np.ndarray:
    """Every count's first review of the draw, then every count's second, and so on; and then the rest of the draw."""
    position = np.zeros(len(reviews.editions), dtype=np.int32)
    position[drawn] = np.arange(len(drawn))
    turns = np.full(len(drawn), FOR_EVERY_COUNT)
    for wanted in counts:
        found = position[reviews.behind(wanted)]
        if len(found) > FOR_EVERY_COUNT:
            found = np.partition(found, FOR_EVERY_COUNT)[:FOR_EVERY_COUNT]
        np.minimum.at(turns, np.sort(found), np.arange(len(found)))
    return drawn[np.argsort(turns, kind="stable")]


class _Packer:
    """Writes reviews as rows of JSON. A column's values stand once, and only those of a review that was written."""

    def __init__(self, findings: Findings, reviews: ReportReviews) -> None:
        self._findings, self._reviews = findings, reviews
        self._themes = {(one.side, one.topic.name): number for number, one in enumerate(findings.themes)}
        columns = dict.fromkeys(filter(None, (reviews.product, *findings.groups)))
        self._groupings = {column: reviews.column(column) for column in columns}
        self._values: dict[str, dict[int, str]] = {column: {} for column in columns}

    def heading(self, out_of: int) -> dict[str, Any]:
        """All but the rows."""
        findings = self._findings
        periods = findings.history.periods if findings.history.has_trends else []
        return {
            "outOf": out_of,
            "fields": _FIELDS,
            "verdicts": VERDICTS,
            "topics": [
                {"kind": one.side, "topic": one.topic.name, "subject": one.topic.subject} for one in findings.themes
            ],
            "columns": [
                {"name": column, "values": sorted(values.items(), key=lambda item: natural_order(item[1].casefold()))}
                for column, values in self._values.items()
            ],
            "periods": [[one.label, one.start.isoformat(), one.end.isoformat()] for one in reversed(periods)],
            "compared": [name for name, _ in self._reviews.question.compare],
        }

    def rows(self, places: np.ndarray, room: int) -> Iterator[tuple[int, bytes]]:
        """Those that fit, in turn. A review is whole or left out."""
        lengths = self._reviews.facts.lengths
        for start in range(0, len(places), _BATCH):
            batch = places[start : start + _BATCH]
            batch = batch[lengths[batch] + _LEAST_ROW_BYTES <= room]
            batch = batch[np.cumsum(lengths[batch]) <= 2 * room]
            room_before = room
            for place, review in zip(batch.tolist(), self._reviews.shown(batch), strict=True):
                row, new_values = _dumped(self._row(place, review)), self._new_values(place)
                size = len(row) + 1 + sum(len(_dumped(one[1:])) + 1 for one in new_values)
                if size <= room:
                    room -= size
                    for column, number, value in new_values:
                        self._values[column][number] = value
                    yield place, row
            if room == room_before:
                return

    def _new_values(self, place: int) -> list[tuple[str, int, str]]:
        cells = ((column, int(one.places[place]), one.values) for column, one in self._groupings.items())
        return [(column, at, values[at]) for column, at, values in cells if at not in self._values[column]]

    def _row(self, place: int, review: ShownReview) -> list[Any]:
        reviews, facts = self._reviews, self._reviews.facts
        return [
            review.text,
            *(int(codes[place]) for codes in (facts.verdicts, facts.by_stars, facts.by_text)),
            review.rating,
            review.date.isoformat() if review.date else "",
            review.source,
            int(reviews.is_in_trends[place]),
            int(reviews.compared[place]),
            [int(one.places[place]) for one in self._groupings.values()],
            [
                [self._themes[mark.kind, mark.topic], mark.start, mark.stop]
                for mark in review.marks
                if (mark.kind, mark.topic) in self._themes
            ],
        ]


def _dumped(value: Any) -> bytes:
    """Without a "<", nothing can end the script element that holds it."""
    return harmless(json.dumps(value, ensure_ascii=False, separators=(",", ":"))).replace("<", "\\u003c").encode()
