"""Seeded samples of a stream of reviews."""

import heapq
import logging
import random
from collections.abc import Iterable

from lifesent.corpus.review import SourceReview

_log = logging.getLogger(__name__)


def draw(reviews: Iterable[SourceReview], count: int, seed: int, group: str) -> list[SourceReview]:
    """A uniform sample in row order, found in one pass that holds `count` reviews at most.

    `group` names the stream in messages and gives it random numbers of its own. With one seed, a larger sample
    contains every smaller one.
    """
    # Python keeps the sequence of random() the same across versions, which it does not promise for sample().
    lottery = random.Random(f"{seed} {group}")
    drawn = heapq.nsmallest(count, reviews, key=lambda _: lottery.random())
    if len(drawn) < count:
        _log.warning("%s: %d reviews were asked for, but there are only %d. All are used.", group, count, len(drawn))
    return sorted(drawn, key=lambda review: review.row)
