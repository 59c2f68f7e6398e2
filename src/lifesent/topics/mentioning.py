"""A clause's mentions: each of its topics, with a polarity of its own."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lifesent.text.hashed_tokens import text_lengths
from lifesent.topics.clauses import TURNS, Clauses, all_clauses
from lifesent.topics.polarity import Polarity, sides_of
from lifesent.topics.student import Student

_SIGNS = {"complaint": -1, "praise": 1, None: np.nan}


class Mentions(NamedTuple):
    """Each is some of a clause that is about a topic."""

    clauses: np.ndarray
    starts: np.ndarray
    stops: np.ndarray
    """Offsets in the review."""
    topics: np.ndarray
    polarities: np.ndarray
    """The probability that it is positive, or NaN if the model cannot read it."""


def mentions_in(clauses: Clauses, domains: Sequence[str | None], student: Student, polarity: Polarity) -> Mentions:
    """In "great food, terrible service" each topic takes the side of its own part. Elsewhere it takes the clause's.

    `domains` has one for each review.
    """
    texts, own_domains = np.array(clauses.texts, dtype=object), np.array(domains, dtype=object)[clauses.owners]
    places, topics = np.divmod(np.flatnonzero(student.counts(clauses.texts)), len(student.lessons))
    beyond = _beyond_a_turn(clauses)[places]
    read, leanings = np.union1d(places, beyond), np.full(len(texts), np.nan)
    leanings[read] = polarity.of_clauses(texts[read].tolist(), own_domains[read].tolist())
    sides = sides_of(leanings)
    # Words that a reviewer sets against their opposite leave no doubt.
    polarities = np.where(sides[places] * sides[beyond] < 0, sides[places] > 0, leanings[places])
    starts, stops = np.zeros_like(places), text_lengths(clauses.texts)[places]

    # Parts need no reading where the whole clause is surely on the only side that its topics have.
    signs = np.array([_SIGNS[lesson.topic.side] for lesson in student.lessons])
    unsettled = np.unique(places[sides[places] != signs[topics]])
    parts = polarity.opposed_parts(texts[unsettled].tolist(), own_domains[unsettled])
    part_of = _likeliest(student.log_odds(parts.texts), unsettled[parts.owners], len(texts))[places, topics]
    has_part, own = part_of >= 0, part_of[part_of >= 0]
    starts[has_part], stops[has_part] = parts.starts[own], parts.stops[own]
    polarities[has_part] = parts.is_positive[own]

    stated, at = clauses.stated[places], clauses.starts[places]
    return Mentions(places, at + starts, at + stops, topics, np.where(stated, stated > 0, polarities))


def main_topics(student: Student, texts: Sequence[str]) -> list[int | None]:
    """The topic that most of each text's clauses are about, and of equals the first that it brings up."""
    clauses = all_clauses(texts)
    odds = student.log_odds(clauses.texts)
    rows, topics = np.nonzero(odds > 0)
    counts: list[Counter[int]] = [Counter() for _ in texts]
    for at in np.lexsort((-odds[rows, topics], rows)):
        counts[clauses.owners[rows[at]]][int(topics[at])] += 1
    return [found.most_common(1)[0][0] if found else None for found in counts]


def _beyond_a_turn(clauses: Clauses) -> np.ndarray:
    """For each clause, the place of the one beyond a "but" that begins or follows it. Otherwise its own."""
    turns = np.array([text.startswith(TURNS) for text in clauses.texts], dtype=bool)
    turns &= np.diff(clauses.owners, prepend=-1) == 0
    return np.arange(len(turns)) + np.where(turns, -1, np.roll(turns, -1))


def _likeliest(odds: np.ndarray, owners: np.ndarray, clauses: int) -> np.ndarray:
    """Shape (clauses, topics): the part of the clause that is likeliest to be about the topic, or -1 if none is."""
    parts, topics = np.nonzero(odds > 0)
    order = np.argsort(odds[parts, topics], kind="stable")
    likeliest = np.full((clauses, odds.shape[1]), -1, dtype=np.int32)
    # The likeliest comes last, and so stays.
    likeliest[owners[parts[order]], topics[order]] = parts[order]
    return likeliest
