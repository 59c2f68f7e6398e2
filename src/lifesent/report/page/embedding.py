"""The reviews that a page carries within it: all of them, or as many as fit."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from lifesent.export.escaping import harmless
from lifesent.report.findings.reviews import ReportReviews, natural_order
from lifesent.report.findings.values import Findings
from lifesent.workspace.queries.columns import Column
from lifesent.workspace.selection import Selection
from lifesent.workspace.verdicts import NO_TEXT, VERDICTS

FOR_EVERY_COUNT = 10
"""In a sample, this many reviews of each count come before any others."""
_BATCH = 2000
_LEAST_ROW_BYTES = 50
_FIELDS = "text verdict byStars byText rating date source isInTrends compared cells marks".split()  # noqa: SIM905
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


class Embedded(NamedTuple):
    """What the page's script reads."""

    json: list[bytes]
    """In pieces. It is safe within a script element."""
    reviews: int
    out_of: int
    for_every_count: int = FOR_EVERY_COUNT


def embed_reviews(findings: Findings, reviews: ReportReviews, counts: list[Selection], room: int) -> Embedded:
    """`counts` are the page's, and `room` is in bytes."""
    facts = reviews.facts
    filtered_by = sorted({name for count in counts for name in count.where})
    columns = list(map(reviews.column, dict.fromkeys(filter(None, (reviews.product, *findings.groups, *filtered_by)))))
    themes = {(one.side, one.topic.name): number for number, one in enumerate(findings.themes)}
    with_text = np.flatnonzero(facts.verdicts != NO_TEXT)
    # Sorted first, so that the draw depends on the reviews and not on the order in which they came.
    in_order = with_text[np.lexsort((reviews.days[with_text], facts.text_hashes[with_text]))]
    drawn = np.random.default_rng(0).permutation(in_order)
    heading = _heading(findings, reviews) | {"outOf": len(drawn)}
    room -= len(_dumped(heading | {"columns": [_values(column, []) for column in columns]}))
    may_fit = facts.lengths[drawn].sum() + _LEAST_ROW_BYTES * len(drawn) <= room
    rows = _rows_that_fit(reviews, drawn, columns, themes, room) if may_fit else {}
    if len(rows) < len(drawn):
        rows = _rows_that_fit(reviews, _counts_first(drawn, reviews, counts), columns, themes, room)
    heading["columns"] = [_values(column, list(rows)) for column in columns]
    held = np.array(sorted(rows), dtype=int)
    newest_first = b",".join(rows[place] for place in held[np.argsort(-reviews.days[held], kind="stable")].tolist())
    return Embedded([_dumped(heading)[:-1], b',"reviews":[', newest_first, b"]}"], len(rows), len(drawn))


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


def _heading(findings: Findings, reviews: ReportReviews) -> dict[str, Any]:
    periods = findings.history.periods if findings.history.has_trends else []
    topics = [{"kind": one.side, "topic": one.topic.name, "subject": one.topic.subject} for one in findings.themes]
    return {
        "fields": _FIELDS,
        "verdicts": VERDICTS,
        "topics": topics,
        "periods": [[one.label, one.start.isoformat(), one.end.isoformat()] for one in reversed(periods)],
        "compared": [name for name, _ in reviews.question.compare],
    }


def _values(column: Column, places: list[int]) -> dict[str, Any]:
    """A column's values stand once, and only those of a review that the page holds."""
    values = [(at, column.values[at]) for at in np.unique(column.places[places]).tolist()]
    return {"name": column.name, "values": sorted(values, key=lambda value: natural_order(value[1].casefold()))}


def _rows_that_fit(
    reviews: ReportReviews, places: np.ndarray, columns: list[Column], themes: dict[Any, int], room: int
) -> dict[int, bytes]:
    """The JSON of each review in turn, with the `_FIELDS`. A review is whole or left out."""
    facts, rows = reviews.facts, {}
    written: set[tuple[Column, int]] = set()
    for start in range(0, len(places), _BATCH):
        batch, room_before = places[start : start + _BATCH], room
        batch = batch[facts.lengths[batch] + _LEAST_ROW_BYTES <= room]
        batch = batch[np.cumsum(facts.lengths[batch]) <= 2 * room]
        arrays = [facts.verdicts, facts.by_stars, facts.by_text, reviews.is_in_trends, reviews.compared.of_each]
        numbers = np.column_stack([array[batch] for array in (*arrays, *(one.places for one in columns))]).tolist()
        for place, review, own in zip(batch.tolist(), reviews.shown(batch), numbers, strict=True):
            verdicts, parts, cells = own[:3], own[3:5], own[5:]
            about = [review.rating, str(review.date or ""), review.source]
            marks = [[themes[key], *mark[:2]] for mark in review.marks if (key := (mark.kind, mark.topic)) in themes]
            row = _dumped([review.text, *verdicts, *about, *parts, cells, marks])
            size, unwritten = len(row) + 1, set(zip(columns, cells, strict=True)) - written
            for column, at in unwritten:
                size += len(_dumped([at, column.values[at]])) + 1
            if size <= room:
                rows[place], room = row, room - size
                written |= unwritten
        if room == room_before:
            break
    return rows


def _dumped(value: Any) -> bytes:
    """Without a "<", nothing can end the script element that holds it."""
    return harmless(_ENCODER.encode(value)).replace("<", "\\u003c").encode()
