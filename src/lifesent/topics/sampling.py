"""The reviews in which topics are looked for, and their clauses by side."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, compress
from typing import NamedTuple

import numpy as np

from lifesent.analysis.scoring import UNREAD_NOTES, ScoredBatch
from lifesent.analysis.text_sample import TextSample
from lifesent.scrubbing import scrub
from lifesent.text.language.foreign import not_english
from lifesent.topics.clauses import clauses_of
from lifesent.topics.matching import Side
from lifesent.topics.polarity import Polarity

SAMPLED, _SAMPLED_CHARACTERS = 4000, 600_000
"""At most, of the negative reviews, and as many of the others."""
LEAST_REVIEWS = 3
SHORTEST_COPY = 60
"""In characters. Equal texts that are shorter, such as "Great app", are no sign of pasting."""
_READ_CHARACTERS = 2000
_SHORT_REVIEW = 150
_COMPLAINT_IN_NEGATIVE, _COMPLAINT_IN_OTHER, _PRAISE = 0.85, 0.15, 0.6
"""A clause with no opinion word, such as "it logs me out", leans the way of its review."""


class Specimens:
    """Negative reviews are drawn apart from the others, since they may be few."""

    def __init__(self) -> None:
        self._negative, self._others = TextSample(SAMPLED), TextSample(SAMPLED)

    def offer(self, text: str, *, is_negative: bool) -> None:
        """A readable review. Its stars play no part, so `predict` and `report` find the same topics."""
        (self._negative if is_negative else self._others).add(text[:_READ_CHARACTERS])

    def add(self, batch: ScoredBatch) -> None:
        """Offer those of some reviews that are readable."""
        for record, sentiment, note in zip(batch.records, batch.sentiments, batch.notes, strict=True):
            if record.text and note not in UNREAD_NOTES:
                self.offer(record.text, is_negative=sentiment == "negative")

    def drawn(self) -> tuple[list[str], list[str]]:
        """The negative reviews and the others. Fewer are drawn of long reviews."""
        return _within_budget(self._negative.counts()), _within_budget(self._others.counts())


def _within_budget(counts: dict[str, int]) -> list[str]:
    """A long text is drawn once. A short one is drawn as often as a topic needs, since many write it by themselves."""
    copies = {text: min(count, LEAST_REVIEWS) if len(text) < SHORTEST_COPY else 1 for text, count in counts.items()}
    texts = list(Counter(copies).elements())
    # Scrubbed, or an address that many reviews give would become a topic's words.
    return list(map(scrub, texts[: bisect(list(accumulate(map(len, texts))), _SAMPLED_CHARACTERS)]))


class Said(NamedTuple):
    """The clauses that complain, or those that praise."""

    clauses: list[str]
    weights: np.ndarray
    """More for a clause that is surely on its side, and for one of a short review: a long one tells a story."""
    is_foreign: np.ndarray

    def only(self, wanted: np.ndarray) -> "Said":
        """By a mask."""
        return Said(list(compress(self.clauses, wanted)), self.weights[wanted], self.is_foreign[wanted])


def said_in(negative: Sequence[str], others: Sequence[str], polarity: Polarity) -> dict[Side, Said]:
    """A clause that the model cannot read takes the side of its review."""
    reviews = [*negative, *others]
    pieces = [(place, clause) for place, text in enumerate(reviews) for clause in clauses_of(text)]
    texts, places = [clause.text for _, clause in pieces], np.array([place for place, _ in pieces], dtype=int)
    in_negative, is_foreign = places < len(negative), not_english(reviews)[places]
    stated = np.array([clause.stated for _, clause in pieces])
    positive = np.where(is_foreign, np.nan, polarity.of_phrases(texts, unreadable=np.nan))
    positive = np.where(stated, stated > 0, np.where(np.isnan(positive), ~in_negative, positive))
    brevity = np.maximum([len(reviews[place]) for place in places], _SHORT_REVIEW) ** -0.5
    complains = positive < np.where(in_negative, _COMPLAINT_IN_NEGATIVE, _COMPLAINT_IN_OTHER)
    praises = ~in_negative & (positive > _PRAISE)
    return {
        "complaint": Said(texts, brevity * (1 - positive), is_foreign).only(complains),
        "praise": Said(texts, brevity * positive, is_foreign).only(praises),
    }
