"""The first pass: a few numbers for each row, and none of its text."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

import numpy as np

from lifesent.analysis import scoring
from lifesent.export.cells import as_text
from lifesent.reading import ReviewFile, TornRow, getter
from lifesent.topics.finding import Specimens

Judge = Literal["stars", "text"]
UNHAPPY, NEUTRAL, HAPPY, NO_TEXT, UNREADABLE, UNRATED = range(6)
VERDICTS = ("unhappy", "neutral", "happy", scoring.EMPTY, scoring.UNREADABLE, "unrated")
_CODES = {
    "negative": UNHAPPY,
    "neutral": NEUTRAL,
    "positive": HAPPY,
    None: NO_TEXT,
    scoring.UNREADABLE: UNREADABLE,
    "unrated": UNRATED,
}
_SHORTEST_REPEAT = 60
"""Many people write "Great app" by themselves."""


class Grouping(NamedTuple):
    """One column's cells."""

    values: list[str]
    places: np.ndarray
    """Of each row's cell among `values`."""


@dataclass(frozen=True)
class RowFacts:
    """Each array has an entry for every row of the file, in order."""

    rows: np.ndarray
    days: np.ndarray
    """Ordinals, and 0 where there is no date."""
    by_text: np.ndarray
    by_stars: np.ndarray
    """By the row's stars, or by its label."""
    verdicts: np.ndarray
    """What the row is counted as."""
    leanings: np.ndarray
    """The probability that the text is positive."""
    groupings: dict[str, Grouping]
    repeated: int
    """The number of long reviews that copy an earlier one."""

    @property
    def counted(self) -> np.ndarray:
        """Which rows are in the shares."""
        return self.verdicts <= HAPPY

    def date_at(self, place: int) -> date | None:
        """A row's date, if it has one."""
        return date.fromordinal(self.days[place]) if self.days[place] else None


def keep_ledger(
    file: ReviewFile, scorer: scoring.Scorer, columns: Sequence[str], judge: Judge, specimens: Specimens
) -> RowFacts:
    """Score every row, and offer it to `specimens`."""
    rows, days, by_text, by_stars, digests = array("q"), array("i"), array("b"), array("b"), array("q")
    leanings = array("f")
    values: dict[str, dict[str, int]] = {column: {} for column in columns}
    places = {column: array("i") for column in columns}
    for batch in scorer.batches(file):
        records = batch.records
        specimens.add(batch)
        rows.extend(record.row for record in records)
        days.extend(record.date.toordinal() if record.date else 0 for record in records)
        by_text.extend(_CODES[verdict] for verdict in map(scoring.verdict, batch.sentiments, batch.notes))
        by_stars.extend(_CODES[record.status] for record in records)
        leanings.extend(scorer.leanings(batch.probabilities).tolist())
        digests.extend(hash(record.text) for record in records if len(record.text) >= _SHORTEST_REPEAT)
        for column, seen in values.items():
            get = getter(column, file.columns)
            # In a torn row, the cell under this heading may be anything, even a person's name.
            cells = (
                "" if type(record.fields) is TornRow else as_text(get(record.fields)).strip() for record in records
            )
            places[column].extend(seen.setdefault(cell, len(seen)) for cell in cells)
    text, stars = np.array(by_text), np.array(by_stars)
    takes_stars = (judge == "stars") & (stars != UNRATED) & (text != NO_TEXT)
    return RowFacts(
        rows=np.array(rows),
        days=np.array(days),
        by_text=text,
        by_stars=stars,
        verdicts=np.where(takes_stars, stars, text),
        leanings=np.array(leanings),
        groupings={column: Grouping(list(values[column]), np.array(places[column])) for column in columns},
        repeated=len(digests) - len(np.unique(digests)),
    )
