"""The chosen reviews as arrays of numbers, from which a report counts everything."""

import json
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np

from lifesent.export.cells import as_text
from lifesent.topics.matching import Side as Side
from lifesent.workspace.database import Workspace
from lifesent.workspace.spellings import usual_spellings
from lifesent.workspace.stored_scores import SCORED
from lifesent.workspace.stored_topics import shown_topics
from lifesent.workspace.verdicts import HAPPY, NEUTRAL, NO_TEXT, UNHAPPY, UNRATED, Judge

SIDES: tuple[Side, ...] = ("complaint", "praise")
_BOUNDS = {UNHAPPY: (0.85, 0.95), NEUTRAL: (0.35, 0.85), HAPPY: (0.05, 0.6)}
"""By a review's verdict, the polarity under which a clause complains and over which it praises.

A clause with no opinion word, such as "it logs me out", leans the way of its review.
"""
_OF_UNREADABLE = 0.65
"""Within the bounds for a complaint of an unhappy review, and for praise of a happy one."""
_STEPS = 1_000_000


class Grouping(NamedTuple):
    """One column's cells."""

    values: list[str]
    places: np.ndarray
    """Of each review's cell among `values`."""


class Clauses(NamedTuple):
    """The reviews that complain of one topic, or praise it, each with the first clause that does."""

    places: np.ndarray
    """In the `RowFacts`."""
    starts: np.ndarray


@dataclass(frozen=True)
class RowFacts:
    """Each array has an entry for every chosen review, in order of edition."""

    editions: np.ndarray
    days: np.ndarray
    """Ordinals, and 0 where there is no date."""
    by_text: np.ndarray
    by_stars: np.ndarray
    """By the review's stars, or by its label."""
    rated_in: np.ndarray
    """The number of the column that gave those."""
    verdicts: np.ndarray
    """What the review is counted as."""
    text_hashes: np.ndarray
    lengths: np.ndarray

    @property
    def counted(self) -> np.ndarray:
        """Which reviews are in the shares."""
        return self.verdicts <= HAPPY

    def date_at(self, place: int) -> date | None:
        """A review's date, if it has one."""
        return date.fromordinal(self.days[place]) if self.days[place] else None


def read_facts(workspace: Workspace, judge: Judge) -> RowFacts:
    """A CROSS JOIN makes SQLite walk `chosen`, and so in order."""
    editions, days, by_text, by_stars, rated_in, text_hashes, lengths = workspace.arrays(
        ("id", "day", "by_text", "by_stars", "rated_in", "text_hash", "length"),
        f"chosen CROSS JOIN editions ON id = chosen.edition CROSS JOIN {SCORED} = id",
    )
    by_text, by_stars = by_text.astype(np.int8), by_stars.astype(np.int8)
    takes_stars = (judge == "stars") & (by_stars != UNRATED) & (by_text != NO_TEXT)
    verdicts = np.where(takes_stars, by_stars, by_text)
    return RowFacts(editions, days, by_text, by_stars, rated_in.astype(np.int16), verdicts, text_hashes, lengths)


def read_grouping(workspace: Workspace, column: int) -> Grouping:
    """By the column's number. Spellings of one value are merged."""
    # As one text, they come three times as fast as by row.
    cells = json.loads(
        workspace.value(f"SELECT json_group_array(c{column}) FROM chosen CROSS JOIN cells USING (edition)")
    )
    seen = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
    places = np.fromiter(map(seen.__getitem__, cells), dtype=np.int32)
    texts = list(map(as_text, seen))
    usual = usual_spellings(dict(zip(texts, np.bincount(places).tolist(), strict=True)))
    values = {value: place for place, value in enumerate(sorted(set(usual.values())))}
    return Grouping(list(values), np.array([values[usual[text]] for text in texts], dtype=np.int32)[places])


def read_mentions(workspace: Workspace, facts: RowFacts) -> dict[tuple[Side, int], Clauses]:
    """By side and topic's id, without hidden topics. A clause that only states a fact is on neither side."""
    editions, topics, starts, polarities = workspace.arrays(
        ("edition", "topic", "start", f"CAST({_STEPS} * coalesce(polarity, {_OF_UNREADABLE}) AS INTEGER)"),
        "chosen CROSS JOIN mentions USING (edition)",
    )
    places = np.searchsorted(facts.editions, editions)
    # A review that is not counted has bounds that no clause passes.
    bounds = _STEPS * np.array([_BOUNDS.get(verdict, (-1, 2)) for verdict in range(UNRATED)])
    verdicts = facts.verdicts[places]
    sides = {"complaint": polarities < bounds[verdicts, 0], "praise": polarities > bounds[verdicts, 1]}
    shown, found = shown_topics(workspace), {}
    for side in SIDES:
        on_side = np.flatnonzero(sides[side])
        of_side = topics[on_side]
        for topic in np.flatnonzero(np.bincount(of_side)).tolist():
            if topic not in shown or shown[topic].side not in (None, side):
                continue
            rows = on_side[of_side == topic]
            firsts = rows[np.diff(places[rows], prepend=-1) > 0]
            found[side, topic] = Clauses(places[firsts], starts[firsts])
    return found
