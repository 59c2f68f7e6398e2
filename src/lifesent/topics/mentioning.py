"""A clause's mentions: each of its topics, with a polarity of its own."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lifesent.topics.clauses import TURNS, Clause, clauses_of
from lifesent.topics.polarity import Polarity, side_of
from lifesent.topics.student import Student

_SURE = 0.3


class Mention(NamedTuple):
    """Some of a clause that is about a topic."""

    clause: int
    start: int
    stop: int
    """Offsets in the review."""
    topic: int
    polarity: float | None
    """The probability that it is positive, or None if the model cannot read it."""


def mentions_in(
    clauses: Sequence[Clause], domains: Sequence[str | None], student: Student, polarity: Polarity
) -> list[Mention]:
    """In "great food, terrible service" each topic takes the side of its own part. Elsewhere it takes the clause's."""
    counted = student.counts([clause.text for clause in clauses])
    places = np.flatnonzero(counted.any(axis=1)).tolist()

    def at_places(some: list[int]) -> tuple[list[str], list[str | None]]:
        return [clauses[place].text for place in some], [domains[place] for place in some]

    wholes = dict(zip(places, polarity.of_clauses(*at_places(places)), strict=True))
    for place, is_positive in _contrasted(clauses, domains, places, polarity).items():
        # Words that a reviewer sets against their opposite leave no doubt.
        if side_of(wholes[place]) == (not is_positive):
            wholes[place] = float(not is_positive)
    # Parts need no reading where the whole clause is surely on the only side that its topics have.
    leanings = np.array([wholes.get(place) for place in range(len(clauses))], dtype=float)[:, np.newaxis]
    sides = np.array([lesson.topic.side for lesson in student.lessons])
    is_settled = ((sides == "complaint") & (leanings < _SURE)) | ((sides == "praise") & (leanings > 1 - _SURE))
    unsettled = np.flatnonzero((counted & ~is_settled).any(axis=1)).tolist()
    opposed = zip(unsettled, polarity.opposed_parts(*at_places(unsettled)), strict=True)
    parts = [(place, part) for place, own in opposed for part in own]
    in_parts = student.log_odds([clauses[place].text[start:stop] for place, (start, stop, _) in parts])
    # The likeliest part comes last, and so stays.
    rows, topics = np.nonzero(in_parts > 0)
    order = np.argsort(in_parts[rows, topics], kind="stable")
    own_parts = {(parts[row][0], topic): parts[row][1] for row, topic in zip(rows[order], topics[order], strict=True)}
    mentions = []
    for place, topic in np.argwhere(counted).tolist():
        text, stated, at = clauses[place]
        start, stop, leaning = own_parts.get((place, topic)) or (0, len(text), wholes[place])
        leaning = stated > 0 if stated else leaning
        mentions.append(Mention(place, at + start, at + stop, topic, None if leaning is None else float(leaning)))
    return mentions


def main_topics(student: Student, texts: Sequence[str]) -> list[int | None]:
    """The topic that most of each text's clauses are about, and of equals the first that it brings up."""
    clauses = [(place, clause.text) for place, text in enumerate(texts) for clause in clauses_of(text)]
    odds = student.log_odds([text for _, text in clauses])
    rows, topics = np.nonzero(odds > 0)
    counts: list[Counter[int]] = [Counter() for _ in texts]
    for at in np.lexsort((-odds[rows, topics], rows)):
        counts[clauses[rows[at]][0]][int(topics[at])] += 1
    return [found.most_common(1)[0][0] if found else None for found in counts]


def _contrasted(
    clauses: Sequence[Clause], domains: Sequence[str | None], places: Sequence[int], polarity: Polarity
) -> dict[int, bool]:
    """For those of the places that have a "but" on one side, whether the clause beyond it is positive."""

    def turns(place: int) -> bool:
        return 0 < place < len(clauses) and clauses[place].start > 0 and clauses[place].text.startswith(TURNS)

    beyond = {place: place - 1 if turns(place) else place + 1 for place in places if turns(place) or turns(place + 1)}
    found = polarity.of_clauses([clauses[other].text for other in beyond.values()], [domains[one] for one in beyond])
    return {place: side for place, side in zip(beyond, map(side_of, found), strict=True) if side is not None}
