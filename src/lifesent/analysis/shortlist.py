"""The reviews whose labels would teach a model most."""

import heapq
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lifesent.analysis.scoring import Answer, ScoredBatch, Scorer
from lifesent.text.fingerprints import fingerprints


class _Candidate(NamedTuple):
    """A review that may be worth labelling. The nearer to the threshold is the better, and then the earlier."""

    nearness: float
    earliness: int
    fingerprint: int
    answer: Answer


def shortlist(batches: Iterable[ScoredBatch], scorer: Scorer, size: int) -> list[Answer]:
    """The `size` distinct texts nearest the threshold, nearest first, without those that the model has learned."""
    heap: list[_Candidate] = []
    held: set[int] = set()
    passed = 0
    for batch in batches:
        prints = fingerprints([record.text for record in batch.records])
        margins, answers = scorer.margins(batch.probabilities), list(batch.answers())
        worth_asking = (prints != 0) & ~scorer.already_learned(batch.records)
        for row in np.flatnonzero(worth_asking).tolist():
            if (fingerprint := int(prints[row])) not in held:
                held.add(fingerprint)
                heapq.heappush(heap, _Candidate(-margins[row], -(passed + row), fingerprint, answers[row]))
                if len(heap) > size:
                    held.remove(heapq.heappop(heap).fingerprint)
        passed += len(answers)
    return [candidate.answer for candidate in sorted(heap, reverse=True)]
