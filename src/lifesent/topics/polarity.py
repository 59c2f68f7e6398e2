"""Whether a clause complains or praises, apart from the rest of its review."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from lifesent.analysis.scoring import UNREAD_NOTES, Scorer

_JOINT = re.compile(r"(?:[,;] | - | (?=and |yet |despite |though |while |whereas ))")
_BARE_NOUN = re.compile(r"(?i)(?:and )?(?:(?:the|an?|my|our|their) )?\w+\W*")
"""One of a list. The model has an opinion even of "the room"."""
_SURE = 0.3
"""A part of a clause has an opinion of its own if its probability is this near to 0 or 1."""

Part = tuple[int, int, bool]
"""Where some of a clause starts and stops, and whether it is positive."""


class Polarity:
    """A model's reading of clauses."""

    def __init__(self, scorer: Scorer) -> None:
        # A scorer of its own, or each unreadable clause would count in the other's warning.
        self._scorer = Scorer(scorer.model, scorer.domain)

    def of_clauses(self, clauses: Sequence[str], domains: Sequence[str | None]) -> list[float | None]:
        """The probability that each is positive, or None if the model cannot read it."""
        _, probabilities, notes = self._scorer.answers(list(clauses), domains)
        leanings = self._scorer.leanings(probabilities).tolist()
        return [None if note in UNREAD_NOTES else one for one, note in zip(leanings, notes, strict=True)]

    def of_phrases(self, phrases: Sequence[str], unreadable: float = 0.5) -> np.ndarray:
        """The same for texts of no particular domain."""
        found = self.of_clauses(phrases, [None] * len(phrases))
        return np.array([unreadable if one is None else one for one in found])

    def opposed_parts(self, clauses: Sequence[str], domains: Sequence[str | None]) -> list[list[Part]]:
        """For each clause, its parts if they disagree, as in "great food, terrible service". Otherwise none."""
        spans = list(map(_spans, clauses))
        texts = [clause[start:stop] for clause, own in zip(clauses, spans, strict=True) for start, stop in own]
        repeated = [domain for domain, own in zip(domains, spans, strict=True) for _ in own]
        scored = zip(texts, self.of_clauses(texts, repeated), strict=True)
        sides = (None if _BARE_NOUN.fullmatch(text) else side_of(probability) for text, probability in scored)
        return [_joined(own, islice(sides, len(own))) for own in spans]


def _spans(clause: str) -> list[tuple[int, int]]:
    """None for a clause of one part."""
    edges = [edge for joint in _JOINT.finditer(clause) for edge in joint.span()]
    spans = zip([0, *edges[1::2]], [*edges[::2], len(clause)], strict=True) if edges else ()
    return [(start, stop) for start, stop in spans if stop > start]


def side_of(probability: float | None) -> bool | None:
    """Whether some words are positive, if they have an opinion of their own."""
    return None if probability is None or _SURE < probability < 1 - _SURE else probability > 0.5


def _joined(spans: list[tuple[int, int]], sides: Iterable[bool | None]) -> list[Part]:
    """The parts, joined wherever the opinion does not turn. None if it never does."""
    parts: list[Part] = []
    waiting_from = None
    for (start, stop), side in zip(spans, sides, strict=True):
        waiting_from = start if waiting_from is None else waiting_from
        # "The fries, the burger and the shake were cold" has its opinion at the end.
        if side is not None:
            if parts and parts[-1][2] == side:
                waiting_from = parts.pop()[0]
            parts.append((waiting_from, stop, side))
            waiting_from = None
    return [*parts[:-1], (parts[-1][0], spans[-1][1], parts[-1][2])] if len(parts) > 1 else []
