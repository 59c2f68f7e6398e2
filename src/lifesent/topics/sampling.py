"""The reviews in which topics are looked for, and their clauses by side."""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np

from lifesent.analysis.scoring import UNREAD_NOTES, ScoredBatch
from lifesent.analysis.text_sample import TextSample
from lifesent.text.language.foreign import not_english
from lifesent.topics.clauses import Clause, all_clauses, cut_up
from lifesent.topics.polarity import Polarity
from lifesent.topics.topic import Piece, Sample, Side

SAMPLED, _SAMPLED_CHARACTERS = 4000, 600_000
"""At most, of the negative reviews, and as many of the others."""
LEAST_REVIEWS = 3
SHORTEST_COPY = 60
"""In characters. Equal texts that are shorter, such as "Great app", are no sign of pasting."""
READ_CHARACTERS = 2000
_MOST_CLAUSES = (6000, 3000, 300)
"""That complain, that praise, and that do neither, which only show the student what a topic is not."""
_COMPLAINT_IN_NEGATIVE, _COMPLAINT_IN_OTHER, _PRAISE = 0.85, 0.15, 0.6
"""A clause with no opinion word, such as "it logs me out", leans the way of its review."""


class Specimens:
    """Negative reviews are drawn apart from the others, since they may be few."""

    def __init__(self) -> None:
        self._negative, self._others = TextSample(SAMPLED), TextSample(SAMPLED)
        self.names: dict[str, str] = {}
        """Where each of the few texts that name their authors does."""

    def offer(self, text: str, names: str | None = None, *, is_negative: bool) -> None:
        """Stars play a part only where the model cannot read a review, so most files need none."""
        (self._negative if is_negative else self._others).add(text)
        if names:
            self.names[text] = names

    def add(self, batch: ScoredBatch) -> None:
        """Offer some reviews, as a workspace would."""
        for record, sentiment, note in zip(batch.records, batch.sentiments, batch.notes, strict=True):
            if record.text and note not in UNREAD_NOTES:
                self.offer(record.text, is_negative=sentiment == "negative")
            elif record.text and record.status in ("negative", "positive"):
                self.offer(record.text, is_negative=record.status == "negative")

    def drawn(self) -> tuple[list[str], list[str]]:
        """The negative reviews and the others. Fewer are drawn of long reviews."""
        return _within_budget(self._negative.counts()), _within_budget(self._others.counts())


def _within_budget(counts: dict[str, int]) -> list[str]:
    """A long text is drawn once. A short one is drawn as often as a topic needs, since many write it by themselves."""
    copies = {text: min(count, LEAST_REVIEWS) if len(text) < SHORTEST_COPY else 1 for text, count in counts.items()}
    texts = list(Counter(copies).elements())
    return texts[: bisect(list(accumulate(min(len(text), READ_CHARACTERS) for text in texts)), _SAMPLED_CHARACTERS)]


class Said(NamedTuple):
    """A sample of the clauses that complain or praise, and what is known of each."""

    sample: Sample
    sides: dict[Side, np.ndarray]
    """A mask for each."""
    is_foreign: np.ndarray
    reviews: np.ndarray
    """A number for each clause's review."""
    is_whole: bool
    """Whether it has all the complaints and praise of the drawn reviews."""


def said_in(negative: Sequence[str], others: Sequence[str], names: Mapping[str, str], polarity: Polarity) -> Said:
    """A clause that the model cannot read takes the side of its review."""
    reviews = [*negative, *others]
    clauses = all_clauses([text[:READ_CHARACTERS] for text in reviews]).each()
    places = np.array([place for place, _ in clauses], dtype=int)
    in_negative, is_foreign = places < len(negative), not_english(reviews)[places]
    stated = np.array([clause.stated for _, clause in clauses])
    positive = polarity.of_clauses([one.text for _, one in clauses], [None] * len(clauses))
    positive[is_foreign] = np.nan
    positive = np.where(stated, stated > 0, np.where(np.isnan(positive), ~in_negative, positive))
    complains = positive < np.where(in_negative, _COMPLAINT_IN_NEGATIVE, _COMPLAINT_IN_OTHER)
    praises = ~in_negative & (positive > _PRAISE)
    kept: list[tuple[int, Clause]] = []
    for mask, most in zip((complains, praises, ~(complains | praises)), _MOST_CLAUSES, strict=True):
        kept += islice(
            ((row, piece) for row in np.flatnonzero(mask).tolist() for piece in cut_up(clauses[row][1])), most
        )
    rows = np.array([row for row, _ in kept], dtype=int)
    owned = ((reviews[places[row]], piece) for row, piece in kept)
    pieces = [Piece(review, start, start + len(text), names.get(review)) for review, (text, _, start) in owned]
    sides: dict[Side, np.ndarray] = {"complaint": complains[rows], "praise": praises[rows]}
    is_whole = all(mask.sum() < most for mask, most in zip(sides.values(), _MOST_CLAUSES, strict=False))
    return Said(Sample(pieces), sides, is_foreign[rows], places[rows], is_whole)
