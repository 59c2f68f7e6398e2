"""The reviews whose labels would teach a model most: doubtful ones, which between them use many of the same words."""

import heapq
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from lifesent.analysis.scoring import Answer, ScoredBatch, Scorer
from lifesent.methods.decision import sigmoid
from lifesent.text.fingerprints import fingerprints

CANDIDATES_PER_PLACE = 5
_DOUBT_POWER = 4
"""High, so that a wealth of words cannot make up for being nearly sure."""
_LEFT_AFTER_USE = 0.5
"""Of a word's worth, each time that a review with it is picked."""
_WORD = re.compile(r"[\u2e80-\u9fff]|\w+")
"""Chinese and Japanese have no spaces, so each character counts."""


class _Candidate(NamedTuple):
    """A review that may be worth labelling. The nearer to the threshold is the better, and then the earlier."""

    nearness: float
    earliness: int
    fingerprint: int
    answer: Answer


def shortlist(batches: Iterable[ScoredBatch], scorer: Scorer, size: int) -> list[Answer]:
    """Up to `size` distinct texts that the model has not learned, the most useful first."""
    candidates = _nearest(batches, scorer, CANDIDATES_PER_PLACE * size)
    texts, margins = [one.answer.record.text for one in candidates], np.array([-one.nearness for one in candidates])
    return [candidates[place].answer for place in islice(_by_worth(texts, margins), size)]


def _nearest(batches: Iterable[ScoredBatch], scorer: Scorer, size: int) -> list[_Candidate]:
    """Those nearest the threshold, nearest first."""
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
    return sorted(heap, reverse=True)


def _by_worth(texts: Sequence[str], margins: np.ndarray) -> Iterator[int]:
    """The texts' places, each time that of the one whose words add most to those before it.

    A word is worth what its label could tell about the other texts: nothing if no other has it, or if all do.
    """
    words = [list(dict.fromkeys(_WORD.findall(text.casefold()))) for text in texts]
    uses = Counter(word for own in words for word in own)
    worth = {word: (count - 1) * log(len(texts) / count) for word, count in uses.items()}
    doubts = (sigmoid(margins) * sigmoid(-margins)) ** _DOUBT_POWER

    def entry(place: int) -> tuple[float, int]:
        return -doubts[place] * sum(map(worth.__getitem__, words[place])) / sqrt(len(words[place]) or 1), place

    waiting = sorted(map(entry, range(len(texts))))
    while waiting:
        # Worth only falls, so one that still leads when it is worked out again is the best.
        fresh = entry(heapq.heappop(waiting)[1])
        if waiting and fresh > waiting[0]:
            heapq.heappush(waiting, fresh)
            continue
        yield fresh[1]
        for word in words[fresh[1]]:
            worth[word] *= _LEFT_AFTER_USE
