"""A clause's mentions: each of its topics, with a polarity of its own."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from lifesent.topics.assigning import Assigner
from lifesent.topics.clauses import TURNS, Clause
from lifesent.topics.polarity import Polarity, side_of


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
    clauses: Sequence[Clause], domains: Sequence[str | None], assigner: Assigner, polarity: Polarity
) -> Iterator[Mention]:
    """In "great food, terrible service" each topic takes the side of its own part. Elsewhere it takes the clause's."""
    assigned = assigner.assign([clause.text for clause in clauses])
    places = list(compress(range(len(clauses)), assigned))
    texts, own_domains = [clauses[place].text for place in places], [domains[place] for place in places]
    wholes, parts = polarity.of_clauses(texts, own_domains), polarity.opposed_parts(texts, own_domains)
    contrasted = _contrasted(clauses, domains, places, polarity)
    pieces = [text[start:stop] for text, own in zip(texts, parts, strict=True) for start, stop, _ in own]
    of_parts = iter(assigner.assign(pieces))
    for place, whole, own in zip(places, wholes, parts, strict=True):
        text, stated, at = clauses[place]
        # Words that a reviewer sets against their opposite leave no doubt.
        if place in contrasted and side_of(whole) == (not contrasted[place]):
            whole = float(not contrasted[place])
        sides = {topic: part for part, topics in zip(own, of_parts, strict=False) for topic in topics}
        for topic in assigned[place]:
            start, stop, leaning = sides.get(topic, (0, len(text), whole))
            leaning = stated > 0 if stated else leaning
            yield Mention(place, at + start, at + stop, topic, None if leaning is None else float(leaning))


def _contrasted(
    clauses: Sequence[Clause], domains: Sequence[str | None], places: Sequence[int], polarity: Polarity
) -> dict[int, bool]:
    """For those of the places that have a "but" on one side, whether the clause beyond it is positive."""

    def turns(place: int) -> bool:
        return 0 < place < len(clauses) and clauses[place].start > 0 and clauses[place].text.startswith(TURNS)

    beyond = {place: place - 1 if turns(place) else place + 1 for place in places if turns(place) or turns(place + 1)}
    found = polarity.of_clauses([clauses[other].text for other in beyond.values()], [domains[one] for one in beyond])
    return {place: side for place, side in zip(beyond, map(side_of, found), strict=True) if side is not None}
