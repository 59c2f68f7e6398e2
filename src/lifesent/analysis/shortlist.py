"""The reviews whose labels would teach a model most: doubtful ones, each of which settles the most about the others."""

import heapq
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lifesent.analysis.scoring import NO_OPINION, Answer, ScoredBatch, Scorer
from lifesent.methods.abilities import KnowsItsDoubt
from lifesent.methods.decision import sigmoid
from lifesent.text.fingerprints import fingerprints

CANDIDATES_PER_PLACE = 5
MOST_PLANNED = 300
"""The time grows with the cube of this. Any further places go to the nearest to the threshold."""
_READ_CHARACTERS = 2000
_TWINS = 0.9
"""Texts whose scores correlate so closely are one text reworded, and would get one label."""


class _Candidate(NamedTuple):
    """A review that may be worth labelling. The nearer to the threshold is the better, and then the earlier."""

    nearness: float
    earliness: int
    fingerprint: int
    answer: Answer


def shortlist(batches: Iterable[ScoredBatch], scorer: Scorer, size: int) -> list[Answer]:
    """Up to `size` distinct texts that the model has not learned, the most useful first."""
    planned = min(size, MOST_PLANNED)
    candidates = _nearest(batches, scorer, max(size, CANDIDATES_PER_PLACE * planned))
    places = list(range(len(candidates)))
    if candidates and isinstance(scorer.model, KnowsItsDoubt):
        nearest = candidates[: CANDIDATES_PER_PLACE * planned]
        covariance = scorer.model.score_covariance([one.answer.record.text[:_READ_CHARACTERS] for one in nearest])
        places[:0] = _most_telling(covariance, np.array([-one.nearness for one in nearest]), planned)
    return [candidates[place].answer for place in list(dict.fromkeys(places))[:size]]


def _nearest(batches: Iterable[ScoredBatch], scorer: Scorer, size: int) -> list[_Candidate]:
    """Those nearest the threshold, nearest first."""
    heap: list[_Candidate] = []
    held: set[int] = set()
    passed = 0
    for batch in batches:
        prints = fingerprints([record.text for record in batch.records])
        margins, answers = scorer.margins(batch.probabilities), list(batch.answers())
        has_opinion = (prints != 0) & (np.array(batch.notes, dtype=object) != NO_OPINION)
        worth_asking = has_opinion & ~scorer.already_learned(batch.records)
        for row in np.flatnonzero(worth_asking).tolist():
            if (fingerprint := int(prints[row])) not in held:
                held.add(fingerprint)
                heapq.heappush(heap, _Candidate(-margins[row], -(passed + row), fingerprint, answers[row]))
                if len(heap) > size:
                    held.remove(heapq.heappop(heap).fingerprint)
        passed += len(answers)
    return sorted(heap, reverse=True)


def _most_telling(covariance: np.ndarray, margins: np.ndarray, count: int) -> list[int]:
    """Each time, the place of the text whose label would take most variance from the other texts' scores.

    That is greedy A-optimal design. A text that is like one before it has little left to tell.
    """
    left = covariance.astype(np.float32)
    # What a label tells of its own score. It also measures how much that score matters.
    information = np.maximum(sigmoid(margins) * sigmoid(-margins), 1e-9).astype(np.float32)
    picked: list[int] = []
    deviations, is_settled = np.sqrt(covariance.diagonal()), np.zeros(len(margins), dtype=bool)
    while len(picked) < count and not is_settled.all():
        own = left.diagonal()
        spreads = own + 1 / information
        gains = (np.square(left) @ information - np.square(own) * information) / spreads
        gains[is_settled] = -np.inf
        picked.append(best := int(gains.argmax()))
        is_settled |= covariance[best] >= _TWINS * deviations[best] * deviations
        left -= np.outer(left[best], left[best] / spreads[best])
    return picked
