"""The second pass: which rows complain of each topic, and which praise it."""

from array import array
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from lifesent.analysis.reservoir import Reservoir
from lifesent.analysis.scoring import UNREAD_NOTES, Scorer
from lifesent.export.output import in_batches
from lifesent.reading import Record, ReviewFile
from lifesent.report.row_facts import HAPPY, NEUTRAL, UNHAPPY, UNREADABLE, RowFacts
from lifesent.topics.clauses import Clause, clauses_of
from lifesent.topics.matching import Matcher, Topic

Side = Literal["complaint", "praise"]
SIDES: tuple[Side, ...] = ("complaint", "praise")
_BOUNDS = {UNHAPPY: (0.85, 0.95), NEUTRAL: (0.35, 0.85), HAPPY: (0.05, 0.6)}
"""By a review's verdict, the p_positive under which a clause complains and over which it praises.

A clause with no opinion word, such as "it logs me out", leans the way of its review.
"""
_CLAUSES_KEPT = 300
_BATCH_ROWS = 1000


class Excerpt(NamedTuple):
    """Some of a row's text."""

    place: int
    """In the ledger."""
    text: str


class Mentions(NamedTuple):
    """What the second pass found."""

    places: dict[tuple[Side, Topic], np.ndarray]
    """Of the rows in the ledger, each once."""
    excerpts: dict[tuple[Side, Topic], list[Excerpt]]
    """A sample of the clauses."""
    texts: dict[int, str]
    """Those that were asked for, by place."""


class _Mention(NamedTuple):
    place: int
    domain: str | None
    clause: Clause
    topics: list[int]


def find_mentions(
    file: ReviewFile, scorer: Scorer, ledger: RowFacts, topics: Sequence[Topic], wanted: Collection[int]
) -> Mentions:
    """Read every counted review clause by clause. `wanted` are the places of rows whose whole text is needed."""
    matcher, counted = Matcher(topics), ledger.counted.tolist()
    places: dict[tuple[Side, Topic], array[int]] = {(side, topic): array("i") for side in SIDES for topic in topics}
    samples: dict[tuple[Side, Topic], Reservoir[Excerpt]] = {key: Reservoir(_CLAUSES_KEPT) for key in places}
    keys = {(side, number): (side, topic) for side in SIDES for number, topic in enumerate(topics)}
    texts = {}

    def mentions() -> Iterator[_Mention]:
        rows = (row for batch in file.batches() for row in zip(batch.texts, batch.domains, strict=True))
        for place, (text, domain) in enumerate(scorer.listener.progress(rows, "Counting topics", total=len(counted))):
            if place in wanted:
                texts[place] = text
            for clause in clauses_of(text) if counted[place] else ():
                if found := matcher.mentions(clause.text):
                    yield _Mention(place, domain, clause, found)

    for batch in in_batches(mentions(), _BATCH_ROWS):
        for mention, side in zip(batch, _sides(batch, scorer, ledger), strict=True):
            for key in (keys[side, number] for number in dict.fromkeys(mention.topics) if side):
                if not places[key] or places[key][-1] != mention.place:
                    places[key].append(mention.place)
                    samples[key].add(Excerpt(mention.place, mention.clause.text))
    arrays = {key: np.array(found, dtype=np.int32) for key, found in places.items()}
    return Mentions(arrays, {key: sample.items for key, sample in samples.items()}, texts)


def _sides(mentions: list[_Mention], scorer: Scorer, ledger: RowFacts) -> Iterator[Side | None]:
    """None for a clause that only states a fact."""
    scored = scorer.score([Record(0, one.clause.text, None, "unrated", one.domain, {}) for one in mentions])
    leanings = scorer.leanings(scored.probabilities).tolist()
    for mention, leaning, note in zip(mentions, leanings, scored.notes, strict=True):
        if mention.clause.stated:
            leaning = float(mention.clause.stated > 0)
        elif note in UNREAD_NOTES or ledger.by_text[mention.place] == UNREADABLE:
            leaning = 0.65  # Within the bounds for a complaint of an unhappy review, and for praise of a happy one.
        complains_under, praises_over = _BOUNDS[ledger.verdicts[mention.place]]
        yield "complaint" if leaning < complains_under else "praise" if leaning > praises_over else None
